"""Makes a new campaign from an exported file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from spellwright import startup
from spellwright.cli import accounts
from spellwright.errors import CommandError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--gm", metavar="NAME", required=True, help="the account that will run it")


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.web.uploads import MB
    from characters.files import checking, importing
    from characters.files.formats import CAMPAIGN_MB

    user = accounts.account(args.gm)
    if args.file.stat().st_size > CAMPAIGN_MB * MB:
        raise CommandError(f"{args.file} is more than the {CAMPAIGN_MB} MB that a campaign’s file can be.")
    campaign = importing.restore(user, checking.check(args.file.read_bytes())).campaign
    print(f"Imported {campaign.name} as campaign {campaign.pk}, with {user.name} as its GM.")
