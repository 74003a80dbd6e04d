"""What a downtime's chances and its resolution share: what lasts through it, and each step as the rules see it."""

from collections.abc import Iterator, Sequence

from characters.cosmos import reading
from characters.cosmos.actions import skills
from characters.cosmos.schools import people
from characters.engine import effort
from characters.plans.sandbox import Sandbox
from gamenight.downtime import steps as downtime_steps
from gamenight.downtime.steps import AWAKEN, RITUAL, STUDY, STUDY_SKILL, Step
from rulebook.cosmos import body as wounds
from rulebook.cosmos import learning, skill_study
from rulebook.cosmos.schedule import Task
from rulebook.names import identity
from rulebook.refusal import Refusal, first
from rulebook.running import Running

NO_DAYS = "Too few days are left for it."


def ends_with_rest(effect: Running, keys: Sequence[str]) -> bool:
    """Whether days of rest for these characters end something that the clock doesn't count."""
    if not effect.spell:
        return effect.bearer in keys and effect.turns is not None
    return not effect.follows_the_clock and (effect.bearer in keys or (effect.held and effect.caster in keys))


def of_steps(sandbox: Sandbox, steps: Sequence[Step]) -> Iterator[tuple[Step, Task | Refusal]]:
    """Yields each step with its teacher's id, and its task or else why it can't run, however the dice fall."""
    studied: set[str] = set()
    for step in steps:
        try:
            _require_able(sandbox)
            ready = _with_teacher(sandbox, step)
            yield ready, _task(sandbox, ready, studied)
        except Refusal as refusal:
            yield step, refusal.reported()


def _require_able(sandbox: Sandbox) -> None:
    unable = first(wounds.acting_objections(reading.actor(sandbox))) or effort.helpless(
        sandbox, sandbox.actor
    )
    if unable:
        raise unable


def _with_teacher(sandbox: Sandbox, step: Step) -> Step:
    """A hidden teacher can't teach a player's character, even when it is the GM who asks."""
    if not step.body.get("teacher"):
        return step
    pk, student = downtime_steps.teacher_id(sandbox, step), sandbox.actor
    teacher = sandbox.characters.get(step.body["teacher"])
    is_unknown = teacher is not None and not people.is_known_to(teacher, student)
    if is_unknown or pk not in [each.character.pk for each in people.teachers(sandbox)]:
        raise Refusal("not-a-teacher", "Its teacher no longer teaches. Line it up again with another.")
    return step.with_body(teacher=pk)


def _task(sandbox: Sandbox, step: Step, studied: set[str]) -> Task:
    body, options = sandbox.body_of(step), sandbox.options(reading.SYSTEM)
    tries = None if step.repeat else 1
    if step.action == RITUAL:
        return Task("ritual", body.days, tries)
    if step.action == AWAKEN:
        people.school_to_join(sandbox, body.teacher, body.school)
        return Task("awaken", 1, tries and body.days)
    if step.action == STUDY:
        who, spell = reading.actor(sandbox), sandbox.by_id[body.spell].rules
        learning.require_unknown(who, spell)
        if who.sheet.record(spell.key).standing != "studying":
            raise Refusal("not-approved", f"The GM hasn’t approved {spell.name} for {who.name} to study.")
        return Task("study", options.study_days(who.sheet.record(spell.key).method), tries, spell)
    if step.action == STUDY_SKILL:
        if identity(body.skill) in studied:
            raise skills.already_asked(body.skill)
        skills.require_not_asked(sandbox, body.skill)
        studied.add(identity(body.skill))
        return Task("magic" if skill_study.is_magic(body.skill) else "skill", skill_study.DAYS)
    level = body.instructor if body.teacher is None else people.chosen_teacher(sandbox, body.teacher).level
    return Task("train", options.cosmos_training_days, tries, instructor=level)
