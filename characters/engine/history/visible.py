"""An event with all that is secret from one viewer left out."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from django.utils.functional import cached_property

from campaign.errors import NotFound
from campaign.models import Event, Member, Viewer
from campaign.web.pagination import Json
from characters.engine import permissions, secrecy
from characters.engine.action import Action, Headline
from characters.engine.journal import PAUSE, Pause
from characters.engine.play import Play
from characters.engine.systems import action_of
from characters.engine.veil import Veil
from characters.engine.world import World
from rulebook.table import Table
from spells import entries
from spells.entries import Entry


class VisibleEvent:
    """Every property is safe to show to `member`. Of `event` itself, only the plain columns are."""

    member: Viewer
    event: Event
    world: World | None

    def __init__(
        self, member: Viewer, event: Event, world: World | None = None, veil: Veil | None = None
    ) -> None:
        """`world` is the page's own, so that a question's hints load no sheet again. A list shares one `veil`."""
        self.member, self.event, self.world = member, event, world
        self._veil = veil or Veil(member, [event])
        if (summary := self._veil.summary(event)) != event.summary:
            self.event = copy(event)
            self.event.summary = summary

    @property
    def whole(self) -> bool:
        """Whether the viewer may read the working, and not only the summary."""
        return secrecy.sees_working(self.member, self.event)

    @property
    def rolls(self) -> list[Json]:
        return self._rolls(range(len(self.event.tape)))

    @property
    def by_hand(self) -> bool:
        return self.whole and any(roll["by_hand"] for roll in self.event.tape)

    @property
    def steps(self) -> list[Json]:
        if not self.whole:
            return []
        steps = []
        for step in self.event.steps:
            text = step["plain"] if step["secret"] and not self.member.is_gm else step["text"]
            if text := self._veil.line(self.event, text):
                steps.append({"text": text, "rule": step["rule"], "rolls": self._rolls(step["rolls"])})
        explained = sum(len(step["rolls"]) for step in self.event.steps)
        if rest := self._rolls(range(explained, len(self.event.tape))):
            steps.append({"text": "", "rule": "", "rolls": rest})
        return steps

    @property
    def changes(self) -> list[Json]:
        return self._changes(self.event.changes if self.whole else [])

    @property
    def changes_in_sight(self) -> list[Json]:
        """Its `changes` or, if the viewer reads only its summary, those that it made to others' open sheets."""
        lines = self._changes(self.event.changes)
        return lines if self.whole else [each for each in lines if each["who"] != self.event.subject_name]

    @property
    def line_key(self) -> tuple[object, ...]:
        """All that its line in a list can differ by, to cache that line under."""
        event = self.event
        version = (event.pk, event.at, event.seq, event.audience, event.insider_id)
        note = self.result if event.status == Event.Status.CANCELLED else None
        return version, event.summary, note, self.whole, self.member.is_gm

    @property
    def is_bare_turn(self) -> bool:
        """Whether this entry of a list passed the turn, and changed nothing else that the viewer can see."""
        lines = vars(self.event).get("turn_changes")
        if lines is None or self.event.status != Event.Status.DONE:
            return False
        return not (self.whole and any(line["who"] for line in self._changes(lines)))

    def _changes(self, lines: list[Json]) -> list[Json]:
        shown = []
        for line in lines:
            is_secret = line["secret"] or self._veil.hides(self.event, line["who"])
            text = self._veil.line(self.event, line["text"])
            if text and (self.member.is_gm or not is_secret):
                shown.append({"who": line["who"], "text": text})
        return shown

    @cached_property
    def result(self) -> Json:
        return dict(self._veil.json(self.event, self.event.result)) if self.whole else {}

    @property
    def forced(self) -> Json | None:
        """The GM's overruling. Players get its reason alone, since a refusal can quote a secret number."""
        forced = self.event.forced
        if not (forced and self.whole):
            return None
        reason = self._veil.text(self.event, forced["reason"])
        return {"reason": reason, "refusals": forced["refusals"] if self.member.is_gm else []}

    @cached_property
    def pause(self) -> Pause | None:
        return PAUSE.validate_python(self.event.pause) if self.event.status == Event.Status.WAITING else None

    @cached_property
    def question(self) -> Json | None:
        if not self.pause:
            return None
        question, call = self.pause.question, self.pause.call
        shown: Json = {
            "for": secrecy.asked_of(self.event, question),
            "kind": question.kind,
            "prompt": question.prompt if self.whole else "",
        }
        if self.may_answer:
            shown |= {
                "field": question.field,
                "choices": self._choices(self.pause),
                "span": question.span,
                "call": vars(call) if call else None,
            }
        return dict(self._veil.json(self.event, shown))

    @property
    def for_gm(self) -> bool:
        return self.pause is not None and secrecy.asked_of(self.event, self.pause.question) == "gm"

    @property
    def may_answer(self) -> bool:
        return self.pause is not None and permissions.may_answer(self.member, self.event, self.pause.question)

    @property
    def may_cancel(self) -> bool:
        return self.pause is not None and permissions.may_cancel(self.member, self.event)

    @property
    def may_undo(self) -> bool:
        return self.event.snapshots is not None and permissions.may_undo(self.member, self.event)

    @property
    def only_gm_may_undo(self) -> bool:
        """Whether the viewer did this, and must ask the GM to take it back."""
        own = self.event.user_id == self.member.user_id
        return own and self.event.snapshots is not None and not self.may_undo

    @cached_property
    def action(self) -> Action | None:
        try:
            return action_of(self.event)
        except NotFound:
            return None

    @property
    def direct(self) -> bool:
        return self.action is not None and self.action.direct

    @cached_property
    def spell(self) -> Entry | None:
        """The spell that was cast, if the summary names it. In an imported event its id may be another's."""
        spell_id = self.event.asked.get("spell") if self.event.pk and self.event.kind == "cast" else None
        if not isinstance(spell_id, int):
            return None
        entry = self.world.look_up_spell(spell_id) if self.world else entries.look_up(self.member, spell_id)
        return entry if entry and entry.name in self.event.summary else None

    @property
    def heading(self) -> str:
        if self.spell:
            return self.spell.name
        if not self.action:
            return self.event.kind.replace("-", " ").capitalize()
        # The summary has been veiled, so a name that it lacks may be secret.
        named = self.action.heading(self.event.asked) if self.action.heading else ""
        return named if named and named.lower() in self.event.summary.lower() else self.action.title

    @property
    def color(self) -> str:
        """The colour of a cast's flash. One that waits has no result yet, so its spell is asked."""
        waits = self.pause and self.whole
        if waits and self.spell and self.action and self.action.flash and isinstance(self.member, Member):
            return self.action.flash(self.world or World(self.member), self.event.subject, self.spell)
        return self.headline.color if self.headline else ""

    @cached_property
    def headline(self) -> Headline | None:
        """What came of a roll or a cast, as things now stand. Other events have none."""
        if not (self.whole and self.action):
            return None
        if self.pause:
            return Headline(f"Waiting for {self._awaited()}", tone="waits")
        if self.event.status == Event.Status.CANCELLED:
            return Headline("Cancelled", tone="fails")
        headline = self.action.headline(self.result)
        if headline and self.event.status == Event.Status.UNDONE:
            return replace(headline, text="Undone", detail="", tone="fails", color="")
        return headline

    @property
    def result_template(self) -> str:
        stands = self.whole and self.event.status == Event.Status.DONE
        return self.action.result_template if self.action and stands else ""

    def _awaited(self) -> str:
        """Words who is to answer. A GM may answer for a player, but isn't the one who is waited for."""
        stands_in = self.member.is_gm and not self.for_gm and self.event.user_id != self.member.user_id
        if self.may_answer and not stands_in:
            return "you"
        return "the GM" if self.for_gm else "the player"

    def _choices(self, pause: Pause) -> list[Json]:
        hints: Mapping[Any, str] = {}
        # An event that is being read from a file has no row yet, and no sheet to look at.
        has_choices = self.event.pk and pause.question.choices
        if has_choices and self.action and self.action.hints and isinstance(self.member, Member):
            play = Play(self.member, Table(), self.event.subject, pause.pins)
            if self.world:
                play.borrow(self.world)
            hints = self.action.hints(play, pause.question, pause.replay)
        return [vars(each) | {"hint": hints.get(each.value, each.hint)} for each in pause.question.choices]

    def _rolls(self, places: Iterable[int]) -> list[Json]:
        if not self.whole:
            return []
        allowed = ("all", "gm") if self.member.is_gm else ("all",)
        rolls = (self.event.tape[place] for place in places)
        return [
            {
                "name": roll["name"],
                "values": list(roll["values"]),
                "by_hand": roll["by_hand"],
                "sides": roll["sides"],
            }
            for roll in rolls
            if roll["seen"] in allowed
        ]


def seen_by(member: Viewer, events: Iterable[Event], world: World | None = None) -> list[VisibleEvent]:
    """Returns these events as the viewer may see them, in as many queries for one as for many."""
    veil = Veil(member, list(events))
    return [VisibleEvent(member, event, world, veil) for event in veil.events]
