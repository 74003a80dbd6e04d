"""What the API answers about Cosmos: the sheet, schools and each action's result."""

from typing import Any

from campaign.web.answers import Answer, extended, like
from characters.approvals.answers import Asked
from characters.workshop.answers import Expectation
from rulebook.cosmos import awakening, checks, clock, downtime, learning, matrix, result, sheet

CosmosEffect = like("CosmosEffect", sheet.Effect, spell=int | None, inside=list[int])
SpellRecord = like("SpellRecord", sheet.Record, spell=int, forget=list[int])


class Wounds(Answer):
    """The points lost from each."""

    end: int
    dex: int
    str: int


class CosmosSheet(Answer):
    profile: str
    species: str
    for_max: int
    for_now: int
    magic: int | None
    skills: dict[str, int]
    school: str
    color: str
    known: list[int]
    ready: list[int]
    known_levels: int
    known_limit: int
    ready_levels: int
    ready_limit: int
    wounds: Wounds
    conscious: bool
    dead: bool
    out_cold: int
    hours_until_full: float
    shields: list[CosmosEffect]  # type: ignore[valid-type]
    effects: list[CosmosEffect]  # type: ignore[valid-type]
    spells: list[SpellRecord]  # type: ignore[valid-type]
    notebook: list[sheet.Note]
    blasts: list[sheet.Blast]
    """Explosions that wait for the GM, who alone gets them."""
    downtime: int
    days_studied: int
    uses: int
    training_failures: int
    next: list[str]
    """The actions that would take the character's career further."""


class School(Answer):
    id: int
    name: str
    color: str


class CastOption(Expectation):
    cast: dict[str, Any]
    """The body to send to `cosmos/cast`."""


class Advice(Answer):
    options: list[CastOption]
    note: str
    """What the figures leave out."""


RESULTS: dict[str, Any] = {
    "cast": like("CosmosCast", result.Cast, blasts=list[int]),
    "learn": Asked,
    "study": learning.Study,
    "ready": learning.Readied,
    "rest": clock.Rest,
    "save": checks.Check,
    "skill": checks.Check,
    "ritual": like("Ritual", awakening.Ritual, note=str),
    "awaken": downtime.Attempt,
    "improvise": awakening.Improvised,
    "raise-magic": Asked,
    "ask-downtime": Asked,
    "train": downtime.Attempt,
    "advance": extended("Advanced", Answer, rounds=int, clock=int),
    "matrix": like("Matrix", matrix.Contest, works=bool),
}
