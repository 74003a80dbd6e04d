"""The state that belongs to no one system: who a character is, requests, approvals and the clock."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from campaign.models import Campaign
from characters.engine.sheet_rows import save_items
from characters.engine.stores import LogLine, Readout, Store
from characters.engine.world import World
from characters.models import Character, Number, Request
from rulebook import words
from rulebook.cosmos import units
from spells import entries, writing
from spells.models import Revision, Spell


@dataclass(frozen=True)
class Person:
    """What a character has in any game: a name, a visibility, notes and named numbers."""

    name: str
    visibility: str = "open"
    archived: bool = False
    arriving: bool = False
    notes: str = ""
    gear: str = ""
    gm_notes: str = ""
    numbers: tuple[tuple[str, int], ...] = ()
    present: bool = True
    tags: tuple[str, ...] = ()


class People(Store[Person]):
    kind = "character"
    state = Person
    versioned = True
    writing = frozenset({"name", "visibility", "notes", "gear", "gm_notes", "tags"})
    columns = tuple(each.name for each in fields(Person) if each.name != "numbers")

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Person]:
        # Plain values, because prefetched rows refer to each other, and so keep their long texts in memory.
        characters = Character.objects.filter(campaign=world.campaign, key__in=keys)
        rows = {row["pk"]: row for row in characters.values("pk", "key", *self.columns)}
        numbers = defaultdict(list)
        for number in Number.objects.filter(character__in=rows):
            numbers[number.character_id].append((number.name, number.value))
        return {
            row["key"]: self.json.validate_python(row | {"numbers": numbers[pk]}) for pk, row in rows.items()
        }

    def write(self, world: World, key: str, before: Person | None, after: Person | None) -> None:
        if before is None or after is None:
            raise ValueError("A character’s row comes first, and is archived rather than deleted.")
        character = world.characters[key]
        if character.owner_id:  # Undoing an NPC's entrance leaves them present if a player has them by now.
            after = replace(after, present=True)
        changed = [name for name in self.columns if getattr(before, name) != getattr(after, name)]
        for name in changed:
            setattr(character, name, getattr(after, name))
        character.save(update_fields=changed)
        old, new = (
            [{"name": name, "value": value} for name, value in each.numbers] for each in (before, after)
        )
        save_items(Number, {"character": character}, old, new, dict)

    def readout(self, world: World, state: Person) -> Readout:
        return {
            "Name": state.name,
            "Seen as": LogLine(state.visibility, secret=True),
            "Archived": words.yes_or_no(state.archived),
            "In the scene": LogLine(words.yes_or_no(state.present), secret=True),
            "Tags": [LogLine(tag, secret=True) for tag in state.tags],
            **{f"{name}:": value for name, value in state.numbers},
        }

    def describe(self, world: World, before: Person | None, after: Person | None) -> Iterator[LogLine]:
        yield from super().describe(world, before, after)
        for name, label in (("notes", "Notes"), ("gear", "Gear"), ("gm_notes", "The GM’s notes")):
            if getattr(before, name, "") != getattr(after, name, ""):
                yield LogLine(f"{label} edited", secret=name == "gm_notes")


@dataclass(frozen=True)
class RequestState:
    """A `Request` as frozen state, in which `character`, `spell` and `revision` are keys."""

    key: str
    system: str
    kind: str
    title: str
    asked_by: str
    character: str | None = None
    spell: str | None = None
    revision: str | None = None
    amount: int | None = None
    reason: str = ""
    terms: dict[str, Any] = field(default_factory=dict)
    status: str = "pending"
    note: str = ""
    unread: bool = False
    returned: bool = False


class Requests(Store[RequestState]):
    kind = "request"
    state = RequestState
    links = ("character", "spell", "revision")

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, RequestState]:
        rows = Request.objects.filter(campaign=world.campaign, key__in=keys)
        return {asked.key: asked for _, asked in self.read(rows)}

    def read(self, rows: Any) -> list[tuple[int, RequestState]]:
        """Returns a queryset of requests as ids and states."""
        names = (
            f"{each.name}__key" if each.name in self.links else each.name for each in fields(RequestState)
        )
        return [(pk, RequestState(*values)) for pk, *values in rows.values_list("pk", *names)]

    def write(self, world: World, key: str, before: RequestState | None, after: RequestState | None) -> None:
        row = Request.objects.filter(campaign=world.campaign, key=key)
        if after is None:
            row.delete()
            return
        character = world.characters[after.character] if after.character else None
        spell = world.spells([after.spell])[after.spell].spell if after.spell else None
        revision = Revision.objects.get(spell=spell, key=after.revision) if spell else None
        columns = {**asdict(after), "character": character, "spell": spell, "revision": revision}
        if before:
            row.update(**columns)
            return
        Request.objects.create(campaign=world.campaign, **columns)
        if spell and character and character.owner_id:
            spell.readers.add(character.owner_id)

    def subjects(self, key: str, state: RequestState) -> tuple[str, ...]:
        return (state.character or state.spell or key,)

    def preview(self, world: World, now: RequestState | None, then: RequestState | None) -> list[LogLine]:
        titles = [each.title for each in (now, then) if each]
        statuses = [each.status if each else "not asked" for each in (now, then)]
        return [LogLine(f"Request “{titles[0]}”: {' → '.join(statuses)}")]


@dataclass(frozen=True)
class Listing:
    """Whether the GM has been shown a spell, and the key of the revision that they approved."""

    submitted: bool
    current: str | None


class Listings(Store[Listing]):
    kind = "spell"
    state = Listing

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Listing]:
        rows = Spell.objects.filter(campaign=world.campaign, key__in=keys)
        found = rows.values_list("key", "submitted", "current__key")
        return {key: Listing(submitted, current) for key, submitted, current in found}

    def write(self, world: World, key: str, before: Listing | None, after: Listing | None) -> None:
        if before is None or after is None:
            raise ValueError("The catalogue makes and removes spells.")
        spell = Spell.objects.get(campaign=world.campaign, key=key)
        spell.submitted = after.submitted
        if after.current and after.current != before.current:
            writing.publish(entries.at_revision(spell, after.current))
            return
        if not after.current:
            spell.current, spell.approved_at = None, None
        spell.save()

    def preview(self, world: World, now: Listing | None, then: Listing | None) -> list[LogLine]:
        if now and then and now.current == then.current:
            return [LogLine("Shown to the GM again" if then.submitted else "A private draft again")]
        return [LogLine("Its earlier text returns" if then and then.current else "Leaves the catalogue")]


@dataclass(frozen=True)
class Clock:
    rounds: int
    scene: int


class Clocks(Store[Clock]):
    """A campaign's one clock, under the key "clock"."""

    kind = "clock"
    state = Clock

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Clock]:
        return {self.kind: Clock(world.campaign.rounds, world.campaign.scene)}

    def write(self, world: World, key: str, before: Clock | None, after: Clock | None) -> None:
        if after is None:
            raise ValueError("A campaign always has its clock.")
        world.campaign.rounds, world.campaign.scene = after.rounds, after.scene
        Campaign.objects.filter(pk=world.campaign.pk).update(**asdict(after))

    def preview(self, world: World, now: Clock | None, then: Clock | None) -> list[LogLine]:
        lines = []
        if now and then and now.rounds != then.rounds:
            lines.append(LogLine(f"The clock goes back {units.span(now.rounds - then.rounds)}"))
        if now and then and now.scene != then.scene:
            lines.append(LogLine(f"Scene {now.scene} → {then.scene}"))
        return lines


PEOPLE, REQUESTS, LISTINGS, CLOCK = People(), Requests(), Listings(), Clocks()
