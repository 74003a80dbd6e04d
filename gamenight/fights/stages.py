"""A fight's life: preparing, starting, ending, resetting and removing it."""

from dataclasses import replace

from campaign import log
from campaign.errors import Conflict
from campaign.models import Event
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import settling, waiting
from characters.sheets.effects.waiting import WaitingBlow
from gamenight.fights import copies, foes, roster, schemas, turns
from gamenight.fights.store import FIGHTS
from rulebook import fights
from rulebook.fights import Fight, Fighter


@action("prepare-fight", "Prepare a fight", group="time", gm_only=True)
def prepare(play: Play, body: schemas.NewFight, key: str) -> Outcome:
    play.put(FIGHTS, key, roster.enlist(play, Fight(body.name), body.fighters))
    return Outcome(f"{play.member.user.name} prepares {body.name}.", for_gm=True)


@action("rename-fight", "Rename the fight", group="time", gm_only=True)
def rename(play: Play, body: schemas.FightPatch, key: str) -> Outcome:
    fight = FIGHTS.get(play, key)
    name = body.given().get("name", fight.name)
    play.put(FIGHTS, key, replace(fight, name=name))
    return Outcome(f"{play.member.user.name} renames {fight.name} to {name}.", for_gm=True)


@action("start-fight", "Start the fight", group="time", gm_only=True)
def start(play: Play, body: schemas.FightAction, key: str) -> Outcome:
    fight = FIGHTS.get(play, key)
    if fight.status != "prepared":
        raise Conflict("already-started", "That fight has already started. Reset it to start it again.")
    if play.campaign.fight:
        running = play.state(FIGHTS, play.campaign.fight)
        raise Conflict("fight-running", f"{running.name} is still running. End it first.")
    foes.bring_in(play, fight.fighters)
    roster.show(play, (each for each in fight.fighters if each.reveal_at_start))
    play.put(FIGHTS, key, fights.start(fight, roster.roll_initiative(play, fight.fighters)))
    play.fight_key = key
    for system in turns.games(play):
        system.start_round(play)
    after = turns.open_turn(play, key)
    return turns.told(play, fight, after, f"{play.member.user.name} starts {fight.name}.")


@action("end-fight", "End the fight", group="time", gm_only=True)
def end(play: Play, body: schemas.EndFight, key: str) -> Outcome:
    fight = FIGHTS.get(play, key)
    turns.require_running(fight)
    _wind_up(play, fight)
    play.put(FIGHTS, key, fights.end(fight))
    if body.end_scene:
        for system in turns.games(play):
            system.end_scene(play)
    scene = ", and the scene" if body.end_scene else ""
    return Outcome(f"{play.member.user.name} ends {fight.name}{scene}.")


@action("reset-fight", "Reset the fight", group="time", gm_only=True)
def reset(play: Play, body: schemas.ResetFight, key: str) -> Outcome:
    fight = FIGHTS.get(play, key)
    lineup = fight.fighters if fight.status == "prepared" else fight.lineup
    restored, hidden = foes.chosen(play, fight, body.restore), foes.chosen(play, fight, body.hide)
    for event in questions_in(play, fight):
        event.result = {"cancelled_by": play.member.user.name, "note": "The fight was reset."}
        log.strike(play.campaign, event, Event.Status.CANCELLED)
    _settle_damage(play, fight, body.damage, restored)
    _wind_up(play, fight)
    for character in restored:
        foes.restore(play, character)
    for character in hidden:
        foes.hide(play, character)
    prepared = Fight(fight.name, fighters=tuple(_fresh(play, each) for each in lineup))
    play.put(FIGHTS, key, prepared)
    foes.keep_back(play, prepared, prepared.fighters)
    if fight.status == "running":
        return Outcome(f"{play.member.user.name} calls off {fight.name}.")
    return Outcome(f"{play.member.user.name} resets {fight.name}.", for_gm=True)


@action("remove-fight", "Remove the fight", group="time", gm_only=True)
def delete(play: Play, body: schemas.FightAction, key: str) -> Outcome:
    fight = FIGHTS.get(play, key)
    if fight.status == "running":
        raise Conflict("fight-running", "That fight is running. End it first.")
    _wind_up(play, fight)
    play.put(FIGHTS, key, None)
    return Outcome(f"{play.member.user.name} removes {fight.name}.", for_gm=True)


def damage_in(world: World, fight: Fight) -> list[WaitingBlow]:
    """Returns what waits for the GM, and is by or on one of the fighters."""
    fighters = set(fight.characters)
    for_the_gm = (each for each in waiting.everyones(world) if not each.blow.at_round_end)
    return [each for each in for_the_gm if fighters & {each.attacker.key, each.target.key}]


def questions_in(world: World, fight: Fight) -> list[Event]:
    """Returns the actions that still wait for an answer, and are by or at one of the GM's fighters."""
    if fight.status == "prepared":
        return []
    keys = [key for key, each in world.characters.among(fight.characters).items() if not each.owner_id]
    unanswered = world.campaign.events.filter(status=Event.Status.WAITING)
    return list(unanswered.filter(mentions__subject__in=keys).distinct().order_by("seq"))


def _settle_damage(play: Play, fight: Fight, fate: str, restored: list[Character]) -> None:
    replaced = {each.character for each in fight.fighters if each.original} | {each.key for each in restored}
    blows = damage_in(play, fight)
    dropped = [each for each in blows if fate == "drop" or each.target.key in replaced]
    settling.sweep(play, dropped, apply=False)
    if fate == "apply":
        settling.sweep(play, [each for each in blows if each not in dropped], apply=True)


def _wind_up(play: Play, fight: Fight) -> None:
    if fight.status == "running":
        for system in turns.games(play):
            system.end_fight(play)
    if fight.status != "ended":
        copies.archive(play, fight.fighters)


def _fresh(play: Play, fighter: Fighter) -> Fighter:
    if not (fighter.character and fighter.original):
        return fighter
    [key] = copies.make(play, play.characters[fighter.original], [play.characters[fighter.character].name])
    return replace(fighter, character=key)
