"""Downtimes, and the steps that are lined up for the open one, in a campaign's file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from campaign.web.schemas import Body, Name, Text
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from characters.models import Character
from gamenight.downtime import models as tables
from gamenight.downtime.schemas import MOST_CHARACTERS, MOST_DAYS, MOST_DOWNTIMES
from gamenight.downtime.steps import MOST_STEPS, DowntimeStep, Step
from gamenight.downtime.store import DOWNTIMES, LINE_UPS, Account, DowntimeState, LineUp
from rulebook import words
from transfer.features import StoreFiles
from transfer.formats import Key
from transfer.part import HUGE, Known
from transfer.reading import Damaged, at, check_each


class Named(Body):
    """What a stored step names. Any of them may have gone since, and the step is then passed over."""

    spell: Key = "none"
    teacher: Key | None = None
    school: Name | None = None


class Words(Body):
    keys: list[Key]
    texts: list[Text]


class DowntimeFiles(StoreFiles[DowntimeState]):
    name = "downtimes"
    store = DOWNTIMES
    models = (tables.Downtime,)

    def keys(self, world: World) -> Iterable[str]:
        return DOWNTIMES.rows(world.campaign.pk).order_by("pk").values_list("key", flat=True)

    def check(self, body: Any, known: Known) -> None:
        statuses = [state.status for _, _, state in self.states(body)]
        if len(statuses) > MOST_DOWNTIMES:
            raise Damaged(f"A campaign has at most {MOST_DOWNTIMES:,} downtimes.", "states")
        if "open" in statuses[:-1]:
            raise Damaged("Only the last downtime can be open.", "states")

    def check_state(self, key: str, state: DowntimeState, known: Known) -> None:
        for name, least, most in (("days", 1, MOST_DAYS), ("began", 0, HUGE), ("version", 0, HUGE)):
            if not least <= getattr(state, name) <= most:
                raise Damaged(f"This is {least} to {most:,}.", name)
        if not 1 <= len(set(state.characters)) == len(state.characters) <= MOST_CHARACTERS:
            raise Damaged(f"A downtime has 1 to {MOST_CHARACTERS} different characters.", "characters")
        Words(keys=[key, *state.characters], texts=[])
        check_each("accounts", state.accounts, _check_account, state.days)


class LineUpFiles(StoreFiles[LineUp]):
    name = "line_ups"
    store = LINE_UPS
    models = (tables.LineUp,)

    def keys(self, world: World) -> Iterable[str]:
        rows = tables.LineUp.objects.filter(character__campaign_id=world.campaign.pk)
        return rows.order_by("pk").values_list("character__key", flat=True)

    def check_state(self, key: str, state: LineUp, known: Known) -> None:
        known.require(PEOPLE.kind, key)
        _check_steps(state.steps)

    def staying(self, world: World, character: Character) -> Iterator[str]:
        if steps := world.campaign.downtime and world.state(LINE_UPS, character.key).steps:
            yield f"{words.count(len(steps), 'step')} lined up for a downtime"


def _check_account(account: Account, days: int) -> None:
    _check_steps([each.step for each in account.steps])
    tries = [each for taken in account.steps for each in taken.tries]
    spans = [(0, account.days_unconscious), *((each.start, each.start + each.days) for each in tries)]
    if not all(0 <= start <= end <= days for start, end in spans):
        raise Damaged("Its days lie outside the downtime.")
    texts = [*account.recovery, *(each.passed_over for each in account.steps)]
    texts += [text for each in tries for text in (each.summary, *each.working)]
    Words(keys=[account.character, *(key for each in account.steps for key in each.spells)], texts=texts)


def _check_steps(steps: Sequence[Step]) -> None:
    if len(steps) > MOST_STEPS:
        raise Damaged(f"A character lines up at most {MOST_STEPS} steps.", "steps")
    for place, step in enumerate(steps):
        with at("steps", place):
            Named.model_validate({name: step.body[name] for name in step.body.keys() & Named.model_fields})
            body = {**step.body, **({"spell": 0} if "spell" in step.body else {})}
            DowntimeStep(action=step.action, body={**body, "teacher": None} if "teacher" in body else body)


DOWNTIME_FILES, LINE_UP_FILES = DowntimeFiles(), LineUpFiles()
