"""The page on which spells are ticked for a plan, with a running price."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.functional import cached_property

from campaign import errors
from campaign.web import responses
from campaign.web.responses import get_or_post, number
from characters.cosmos.store import SHEETS as COSMOS
from characters.engine.world import World
from characters.models import Character
from characters.plans import basket, kept
from characters.plans.forms import StudyForm
from characters.plans.steps import LEARN, LEARN_COSMOS, MOST_STEPS, Step
from characters.plans.trial import Trial
from characters.plans.views import page_context
from characters.sheets import access
from characters.sorcery.store import SHEETS as SORCERY
from rulebook import limits, words
from rulebook.refusal import Refusal
from rulebook.sorcery.spell import TOP_LEVEL
from spells import entries
from spells.entries import Entry

LISTED = 100


class Row(NamedTuple):
    """All that a spell's row shows, so that a group can be cached under its rows."""

    id: int
    name: str
    tagline: str
    description: str
    needless: str

    @classmethod
    def of(cls, entry: Entry, needless: str = "") -> "Row":
        return cls(entry.id, entry.name, entry.revision.tagline, entry.text.description, needless)


@get_or_post
def spells(request: HttpRequest, character_id: int, system: str) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    if system not in {SORCERY.kind, COSMOS.kind} & set(world.systems_of(character)):
        raise errors.NotFound("sheet")
    picker = Picker(request, world, character, system)
    if "quote" in request.GET:
        return responses.page(request, world.member, "characters/plans/_total.html", picker.total())
    refusal, status = None, 422 if picker.study and picker.study.errors else 200
    if request.method == "POST" and "search" not in request.POST:
        try:
            if not picker.ticked:
                raise errors.BadInput("Tick the spells that you want first.")
            kept.edit(world.member, character, picker.added)
        except Refusal as error:
            refusal, status = error, errors.status_of(error)
        else:
            return responses.go(request, reverse("plan", args=[character_id]))
    shown = {**page_context(world, character), **picker.total(), **picker.listing(), "refusal": refusal}
    return responses.page(request, world.member, "characters/plans/spells.html", shown, status)


@dataclass
class Picker:
    request: HttpRequest
    world: World
    character: Character
    system: str

    @cached_property
    def ticked(self) -> list[int]:
        return [pk for pk in map(number, self.request.POST.getlist("spells")) if pk]

    @cached_property
    def study(self) -> StudyForm | None:
        return StudyForm(responses.posted(self.request)) if self.system == COSMOS.kind else None

    def added(self, world: World, character: Character, steps: Sequence[Step]) -> list[Step]:
        """Returns the steps with the ticked spells too."""
        if len(self.ticked) > MOST_STEPS:
            raise Refusal("too-many-steps", f"A plan has at most {MOST_STEPS} steps. Tick fewer spells.")
        wanted = basket.wanted(world, self.system, self.ticked)
        if self.study is None:
            added = basket.with_cheapest(world, character, steps, wanted)
            if added == list(steps) and not world.options(self.system).sorcery_spellbook:
                names = words.listed(entry.name for entry in wanted[:3])
                raise Refusal("no-spellbook", f"This campaign has no spellbook, so {names} adds no step.")
            return added
        if not self.study.is_valid():
            raise errors.BadInput("Check how the spells are to be learned.")
        how = self.study.body.model_dump(include={"method", "instructor"})
        planned = {step.spell for step in steps}
        new = [entry for entry in wanted if entry.key not in planned]
        return [*steps, *(Step(LEARN_COSMOS, {"spell": entry.key, **how}) for entry in new)]

    def total(self) -> dict[str, Any]:
        """Returns the whole plan as it would be with the ticked spells, or why it can't have them."""
        if not self.ticked:
            return {"system": self.system}
        try:
            steps = self.added(self.world, self.character, kept.steps_of(self.world, self.character))
        except Refusal as refusal:
            return {"system": self.system, "objection": refusal}
        own = [step for step in steps if step.system == self.system]
        trial = Trial(self.world, self.character, own)
        days = round(trial.needs.days) if trial.needs else 0
        study_time = f"About {words.count(days, 'day')}" if days else "No study"
        return {"system": self.system, "trial": trial, "study_time": study_time}

    def listing(self) -> dict[str, Any]:
        """Returns the spells to show, in groups: those that are ticked, and then those that the search finds."""
        search = self.request.POST.get("q", "")[: limits.NAME]
        approved = entries.catalogue(self.world.member, self.system).filter(current__isnull=False)
        ticked = entries.read(approved.filter(pk__in=self.ticked[:MOST_STEPS]))
        rows = entries.catalogue(self.world.member, self.system, search).filter(current__isnull=False)
        rows = rows.exclude(key__in=[*self._taken(), *(entry.key for entry in ticked)])
        found = entries.read(rows[: LISTED + 1])
        groups = {"Ticked": [Row.of(entry) for entry in ticked]} if ticked else {}
        offered = sorted(filter(self._on_offer, found[:LISTED]), key=self._level)
        for entry in offered:
            groups.setdefault(self._heading(entry), []).append(Row.of(entry, self._needs_no_step(entry)))
        return {
            "groups": groups.items(),
            "any_offered": bool(offered),
            "ticked": self.ticked,
            "more": len(found) > LISTED,
            "search": search,
            "study": self.study,
            "no_spellbook": self._has_no_spellbook,
        }

    @cached_property
    def _has_no_spellbook(self) -> bool:
        return self.system == SORCERY.kind and not self.world.options(self.system).sorcery_spellbook

    @cached_property
    def _levels(self) -> tuple[int, int]:
        """The Sorcery Level now, and once the plan and all that waits are approved."""
        trial = Trial(self.world, self.character, kept.steps_of(self.world, self.character))
        return self.world.state(SORCERY, self.character.key).level, trial.after.sheet(SORCERY).level

    def _needs_no_step(self, entry: Entry) -> str:
        """Returns why ticking a spell would add nothing, or ""."""
        if not self._has_no_spellbook or entry.rules.advanced:
            return ""
        now, planned = self._levels
        if entry.rules.level_needed <= now:
            return "You can cast it already."
        return (
            f"It comes with Sorcery {planned}, which is planned."
            if entry.rules.level_needed <= planned
            else ""
        )

    def _taken(self) -> list[str]:
        """Returns the keys of the spells that the character has, has asked for or has planned."""
        key, steps = self.character.key, kept.steps_of(self.world, self.character)
        planned = [step.spell for step in steps if step.action in (LEARN, LEARN_COSMOS)]
        if self.system == SORCERY.kind:
            return [*planned, *(each.spell or "" for each in self.world.state(SORCERY, key).bought("spell"))]
        records = self.world.state(COSMOS, key).records
        return [*planned, *(record.spell for record in records if record.standing != "unknown")]

    def _on_offer(self, entry: Entry) -> bool:
        return self.system != SORCERY.kind or bool(entry.rules.is_spell)

    def _level(self, entry: Entry) -> int:
        advanced = self.system == SORCERY.kind and entry.rules.advanced
        return TOP_LEVEL + 1 if advanced else int(entry.rules.level)

    def _heading(self, entry: Entry) -> str:
        if self.system == SORCERY.kind and entry.rules.advanced:
            return "Advanced"
        return f"Level {words.figure(entry.rules.level)}"
