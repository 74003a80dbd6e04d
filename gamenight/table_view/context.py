"""What the TV draws. All of it is read as `AnyPlayer`, whoever is signed in."""

from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from campaign.models import AnyPlayer, Campaign, Event, Member, Mention
from characters.engine import fighting, history
from characters.engine.history import VisibleEvent
from characters.engine.systems import Standing, all_actions, all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import showing as effects
from gamenight.calls import actions as call_actions
from gamenight.calls import showing as calls
from gamenight.fights import showing as fighters
from rulebook import fights

# How many fit on the screen.
FIGHTERS, PARTY = 8, 12
# A roll is no longer shown once this many other events have followed it.
LOOK_BACK = 100


@dataclass(frozen=True)
class Hero:
    """A player's character, with the standing of each of their sheets by its game."""

    character: Character
    standings: dict[str, Standing]
    bearing: effects.Bearing
    fallen: bool
    current: bool


def world_of(campaign: Campaign) -> World:
    # A world that only reads asks no more of its member than `AnyPlayer` has.
    return World(cast(Member, AnyPlayer(campaign)))


def order(world: World) -> dict[str, Any] | None:
    """Returns the running fight. An order that is too long to fit starts at whoever acts, or acts next."""
    fight = fighting.running(world)
    if fight is None:
        return None
    places = fighters.order(world, fight)
    acting = next((each for each in places if each.current), None)
    known = [each.fighter for each in places]
    first = acting.fighter if acting else next((each for each in fights.coming(fight) if each in known), None)
    if first and len(places) > FIGHTERS:
        start = known.index(first)
        places = places[start:] + places[:start]
    return {
        "name": fight.name,
        "round": fight.round,
        "acting": acting.name if acting else "",
        "places": places[:FIGHTERS],
        "later": places[FIGHTERS:],
    }


def party(world: World) -> dict[str, Any]:
    """Returns the players' characters that fit, those in the fight first."""
    everyone = [each for each in world.player_characters("") if world.sees_numbers(each)]
    shown = sorted(everyone, key=lambda each: not fighting.is_fighting(world, each))[:PARTY]
    fallen = fighting.fallen(world, (each.key for each in shown))
    effects.load(world, shown)

    def standing(character: Character, game: str) -> Standing:
        system = all_systems()[game]
        sheet = system.as_seen(world, character, world.state(system.store, character.key))
        return system.standing(world, character, sheet)

    heroes = [
        Hero(
            each,
            {game: standing(each, game) for game in world.systems_of(each)},
            effects.Bearing(world, each),
            each.key in fallen,
            fighting.has_turn(world, each),
        )
        for each in shown
    ]
    return {"heroes": heroes, "left_out": len(everyone) - len(shown)}


def stage(world: World) -> dict[str, Any]:
    """Returns the latest `roll`, or the `table` of the call that it belongs to. An unfinished call stays beside it."""
    latest = _latest_roll(world)
    filed_under = Mention.objects.filter(event=latest, touched=True).values("subject")
    candidates = calls.candidates(world.member).reverse()
    if latest and (own := calls.known(world, candidates.filter(key__in=filed_under)[:1])):
        return {"table": calls.shown(world, own)[0]}
    unfinished = [each for each in calls.still_open(world) if not each.is_finished]
    drawn: dict[str, Any] = {"table": unfinished[-1] if unfinished else None}
    if latest and latest.kind != call_actions.call_for_roll.name:
        drawn["roll"] = VisibleEvent(world.member, latest, world)
        drawn["roller"] = world.characters.get(latest.subject)
    return drawn


def _latest_roll(world: World) -> Event | None:
    """Returns the latest roll, cast or call that stands."""
    recent = history.events(world.member, counted=False).values("pk")[:LOOK_BACK]
    stands = (Event.Status.DONE, Event.Status.WAITING)
    rolls = Event.objects.filter(pk__in=recent, kind__in=_staged_kinds(), status__in=stands)
    return rolls.order_by("-seq").first()


@cache
def _staged_kinds() -> set[str]:
    return {call_actions.call_for_roll.name, *(action.name for action in all_actions() if action.rolls)}
