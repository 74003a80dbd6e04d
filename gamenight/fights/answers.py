"""What the API answers about fights."""

from collections.abc import Sequence

from pydantic import Field

from campaign.web.answers import Answer
from characters.engine.history.answers import Event
from characters.engine.world import World
from characters.sheets.combat.answers import Condition
from gamenight.fights import showing
from gamenight.fights.store import ROWS
from rulebook import fights as rules


class Fighter(Answer):
    id: int
    name: str
    character: int | None
    initiative: int | None
    fallen: bool
    modifier: int = 0
    """For GMs alone."""
    reveal_at_start: bool = False
    """For GMs alone, and only on a character. It was revealed while the fight was prepared."""
    conditions: list[Condition] = Field(default_factory=list)
    """For GMs alone, and only on a bare name. A character's are on the character."""


class Fight(Answer):
    id: int
    campaign: int
    name: str
    status: rules.Status
    round: int
    turn: str | None
    """Changes with each turn. Send it to `next`, so that a turn is ended only once."""
    current: int | None
    """A fighter's id. Null for a player while a hidden fighter acts."""
    fighters: list[Fighter]


class Fought(Answer):
    event: Event
    fight: Fight


class Attacked(Fought):
    next: Event | None
    """The event that ended the turn."""


def fights(world: World, keys: Sequence[str]) -> list[Fight]:
    found = world.states(ROWS, keys).values()
    # Loads every sheet at once.
    showing.fallen(world, [each for stored in found for each in showing.known(world, stored.fight.fighters)])
    return [_fight(world, stored.id, stored.fight) for stored in found]


def _fight(world: World, fight_id: int, fight: rules.Fight) -> Fight:
    places = showing.order(world, fight)
    return Fight.of(
        fight,
        id=fight_id,
        campaign=world.campaign.pk,
        turn=showing.turn_of(world, fight),
        current=next((each.fighter.id for each in places if each.current), None),
        fighters=[_fighter(world, each) for each in places],
    )


def _fighter(world: World, place: showing.Place) -> Fighter:
    fighter, character_id = place.fighter, place.character.pk if place.character else None
    shown = Fighter.of(fighter, name=place.name, character=character_id, fallen=place.fallen)
    if world.member.is_gm:
        shown.modifier = fighter.modifier
        if fighter.character:
            shown.reveal_at_start = fighter.reveal_at_start
        else:
            shown.conditions = [Condition.of(each) for each in fighter.conditions]
    return shown
