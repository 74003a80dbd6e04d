"""A spell on the workbench: its appraisal, and a practice cast of it."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from django.db.models import F
from django.db.models.functions import Abs
from django.utils.functional import cached_property

from characters.approvals import arrivals
from characters.engine import journal
from characters.engine.action import Headline
from characters.engine.play import no_sheet
from characters.engine.systems import find_action
from characters.engine.world import World
from characters.models import Character
from characters.sheets.queue import Item
from characters.workshop.answers import Difference
from characters.workshop.games import Workshop, has_workshop, workshop_of
from rulebook.appraisal import Verdict, unlike
from rulebook.parts.outlook import Outlook
from rulebook.table import Table
from rulebook.tape import Roll
from spells import entries
from spells.entries import Entry
from spells.kinds import kind_of
from spells.parts.wording import in_brief

# In a larger catalogue, only this many spells of the closest levels are compared.
MOST_COMPARED = 500
WORDS_WEIGH = 3
MOST_APPRAISED = 20


class Line(NamedTuple):
    text: str
    rule: str
    rolls: list[Roll]


@dataclass(frozen=True)
class Trial:
    result: Any
    working: list[Line]
    rolls: list[Roll]
    parts: list[Outlook]
    headline: Headline | None


@dataclass(frozen=True)
class Bench:
    """A spell's text, saved or not, as one member may study it. `key` is the saved spell's."""

    world: World
    system: str
    text: Any
    key: str = ""
    caster: Character | None = None

    @classmethod
    def of(cls, world: World, entry: Entry) -> "Bench":
        return cls(world, entry.spell.system, entry.text, entry.key)

    def at_level(self, level: int | None) -> "Bench":
        if level is None:
            return self
        kind = kind_of(self.system)
        return replace(self, text=kind.text.read(self.text.model_dump() | kind.at_level(self.text, level)))

    def cast_by(self, character_id: int | None) -> "Bench":
        """Returns the bench with this caster, or with the stand-in. The member must be able to read their sheet."""
        if character_id is None:
            return replace(self, caster=None)
        character = self.world.character(character_id)
        self.world.require_numbers(character)
        if self.system not in character.systems:
            raise no_sheet(character.name, self.world.campaign.games[self.system])
        return replace(self, caster=character)

    def cast_by_inventor(self, account_id: int | None) -> "Bench":
        """Returns the bench with this account's first character as the caster, if it has one in this game."""
        own = (each for each in self.casters if account_id and each.owner_id == account_id)
        return replace(self, caster=next(own, None))

    @property
    def workshop(self) -> Workshop:
        return workshop_of(self.system)

    @cached_property
    def spell(self) -> Any:
        return kind_of(self.system).rules(self.key or "draft", self.text)

    @property
    def level(self) -> int:
        return kind_of(self.system).level_of(self.text)

    @property
    def is_blank(self) -> bool:
        """Whether it has no more than a name."""
        untouched = kind_of(self.system).text.read({"name": self.text.name})
        return bool(self.text.model_dump() == untouched.model_dump())

    @property
    def casters(self) -> list[Character]:
        return [each for each in self.world.party(self.system) if self.world.sees_numbers(each)]

    @property
    def stand_in(self) -> str:
        return self.workshop.stand_in(self.spell)

    @cached_property
    def likest_first(self) -> list[Entry]:
        """The other approved spells that the member sees, from the most alike in numbers and words."""
        listed = entries.catalogue(self.world.member, self.system).exclude(current=None).exclude(key=self.key)
        closest = listed.order_by(Abs(F("level") - self.level), "pk")[:MOST_COMPARED]

        def distance(other: Entry) -> tuple[float, int]:
            words = unlike(*(f"{text.name} {text.description[:1000]}" for text in (self.text, other.text)))
            return self.workshop.distance(self.spell, other.rules) + WORDS_WEIGH * words, other.id

        return sorted(entries.read(closest), key=distance)

    @property
    def nearest(self) -> Entry | None:
        return next(iter(self.likest_first), None)

    @cached_property
    def verdict(self) -> Verdict:
        return self.workshop.judge(self.text, self.spell, [entry.rules for entry in self.likest_first])

    @property
    def comparison(self) -> list[Difference]:
        """The spell's lines, each beside the same line of the nearest approved one."""
        if self.nearest is None:
            return []
        own, other = self._lines(self.text), self._lines(self.nearest.text)
        filled = (label for label in own if own[label] or other[label])
        return [Difference(label=label, own=own[label], nearest=other[label]) for label in filled]

    def _lines(self, text: Any) -> dict[str, str]:
        return self.workshop.compared(text) | {"Also": "; ".join(in_brief(text.parts, self.system))}

    @cached_property
    def figures(self) -> Any:
        return self.workshop.figures(self.world, self.spell, self.caster)

    def practise(self, body: Any) -> Trial:
        table = Table(journal.CHANCE, given=body.rolls, forcing=True)
        result = self.workshop.practise(table, self.world, self.spell, self.caster, body)
        working = [Line(step.text, step.rule, [table.tape[at] for at in step.rolls]) for step in table.steps]
        headline = find_action(self.system, "cast").headline(asdict(result))
        return Trial(result, working, table.tape, self.workshop.landed(self.spell, body, result), headline)


class Brought(NamedTuple):
    entry: Entry
    verdict: Verdict | None


def brought_by(item: Item) -> list[Brought]:
    """Returns the new spells of a character who waits to arrive. Only the first few are appraised."""
    drafts = arrivals.drafts(item.world, item.asked) if item.waits_to_arrive else []
    appraised = [each.key for each in drafts if has_workshop(each.spell.system)][:MOST_APPRAISED]
    return [
        Brought(each, Bench.of(item.world, each).verdict if each.key in appraised else None)
        for each in drafts
    ]


def under_review(item: Item, taking: Collection[str] = ()) -> Bench | None:
    """Returns the text that approving a request would publish, cast by whoever asked. Most requests have none.

    `taking` names the conflicts that go the author's way. Changes that don't fit together raise a `Refusal`.
    """
    entry = item.entry if item.asked.status == "pending" and item.brings_text else None
    if entry is None or not has_workshop(entry.spell.system):
        return None
    text = item.merge.text(taking) if item.merge else entry.text
    bench = Bench(item.world, entry.spell.system, text, entry.key)
    if item.character in bench.casters:
        return replace(bench, caster=item.character)
    return bench.cast_by_inventor(entry.spell.author_id)
