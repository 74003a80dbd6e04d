"""Undoing an import of a pack or a spell list, which deletes what it made unless something has used that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import F, Q, RestrictedError

from campaign import log
from campaign.errors import Conflict
from campaign.models import Event, Mention
from characters.engine import secrecy, veil
from characters.engine.shared_stores import PEOPLE
from characters.engine.stores import LogLine, Store
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.plans.kept import KEPT
from characters.plans.steps import BaseStep, spells_in
from gamenight.downtime.store import DOWNTIMES, LINE_UPS
from gamenight.fights.models import Fighter
from gamenight.notes.store import NOTES
from spells import importing
from spells.importing import Former
from transfer.features import FeatureFiles
from transfer.packs import schools, settings
from transfer.packs.settings import Setting
from transfer.packs.things import counted
from transfer.part import Known
from transfer.reading import Damaged, check_each


@dataclass(frozen=True)
class Before:
    """The campaign before an import. `new_spells`, `characters` and `notes` are the keys of what it then lacked."""

    new_spells: tuple[str, ...] = ()
    changed_spells: tuple[Former, ...] = ()
    characters: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()
    schools: tuple[str, ...] = ()
    """The names of its new schools, present and former, apart from any that a sheet named already."""


class Undoing(Store[Before]):
    """Its state is only ever in a snapshot, and writing it takes the import back."""

    kind = importing.SNAPSHOT
    state = Before

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Before]:
        return {}

    def subjects(self, key: str, state: Before) -> tuple[str, ...]:
        return (
            *state.new_spells,
            *(each.key for each in state.changed_spells),
            *state.characters,
            *state.notes,
        )

    def write(self, world: World, key: str, before: Before | None, after: Before | None) -> None:
        if after is None:
            raise ValueError("An import is undone, and never done again.")
        _remove_npcs(world, after.characters)
        for school, member in schools.members(world.campaign, after.schools).items():
            raise Conflict("later-action", f"{member} belongs to {school}, which this import made.")
        _require_in_no_step(world, after)
        NOTES.rows(world.campaign.pk).filter(key__in=after.notes).delete()
        for setting in after.settings:
            settings.take_back(world.campaign, setting)
        try:
            importing.take_back(world.campaign, after.new_spells, after.changed_spells)
        except RestrictedError:
            raise Conflict("later-action", _who_has(world, after)) from None

    def preview(self, world: World, now: Before | None, then: Before | None) -> list[LogLine]:
        was = then or Before()
        made = {"spell": was.new_spells, "character": was.characters, "note": was.notes}
        changed = ["spell" for _ in was.changed_spells] + [each.id.partition(":")[0] for each in was.settings]
        deeds = {
            "Deletes": counted(kind for kind, keys in made.items() for _ in keys),
            "Puts back": counted(changed),
        }
        return [LogLine(f"{verb} {what}") for verb, what in deeds.items() if what]


UNDOING = Undoing()


def _remove_npcs(world: World, keys: Sequence[str]) -> None:
    """Deletes the NPCs. One who acted, although that was undone, is archived instead, since the log needs them."""
    if not keys:
        return
    events = world.campaign.events
    if later := _using(world, keys):
        raise Conflict("later-action", f"“{later.rstrip('.')}” came later and must be undone first.")
    rows = Character.objects.filter(campaign=world.campaign, key__in=keys)
    if fighter := Fighter.objects.filter(Q(character__in=rows) | Q(original__in=rows)).first():
        raise Conflict("later-action", f"The fight “{fighter.fight.name}” has one of this import’s NPCs.")
    acted = set(
        events.filter(status__in=Event.Status.values, subject__in=keys).values_list("subject", flat=True)
    )
    for key, person in world.states(PEOPLE, acted).items():
        PEOPLE.write(world, key, person, replace(person, archived=True))
        for system in all_systems().values():
            for sheet in world.states(system.store, [key]).values():
                system.store.write(world, key, sheet, None)
    rows.filter(key__in=acted).update(version=F("version") + 1)
    rows.exclude(key__in=acted).delete()


def _using(world: World, keys: Sequence[str]) -> str | None:
    """Returns the summary of an event that stands in the way of deleting these NPCs, and wouldn't block an undo.

    That is an edit of their notes, say, or anything that stored one of their keys, such as a school's teachers.
    """
    standing = world.campaign.events.filter(status__in=[Event.Status.DONE, Event.Status.WAITING]).order_by(
        "-seq"
    )
    filed = Mention.objects.filter(campaign=world.campaign, subject__in=keys).values("event")
    if event := standing.filter(pk__in=filed).exclude(kind=secrecy.UNDO).first():
        return event.summary
    any_key = re.compile(veil.any_of(keys))
    recent = standing.values_list("summary", "snapshots", "pause")[: log.UNDOABLE]
    return next((summary for summary, *stored in recent.iterator(10) if any_key.search(repr(stored))), None)


def _require_in_no_step(world: World, before: Before) -> None:
    """Refuses if a step names a new spell or school. Steps are writing, so no event of theirs blocks an undo."""
    if not (before.new_spells or before.schools):
        return
    made, joining = set(before.new_spells), []
    for place, step in _steps(world, before):
        for spell in made.intersection(spells_in(step.body)):
            raise Conflict("later-action", f"{place} has {world.spell_name(spell)}, which this import made.")
        if step.body.get("school"):
            joining.append((step.body["school"], place))
    for school, place in schools.meant(world.campaign, before.schools, joining).items():
        raise Conflict("later-action", f"{place} has a step at {school}, which this import made.")


def _steps(world: World, before: Before) -> Iterator[tuple[str, BaseStep]]:
    """Yields each step that is planned, lined up or accounted for, with words for where it is."""
    others = [key for key in world.characters if key not in before.characters]
    for key, plan in world.states(KEPT, others).items():
        yield from ((f"{world.name_of(key)}’s plan", step) for step in plan.steps)
    for key, line_up in world.states(LINE_UPS, others).items():
        yield from ((f"{world.name_of(key)}’s downtime", step) for step in line_up.steps)
    downtimes = list(DOWNTIMES.rows(world.campaign.pk).values_list("key", flat=True))
    for downtime in world.states(DOWNTIMES, downtimes).values():
        for account in (each for each in downtime.accounts if each.character in world.characters):
            place = f"{world.name_of(account.character)}’s account of a downtime"
            yield from ((place, taken.step) for taken in account.steps)


def _who_has(world: World, before: Before) -> str:
    """Names a character who has one of the new spells, as a copy of an imported NPC can with no event to say so."""
    others = [key for key in world.characters if key not in before.characters]
    for system in all_systems().values():
        for key, sheet in world.states(system.store, others).items():
            for spell in set(system.spell_keys(sheet)).intersection(before.new_spells):
                return f"{world.name_of(key)} has {world.spell_name(spell)}, which this import made."
    return "A request is about one of this import’s spells."


def _check(key: str, before: Before, known: Known) -> None:
    for place, former in enumerate(before.changed_spells):
        # A spell may have been deleted since.
        revisions = known.revisions.get(former.key, {former.revision})
        if former.revision not in revisions or former.revision == former.written:
            raise Damaged(
                "The spell has no such revision to go back to.", "changed_spells", place, "revision"
            )
    for character in before.characters:
        known.require(PEOPLE.kind, character, "characters")
    check_each("settings", before.settings, settings.check)


class UndoingFiles(FeatureFiles):
    """It has no part in a campaign's file, and checks the snapshots in that file's log."""

    name = "imports"
    state_checks = {UNDOING.kind: _check}


FILES = UndoingFiles()
