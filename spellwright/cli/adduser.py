"""Creates an account."""

from argparse import ArgumentParser, Namespace

from spellwright import installation
from spellwright.cli import people


def arguments(parser: ArgumentParser) -> None:
    people.name_and_password(parser)
    parser.add_argument("--host", action="store_true", help="let this account run the installation")


def run(args: Namespace) -> None:
    installation.prepare()
    from campaign.accounts import create_account

    user = create_account(people.typed(args.name), people.password(args), host=args.host)
    print(f"Created the account {user.name}.")
