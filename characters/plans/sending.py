"""A plan as one request: what sending it reserves, and the GM's answer to it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from django import forms
from django.utils.html import format_html
from pydantic import Field

from campaign.errors import BadInput
from campaign.models import Event, Member, new_key
from campaign.web.answers import extended
from campaign.web.schemas import Body, Text
from characters.approvals import requests
from characters.approvals.answers import Asked
from characters.engine import journal
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play, require_in_play
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.systems import RequestKind, SentStep
from characters.engine.world import World
from characters.models import Character, Request
from characters.plans import kept, waiting
from characters.plans import steps as plan_steps
from characters.plans.kept import EMPTY, KEPT, Plan
from characters.plans.steps import MOST_STEPS, PlanSteps
from characters.plans.trial import Trial, TriedStep, price_of
from characters.plans.waiting import PLAN, TERMS, Terms, terms_of
from characters.sorcery.store import SHEETS as SORCERY
from rulebook import words
from rulebook.refusal import Refusal
from rulebook.sorcery import shopping
from rulebook.sorcery.sheet import Purchase, Sheet
from rulebook.table import Table
from spells.entries import Entry

IN_A_LIST = 6


class SendPlan(ActionBody):
    steps: PlanSteps | None = Field(None, description="Left out, the plan that is kept on the sheet.")
    reason: Text = Field("", title="A word to the GM")


class Striking(Body):
    strike: Annotated[list[Annotated[int, Field(ge=1, le=MOST_STEPS)]], Field(max_length=MOST_STEPS)] = Field(
        default_factory=list, description="For a plan: the numbers of the steps to leave out, from 1."
    )


def send(member: Member, character: Character, body: SendPlan) -> Event:
    """Sends a plan to the GM. A GM's own is carried out at once."""
    actions = [each.action for each in body.steps or kept.steps_of(World(member), character)]
    system = actions[0].partition("/")[0] if actions else ""
    return journal.perform(member, send_plan, body, system=system, actor=character)


@action("send-plan", "Send a plan", group="growth", result=extended("SentPlan", Asked))
def send_plan(play: Play, body: SendPlan) -> Outcome:
    require_in_play(play.actor)
    on_the_sheet = kept.steps_of(play, play.actor)
    steps = on_the_sheet if body.steps is None else plan_steps.read_listed(play, body.steps)
    if not steps:
        raise Refusal("empty-plan", "This plan has no steps yet.")
    table = Table(forcing=play.table.forcing, serial=play.table.last_serial)
    trial, key = Trial(play, play.actor, steps, table=table), new_key()
    trial.require_all()
    if trial.all_done:
        raise Refusal("empty-plan", "Every step of this plan is done, or on its way.")
    if bought := [purchase for each in trial.steps for purchase in each.bought]:
        play.put(SORCERY, play.actor_key, shopping.reserve(play.table, play.sheet(SORCERY), bought, key))
    if steps == on_the_sheet:
        play.put(KEPT, play.actor_key, EMPTY)
    play.used |= trial.after.used
    if owner := play.actor.owner_id:  # As with any request, whoever asked can go on reading the spell.
        for entry in play.spells(trial.after.used).values():
            entry.spell.readers.add(owner)
    system = steps[0].system if len(trial.stores) == 1 else ""
    terms = TERMS.dump_python(Terms(steps, trial.gp, trial.picks), mode="json")
    title = f"a plan of {words.count(len(steps), 'step')}"
    return requests.submit(play, system, PLAN, title, key=key, terms=terms, reason=body.reason)


