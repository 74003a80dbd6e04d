"""What a character has in any game: armour, saved rolls, what is running on them, and their damage that waits.

It is kept in the character's own row, so a page that has its characters needs no query for it.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from characters.engine.stores import LogLine, Readout, Store
from characters.engine.world import World
from characters.models import Character
from rulebook import words
from rulebook.fights import Condition
from rulebook.running import Running, turns_left


@dataclass(frozen=True)
class SavedRoll:
    name: str
    dice: str
    damage: int | str | None = None

    @property
    def terms(self) -> str:
        return self.dice if self.damage is None else f"{self.dice}, damage {self.damage}"


@dataclass(frozen=True)
class Blow:
    """What a saved roll or a spell has rolled for a `target`, and that has yet to land. Its attacker keeps it."""

    id: int
    name: str
    target: str
    amount: int
    secret: bool = False
    kind: Literal["damage", "healing", "parts"] = "damage"
    """With "parts", it stands for those that are `asked` in the target's running spell whose id is `effect`."""
    effect: int | None = None
    system: str = ""
    spell: str = ""
    roll: int | None = None
    """A saved roll's total, by which the GM rules on a hit."""
    at_round_end: bool = False
    """It waits for the round to end, and not for the GM."""


@dataclass(frozen=True)
class Uses:
    """How often a character has used a gimmick in one scene."""

    spell: str
    scene: int
    count: int


@dataclass(frozen=True)
class Kit:
    armor: int = 0
    saved_rolls: tuple[SavedRoll, ...] = ()
    running: tuple[Running, ...] = ()
    """The plain conditions, and then the spells from the oldest."""
    blows: tuple[Blow, ...] = ()
    uses: tuple[Uses, ...] = ()

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The conditions that no spell gives."""
        return tuple(Condition(each.name, each.turns) for each in self.running if not each.spell)

    @property
    def spells(self) -> tuple[Running, ...]:
        return tuple(each for each in self.running if each.spell)

    @property
    def helpless(self) -> bool:
        return any(part.helpless for each in self.running for part in each.active_parts)

    def with_conditions(self, bearer: str, conditions: Sequence[Condition]) -> "Kit":
        plain = (Running(name=each.name, bearer=bearer, turns=each.turns) for each in conditions)
        return replace(self, running=(*plain, *self.spells))

    def copied(self) -> "Kit":
        """Returns the kit of a duplicate, who is under nothing and has struck nobody."""
        return Kit(self.armor, self.saved_rolls)


EMPTY = Kit()


class Kits(Store[Kit]):
    """Every character has a kit, under their own key. Most are empty."""

    kind = "combat"
    state = Kit
    versioned = True

    def of(self, character: Character) -> Kit:
        """Returns the kit as the row has it. An action asks its play instead."""
        return self.json.validate_python(character.combat) if character.combat else EMPTY

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Kit]:
        return {key: self.of(each) for key, each in world.characters.among(keys).items()}

    def write(self, world: World, key: str, before: Kit | None, after: Kit | None) -> None:
        character = world.characters[key]
        character.combat = self.json.dump_python(after or EMPTY, mode="json", exclude_defaults=True)
        character.busy = bool(after and (after.running or after.blows))
        character.save(update_fields=["combat", "busy"])

    def undone(self, now: Kit | None, part: Mapping[str, Any], keeping: Container[str] = ()) -> Kit | None:
        # A file leaves out the kits that are empty.
        kit = super().undone(now or EMPTY, part, keeping) or EMPTY
        # An upgraded snapshot has its items' places in lists that have since been merged.
        running = tuple(sorted(kit.running, key=lambda each: each.id))
        return replace(kit, running=running, blows=tuple(sorted(kit.blows, key=lambda each: each.id)))

    def readout(self, world: World, state: Kit) -> Readout:
        return {
            "Armour": state.armor,
            "Saved rolls": [f"{each.name} ({each.terms})" for each in state.saved_rolls],
            "Conditions": [str(each) for each in state.conditions],
            "Effects": [_line(each) for each in state.spells],
        }

    def preview(self, world: World, now: Kit | None, then: Kit | None) -> list[LogLine]:
        if not (now and then) or now.blows == then.blows:
            return super().preview(world, now, then)
        waiting = LogLine(f"Rolls that wait to be applied {len(now.blows)} → {len(then.blows)}")
        return [*self.describe(world, now, then), waiting]


def might(effect: Running) -> str:
    """Words a Cosmos spell's power, and a shield's strength."""
    power = f"power {words.figure(effect.power)}"
    return f"{power}, strength {effect.strength}" if effect.shield else power


def _line(effect: Running) -> LogLine:
    if not effect.follows_the_clock:
        return LogLine(f"{effect.name} ({turns_left(effect)})", (effect.about,))
    # Its power is one of its caster's numbers.
    return LogLine(f"{effect.name} ({might(effect)})", (effect.about, effect.caster))


KITS = Kits()
