"""What the API answers about Sorcery: the sheet, the spell browser and each action's result."""

from typing import Any, Literal

from campaign.web.answers import Answer, Error, extended, like
from characters.approvals.answers import Asked
from rulebook.sorcery import casting, sheet


class Metamagic(Answer):
    spell: int
    kind: sheet.Metamagic
    rank: int


class Gimmick(Answer):
    id: int
    name: str
    gp: int
    pp: int


class SorceryEffect(Answer):
    id: int
    spell: int | None
    name: str
    caster: int | None
    caster_name: str
    stage: sheet.Stage
    turns: int | None
    remaining: str
    concentration: bool
    on: str
    area: bool
    unwilling: bool
    strength: str
    hp_per_turn: int


class Hit(Answer):
    id: int
    name: str
    kind: Literal["damage", "healing"]
    amount: int
    character: int
    character_name: str


class LedgerLine(Answer):
    """An award or a purchase. It adds `gp` to the free GP, which leaves `balance`."""

    id: int
    kind: Literal["award"] | sheet.Kind
    title: str
    gp: int
    balance: int
    spell: int | None = None
    pick: int | None = None
    reserved: bool = False
    exception: str = ""


class SorcerySheet(Answer):
    body: sheet.Body
    level: int
    pp_max: int
    pp: int
    hp_max: int
    hp: int
    resolve: int
    mecha_strength: int
    mecha_resolve: int
    gp_total: int
    gp_spent: int
    gp_reserved: int
    gp_free: int
    knocked_out: bool
    free_picks: list[int]
    spellbook: list[int]
    metamagic: list[Metamagic]
    gimmicks: list[Gimmick]
    concentrating: int | None
    effects: list[SorceryEffect]
    hits: list[Hit]
    ledger: list[LedgerLine]


class Price(Answer):
    gp: int
    pick: int | None


class Offer(Answer):
    spell: int
    name: str
    status: str
    price: Price | None
    can_learn: bool
    can_cast: bool
    why_not: Error | None


class Bought(Answer):
    purchase: int
    gp_spent: int


CastTarget = like("CastTarget", casting.Outcome, character=int | None)
RESULTS: dict[str, Any] = {
    "buy-level": extended("LevelBought", Bought, level=int),
    "learn": Asked,
    "buy-metamagic": Bought,
    "buy-gimmick": Bought,
    "refund": extended("Refunded", Answer, gp_refunded=int),
    "cast": like("SorceryCast", casting.Cast, spell=int, hits=list[int], targets=list[CastTarget]),  # type: ignore[valid-type]
    "damage": extended("Damaged", Answer, hp_lost=int),
    "heal": extended("Healed", Answer, hp_gained=int),
    "use-gimmick": extended("GimmickUsed", Answer, pp_spent=int),
    "end-scene": extended("SceneEnded", Answer, scene=int),
}
