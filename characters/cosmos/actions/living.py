"""What any Cosmos character does or suffers: rest, wounds, saves, skill rolls, and tending running spells."""

from dataclasses import asdict

from characters.cosmos import reading, schemas
from characters.cosmos.forms import choices
from characters.cosmos.store import SHEETS
from characters.engine import amounts
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.world import SECRET_SPELL
from characters.sheets.effects import running
from rulebook import words
from rulebook.cosmos import body as wounds
from rulebook.cosmos import checks, clock, shields
from rulebook.dice import Dice
from rulebook.odds import Odds


def _rest_quote(play: Play, body: schemas.RestBody) -> Quote:
    who = reading.actor(play)
    sheet, _ = clock.rest(play.table, play.options(reading.SYSTEM), who, body.hours)
    interval = clock.hours_in_words(clock.hours_for_a_point(sheet.profile.endurance))
    left = clock.hours_until_full(sheet)
    full = f"full after {clock.hours_in_words(left)} more" if left else "full"
    facts = [f"1 FOR each {interval}", full]
    rate = play.options(reading.SYSTEM).cosmos_healing_per_day
    if healed := wounds.lost(who.sheet) - wounds.lost(sheet):
        facts.append(f"heals {words.count(healed, 'point')}")
    elif rate and wounds.lost(sheet) and not sheet.dead:
        facts.append(f"wounds heal {words.count(rate, 'point')} each {clock.HOURS_IN_DAY} hours")
    return Quote(f"FOR {who.sheet.for_now} → {sheet.for_now}", facts)


@action("rest", "Rest", group="health", result=clock.Rest, quote=_rest_quote, in_sight=True)
def rest(play: Play, body: schemas.RestBody) -> Outcome:
    sheet, result = clock.rest(play.table, play.options(reading.SYSTEM), reading.actor(play), body.hours)
    reading.keep(play, sheet)
    running.rested(play, [play.actor_key])
    return Outcome(f"{play.actor.name} rests for {words.count(body.hours, 'hour')}.", asdict(result))


@action(
    "damage",
    "Take damage",
    group="health",
    lead="Physical damage, after armour.",
    while_waiting=True,
    form=choices.DamageForm,
    in_sight=True,
)
def damage(play: Play, body: schemas.DamageBody) -> Outcome:
    amount = amounts.settled(play, body.amount, "damage")
    who = reading.actor(play)
    if body.shield is None:
        reading.keep(play, wounds.wound(play.table, who, amount))
        fall = wounds.change_of_condition(who.sheet, play.sheet(SHEETS))
        return Outcome(f"{who.name} takes {amount} damage{f' and is {fall}' if fall else ''}.")
    party, effect, name = reading.own_effect(play, body.shield)
    shields.wear(play.table, party, effect.id, amount)
    reading.store(play, party)
    return Outcome(f"{who.name}’s {name} takes {amount} damage.")


@action(
    "heal",
    "Heal",
    group="health",
    lead="STR comes back first, then DEX, then END.",
    in_sight=True,
    while_waiting=True,
)
def heal(play: Play, body: schemas.HealBody) -> Outcome:
    amount = amounts.settled(play, body.amount, "healing")
    reading.keep(play, wounds.heal(play.table, reading.actor(play), amount))
    return Outcome(f"{play.actor.name} gets {amount} of healing.")


@action(
    "save",
    "Roll a save",
    group="rolls",
    result=checks.Check,
    lead="You succeed if the dice come to no more than your score.",
    button="Roll",
    rolls=True,
    odds=lambda play, body: checks.save_odds(reading.actor(play), body.characteristic, Dice.parse(body.dice)),
    form=choices.SaveForm,
    heading=lambda asked: f"Save against {asked.get('characteristic')}",
    in_sight=True,
)
def save(play: Play, body: schemas.SaveBody) -> Outcome:
    result = checks.save(play.table, reading.roller(play).as_met, body.characteristic, Dice.parse(body.dice))
    verb = "makes" if result.works else "fails"
    return Outcome(f"{play.actor.name} {verb} a save against {body.characteristic}.", asdict(result))


def _skill_odds(play: Play, body: schemas.SkillBody) -> Odds:
    who = reading.actor(play)
    play.table.enforce(wounds.acting_objections(who))
    return checks.skill_odds(who, body.skill, body.modifier, body.against, body.untrained)


@action(
    "skill",
    "Skill roll",
    group="rolls",
    result=checks.Check,
    button="Roll",
    rolls=True,
    odds=_skill_odds,
    form=choices.SkillForm,
    heading=lambda asked: str(asked.get("skill", "")),
    effort=True,
    in_sight=True,
)
def skill_roll(play: Play, body: schemas.SkillBody) -> Outcome:
    who = reading.roller(play).as_met
    play.table.enforce(wounds.acting_objections(who))
    result = checks.skill_roll(play.table, who, body.skill, body.modifier, body.against, body.untrained)
    verb = "makes" if result.works else "fails"
    return Outcome(f"{play.actor.name} {verb} a roll of {body.skill}.", asdict(result))


@action(
    "shelter",
    "Who is inside",
    group="spells",
    button="Save",
    while_waiting=True,
    form=choices.ShelterForm,
    in_sight=True,
)
def shelter(play: Play, body: schemas.ShelterBody) -> Outcome:
    party, effect, name = reading.own_effect(play, body.effect)
    chosen = play.targets(body.inside)
    # Whoever is inside and couldn't be chosen, such as a hidden or archived character, stays there.
    offered = {each.key for each in (*play.approved(), *chosen)}
    inside = [each.key for each in chosen] + [key for key in effect.inside if key not in offered]
    shields.shelter(party, effect.id, inside)
    reading.store(play, party)
    names = words.listed(each.name for each in chosen) or "nobody"
    return Outcome(f"{play.actor.name}’s {name} now shelters {names}.")


@action("dismiss", "End a spell", group="spells", button="End it", form=choices.EffectForm, in_sight=True)
def dismiss(play: Play, body: schemas.EffectBody) -> Outcome:
    party, effect, _ = reading.own_effect(play, body.effect)
    party.end(effect.id)
    reading.store(play, party)
    return Outcome(f"{play.actor.name} ends {SECRET_SPELL if effect.secret else effect.name}.")
