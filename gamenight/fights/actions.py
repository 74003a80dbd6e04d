"""Finding a fight, and attacking from its current row, for the pages and the API alike."""

from django.http import HttpRequest

from campaign import log
from campaign.errors import or_404
from campaign.membership import access
from campaign.models import Event, Member
from characters.engine import journal
from characters.engine.world import World
from characters.sheets.combat import rolls
from gamenight.fights import models, schemas, showing, turns
from gamenight.fights.store import FIGHTS
from rulebook.refusal import Refusal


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
            events.append(
                journal.perform(member, turns.next_turn, schemas.NextTurn(), key=key, attacker=attacker.key)
            )
        return events


def find(request: HttpRequest, fight_id: int) -> tuple[Member, str]:
    """Returns the caller and the key of the fight that an address names, or raises NotFound."""
    member = access.member_with(request, models.Fight, fight_id, "fight")
    keys = showing.visible(member).filter(pk=fight_id).values_list("key", flat=True)
    return member, or_404(keys.first(), "fight")
