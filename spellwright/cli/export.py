"""Writes a campaign as JSON, to standard output or a file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings

from spellwright import startup
from spellwright.backups import files
from spellwright.errors import CommandError
from spellwright.installation import data


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in its address")
    parser.add_argument("--output", metavar="FILE", type=Path, help="write to this file instead")


def run(args: Namespace) -> None:
    startup.prepare()
    from campaign.models import Campaign, Member
    from transfer import drafts
    from transfer.exporting import campaign_file

    names = dict(Campaign.objects.order_by("pk").values_list("pk", "name"))
    if args.campaign not in names:
        known = ", ".join(f"{pk} ({name})" for pk, name in names.items())
        raise CommandError(f"There is no campaign {args.campaign}. This installation has {known or 'none'}.")
    gm = Member.objects.filter(campaign_id=args.campaign, role=Member.Role.GM)[0]
    if args.output is None:
        sys.stdout.buffer.writelines(campaign_file(gm))
        sys.stdout.buffer.flush()
        return
    path = args.output.resolve()
    if path.parent == settings.DATA and path.name.startswith((data.DATABASE, data.KEY)):
        raise CommandError(f"{args.output} is part of the installation itself. Give the file another name.")
    chunks = campaign_file(gm)
    # An earlier export under this name is replaced only by a whole one.
    try:
        with files.scratch(path.parent) as draft:
            with draft.open("wb") as file:
                file.writelines(chunks)
            data.publish(draft, path)
    except OSError as error:
        raise CommandError(f"{args.output} can’t be written: {error.strerror}.") from None
    print(f"Saved {names[args.campaign]} in {args.output}. It holds all the GM’s secrets.")
    for warning in drafts.warnings(drafts.by_player(gm.campaign)):
        print(warning)
