"""Casting a spell, with its quote and its odds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Literal

from pydantic import TypeAdapter

from campaign.membership import access
from campaign.web.answers import like
from characters.cosmos import headlines, in_fights, reading
from characters.cosmos.forms.casting import CastForm
from characters.cosmos.schemas import CastBody, TargetBody
from characters.cosmos.store import SHEETS
from characters.cosmos.timelines import travel
from characters.engine import secrecy
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Harm, Play, require_in_play
from characters.engine.waiting import keeps_working
from characters.engine.world import World
from characters.sheets.effects import running
from characters.sheets.effects.landing import Aim, Landing
from rulebook import words
from rulebook.cosmos import advice, casting, forecast, headline, outcome, reach, units
from rulebook.cosmos.declaration import Declaration, Order, Target, quote
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.party import Character, Met, Party, not_running
from rulebook.cosmos.result import Cast
from rulebook.cosmos.spell import Spell
from rulebook.odds import Odds
from rulebook.parts import kinds
from rulebook.refusal import Refusal
from rulebook.running import Running
from rulebook.tape import Question, Roll
from spells.entries import Entry

DECLARATION = TypeAdapter(Declaration)
PLAIN = set(Order.__dataclass_fields__) - {"target", "effect", "elements"}
ENDINGS = {
    "critical": "a critical",
    "clean": "a clean cast",
    "success": "it works",
    "forced": "forced through",
    "failed": "it fails",
    "fumble": "a fumble",
}


def _target(play: Play, body: TargetBody) -> Target:
    force: int | Literal["none", "unknown"] = "none" if body.force is None else body.force
    if "force" not in body.given():
        force = "unknown"
    character = None if body.character is None else play.target(body.character)
    name, key = (character.name, character.key) if character else (body.name or "", "")
    bears = character is not None and bool(play.systems_of(character))
    return Target(name, key, force, secret=play.by_gm, bears=bears)


def _reached(play: Play, target: Target | None) -> list[Character]:
    return reading.around(play, play.actor_key, target.key if target else "")


def _declare(play: Play, body: CastBody) -> Declaration:
    spell = play.spell(body.spell, reading.SYSTEM).rules
    target = _target(play, body.target) if body.target and KINDS[spell.effect].aimed else None

    def first_time() -> Declaration:
        if body.against is not None:
            access.require_gm(play.member, "set the target number")
        if body.shield is not None:
            _require_known(play, body.shield)
        plain = body.model_dump(include=PLAIN)
        order = Order(target=target, effect=body.shield, elements=tuple(body.elements), **plain)
        options = play.options(reading.SYSTEM)
        return casting.declare(play.table, options, _reached(play, target), play.actor_key, spell, order)

    return play.pin("declaration", Declaration, first_time)


def _require_known(play: Play, effect_id: int) -> None:
    if any(effect.id == effect_id for _, effect in reading.running(play)):
        return
    if any(each.id == effect_id for each in running.borne_by(play, play.actor_key)):
        raise Refusal("unknown-maker", "A counter needs a Cosmos spell whose maker you know. Ask the GM.")
    raise not_running()


def _aim(play: Play, met: Met, cast: Declaration) -> str:
    if found := Party(met.characters).find(cast.order.effect):
        maker, effect = found
        play.used.add(maker.key)
        if effect.bearer != maker.key and running.is_secret(play, effect):
            return " at a spell"
        return f" at {maker.name}’s {'shield' if effect.shield else 'spell'}"
    return f" at {cast.order.target.name}" if cast.order.target else ""


def _ending(result: Cast) -> str:
    """Words what came of a cast. One that was stopped isn't said to work."""
    if result.overcame is not False and not result.aim_gone:
        return ENDINGS[result.outcome] + _consequence(result)
    return (
        _setback(result)
        if result.outcome == "success"
        else f"{ENDINGS[result.outcome]}, but {_setback(result)}"
    )


def _setback(result: Cast) -> str:
    if result.aim_gone:
        return headline.what_had_gone(result)
    if result.broken:
        end = "is then resisted" if result.resisted else "gets no further"
        return f"it destroys {headline.broken_shields(result)}, and {end}"
    if result.resisted:
        return "it is resisted"
    return "a shield takes the damage" if result.damage else "it is stopped"


