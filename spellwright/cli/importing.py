"""Makes a new campaign from an exported file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spellwright import installation
from spellwright.cli import people
from spellwright.trouble import Trouble


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--gm", metavar="NAME", required=True, help="the account that will run it")


def run(args: Namespace) -> None:
    installation.prepare()
    from campaign.middleware import FILE_MB, MB
    from characters.files import checking, importing

    user, most = people.account(args.gm), FILE_MB["campaign-file"]
    if args.file.stat().st_size > most * MB:
        raise Trouble(f"{args.file} is more than the {most} MB that a campaign’s file can be.")
    campaign = importing.restore(user, checking.check(args.file.read_bytes())).campaign
    print(f"Imported {campaign.name} as campaign {campaign.pk}, with {user.name} as its GM.")
