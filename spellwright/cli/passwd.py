"""Resets an account's password."""

from argparse import ArgumentParser, Namespace

from django.template.defaultfilters import pluralize

from spellwright import startup
from spellwright.cli import accounts


def arguments(parser: ArgumentParser) -> None:
    accounts.name_and_password(parser)
    parser.add_argument("--revoke-tokens", action="store_true", help="revoke the account’s API tokens too")


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.accounts.users import set_password

    user = accounts.account(args.name)
    set_password(user, accounts.password(args))
    print(f"Changed the password of {user.name}.")
    if count := user.tokens.count():
        tokens = f"{count} API token{pluralize(count)}"
        if args.revoke_tokens:
            user.tokens.all().delete()
            print(f"Revoked {tokens}.")
        else:
            print(f"The account’s {tokens} will go on working, unless you repeat this with --revoke-tokens.")
