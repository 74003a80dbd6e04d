"""Resets an account's password."""

from argparse import ArgumentParser, Namespace

from spellwright import startup
from spellwright.cli import accounts


def arguments(parser: ArgumentParser) -> None:
    accounts.name_and_password(parser)


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.accounts.users import set_password

    user = accounts.account(args.name)
    set_password(user, accounts.password(args))
    print(f"Changed the password of {user.name}.")
