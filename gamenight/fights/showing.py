"""A fight as one member may know it. Players get no name, count or gap for a hidden fighter."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Member
from characters.engine import fighting
from characters.engine.kits import KITS
from characters.engine.world import World
from characters.models import Character
from characters.sheets import glances
from gamenight.fights import models
from gamenight.fights.store import name_of
from rulebook.fights import Fight, Fighter


@dataclass(frozen=True)
class Place:
    """A fighter's place in the order. A bare name has no `character`, and only the GM's board adds a `row`."""

    fighter: Fighter
    name: str
    character: Character | None
    fallen: bool
    current: bool
    mine: bool
    row: glances.Row | None = None

    @property
    def is_ally(self) -> bool:
        return self.character is not None and self.character.is_ally

    @property
    def name_and_number(self) -> tuple[str, str]:
        """A copy's number is kept apart, so that it stays in sight when a long name is cut short."""
        name, _, number = self.name.rpartition(" ")
        return (name, number) if name and number.isdigit() else (self.name, "")


def visible(member: Member) -> QuerySet[models.Fight]:
    fights = models.Fight.objects.filter(campaign_id=member.campaign_id).order_by("pk")
    return fights if member.is_gm else fights.exclude(status="prepared")


def is_known(world: World, fighter: Fighter) -> bool:
    return fighter.character is None or world.knows_of(world.characters[fighter.character])


def known(world: World, fighters: Sequence[Fighter]) -> list[Fighter]:
    return [each for each in fighters if is_known(world, each)]


def order(world: World, fight: Fight) -> list[Place]:
    """Returns the places of the fighters whom the member knows."""
    fighters = known(world, fight.fighters)
    down, places = fallen(world, fighters), []
    for each in fighters:
        character = world.characters[each.character] if each.character else None
        mine = character is not None and character.owner_id == world.member.user_id
        places.append(
            Place(each, name_of(world, each), character, each.id in down, each.id == fight.current, mine)
        )
    return places


def turn_of(world: World, fight: Fight) -> str | None:
    """Returns the name of this turn. Hidden turns that follow each other in a round have the same one."""
    if fight.status != "running":
        return None
    is_open = fight.acting and is_known(world, fight.acting)
    return fight.turn if is_open else f"{fight.open_turn}-{fight.round}"


def may_end_turn(world: World, fight: Fight) -> bool:
    key = fight.acting.character if fight.acting else None
    return world.member.is_gm or (key is not None and world.controls(world.characters[key]))


def fallen(world: World, fighters: Sequence[Fighter]) -> set[int]:
    keys = fighting.fallen(world, (each.character for each in fighters if each.character))
    return {each.id for each in fighters if each.down or each.character in keys}


def able(world: World, fighters: Sequence[Fighter]) -> list[Fighter]:
    """Returns those who take their turns: neither fallen, helpless nor archived."""
    down = fallen(world, fighters)

    def is_out(key: str) -> bool:
        return world.characters[key].archived or world.state(KITS, key).helpless

    return [
        each for each in fighters if each.id not in down and not (each.character and is_out(each.character))
    ]
