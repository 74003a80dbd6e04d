"""What is running on a character, and what they keep up on others, as one member may know it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.text import capfirst

from characters.engine import effort
from characters.engine.kits import KITS, might
from characters.engine.systems import all_systems
from characters.engine.world import SECRET_SPELL, World
from characters.models import Character
from characters.sheets.effects import modifiers, running
from rulebook import words
from rulebook.cosmos import units
from rulebook.fights import Condition
from rulebook.names import identity
from rulebook.parts import kinds, stats
from rulebook.refusal import Refusal, first
from rulebook.running import Running, dismiss_objections, turns_left


@dataclass(frozen=True)
class Shown:
    """A running spell. If it is secret from the member, `effect` has lost its name, its caster and what it does."""

    world: World
    effect: Running
    known: bool
    dismissable: bool
    """Whether its bearer may end it."""
    harmful: bool
    is_borne: bool = True
    """False where it is shown on its caster's sheet, and another bears it."""

    @classmethod
    def of(cls, world: World, effect: Running) -> "Shown":
        known, dismissable = running.is_known(world, effect), not first(dismiss_objections(effect))
        harmful = effect.is_harmful
        if not known:
            effect = replace(
                effect, name=SECRET_SPELL, spell="", caster="", parts=(), asked=(), gives="", hp_per_turn=0
            )
        return cls(world, effect, known, dismissable, harmful)

    @property
    def id(self) -> int:
        return self.effect.id

    @property
    def name(self) -> str:
        return self.effect.name

    @property
    def spell(self) -> int | None:
        return self.world.spell_id(self.effect.spell)

    @property
    def caster(self) -> int | None:
        caster = self.world.characters.get(self.effect.caster)
        return caster.pk if caster and self.world.knows_of(caster) else None

    @property
    def caster_name(self) -> str:
        if self.effect.caster:
            return self.world.name_of(self.effect.caster)
        return "the GM" if self.known else ""

    @property
    def is_own(self) -> bool:
        return self.effect.caster == self.effect.bearer

    @property
    def may_leave_range(self) -> bool:
        """Whether the member can say that its bearer has left the range of its caster's concentration."""
        is_free_to = self.dismissable or not self.harmful or self.world.member.is_gm
        return self.is_borne and self.effect.held and is_free_to

    @property
    def marks(self) -> list[str]:
        """What the GM needs to know of it at a glance."""
        is_secret = self.world.member.is_gm and running.is_secret(self.world, self.effect)
        return [mark for mark, applies in (("waits", self.effect.asked), ("secret", is_secret)) if applies]

    @property
    def bearer_name(self) -> str:
        return self.effect.on or self.world.name_of(self.effect.bearer)

    @property
    def does(self) -> list[str]:
        effect = self.effect
        asked = [f"{kinds.worded(part, effect.system)}, once the GM allows it" for part in effect.asked]
        return [kinds.worded(part, effect.system) for part in effect.parts] + asked

    @property
    def remaining(self) -> str:
        return remaining(self.effect)

    @property
    def might(self) -> str:
        """A Cosmos spell's power, if the member may read its caster's numbers."""
        caster = self.world.characters.get(self.effect.caster)
        return might(self.effect) if self.effect.power and caster and self.world.sees_numbers(caster) else ""

    @property
    def reach(self) -> str:
        return units.length(self.effect.range_m) if self.might else ""

    @property
    def inside(self) -> str:
        sheltered = self.world.characters.among(self.effect.inside).values()
        return words.listed(each.name for each in sheltered if self.world.knows_of(each))


@dataclass(frozen=True)
class Changed:
    """A number that spells have changed. One that is only a roll has no `stored` value."""

    label: str
    stored: int | None
    by: int

    def __str__(self) -> str:
        if self.stored is None:
            return f"{self.label} {words.signed(self.by)}"
        return f"{self.label} {self.stored} → {max(0, self.stored + self.by)}"


