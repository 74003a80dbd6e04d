"""What can be done to a fight, for the pages and the API alike."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from campaign import log
from campaign.errors import NotFound, or_404
from campaign.membership import access
from campaign.models import Event, Member
from characters.engine import journal
from characters.engine.action import Action, Outcome
from characters.engine.play import Play
from characters.engine.world import World
from characters.sheets.combat import rolls
from gamenight.fights import models, roster, schemas, showing, stages, turns
from gamenight.fights.store import FIGHTS
from rulebook.refusal import Refusal


def _on_a_fight(
    name: str,
    title: str,
    body: type[schemas.FightAction],
    run: Callable[..., Outcome],
    *,
    gm_only: bool = True,
) -> Action:
    """Returns an action that is performed with the `key` of a fight, which must still exist under the lock."""

    def checked(play: Play, body: schemas.FightAction, key: str, **about: Any) -> Outcome:
        fight = play.states(FIGHTS, [key]).get(key)
        if fight is None or (fight.status == "prepared" and not play.by_gm):
            raise NotFound("fight")
        return run(play, key, body, **about)

    return Action(name, title, body, checked, group="time", gm_only=gm_only)


PREPARE = Action(
    "prepare-fight", "Prepare a fight", schemas.NewFight, stages.prepare, group="time", gm_only=True
)
RENAME = _on_a_fight("rename-fight", "Rename the fight", schemas.FightPatch, stages.rename)
START = _on_a_fight("start-fight", "Start the fight", schemas.FightAction, stages.start)
NEXT = _on_a_fight(
    "next-turn", "End the turn, and start the next", schemas.NextTurn, turns.next_turn, gm_only=False
)
REVEAL = _on_a_fight("reveal-foes", "Reveal hidden foes", schemas.Reveal, roster.reveal)
END = _on_a_fight("end-fight", "End the fight", schemas.EndFight, stages.end)
RESET = _on_a_fight("reset-fight", "Reset the fight", schemas.ResetFight, stages.reset)
DELETE = _on_a_fight("remove-fight", "Remove the fight", schemas.FightAction, stages.delete)
ADD = _on_a_fight("add-fighter", "Add fighters", schemas.AddFighters, roster.add)
CHANGE = _on_a_fight("edit-fighter", "Change a fighter", schemas.FighterPatch, roster.change)
REMOVE = _on_a_fight("remove-fighter", "Remove a fighter", schemas.FightAction, roster.remove)
BY_ROUTE = {"start": START, "next": NEXT, "reveal": REVEAL, "end": END, "reset": RESET}


def attack(member: Member, key: str, body: schemas.Attack) -> list[Event]:
    """Has the current fighter use a saved roll, and then ends their turn. Returns both events, or only the first."""
    with log.locked(member):
        access.require_gm(member)
        world = World(member)
        fight = or_404(world.states(FIGHTS, [key]).get(key), "fight")
        turns.require_turn(world, fight, body.turn)
        if not (fight.acting and fight.acting.character):
            raise Refusal("no-sheet", "A fighter who is only a name has no saved rolls.")
        attacker = world.characters[fight.acting.character]
        roll = rolls.use.body.read(body.model_dump(exclude_unset=True, exclude={"turn", "end_turn"}))
        events = [journal.perform(member, rolls.use, roll, actor=attacker)]
        if body.end_turn:
            events.append(journal.perform(member, NEXT, schemas.NextTurn(), key=key, attacker=attacker.key))
        return events


def find(request: HttpRequest, fight_id: int) -> tuple[Member, str]:
    """Returns the caller and the key of the fight that an address names, or raises NotFound."""
    member = access.member_with(request, models.Fight, fight_id, "fight")
    keys = showing.visible(member).filter(pk=fight_id).values_list("key", flat=True)
    return member, or_404(keys.first(), "fight")
