"""Fights in a campaign's file."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from campaign.web.schemas import Body, Line, Modifier, Name
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from characters.sheets.combat.schemas import ConditionList
from gamenight.fights import models as fight_models
from gamenight.fights import schemas, showing
from gamenight.fights.store import FIGHTS
from rulebook.fights import MOST_FIGHTERS, Departed, Fight, Fighter
from transfer.features import StoreFiles
from transfer.part import LARGE, Known
from transfer.reading import Damaged, check_each
from transfer.states import require_distinct

Count = Annotated[int, Field(ge=1, le=LARGE)]
Turn = Annotated[str, Field(pattern=r"^[0-9a-f]{0,32}$")]


class FighterPart(Body):
    id: Count
    name: Line
    initiative: schemas.Initiative | None
    modifier: Modifier
    added: Count
    group: Count | None
    conditions: ConditionList


class DepartedPart(Body):
    name: Name
    spent_in: Annotated[int, Field(ge=0, le=LARGE)]


class FightPart(Body):
    name: Name
    round: Count
    turn: Turn
    open_turn: Turn
    fighters: list[FighterPart]
    lineup: list[FighterPart]
    departed: list[DepartedPart]


class FightFiles(StoreFiles[Fight]):
    name = "fights"
    store = FIGHTS
    models = (fight_models.Fight, fight_models.Fighter)

    def keys(self, world: World) -> Iterable[str]:
        return showing.visible(world.member).values_list("key", flat=True)

    def check(self, body: Any, known: Known) -> None:
        if sum(fight.status == "running" for _, _, fight in self.states(body)) > 1:
            raise Damaged("Only one fight can be running.", "states")

    def check_state(self, key: str, state: Fight, known: Known) -> None:
        FightPart.model_validate(state, from_attributes=True, strict=False)
        for name, fighters in (("fighters", state.fighters), ("lineup", state.lineup)):
            if len(fighters) > MOST_FIGHTERS:
                raise Damaged(f"A fight has at most {MOST_FIGHTERS} fighters.", name)
            require_distinct((each.id for each in fighters), "id", name)
            require_distinct((each.character for each in fighters), "character", name)
            check_each(name, fighters, _check_fighter, known)
        check_each("departed", state.departed, _check_characters, known)
        if not state.spent <= {each.id for each in state.fighters}:
            raise Damaged("Only the fight’s own fighters can have acted.", "spent")
        runs = state.status == "running"
        if (runs and state.current not in state.spent) or (not runs and state.current is not None):
            raise Damaged("It is a fighter’s turn in a running fight, and nobody’s in any other.", "current")


def _check_fighter(fighter: Fighter, known: Known) -> None:
    if (fighter.character is None) == (not fighter.name.strip()):
        raise Damaged("A fighter has either a character or a name.")
    if fighter.character and fighter.conditions:
        raise Damaged("A character’s conditions are kept with the character.", "conditions")
    _check_characters(fighter, known)


def _check_characters(fighter: Fighter | Departed, known: Known) -> None:
    for name, key in (("character", fighter.character), ("original", fighter.original)):
        if key is not None:
            known.require(PEOPLE.kind, key, name)


FILES = FightFiles()
