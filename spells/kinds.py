"""What the catalogue needs from a system. Each has one `KIND` in `spells.<system>.kind`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from django.db.models import F, Model, Q
from django.db.models.expressions import Combinable
from django.http import QueryDict
from pydantic import Field, model_validator

from campaign import plugins
from campaign.errors import BadInput
from campaign.models import Campaign, Member
from campaign.web.schemas import Body, Name, Text
from rulebook import dice
from rulebook.parts.kinds import KINDS
from rulebook.parts.part import Part
from spells.models import Revision
from spells.parts import wording
from spells.parts.section import SpellForm
from spells.parts.text import Parts, as_parts, fault_at


class SpellText(Body):
    """All that one revision says. A system adds its fields, each with a default."""

    name: Name
    description: Text = ""
    parts: Parts = Field(default_factory=list, title=wording.LABEL)

    def objection_to(self, part: Part) -> str:
        """Returns why this spell can't have a part, to follow the part's own words, or nothing if it can."""
        return ""

    def rolls(self) -> list[object]:
        """Returns every field that can hold dice."""
        return [part.dice for part in self.parts]

    def require_plain_dice(self, before: "SpellText | None" = None) -> None:
        """Refuses dice with a word that might be meant to change them, unless the text had them `before`."""
        dice.require_plain(self.rolls(), before.rolls() if before else ())

    @model_validator(mode="after")
    def _parts_suit_the_spell(self) -> Self:
        for place, part in enumerate(as_parts(self.parts)):
            if objection := self.objection_to(part):
                raise fault_at(("parts", place), f"“{KINDS[part.kind].words(part)}” {objection}")
        return self


T = TypeVar("T", bound=SpellText)


class SpellKind(ABC, Generic[T]):
    text: type[T]
    details: type[Model]
    """One row for each revision, with `revision` as its primary key and columns named as in `text`."""
    level_field: str
    """The field of `text` that the catalogue sorts by, and that the GM may settle on approving."""
    form: type[SpellForm]
    editor_template: str
    """It extends `spells/editor.html`."""
    players_draft = True
    level_label = "Level"
    has_schools = False
    """Whether `details` has a `school`."""
    game_spells: Sequence[T] = ()
    """The spells that every campaign starts with."""
    house_spells: Sequence[T] = ()
    """The ones that it starts with if its GM likes."""
    newer: Sequence[str] = ()
    """The names of the house spells that an older campaign never had."""
    examples: Sequence[T] = ()
    """House spells that a campaign gets only if its GM asks."""

    def school_names(self, campaign_id: int, written: Iterable[str]) -> dict[str, str]:
        """Returns the school that each of these spellings means, by the name that it has now."""
        return {each: each for each in written}

    def level_of(self, text: T) -> int:
        return int(getattr(text, self.level_field))

    def level_column(self) -> Combinable:
        """Returns `level_of` as an expression on `details`."""
        return F(self.level_field)

    def effects(self) -> dict[str, tuple[str, Q]]:
        """Returns what a spell can do without a part: a label, and a condition on `details`.

        One that has the name of a kind of part is listed together with that.
        """
        return {}

    def at_level(self, text: T, level: int) -> dict[str, Any]:
        """Returns the fields to change so that the spell has this level."""
        return {self.level_field: level}

    def draft(self, member: Member, posted: QueryDict) -> T:
        """Returns the unsaved text in the editor's fields, which needs no name yet. Raises their first fault."""
        typed = posted.copy()
        typed["name"] = posted.get("name", "").strip() or "Unnamed spell"
        form = self.form(typed, body_type=self.text, member=member)
        if not form.is_valid():
            name, faults = next(iter(form.errors.items()))
            raise BadInput(f"{form[name].label}: {faults[0]}" if name in form.fields else str(faults[0]))
        text: T = form.body
        return text

    def rows(self, revision: Revision, text: T) -> Iterator[Model]:
        """Yields the unsaved rows that hold a text. Each has one foreign key, whose value is the revision's id."""
        yield self.details(revision=revision, **text.model_dump(exclude=set(SpellText.model_fields)))

    def load(self, revision_ids: Sequence[int]) -> Mapping[int, dict[str, Any]]:
        """Reads back the saved `rows`, as the system's fields of `text`."""
        rows = self.details._default_manager.filter(pk__in=revision_ids).values()
        return {row.pop("revision_id"): row for row in rows}

    def stored_text(self, revision: Revision, details: Mapping[str, Any]) -> T:
        """Returns a revision's text, given what `load` read for it."""
        shared = {name: getattr(revision, name) for name in SpellText.model_fields}
        return self.text.model_validate({**shared, **details})

    @abstractmethod
    def rules(self, key: str, text: T) -> Any:
        """The spell as the rulebook takes it."""

    @abstractmethod
    def tagline(self, text: T) -> str:
        """Its numbers in a few words, for lists."""

    def taglines_in(self, campaign_id: int, texts: Sequence[T]) -> Sequence[str]:
        """Each `tagline` in a campaign's own words, for a game whose GM can rename things. Otherwise none."""
        return ()

    def found_by(self, campaign_id: int, word: str) -> Q:
        """Returns the filter for one folded word of a search."""
        return Q(search__contains=word)

    @abstractmethod
    def facts(self, text: T) -> Sequence[tuple[str, str]]:
        """Every field but the name and description, labelled and worded. The GM sees edits through these."""

    def facts_in(self, campaign_id: int, text: T) -> Sequence[tuple[str, str]]:
        """The `facts` in a campaign's own words, for a game whose GM can rename things."""
        return self.facts(text)

    def set_up(self, campaign: Campaign) -> None:
        """Gives a campaign whatever else it starts with. Calling it again changes nothing."""


def kind_of(system: str) -> SpellKind[Any]:
    kind: SpellKind[Any] = plugins.of_game(system, "spell_kind")
    return kind
