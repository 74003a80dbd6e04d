"""Creates an account."""

from argparse import ArgumentParser, Namespace

from spellwright import startup
from spellwright.cli import accounts


def arguments(parser: ArgumentParser) -> None:
    accounts.name_and_password(parser)
    parser.add_argument("--host", action="store_true", help="let this account run the installation")


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.accounts.users import create_account

    user = create_account(accounts.typed(args.name), accounts.password(args), host=args.host)
    print(f"Created the account {user.name}.")