def _consequence(result: Cast) -> str:
    if result.explosions:
        return ", with an explosion"
    if result.erased:
        return ", and the traveller ceases to exist"
    if result.timeline_split:
        return ", and the timeline splits"
    if result.days:
        return f", {units.ages(result.days)} into the {result.toward}"
    if result.made:
        lots = (f"{words.figure(lot.grams)} g of {lot.element}" for lot in result.made)
        return f", making {words.listed(lots)}"
    if result.backfire:
        return f", which backfires for {result.backfire} damage"
    if result.damage:
        return f", for {result.damage} damage"
    if result.dispelled:
        return ", dispelling it"
    if not result.healing:
        return ""
    if result.restored is None:
        return f", healing up to {result.healing}"
    return f", healing {result.restored}" if result.restored else ", with nothing to heal"


def _fall(play: Play, cast: Declaration, result: Cast) -> str:
    if not result.felled or result.erased:
        return ""
    who = cast.order.target.name if result.works and cast.order.target else play.actor.name
    return f" {who} is {result.felled}."


def _for_the_log(play: Play, body: CastBody, met: Met, cast: Declaration, result: Cast) -> Cast:
    """Adds the form's own words to a result, and takes out what would give away a secret sheet."""
    if result.form_result and not result.form_words:
        result = replace(
            result, form_words=getattr(play.spell(body.spell, reading.SYSTEM).text, result.outcome)
        )
    healed = play.characters.get(cast.order.target.key) if cast.order.target else play.actor
    if healed and healed.seen_as != healed.Visibility.OPEN:
        result = replace(result, restored=None)

    def is_public(shield_id: int) -> bool:
        maker, shield = Party(met.characters).effect(shield_id)
        row = play.characters[maker.key]
        return row.seen_as != row.Visibility.HIDDEN and not running.is_secret(play, shield)

    return replace(result, broken=tuple(filter(is_public, result.broken)))


def _land(play: Play, party: Party, cast: Declaration, result: Cast, since: int) -> Landing:
    """Lands the spell's parts on whoever it reached, and has a wound that is put off wait."""
    spell, target = cast.spell, cast.order.target
    over_at_once = Running(
        name=spell.name,
        bearer=cast.caster,
        system=reading.SYSTEM,
        spell=spell.key,
        caster=cast.caster,
        secret=cast.secret,
        rounds=0,
    )
    effect = party.changed.get(result.effect or 0) or over_at_once
    parts = kinds.as_cast(spell.parts, result.arrived)
    landing = Landing(play, replace(effect, parts=parts), since, "round" if cast.wounds_wait else "never")
    if not result.works or result.overcame is False:
        return landing
    aim = Aim(target.name) if target else Aim.at(play, play.actor)
    if target and target.key:
        play.harms.append(Harm(cast.caster, spell.key, target.key, result.damage))
        aim = Aim.at(play, play.characters[target.key], won=reach.resistible(cast))
    if result.put_off and result.damage:
        landing.wait(aim, result.damage, at_round_end=True)
    landing.land([aim])
    if target and target.key and play.characters[target.key].archived:  # They left while the cast waited.
        running.leave_play(play, play.characters[target.key])
    return landing


def _hints(play: Play, question: Question, rolls: Sequence[Roll]) -> Mapping[bool, str]:
    """Words a shortfall's choices from the FOR that the caster has by now."""
    natural = next((sum(map(int, each.values)) for each in rolls if each.name == "cast"), None)
    if question.kind != "shortfall" or natural is None or "declaration" not in play.pins():
        return {}
    cast = DECLARATION.validate_python(play.pins()["declaration"])
    sheet = play.states(SHEETS, [play.actor_key]).get(play.actor_key)
    return outcome.shortfall_hints(cast, sheet.for_now, outcome.shortfall(cast, natural)) if sheet else {}


def _odds(play: Play, body: CastBody) -> Odds:
    cast = _declare(play, body)
    return forecast.cast_odds(_reached(play, cast.order.target), cast, _secret_sheets(play))


def best_ways(play: Play, body: CastBody) -> tuple[Spell, list[advice.Way], str]:
    """Returns the spell, each amount of power to add to this cast from the best, and what that leaves out.

    There are no ways if the cast must beat a power that is secret from this member.
    """
    cast = _declare(play, body)
    if secret := _secret_powers(play, cast):
        return cast.spell, [], f"The power of {secret} is secret, so there is no telling what would beat it."
    return cast.spell, *advice.best_ways(_reached(play, cast.order.target), cast, _secret_sheets(play))


def _secret_sheets(play: Play) -> list[str]:
    return [each.key for each in play.characters.loaded if not play.sees_numbers(each)]


def _known_party(play: Play, cast: Declaration) -> Party:
    reached = _reached(play, cast.order.target)
    return Party(maker for maker in reached if play.knows_of(play.characters[maker.key]))


def _knows_power(play: Play, effect: Running) -> bool:
    return play.sees_numbers(play.characters[effect.caster]) and running.is_known(play, effect)


