"""Making a new campaign from a checked file: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DataError, IntegrityError, transaction

from campaign.models import Campaign, Member, User
from campaign.spool import batches
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Number, Request
from spells import entries
from spells.models import Revision
from transfer import events, rehearsal, upgrading
from transfer.checking import Checked
from transfer.reading import Damaged, at


def restore(user: User, checked: Checked) -> Member:
    """Makes the campaign, and returns `user`'s membership as its one GM."""
    part = checked.file.campaign
    systems = [name for name in all_systems() if name in part.systems]
    columns = dict(part) | {"systems": systems, "options": part.options.given()}
    try:
        with transaction.atomic():
            campaign = Campaign.objects.create(**columns, drafts_left_behind=checked.file.drafts_left_behind)
            member = Member.objects.create(campaign=campaign, user=user, role=Member.Role.GM)
            with _storing("spells"):
                checked.catalogue.write(campaign)
            _characters(member, checked)
            _requests(campaign, checked)
            for file_part, body in checked.prepared.items():
                with _storing(file_part.section, file_part.name):
                    file_part.restore(World(member), body)
            if not any("present" in each.model_fields_set for each in checked.characters):
                upgrading.send_away_kept_foes(campaign)
            events.write(member, checked.log)
            rehearsal.rehearse(member, checked.log)
            return member
    finally:
        entries.forget()


@contextmanager
def _storing(*path: str | int) -> Iterator[None]:
    """Reports a broken database constraint as a fault at this path in the file."""
    with at(*path):
        try:
            yield
        except (IntegrityError, DataError) as error:
            raise Damaged(f"This can’t be stored: {str(error).splitlines()[0]}.") from None


def _characters(member: Member, checked: Checked) -> None:
    for parts in batches(checked.characters):
        rows = Character.objects.bulk_create(
            Character(campaign=member.campaign, **part.model_dump(exclude={"numbers", "sheets"}))
            for part in parts
        )
        Number.objects.bulk_create(
            Number(character=row, name=name, value=value)
            for row, part in zip(rows, parts, strict=True)
            for name, value in part.numbers.items()
        )
    world = World(member)
    for place, part in enumerate(checked.characters):
        for name in part.sheets:
            with _storing("characters", place, "sheets", name):
                all_systems()[name].store.write(world, part.key, None, checked.states[name][part.key])


def _requests(campaign: Campaign, checked: Checked) -> None:
    characters = dict(Character.objects.filter(campaign=campaign).values_list("key", "pk"))
    revisions = Revision.objects.filter(spell__campaign=campaign)
    rows = revisions.values_list("spell__key", "key", "spell_id", "pk", named=True)
    ids = {(row.spell__key, row.key): {"spell_id": row.spell_id, "revision_id": row.pk} for row in rows}
    for parts in batches(checked.requests):
        Request.objects.bulk_create(
            Request(
                campaign=campaign,
                character_id=characters.get(part.character or ""),
                **ids.get((part.spell or "", part.revision or ""), {}),
                **part.model_dump(exclude={"character", "spell", "revision"}),
            )
            for part in parts
        )
