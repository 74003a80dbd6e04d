"""Prints a new API token for an account, and nothing else."""

from argparse import ArgumentParser, Namespace

from spellwright import installation
from spellwright.cli import people


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def run(args: Namespace) -> None:
    installation.prepare()
    from campaign.models import Token

    print(Token.issue(people.account(args.name), "Made on the command line"))
