"""The cast: from a request's ids to the rules' plan, and back to a sentence."""

from dataclasses import replace

from campaign.web.answers import like
from characters.engine import secrecy
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.waiting import keeps_working
from characters.sorcery import aiming, headlines, schemas, uses
from characters.sorcery.actions.building import castable
from characters.sorcery.forms.casting import BOOSTS, CastForm
from characters.sorcery.store import SHEETS
from rulebook import words
from rulebook.odds import Odds
from rulebook.parts import kinds
from rulebook.sorcery import casting, contest
from rulebook.sorcery.plan import Plan
from rulebook.sorcery.plan import Quote as Price
from rulebook.sorcery.plan import quote as price_of
from rulebook.sorcery.sheet import Sheet

CastTarget = like("CastTarget", casting.Outcome, character=int | None)
CastResult = like(
    "SorceryCast",
    casting.Cast,
    spell=int,
    hits=list[int],
    blows=list[int],
    parts=list[str],
    targets=list[CastTarget],  # type: ignore[valid-type]
)


def _declare(play: Play, body: schemas.Cast) -> tuple[Plan, Sheet]:
    declared = play.pin("caster", Sheet, lambda: play.sheet(SHEETS))
    play.pin("castable", str, lambda: castable(play, body.spell, declared).key)
    spell = play.spell(body.spell, "sorcery").rules
    targets = aiming.targets(play, body.targets, spell)
    choices = body.model_dump(include={*BOOSTS, "drop_concentration"})
    plan = Plan(play.actor_key, spell, targets, secret=secrecy.conceals(play), **choices)
    uses.require_one(play, spell)
    return plan, declared


def _price(play: Play, sheet: Sheet, plan: Plan) -> Price:
    """Returns the price as it will be once the caster agrees to let go of what they hold."""
    return casting.check(play.table, play.options("sorcery"), sheet, replace(plan, drop_concentration=True))


def quote(play: Play, body: schemas.Cast) -> Quote:
    plan, sheet = _declare(play, body)
    price, spell = _price(play, sheet, plan), plan.spell
    pp = min(price.pp, sheet.pp)
    facts = [f"Leaves {sheet.pp - pp} PP"]
    if spell.reach == "others" and not plan.targets:
        lands_on_caster = spell.duration != "instant" or spell.healing or spell.parts
        facts.append("on yourself, as no target is picked" if lands_on_caster else "no target named")
    if price.strength:
        facts.append(price.strength)
    if price.range_m and (spell.reach != "self" or aiming.aim(plan)):
        facts.append(f"{words.figure(price.range_m)} m")
    if plan.extra_area:
        facts.append(f"{price.area_percent}% area")
    lasts = "instant" if spell.duration == "instant" else "until the scene ends"
    facts.append(words.count(price.turns, "turn") if price.turns else lasts)
    if spell.concentration:
        facts.append("concentration")
    if price.full_turn:
        facts.append("takes the whole turn")
    facts += uses.quoted(play, play.actor_key, spell)
    does = [kinds.worded(part, "sorcery") for part in kinds.as_cast(spell.parts, price.steps or 1)]
    contested = any(contest.resists(plan.caster, target) for target in plan.targets)
    return Quote(f"{pp} PP", facts, contested, casting.unconfirmed(sheet, plan), does)


def odds(play: Play, body: schemas.Cast) -> Odds:
    plan, sheet = _declare(play, body)
    _price(play, sheet, plan)
    return aiming.odds(play, plan)


@action(
    "cast",
    "Cast a spell",
    group="spells",
    result=CastResult,
    button="Cast",
    rolls=True,
    in_sight=True,
    effort=True,
    quote=quote,
    odds=odds,
    form=CastForm,
    template="characters/sorcery/_cast.html",
    headline=headlines.of_cast,
)
@keeps_working
def cast(play: Play, body: schemas.Cast) -> Outcome:
    plan, declared = _declare(play, body)
    summary = f"{play.actor.name} casts {plan.spell.name}{aiming.aim(plan)}"
    play.intent = f"{summary}."
    before, met = aiming.meet(play, plan)
    since = play.table.last_serial
    after, result = casting.cast(play.table, play.options("sorcery"), before, plan, declared, met)
    landed = aiming.land(play, after, plan, price_of(declared, plan), result, since)
    uses.spend(play, plan.spell)
    return Outcome(f"{summary}{aiming.resistance(result)}.", landed)
