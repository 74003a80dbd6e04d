"""What a downtime's page shows of each character: their steps on a calendar, or the account of their tries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from characters.approvals import requests
from characters.cosmos import reading
from characters.engine.world import World
from characters.models import Character
from characters.plans import basket, waiting
from gamenight.downtime import outlook, queries
from gamenight.downtime import steps as downtime_steps
from gamenight.downtime.outlook import Foreseen
from gamenight.downtime.resolving import days_in_words
from gamenight.downtime.steps import AWAKEN, STUDY_SKILL
from gamenight.downtime.store import LINE_UPS, DowntimeState, TakenStep
from rulebook import words
from rulebook.cosmos import training
from spells.entries import Entry

TRIES_IN_WORDS = 3


class Block(NamedTuple):
    """Some days on a step's calendar. `look` is its class."""

    start: int
    days: int
    look: str


@dataclass(frozen=True)
class Row:
    title: str
    details: Sequence[str]
    blocks: Sequence[Block]
    foreseen: Foreseen | None = None
    taken: TakenStep | None = None


def card(world: World, downtime: DowntimeState, character: Character) -> dict[str, Any]:
    """Returns what `_card.html` shows of a character whom the member controls."""
    is_medium = reading.SYSTEM in world.systems_of(character)
    shown = {"character": character, "has_steps": is_medium}
    if downtime.status != "open":
        account = queries.account(world, downtime, character)
        rows = [_taken(world, each) for each in account.steps] if account else []
        return {**shown, "account": account, "lost": account and account.days_unconscious, "rows": rows}
    steps = world.state(LINE_UPS, character.key).steps
    ahead = outlook.of(world, character, steps, downtime.days)
    rows = [
        Row(each.title, [*each.terms, *timing(each)], _blocks(each), foreseen=each) for each in ahead.steps
    ]
    return {**shown, "lost": ahead.days_unconscious, "rows": rows, "version": basket.version(steps)}


def offers(world: World, character: Character) -> list[tuple[str, str]]:
    """Returns the panel and the label of each kind of step that suits a Cosmos sheet, the likeliest first."""
    sheet, offered = reading.medium(world, character.key).sheet, []
    if sheet.magic is None:
        offered += [("awaken", "Awaken in a school"), ("ritual", "The ritual")]
    if sheet.magic and spells_to_study(world, character):
        offered.append(("study", "Study a spell"))
    if sheet.magic:
        offered.append(("learn", "Ask for a spell"))
    if sheet.for_max < training.ceiling(sheet):
        offered.append(("train", "Train FOR"))
    return [] if sheet.dead else [*offered, ("study-skill", "Study a skill")]


def spells_to_study(world: World, character: Character) -> list[Entry]:
    """Returns the Cosmos spells that the character has leave to study, and then those that they have asked for."""
    studying = [record.spell for record in reading.medium(world, character.key).sheet.studying]
    asked = [key for each in waiting.requests_of(character) for key in requests.kind_for(each).taught(each)]
    found = world.spells([*studying, *asked]).values()
    return [entry for entry in found if entry.spell.system == reading.SYSTEM and world.sees_spell(entry.key)]


def timing(foreseen: Foreseen) -> list[str]:
    """Returns a few words on when a step runs, and on the chance of each try."""
    prospect = foreseen.prospect
    if not prospect.tries:
        return []
    days, tries = days_in_words(prospect.earliest, prospect.latest).lower(), prospect.tries
    if foreseen.step.action == STUDY_SKILL:
        return [days, "ends in a request for the next level"]
    if foreseen.step.action == AWAKEN:
        return [days, f"{words.percent(tries[0])} each day"]
    if len(tries) == 1:
        return [days] if tries[0] == prospect.chance else [days, f"{words.percent(tries[0])} if it starts"]
    if len(set(tries)) == 1:
        return [days, f"{words.percent(tries[0])} each try"]
    chances = ", then ".join(map(words.percent, tries[:TRIES_IN_WORDS]))
    return [days, f"up to {len(tries)} tries: {chances}{'…' if len(tries) > TRIES_IN_WORDS else ''}"]


def _blocks(foreseen: Foreseen) -> list[Block]:
    """Returns all the days on which the step could run, and on top of them its tries from its likeliest start."""
    prospect, task = foreseen.prospect, foreseen.task
    if task is None or not prospect.tries:
        return []
    span = Block(prospect.earliest, prospect.latest - prospect.earliest, "could")
    if task.kind == "awaken":
        return [span, Block(prospect.start, len(prospect.tries), "again"), Block(prospect.start, 1, "first")]
    starts = (prospect.start + place * task.days for place in range(len(prospect.tries)))
    return [span, *(Block(day, task.days, "first" if day == prospect.start else "again") for day in starts)]


def _taken(world: World, taken: TakenStep) -> Row:
    blocks = [Block(each.start, each.days, "worked" if each.works else "failed") for each in taken.tries]
    return Row(
        downtime_steps.title(world, taken.step), downtime_steps.terms(world, taken.step), blocks, taken=taken
    )
