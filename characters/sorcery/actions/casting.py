"""The cast: from a request's ids to the rules' plan, and back to a sentence."""

from dataclasses import asdict, replace

from characters.engine.action import Action, Outcome, Quote
from characters.engine.play import Play
from characters.engine.world import UNSEEN
from characters.models import Character
from characters.sorcery import party, schemas
from characters.sorcery.actions.building import castable
from characters.sorcery.forms.casting import CastForm
from characters.sorcery.store import SHEETS
from rulebook import words
from rulebook.odds import Odds
from rulebook.sorcery import casting, contest
from rulebook.sorcery.party import Party
from rulebook.sorcery.plan import Plan, Target
from rulebook.sorcery.plan import Quote as Price
from rulebook.sorcery.sheet import Sheet


def _declare(play: Play, body: schemas.Cast) -> tuple[Party, Plan, Sheet]:
    targets = tuple(_target(play, given) for given in body.targets)
    sheets = party.around(play, [play.actor_key, *(each.character for each in targets if each.character)])
    declared = play.pin("caster", Sheet, lambda: play.sheet(SHEETS))
    spell = castable(play, body.spell, declared).rules
    choices = body.model_dump(
        include={"range_boost", "extra_turns", "extra_area", "delay", "drop_concentration"}
    )
    return sheets, Plan(play.actor_key, spell, targets, **choices), declared


def _target(play: Play, given: schemas.TargetBody) -> Target:
    if given.character is None:
        return Target(given.name or "", None, given.willing, given.resolve, secret=play.by_gm)
    character = play.target(given.character)
    if "sorcery" in character.systems:
        return Target(character.name, character.key, given.willing, given.resolve)
    # The caster will bear the effect under this name, on a sheet that players may read.
    name = UNSEEN if character.visibility == Character.Visibility.HIDDEN else character.name
    return Target(name, character.key, given.willing, given.resolve, secret=play.by_gm)


def _aim(plan: Plan) -> str:
    if all(target.character == plan.caster for target in plan.targets):
        return ""
    hostile = plan.spell.damage or any(contest.resists(plan.caster, target) for target in plan.targets)
    attack = plan.spell.reach == "others" and plan.spell.duration == "instant" and not plan.spell.healing
    names = ("themself" if target.character == plan.caster else target.name for target in plan.targets)
    return f" {'at' if hostile or attack else 'on'} {words.listed(names)}"


def cast(play: Play, body: schemas.Cast) -> Outcome:
    before, plan, declared = _declare(play, body)
    deed = f"{play.actor.name} casts {plan.spell.name}{_aim(plan)}"
    play.intent = f"{deed}."
    after, result = casting.cast(play.table, play.options("sorcery"), before, plan, declared)
    party.put(play, after)
    if resisted := [target.name for target in result.targets if not target.affected]:
        one = len(result.targets) == 1
        deed += (
            ", who resists" if one else f", but {words.listed(resisted)} resist{'s' * (len(resisted) == 1)}"
        )
    hits = [hit.id for hit in after[plan.caster].hits[len(before[plan.caster].hits) :]]
    return Outcome(f"{deed}.", {"spell": plan.spell.key, **asdict(result), "hits": hits})


def _price(play: Play, sheet: Sheet, plan: Plan) -> Price:
    """As it will be once the caster agrees to let go of what they hold."""
    return casting.check(play.table, play.options("sorcery"), sheet, replace(plan, drop_concentration=True))


def quote(play: Play, body: schemas.Cast) -> Quote:
    _, plan, sheet = _declare(play, body)
    price, spell = _price(play, sheet, plan), plan.spell
    pp = min(price.pp, sheet.pp)
    lasts = "instant" if spell.duration == "instant" else "until the scene ends"
    lands = spell.duration != "instant" or spell.healing
    untargeted = "on yourself, as no target is picked" if lands else "no target named"
    facts = [
        f"Leaves {sheet.pp - pp} PP",
        untargeted * (spell.reach == "others" and not plan.targets),
        price.strength,
        f"{words.figure(price.range_m)} m" if price.range_m and (spell.reach != "self" or _aim(plan)) else "",
        f"{price.area_percent}% area" if plan.extra_area else "",
        words.count(price.turns, "turn") if price.turns else lasts,
        "concentration" * spell.concentration,
        "takes the whole turn" * price.full_turn,
    ]
    contested = any(contest.resists(plan.caster, target) for target in plan.targets)
    return Quote(f"{pp} PP", [fact for fact in facts if fact], contested, casting.unconfirmed(sheet, plan))


def odds(play: Play, body: schemas.Cast) -> Odds:
    """A target whose numbers are secret counts as one with no sheet, so the odds need a guess at Resolve."""
    sheets, plan, sheet = _declare(play, body)
    _price(play, sheet, plan)
    readable = {key: each for key, each in sheets.sheets.items() if play.sees_numbers(play.characters[key])}
    return casting.odds(play.options("sorcery"), Party(readable, sheets.names), plan)


CAST = Action(
    "cast",
    "Cast a spell",
    schemas.Cast,
    cast,
    "Cast",
    rolls=True,
    quote=quote,
    odds=odds,
    form=CastForm,
    template="characters/sorcery/_cast.html",
    result_template="characters/sorcery/_result.html",
)
