"""The panels that add a step. Each is its real action's panel, which lines the action up instead of doing it."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from pydantic import Field, create_model

from campaign.web.schemas import Body
from characters.cosmos import reading
from characters.cosmos.actions.skills import StudySkillBody
from characters.cosmos.forms import choices
from characters.cosmos.forms.base import CosmosForm, chips
from characters.cosmos.schemas import AwakenBody, RitualBody, SpellBody, TrainBody
from characters.cosmos.schools import people
from characters.engine.action import Action, ActionBody, Outcome, Quote
from characters.engine.forms import COMMON, ActionForm, Chips, one_of
from characters.engine.play import Play
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.systems import find_action
from characters.sheets.views.acting import ActionPanel
from gamenight.downtime import lining_up, outlook, showing
from gamenight.downtime import steps as downtime_steps
from gamenight.downtime.steps import STUDY, DowntimeStep, Step
from gamenight.downtime.store import LINE_UPS
from rulebook import limits, words
from rulebook.cosmos import awakening
from rulebook.refusal import Refusal

ANOTHER = "+"


class StepPanel(ActionPanel):
    def form(self, data: Any, *, drawn: bool) -> ActionForm:
        """Nothing is rolled or overruled until the downtime is resolved."""
        form = super().form(data, drawn=drawn)
        form.drop(*COMMON)
        return form


class AwakenForm(choices.AwakenForm):
    def arrange(self) -> None:
        super().arrange()
        self.fields["days"].initial = awakening.SCHOOL_DAYS


class StudyForm(CosmosForm):
    def arrange(self) -> None:
        offered = showing.spells_to_study(self.world, self.actor)
        lined_up = {step.spell for step in self.world.state(LINE_UPS, self.actor.key).steps}
        initial = next((entry.id for entry in sorted(offered, key=lambda each: each.key in lined_up)), None)
        named = [(entry.id, entry.name) for entry in offered]
        self.fields["spell"] = one_of("Spell", named, required=True, initial=initial, widget=Chips)


class SkillForm(CosmosForm):
    def arrange(self) -> None:
        held = [(skill.name, str(skill)) for skill in self.sheet.skills]
        offered = [("MAGIC", awakening.rank(self.sheet.magic)), *held, (ANOTHER, "A new skill…")]
        initial = offered[1 if self.sheet.magic is None else 0][0]
        self.fields["skill"] = chips("Skill", offered, initial)
        self.fields["new_skill"] = forms.CharField(
            label="The new skill", max_length=limits.NAME, required=False
        )

    def body_data(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed["skill"] == ANOTHER and not typed["new_skill"]:
            raise forms.ValidationError("Name the new skill.")
        return {"skill": typed["new_skill"] if typed["skill"] == ANOTHER else typed["skill"]}


def _step(play: Play, action: str, body: ActionBody) -> list[Step]:
    given = body.model_dump(exclude_defaults=True, exclude={*ActionBody.model_fields, "repeat"})
    step = DowntimeStep.read({"action": action, "body": given, "repeat": getattr(body, "repeat", False)})
    [stored] = downtime_steps.read(play, [step])
    teacher = play.characters.get(stored.body.get("teacher") or "")
    if teacher and not people.is_known_to(teacher, play.actor):
        message = (
            f"{teacher.name} is hidden, so can’t teach {play.actor.name} in a downtime. Pick another teacher."
        )
        raise Refusal("not-a-teacher", message)
    return [stored]


def _add(action: str, play: Play, body: ActionBody) -> Outcome:
    return lining_up.line_up.run(play, body, lambda _, steps: [*steps, *_step(play, action, body)])


def _quote(action: str, play: Play, body: ActionBody) -> Quote:
    return _prospect(play, _step(play, action, body))


def _prospect(play: Play, new: list[Step], *asked: RequestState) -> Quote:
    """Words the chance of a step that would come last, or refuses one that could never run."""
    days, steps = lining_up.require_open(play).days, play.state(LINE_UPS, play.actor_key).steps
    lining_up.require_room([*steps, *new])
    last = outlook.of(play, play.actor, [*steps, *new], days, asked).steps[-1]
    if last.passed_over:
        raise Refusal("passed-over", last.passed_over)
    chance = "" if last.prospect.chance is None else f"{words.percent(last.prospect.chance)} to finish"
    days_taken, *facts = showing.timing(last) or ["too many ways to count its chance"]
    is_granted = bool(asked) and play.member.is_gm
    if last.waiting and not is_granted:
        facts.append("if you approve it" if play.member.is_gm else "if the GM approves it")
    return Quote(chance, [days_taken.capitalize(), *facts])


def _study_of(play: Play, body: Any) -> list[Step]:
    """Returns the step for a spell that is asked for, or none if that needs no study."""
    if body.method == "known" or body.notebook is not None:
        return []
    return [Step(STUDY, {"spell": play.spell(body.spell, reading.SYSTEM).key}, body.repeat)]


def _learn(play: Play, body: Any) -> Outcome:
    outcome, study = LEARN.run(play, body), _study_of(play, body)
    lining_up.put(play, lambda _, steps: [*steps, *(each for each in study if each not in steps)])
    return outcome


def _learn_quote(play: Play, body: Any) -> Quote:
    play.by_gm = False  # Its request is then left waiting, and nothing is written.
    plain = LEARN.quote(play, body) if LEARN.quote else Quote()
    if not (study := _study_of(play, body)):
        return plain
    asked = play.state(REQUESTS, LEARN.run(play, body).result["request"])
    quote = _prospect(play, study, asked)
    return replace(quote, facts=[*quote.facts, *plain.facts])


def _repeating(body: type[Body], *, usually: bool = True) -> type[Body]:
    """Returns an action's body with a switch for trying it again."""
    repeat = Field(usually, title="Keep trying until it works")
    return create_model(f"{body.__name__}Step", __base__=body, repeat=(bool, repeat))


def _lining_up(name: str, title: str, body: type[Body], form: type[ActionForm]) -> Action:
    action = f"{reading.SYSTEM}/{name}"
    return replace(
        lining_up.line_up,
        title=title,
        body=body,
        run=partial(_add, action),
        quote=partial(_quote, action),
        form=form,
        lead=find_action(reading.SYSTEM, name).lead,
        button="Line it up",
        while_waiting=True,
    )


LEARN = find_action(reading.SYSTEM, "learn")
PANELS = {
    "ritual": _lining_up("ritual", "The ritual", _repeating(RitualBody, usually=False), choices.RitualForm),
    "awaken": _lining_up("awaken", "Awaken in a school", _repeating(AwakenBody), AwakenForm),
    "study": _lining_up("study", "Study a spell", _repeating(SpellBody), StudyForm),
    "train": _lining_up("train", "Train FOR", _repeating(TrainBody), choices.TaughtForm),
    "study-skill": _lining_up("study-skill", "Study a skill", StudySkillBody, SkillForm),
    "learn": replace(
        LEARN,
        body=_repeating(LEARN.body),
        run=_learn,
        quote=_learn_quote,
        template="gamenight/downtime/_learn.html",
    ),
}
