"""Writes a campaign as JSON to standard output."""

import sys
from argparse import ArgumentParser, Namespace

from spellwright import startup
from spellwright.errors import CommandError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in its address")


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.models import Campaign, Member
    from characters.files.exporting import campaign_file

    names = dict(Campaign.objects.order_by("pk").values_list("pk", "name"))
    if args.campaign not in names:
        known = ", ".join(f"{pk} ({name})" for pk, name in names.items())
        raise CommandError(f"There is no campaign {args.campaign}. This installation has {known or 'none'}.")
    gm = Member.objects.filter(campaign_id=args.campaign, role=Member.Role.GM)[0]
    sys.stdout.buffer.writelines(campaign_file(gm))
    sys.stdout.buffer.flush()
