"""What a character does between casts: turns, wounds, and the spells running on them."""

from campaign.web.answers import Answer
from characters.engine import amounts, fighting, journal
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play
from characters.sheets.effects import actions as ending
from characters.sheets.effects import running, time
from characters.sorcery import party, schemas
from characters.sorcery.store import SHEETS
from rulebook.running import Running, dismiss_objections
from rulebook.sorcery import effects, vitals
from rulebook.sorcery.party import Party

REST_LEAD = "Refills PP and HP."


class Damaged(Answer):
    hp_lost: int


class Healed(Answer):
    hp_gained: int


@action("end-turn", "End turn", group="time", while_waiting=True, in_sight=True)
def end_turn(play: Play, body: ActionBody) -> Outcome:
    """Closes the actor's turn and opens their next. In a fight it is Next, which waits for no question."""
    if fighting.is_fighting(play, play.actor):
        return fighting.end_turn(play)
    journal.require_no_question(play)
    time.close_turn(play, play.actor)
    time.open_turn(play, play.actor)
    return Outcome(f"{play.actor.name} ends their turn.")


@action("rest", "Rest", group="health", lead=REST_LEAD, in_sight=True)
def rest(play: Play, body: ActionBody) -> Outcome:
    play.put(SHEETS, play.actor_key, vitals.rest(play.sheet(SHEETS)))
    running.rested(play, [play.actor_key])
    return Outcome(f"{play.actor.name} rests.")


@action("damage", "Take damage", group="health", result=Damaged, while_waiting=True, in_sight=True)
def damage(play: Play, body: schemas.Points) -> Outcome:
    amount, was = amounts.settled(play, body.amount, "damage"), play.sheet(SHEETS)
    party.take_damage(play, play.actor, amount, attacker=None)
    now = play.sheet(SHEETS)
    summary = f"{play.actor.name} takes {amount} damage"
    newly_knocked_out = now.knocked_out and not was.knocked_out
    if newly_knocked_out:
        summary += " and is knocked out"
    return Outcome(f"{summary}.", dict(Damaged(hp_lost=was.hp - now.hp)))


@action("heal", "Heal", group="health", result=Healed, while_waiting=True, in_sight=True)
def heal(play: Play, body: schemas.Points) -> Outcome:
    amount, was = amounts.settled(play, body.amount, "healing"), play.sheet(SHEETS)
    party.take_healing(play, play.actor, amount)
    gained = play.sheet(SHEETS).hp - was.hp
    return Outcome(f"{play.actor.name} is healed for {amount}.", dict(Healed(hp_gained=gained)))


def _let_go(play: Play) -> str:
    before = party.of(play, [play.actor_key])
    party.put(play, effects.stop_concentrating(play.table, before, play.actor_key))
    held = next((each for each in before.effects if each.held and each.caster == play.actor_key), None)
    return running.public_name(play, held) if held else "their spell"


@action("stop-concentrating", "Stop concentrating", group="spells", in_sight=True)
def stop_concentrating(play: Play, body: ActionBody) -> Outcome:
    return Outcome(f"{play.actor.name} lets go of {_let_go(play)}.")


@action("leave-range", "Leave a spell’s range", group="spells", in_sight=True)
def leave_range(play: Play, body: schemas.LeaveRange) -> Outcome:
    if body.effect is None:
        return Outcome(f"{play.actor.name} leaves the range of {_let_go(play)}.")
    sheets, effect, name = _find_effect(play, body.effect)
    if effect.is_harmful and not play.by_gm:
        play.table.enforce(dismiss_objections(effect))
    party.put(play, effects.leave_range(play.table, sheets, effect))
    return Outcome(f"{effect.on or play.actor.name} leaves the range of {name}.")


@action("use-effect", "Use a waiting spell", group="spells", button="Use", effort=True, in_sight=True)
def use_effect(play: Play, body: schemas.OnEffect) -> Outcome:
    sheets, effect, name = _find_effect(play, body.effect)
    party.put(play, effects.use(play.table, sheets, effect))
    verb = "uses" if effect.offered and not effect.unwilling else "comes under"
    return Outcome(f"{effect.on or play.actor.name} {verb} {name}.")


@action("dismiss-effect", "Dismiss a spell", group="spells", button="Dismiss", in_sight=True)
def dismiss_effect(play: Play, body: schemas.OnEffect) -> Outcome:
    effect = ending.find(play, body.effect)
    ending.dismiss(play, effect)
    gives_away = effect.bearer != play.actor_key and running.is_secret(play, effect)
    return Outcome(f"{play.actor.name} dismisses {running.public_name(play, effect)}.", private=gives_away)


@action(
    "edit-effect",
    "Edit an effect",
    group="spells",
    button="Save",
    gm_only=True,
    direct=True,
    while_waiting=True,
)
def edit_effect(play: Play, body: schemas.EditEffect) -> Outcome:
    sheets, effect, name = _find_effect(play, body.effect)
    if body.turns == 0:
        running.end(play, lambda each: each == effect, how="")
    else:
        party.put(play, effects.set_turns(sheets, effect, body.turns))
    verb = "ends" if body.turns == 0 else "changes what is left of"
    return Outcome(f"{play.member.user.name} {verb} {name} on {play.actor.name}.")


def _find_effect(play: Play, effect_id: int) -> tuple[Party, Running, str]:
    effect = effects.find(party.of(play, []), play.actor_key, effect_id)
    return party.of(play, [play.actor_key, effect.caster]), effect, running.public_name(play, effect)