class PlanRequest(RequestKind):
    name = PLAN
    terms = Striking

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        terms = terms_of(asked)
        titles = [plan_steps.title(world, step) for step in terms.steps[:IN_A_LIST]]
        if more := len(terms.steps) - len(titles):
            titles.append(f"and {more} more")
        sheets = world.states(SORCERY, [asked.character or ""]).values()
        held = [each for sheet in sheets for each in reserved_by(sheet, asked.key)]
        gp, picks = sum(each.gp for each in held), sum(1 for each in held if each.pick)
        reserved = price_of(gp, picks) if gp or picks else ""
        return [("Reserved", reserved), ("Asks for", " · ".join(titles))]

    def spells(self, world: World, asked: RequestState) -> Iterable[str]:
        return plan_steps.spell_keys(terms_of(asked).steps)

    def taught(self, asked: RequestState) -> Iterable[str]:
        terms = terms_of(asked)
        steps = (step for number, step in enumerate(terms.steps, 1) if number not in terms.struck)
        return [step.spell for step in steps if step.action.endswith("/learn") and step.spell]

    def review_fields(
        self, world: World, asked: RequestState, entry: Entry | None
    ) -> Mapping[str, forms.Field]:
        if asked.status != Request.Status.PENDING:
            return {}
        tried, _ = _retried(Play(world.member, Table(), asked.character or ""), asked)
        strike = forms.TypedMultipleChoiceField(
            label="Tick any steps to strike out",
            choices=[(each.number, _strike_label(each)) for each in tried.steps],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        return {"strike": strike}

    def steps(self, world: World, asked: RequestState) -> Sequence[SentStep]:
        if not world.controls(world.characters[asked.character or ""]):
            return ()
        terms = terms_of(asked)
        world.spells(plan_steps.spell_keys(terms.steps))
        numbered = enumerate(terms.steps, 1)
        return [SentStep(plan_steps.title(world, step), number in terms.struck) for number, step in numbered]

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        sent, struck = terms_of(asked), tuple(sorted(set(terms.strike)))
        if struck and struck[-1] > len(sent.steps):
            raise BadInput(f"strike: This plan has no step {struck[-1]}.")
        if len(struck) == len(sent.steps):
            raise Refusal("empty-plan", "That strikes out every step. Reject the plan instead.")
        trial, reserved = _retried(play, asked, play.table, struck)
        _require_legal(play, trial, reserved)
        for store in trial.stores.values():
            play.put(store, play.actor_key, trial.after.sheet(store))
        play.used |= trial.after.used
        if struck:
            _note_struck(play, asked, replace(sent, struck=struck))

    def release(self, play: Play, asked: RequestState) -> None:
        """Frees what the plan reserved, and hands it back to be changed unless another has been begun."""
        _pass_on_levels(play, asked)
        _free(play, asked)
        if not kept.steps_of(play, play.actor):
            play.put(KEPT, play.actor_key, Plan(terms_of(asked).steps))


def reserved_by(sheet: Sheet, request: str) -> list[Purchase]:
    return [each for each in sheet.purchases if each.request == request]


def _pass_on_levels(play: Play, asked: RequestState) -> None:
    """Leaves the GP for a plan's levels reserved for any other waiting plan that has them as a step."""
    keys = [
        each.key for each in waiting.requests_of(play.actor) if each.kind == PLAN and each.key != asked.key
    ]
    for other in play.states(REQUESTS, keys).values():
        level = plan_steps.level_reached(terms_of(other).steps)
        if level and other.status == Request.Status.PENDING:
            moved = shopping.move_levels(play.sheet(SORCERY), level, other.key, source=asked.key)
            play.put(SORCERY, play.actor_key, moved)


def _free(play: Play, asked: RequestState, levels_up_to: int = 0) -> int:
    """Frees what a plan reserved, and what any plan reserved for these levels. Returns the GP."""
    for key, sheet in play.states(SORCERY, [play.actor_key]).items():
        freed = shopping.release(shopping.move_levels(sheet, levels_up_to, asked.key), asked.key)
        play.put(SORCERY, key, freed)
        return freed.gp_free - sheet.gp_free
    return 0


def _retried(
    play: Play, asked: RequestState, table: Table | None = None, struck: Container[int] = ()
) -> tuple[Trial, int]:
    """Tries a sent plan on the sheet as it is by now. Returns the trial, and the GP that were reserved for it."""
    steps = terms_of(asked).steps
    level = plan_steps.level_reached(step for number, step in enumerate(steps, 1) if number not in struck)
    reserved, ahead = _free(play, asked, level), waiting.requests_of(play.actor, before=asked.key)
    return Trial(play, play.actor, steps, table=table, struck=struck, ahead=ahead, deciding=True), reserved


def _require_legal(play: Play, trial: Trial, reserved: int) -> None:
    try:
        trial.require_all()
        if trial.gp > reserved:
            dearer = f"These steps now cost {trial.gp:,} GP, more than the {reserved:,} reserved."
            play.table.enforce([Refusal("price-changed", f"{dearer} Strike one out, or reject the plan.")])
    except Refusal as refusal:
        if trial.ahead:
            earlier = words.listed((each.title for each in trial.ahead[:IN_A_LIST]), "or")
            refusal.message += f" It may need {earlier}, which was asked for earlier. Decide that first."
            refusal.report = refusal.message
        raise


def _note_struck(play: Play, asked: RequestState, terms: Terms) -> None:
    for number in terms.struck:
        step = terms.steps[number - 1]
        text = f"Step {number} is struck out: {plan_steps.title(play, step)}."
        play.table.say(text, about=plan_steps.spells_in(step.body))
    title = f"{len(terms.steps) - len(terms.struck)} of the {len(terms.steps)} steps of a plan"
    stored = TERMS.dump_python(terms, mode="json")
    play.put(REQUESTS, asked.key, replace(asked, title=title, terms=stored, unread=True))


def _strike_label(tried: TriedStep) -> str:
    return format_html(
        '<span class="strikable">{}. {}</span> <span class="muted">{}</span>'
        '<small class="refusal d-block">{}</small>',
        tried.number,
        tried.title,
        f"· {tried.price}" if tried.price else "",
        tried.refusal.message if tried.refusal else "",
    )