def _titles(play: Play, effects: Iterable[Running]) -> str:
    def name(effect: Running) -> str:
        return effect.name if running.is_known(play, effect) else "shield" if effect.shield else "spell"

    return words.listed(f"{play.characters[each.caster].name}’s {name(each)}" for each in effects)


def _secret_powers(play: Play, cast: Declaration) -> str:
    """Names what this member knows that the cast must beat, without knowing its power."""
    party = _known_party(play, cast)
    aimed_at = party.find(cast.order.effect)
    met = [*reach.in_the_way(party, cast), *([aimed_at[1]] if aimed_at else [])]
    return _titles(play, (each for each in met if not _knows_power(play, each)))


def _obstacles(play: Play, cast: Declaration) -> list[str]:
    """Names the shields in the way that this member knows of, and the power that gets past them."""
    shields = reach.in_the_way(_known_party(play, cast), cast)
    if not shields:
        return []
    text = f"{_titles(play, shields)} {'is' if len(shields) == 1 else 'are'} in the way"
    if all(_knows_power(play, shield) for shield in shields):
        text += f": it takes power {words.figure(sum(shield.power for shield in shields) + 1)} to get past"
    return [text]


def _quote(play: Play, body: CastBody) -> Quote:
    in_fights.require_free_round(play)
    cast = _declare(play, body)
    travel.carried(play, cast.spell, body.carry)  # The panel notes any who are elsewhere in time.
    spell, price = cast.spell, quote(cast.spell, cast.order)
    figures, is_blind = _odds(play, body).figures or {}, bool(_secret_powers(play, cast))
    facts = [units.length(price.range_m), f"power {words.figure(price.power)}", units.span(price.rounds)]
    facts += KINDS[spell.effect].quoted(cast, price.power)
    facts += _obstacles(play, cast)
    if is_blind:
        facts.append("the power to beat is secret, so the chance isn’t known")
    elif figures["passes"] < 1:
        facts.append(f"{words.percent(figures['passes'])} to get past its defences")
    facts.append(f"average cost {words.decimal(round(figures['cost'], 1))} FOR")
    does = [kinds.worded(part, reading.SYSTEM) for part in kinds.as_cast(spell.parts, price.power)]
    *_, left_out = forecast.as_known(_reached(play, cast.order.target), cast, _secret_sheets(play))
    chance_is = "to cast" if left_out else "to work"
    return Quote(f"{price.points} FOR", facts, chancy=not is_blind, does=does, chance_is=chance_is)


def _flash(world: World, caster: str, entry: Entry) -> str:
    sheet = world.states(SHEETS, [caster]).get(caster)
    return str(entry.rules.flash(sheet.color if sheet else ""))


@action(
    "cast",
    "Cast",
    group="spells",
    result=like("CosmosCast", Cast, blasts=list[int], blows=list[int], parts=list[str]),
    rolls=True,
    in_sight=True,
    effort=True,
    quote=_quote,
    odds=_odds,
    hints=_hints,
    form=CastForm,
    template="characters/cosmos/_cast.html",
    headline=headlines.of_cast,
    flash=_flash,
    result_template="characters/cosmos/_result.html",
)
@keeps_working
def cast_spell(play: Play, body: CastBody) -> Outcome:
    require_in_play(play.actor)
    began = in_fights.require_free_round(play)
    cast = _declare(play, body)
    cast = replace(cast, wounds_wait=in_fights.wounds_wait(play, began), secret=secrecy.conceals(play))
    reached = _reached(play, cast.order.target)
    met = play.pin("met", Met, lambda: Met.of(reached))
    carried = travel.carried(play, cast.spell, body.carry)
    attempt = f"{play.actor.name} casts {cast.spell.name}{_aim(play, met, cast)}"
    if carried:
        attempt += f", carrying {words.listed(each.name for each in carried)}"
    play.intent = f"{attempt}."
    since = play.table.last_serial
    party, result = casting.resolve(play.table, reached, cast, met)
    blasts = party[cast.caster].sheet.blasts[len(play.sheet(SHEETS).blasts) :]
    reading.store(play, party)
    in_fights.spend(play, began)
    landing = _land(play, party, cast, result, since)
    travel.arrive(play, result, carried)
    result = _for_the_log(play, body, met, cast, result)
    when = " as the round ends" if result.put_off else ""
    summary = f"{attempt}: {_ending(result)}{when}.{_fall(play, cast, result)}"
    left = {
        "blasts": [blast.id for blast in blasts],
        "blows": [blow.id for blow in landing.blows],
        "parts": landing.lines,
    }
    return Outcome(summary, asdict(result) | left)
