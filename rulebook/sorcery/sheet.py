"""A character's Sorcery sheet. Balances, the level and the spellbook are all read off its ledger."""

from dataclasses import dataclass
from typing import Literal

from rulebook.sheet_fields import declared, sheet_field
from rulebook.tape import SECRET

Body = Literal["living", "sentient-mecha", "non-sentient-mecha"]
Metamagic = Literal["affect-others", "range-boost", "duration-boost", "area-boost"]
Kind = Literal[
    "level", "spell", "gimmick", "affect-others", "range-boost", "duration-boost", "area-boost", "planned"
]

BODIES = {"living": "Living", "sentient-mecha": "Sentient mecha", "non-sentient-mecha": "Non-sentient mecha"}
PICKS_PER_LEVEL = 2


@dataclass(frozen=True)
class Award:
    """GP earned. A correction by the GM is a negative award."""

    id: int
    gp: int
    reason: str


@dataclass(frozen=True)
class Purchase:
    """Something bought for `gp`, or for the free `pick` of that level.

    `rank` is the level reached, or the rank of an Area Boost. While `request` names a request that waits for
    the GM, the price is only reserved. `exception` holds the rules that the GM set aside to allow it.
    A `planned` one only holds the GP for a level, metamagic or gimmick in a plan that waits.
    """

    id: int
    kind: Kind
    name: str
    gp: int
    spell: str | None = None
    rank: int = 0
    pick: int = 0
    pp: int = 0
    request: str | None = None
    exception: str = ""


@dataclass(frozen=True)
class Concentration:
    """The spell that a caster holds. Once let go, it lasts `linger_turns` of their turns after this one.

    `turn_ended` says that the turn of casting is over, and `secret` that it was cast in secret.
    """

    spell: str
    name: str
    linger_turns: int = 0
    turn_ended: bool = False
    secret: bool = False

    @property
    def about(self) -> str:
        return SECRET if self.secret else self.spell


@dataclass(frozen=True)
class Sheet:
    body: Body = sheet_field("living", "Body", choices=BODIES, laid_out=True)
    pp_max: int = sheet_field(10, "Maximum PP", laid_out=True)
    pp: int = sheet_field(10, "PP now", laid_out=True)
    hp_max: int = sheet_field(20, "Maximum HP", laid_out=True)
    hp: int = sheet_field(20, "HP now", laid_out=True)
    resolve: int = sheet_field(0, "Resolve", laid_out=True)
    mecha_strength: int = sheet_field(0, "Mecha Strength", laid_out=True)
    mecha_resolve: int = sheet_field(0, "Mecha Resolve", laid_out=True)
    awards: tuple[Award, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    concentration: Concentration | None = None

    @property
    def gp_total(self) -> int:
        return sum(award.gp for award in self.awards)

    @property
    def gp_spent(self) -> int:
        return sum(purchase.gp for purchase in self.purchases if not purchase.request)

    @property
    def gp_reserved(self) -> int:
        return sum(purchase.gp for purchase in self.purchases if purchase.request)

    @property
    def gp_free(self) -> int:
        return self.gp_total - self.gp_spent - self.gp_reserved

    @property
    def level(self) -> int:
        return max((purchase.rank for purchase in self.bought("level")), default=0)

    @property
    def spellbook(self) -> tuple[str, ...]:
        return tuple(each.spell for each in self.bought("spell") if each.spell and not each.request)

    @property
    def free_picks(self) -> tuple[int, ...]:
        """The level of each pick that is neither used nor reserved, lowest first."""
        used, levels = [purchase.pick for purchase in self.purchases], range(1, self.level + 1)
        return tuple(pick for pick in levels for _ in range(PICKS_PER_LEVEL - used.count(pick)))

    @property
    def knocked_out(self) -> bool:
        return self.hp == 0

    @property
    def contest_score(self) -> int:
        if self.body == "living":
            return self.resolve
        return max(self.resolve, self.mecha_strength, self.mecha_resolve)

    def bought(self, kind: Kind) -> list[Purchase]:
        return [purchase for purchase in self.purchases if purchase.kind == kind]

    def entry(self, spell: str) -> Purchase | None:
        """The purchase that put a spell in the book, or that waits to."""
        return next((each for each in self.purchases if each.spell == spell and each.kind == "spell"), None)

    def rank(self, kind: Metamagic, spell: str) -> int:
        """Returns the rank of a metamagic for the spell, or 0 without it. Only Area Boost goes above 1."""
        return max((each.rank for each in self.bought(kind) if each.spell == spell), default=0)


LABELS = {name: each.label for name, each in declared(Sheet).items()}
