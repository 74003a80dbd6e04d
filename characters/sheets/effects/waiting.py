"""The damage that waits: leaving it, and finding it as far as one member may know of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, QuerySet

from characters.engine.kits import KITS, Blow
from characters.engine.play import Play
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import health, modifiers
from rulebook.parts import kinds
from rulebook.refusal import Refusal
from rulebook.running import Running

MOST_BLOWS = 500
HAS_BLOWS = Q(busy=True, combat__has_key="blows")


@dataclass(frozen=True)
class WaitingBlow:
    world: World
    blow: Blow
    attacker: Character
    target: Character

    @property
    def is_hit(self) -> bool:
        """Whether it is what Sorcery's routes call a hit: a spell's damage or healing."""
        return self.blow.system == "sorcery" and self.blow.kind != "parts"

    @property
    def armor(self) -> int | None:
        """The target's, with its modifiers, or None if their numbers are secret from the member."""
        if not self.world.sees_numbers(self.target):
            return None
        stored = self.world.state(KITS, self.target.key).armor
        return modifiers.on(self.world, self.target.key).score("armor", stored)

    @property
    def systems(self) -> list[str]:
        """The games in which the target can take it, with the likeliest first."""
        preferred = [self.blow.system] if self.blow.system else self.attacker.systems
        return health.games_of(self.world, self.target, *preferred)

    @property
    def effect(self) -> Running | None:
        """The running spell whose harmful parts wait."""
        borne = self.world.state(KITS, self.target.key).spells
        return next((each for each in borne if each.id == self.blow.effect), None)

    @property
    def what(self) -> str:
        """Words what would land, such as "7 damage"."""
        if effect := self.effect:
            return "; ".join(kinds.worded(part, effect.system) for part in effect.asked)
        return f"{self.blow.amount} {self.blow.kind}"


def blow_of(play: Play, spell: Running, target: str, amount: int, **details: Any) -> Blow:
    """Returns a new blow of a spell's, which is as secret as its cast."""
    serial = play.table.serial()
    return Blow(
        serial, spell.name, target, amount, spell.secret, system=spell.system, spell=spell.spell, **details
    )


def leave(play: Play, attacker: str, new: Sequence[Blow]) -> list[int]:
    """Has these blows wait, and returns their ids."""
    kit = play.state(KITS, attacker)
    for_the_gm = any(not each.at_round_end for each in new)
    if for_the_gm and len(kit.blows) + len(new) > MOST_BLOWS:
        message = f"At most {MOST_BLOWS} of a character’s blows can wait. The GM must settle some."
        raise Refusal("too-many-blows", message)
    if new:
        play.put(KITS, attacker, replace(kit, blows=(*kit.blows, *new)))
    return [each.id for each in new]


def everyones(world: World) -> list[WaitingBlow]:
    """Returns every blow that waits, secret or not, oldest first."""
    # A blow still waits when its attacker has been archived, as a copy is at the end of a fight.
    world.characters.where(HAS_BLOWS & Q(archived=True))
    return _dealt_by(world, world.characters.loaded)


def blows(world: World, attackers: Iterable[Character] | None = None) -> list[WaitingBlow]:
    """Returns the waiting blows of these characters, or of all, that the member may know of."""
    found = everyones(world) if attackers is None else _dealt_by(world, attackers)
    return [each for each in _known(world, found) if world.sees_numbers(each.attacker)]


def on_sheet(world: World, character: Character) -> list[WaitingBlow]:
    """Returns a character's own blows that wait, and the wounds that they take as the round ends."""
    found = _dealt_by(world, world.characters.loaded)
    if not world.member.is_gm:  # A spell's own row says that its parts wait.
        found = [each for each in found if each.blow.kind != "parts"]
    coming = [each for each in found if each.blow.at_round_end and each.target == character]
    return _known(world, [each for each in found if each.attacker == character or each in coming])


def attackers(campaign_id: int) -> QuerySet[Character]:
    """Returns the characters with a blow that waits, for the count in the navigation."""
    return Character.objects.filter(HAS_BLOWS, campaign_id=campaign_id)


def _dealt_by(world: World, attackers: Iterable[Character]) -> list[WaitingBlow]:
    kits = world.states(KITS, (each.key for each in attackers))
    dealt = [(world.characters[key], blow) for key, kit in kits.items() for blow in kit.blows]
    targets = world.characters.among(blow.target for _, blow in dealt)
    found = (WaitingBlow(world, blow, attacker, targets[blow.target]) for attacker, blow in dealt)
    return sorted(found, key=lambda each: each.blow.id)


def _known(world: World, found: list[WaitingBlow]) -> list[WaitingBlow]:
    if world.member.is_gm:
        return found
    world.spells(each.blow.spell for each in found if each.blow.spell)
    return [
        each
        for each in found
        if world.knows_of(each.attacker) and world.knows_of(each.target) and not each.blow.secret
        if not each.blow.spell or world.sees_spell(each.blow.spell)
    ]
