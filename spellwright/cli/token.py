"""Prints a new API token for an account, and nothing else."""

from argparse import ArgumentParser, Namespace

from spellwright import startup
from spellwright.cli import accounts


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.models import Token

    print(Token.issue(accounts.account(args.name), "Made on the command line"))
