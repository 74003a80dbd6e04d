"""Using an ordinary gimmick. One from the catalogue reaches its targets as a cast does."""

from dataclasses import replace

from pydantic import Field

from campaign.web.answers import Answer
from characters.engine import secrecy
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.waiting import keeps_working
from characters.sorcery import aiming, headlines, permanent, schemas, uses
from characters.sorcery.actions.casting import CastTarget
from characters.sorcery.forms.casting import GimmickForm
from characters.sorcery.store import SHEETS
from rulebook.odds import Odds
from rulebook.parts import kinds
from rulebook.sorcery import casting, contest, gimmicks
from rulebook.sorcery.plan import Plan
from rulebook.sorcery.sheet import Purchase, Sheet
from rulebook.sorcery.spell import Spell


class GimmickUsed(Answer):
    """The fields that aren't required are there for a gimmick that had parts or targets."""

    pp_spent: int
    targets: list[CastTarget] = Field(default_factory=list)
    damage: int | None = None
    healing: int | None = None
    hits: list[int] = Field(default_factory=list)
    blows: list[int] = Field(default_factory=list)
    parts: list[str] = Field(default_factory=list)


def _declare(play: Play, body: schemas.UseGimmick) -> tuple[Sheet, Purchase, int, Plan]:
    """Returns the sheet as the use began, the gimmick, its price in PP, and the use as a cast."""
    sheet = play.pin("caster", Sheet, lambda: play.sheet(SHEETS))
    bought = gimmicks.find(sheet, body.gimmick)
    pp = sheet.pp - gimmicks.use(play.table, sheet, bought, body.pp).pp

    def listed() -> Spell:
        entry = permanent.entries_of(play, play.actor, sheet).get(bought)
        return entry.rules if entry else Spell("", bought.name, reach="others")

    spell = play.pin("gimmick", Spell, listed)
    if spell.duration == "permanent":  # All that it does is always on.
        spell = Spell(spell.key, spell.name, reach=spell.reach, uses=spell.uses)
    uses.require_one(play, spell)
    targets = aiming.targets(play, body.targets, spell)
    spell = replace(spell, name=bought.name, concentration=False)
    plan = Plan(play.actor_key, spell, targets, secret=secrecy.conceals(play))
    casting.require_distinct_targets(plan)
    play.table.enforce(gimmicks.aiming_objections(plan))
    return sheet, bought, pp, plan


def quote(play: Play, body: schemas.UseGimmick) -> Quote:
    sheet, bought, pp, plan = _declare(play, body)
    facts = [f"Leaves {sheet.pp - pp} PP"]
    facts += uses.quoted(play, play.actor_key, plan.spell)
    parts = kinds.as_cast(plan.spell.parts, gimmicks.reach(bought, plan.spell).steps or 1)
    contested = any(contest.resists(plan.caster, target) for target in plan.targets)
    return Quote(f"{pp} PP", facts, contested, does=[kinds.worded(part, "sorcery") for part in parts])


def odds(play: Play, body: schemas.UseGimmick) -> Odds:
    *_, plan = _declare(play, body)
    return aiming.odds(play, plan)


@action(
    "use-gimmick",
    "Use a gimmick",
    group="spells",
    result=GimmickUsed,
    button="Use",
    in_sight=True,
    effort=True,
    quote=quote,
    odds=odds,
    form=GimmickForm,
    headline=headlines.of_cast,
)
@keeps_working
def use(play: Play, body: schemas.UseGimmick) -> Outcome:
    declared, bought, pp, plan = _declare(play, body)
    sheet = play.sheet(SHEETS)
    pp = min(pp, sheet.pp)
    play.put(SHEETS, play.actor_key, replace(sheet, pp=sheet.pp - pp))
    uses.spend(play, plan.spell)
    if plan.spell.key:
        play.used.add(plan.spell.key)
    summary = f"{play.actor.name} uses {bought.name}{aiming.aim(plan)}"
    if not (plan.spell.parts or plan.targets):
        return Outcome(f"{summary}.", {"pp_spent": pp})
    play.intent = f"{summary}."
    price = gimmicks.reach(bought, plan.spell)
    before, met = aiming.meet(play, plan)
    options, since = play.options("sorcery"), play.table.last_serial
    after, result = casting.deliver(play.table, options, before, plan, price, declared.contest_score, met, pp)
    landed = aiming.land(play, after, plan, price, result, since)
    return Outcome(
        f"{summary}{aiming.resistance(result)}.", {name: landed[name] for name in GimmickUsed.model_fields}
    )