@dataclass(frozen=True)
class Bearing:
    """All that a sheet, a tile or a fight's row shows of what affects a character."""

    world: World
    character: Character

    @cached_property
    def borne(self) -> list[Shown]:
        """The spells on them, with those that they have cast on someone who has no sheet."""
        return [Shown.of(self.world, each) for each in running.borne_by(self.world, self.character.key)]

    @cached_property
    def why_unable(self) -> Refusal | None:
        """Why they can use no saved roll."""
        return effort.helpless(self.world, self.character) or effort.fallen(self.world, self.character)

    @property
    def affected_by(self) -> list[Shown]:
        return [each for each in self.borne if not each.effect.on]

    @cached_property
    def kept_up(self) -> list[Shown]:
        """Their spells that others bear. A secret one is left out, as this would give its caster away."""
        world, key = self.world, self.character.key
        cast = [each for each in running.everything(world) if each.caster == key and each.bearer != key]
        world.spells(each.spell for each in cast)
        return [
            replace(Shown.of(world, each), is_borne=False)
            for each in cast
            if running.is_known(world, each) and world.knows_of(world.characters[each.bearer])
        ]

    @property
    def spells(self) -> list[Shown]:
        return [*self.borne, *self.kept_up]

    @cached_property
    def modifiers(self) -> dict[str, int]:
        return modifiers.on(self.world, self.character.key).totals()

    @property
    def armor(self) -> str:
        """Their armour in words, unless it is 0 or among the `changed` numbers."""
        stored = self.world.state(KITS, self.character.key).armor
        return f"Armour {stored}" if stored and "armor" not in self.modifiers else ""

    @cached_property
    def changed(self) -> list[Changed]:
        world, key = self.world, self.character.key
        if not self.modifiers:
            return []
        systems = (all_systems()[name] for name in world.systems_of(self.character))
        sheets = {system.name: system.scores(world, world.state(system.store, key)) for system in systems}
        sheets[""] = dict.fromkeys(stats.SHARED) | {"armor": world.state(KITS, key).armor}
        found = []
        for stat, by in self.modifiers.items():
            label = capfirst(stats.label(stat).removeprefix("the "))
            stored = {game: has[stats.key(stat)] for game, has in sheets.items() if stats.key(stat) in has}
            for game, score in stored.items():
                # Two of a character's sheets can each have a DEX.
                found.append(Changed(f"{game.title()} {label}" if len(stored) > 1 else label, score, by))
        return found

    @property
    def plain_conditions(self) -> Sequence[Condition]:
        return self.world.state(KITS, self.character.key).conditions

    @cached_property
    def spell_conditions(self) -> list[Condition]:
        """The conditions that known spells give, apart from those that they have anyway."""
        taken, found = {identity(each.name) for each in self.plain_conditions}, []
        for effect in running.with_always_on(self.world, self.character):
            for part in effect.active_parts:
                is_new = part.kind == "condition" and identity(part.name) not in taken
                if is_new and running.is_known(self.world, effect):
                    taken.add(identity(part.name))
                    found.append(Condition(part.name, effect.turns))
        return found

    @property
    def conditions(self) -> list[Condition]:
        return [*self.plain_conditions, *self.spell_conditions]

    @property
    def helpless(self) -> bool:
        return self.world.state(KITS, self.character.key).helpless

    @property
    def key(self) -> tuple[object, ...]:
        """What a tile shows of this that the character's own row doesn't decide, to cache the tile under."""
        spells = [(each.known, each.caster_name, each.might, each.marks) for each in self.borne]
        return spells, self.armor, self.changed, self.spell_conditions


def load(world: World, characters: Iterable[Character]) -> None:
    """Loads all that showing these characters reads, in as many queries for one as for many."""
    characters = list(characters)
    effects = [each for each in running.everything(world) if each.spell]
    world.spells(each.spell for each in effects)
    world.characters.among(key for each in effects for key in (each.caster, *each.inside))
    for name in world.campaign.games:
        all_systems()[name].always_on(world, [each for each in characters if name in each.systems])


def remaining(effect: Running) -> str:
    """Words how long a spell still lasts."""
    if not effect.follows_the_clock:
        return turns_left(effect)
    if effect.rounds is None:
        return "permanent"
    return "ends with this round" if effect.rounds == 1 else f"{units.span(effect.rounds)} left"
