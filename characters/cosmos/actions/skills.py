"""Studying a skill or MAGIC, which ends in a request for the next level."""

from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from campaign.errors import Conflict
from campaign.web.answers import like
from campaign.web.schemas import Name, checked
from characters.approvals import raises
from characters.approvals import requests as asking
from characters.cosmos import reading
from characters.cosmos.lasting import SKILL
from characters.cosmos.requests import MAGIC
from characters.engine.action import ActionBody, Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.shared_stores import REQUESTS
from characters.models import Request
from rulebook.cosmos import awakening, skill_study
from rulebook.cosmos.downtime import Attempt
from rulebook.cosmos.scores import Skill, checked_skills
from rulebook.cosmos.sheet import Sheet
from rulebook.names import identity


class StudySkillBody(ActionBody):
    skill: Annotated[Name, checked(lambda name: checked_skills([Skill(name, 0)])[0].name)] = Field(
        "MAGIC", description="MAGIC, a skill on the sheet, or a new one."
    )


def next_level(sheet: Sheet, name: str) -> Skill:
    """Returns the skill as study would leave it. A new one starts at 0."""
    if skill_study.is_magic(name):
        return Skill("MAGIC", awakening.next_magic(sheet))
    held = sheet.skill(name)
    return Skill(held.name, held.level + 1) if held else Skill(name, 0)


def already_asked(name: str) -> Conflict:
    return Conflict(
        "already-asked", f"The GM has to decide on one raise of {name} before the next is studied."
    )


def require_not_asked(play: Play, name: str) -> None:
    waiting = play.actor.requests.filter(status=Request.Status.PENDING, system=reading.SYSTEM)
    if skill_study.is_magic(name):
        is_asked = waiting.filter(kind=MAGIC).exists()
    else:
        held = (
            each
            for _, asked in REQUESTS.read(waiting.filter(kind=raises.RAISE))
            for each in raises.held_by(asked)
        )
        is_asked = any(identity(each.score) == identity(SKILL + name) for each in held)
    if is_asked:
        raise already_asked(name)


def _quote(play: Play, body: StudySkillBody) -> Quote:
    require_not_asked(play, body.skill)
    who, of_magic = reading.actor(play), skill_study.is_magic(body.skill)
    play.table.enforce(skill_study.objections(who, of_magic=of_magic, by_gm=play.by_gm))
    return Quote(f"{skill_study.DAYS} days", [f"toward {next_level(who.sheet, body.skill)}"])


@action(
    "study-skill",
    "Study a skill",
    group="growth",
    effort=True,
    result=like("StudiedSkill", Attempt, request=int | None),
    button="Study",
    lead="There is no roll. It ends in a request to the GM for the next level.",
    quote=_quote,
)
def study(play: Play, body: StudySkillBody) -> Outcome:
    require_not_asked(play, body.skill)
    who, of_magic = reading.actor(play), skill_study.is_magic(body.skill)
    sheet, result = skill_study.study(play.table, who, of_magic=of_magic, by_gm=play.by_gm)
    reading.keep(play, sheet)
    wanted = next_level(sheet, body.skill)
    request: dict[str, Any] = {"kind": raises.RAISE, reading.SYSTEM: {"skills": {wanted.name: wanted.level}}}
    if of_magic:
        request = {"kind": MAGIC, "amount": wanted.level}
    reason = f"Studied for {skill_study.DAYS} days."
    asked = asking.ask.run(play, asking.ask_body().read({**request, "reason": reason}))
    ending = "and it rises" if play.by_gm else "and asks for the next level"
    return Outcome(
        f"{who.name} studies {wanted.name}, {ending}.", {**asdict(result), "request": asked.result["request"]}
    )
