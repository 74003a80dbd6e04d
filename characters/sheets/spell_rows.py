"""The spells on a sheet, in the one shape that every game's are drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.engine.world import World
from characters.models import Character
from rulebook.refusal import Refusal


@dataclass(frozen=True)
class SpellRow:
    """Without an `id`, the spell is secret from this member."""

    id: int | None
    name: str
    cost: int | None = None
    unit: str = ""
    tagline: str = ""
    description: str = ""
    why_not: Refusal | None = None
    tags: Sequence[str] = ()
    color: str = ""
    improvable: bool = False

    @property
    def facts(self) -> str:
        """The tagline without the cost, which is shown beside it."""
        return self.tagline.replace(f" · {self.cost} {self.unit}", "", 1)


@dataclass(frozen=True)
class SpellRows:
    """All that the rows' template reads, so that it can be cached under this."""

    system: str
    spells: Sequence[SpellRow]
    character_id: int
    can_act: bool
    is_gm: bool
    unable: bool
    """Whether nothing can be cast, for a reason that the sheet gives once."""

    @classmethod
    def of(
        cls, world: World, character: Character, system: str, spells: Sequence[SpellRow], *, unable: bool
    ) -> "SpellRows":
        return cls(system, spells, character.pk, world.may_act(character), world.member.is_gm, unable)
