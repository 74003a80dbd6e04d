"""Resets an account's password."""

from argparse import ArgumentParser, Namespace

from spellwright import installation
from spellwright.cli import people


def arguments(parser: ArgumentParser) -> None:
    people.name_and_password(parser)


def run(args: Namespace) -> None:
    installation.prepare()
    from campaign.accounts import set_password

    user = people.account(args.name)
    set_password(user, people.password(args))
    print(f"Changed the password of {user.name}.")
