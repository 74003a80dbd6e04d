"""What each of a fight's actions takes."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from campaign.web.schemas import Body, Id, Line, Modifier, Name, labelled
from characters.engine.action import ActionBody
from characters.sheets.combat.schemas import ConditionBody, UseRoll
from rulebook import limits
from rulebook.fights import MOST_FIGHTERS

Initiative = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]


class FightAction(ActionBody):
    by_hand: Literal[False] = Field(False, description="A fight never waits for dice. Give them in `rolls`.")


class NewFighter(Body):
    character: Id | None = None
    name: Name | None = Field(None, description="For a fighter without a sheet.")
    initiative: Initiative | None = Field(None, description="Without one, it is rolled at the start.")
    modifier: Modifier = Field(0, description="Added to the roll for initiative.")
    copies: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)] | None = Field(
        None, description="This many numbered copies fight in the place of the character or name."
    )
    together: bool = Field(False, description="The copies share one roll for initiative.")

    @model_validator(mode="after")
    def _is_someone(self) -> Self:
        if (self.character is None) == (self.name is None):
            raise ValueError("Give a fighter either a character or a name.")
        return self


class AddFighter(NewFighter, FightAction):
    @property
    def fighters(self) -> list[NewFighter]:
        """Lets the API's one fighter stand for `AddFighters`."""
        return [self]


class AddFighters(FightAction):
    fighters: Annotated[list[NewFighter], Field(max_length=MOST_FIGHTERS)] = Field(default_factory=list)


class NewFight(AddFighters):
    name: Name = "Fight"


class FightPatch(FightAction):
    name: Name = "Fight"


class FighterPatch(FightAction):
    initiative: Initiative | None = Field(None, description="Left blank, it is rolled.")
    modifier: Modifier = Field(0, description="Added to the roll for initiative.")
    move: Literal["up", "down"] | None = None
    fallen: bool = Field(False, description="Only for a bare name. A character’s sheet says it for them.")
    reveal_at_start: bool = Field(False, description="Whether starting the fight reveals this hidden foe.")
    add_condition: ConditionBody | None = Field(None, description="Only for a bare name.")
    remove_condition: Name | None = Field(None, description="The name of a bare name’s condition.")


class NextTurn(FightAction):
    turn: Line | None = Field(None, description="The turn to end. If that has passed, the answer is 409.")


class Reveal(FightAction):
    fighters: Annotated[list[Id], Field(max_length=MOST_FIGHTERS)] | None = Field(
        None, description="Without it, all the GM’s hidden fighters."
    )


class EndFight(FightAction):
    end_scene: bool = Field(
        False,
        title="End the scene too",
        description="Sorcery’s running spells end. Damage that waits is kept.",
    )


class ResetFight(FightAction):
    damage: Literal["apply", "drop", "keep"] = Field(
        "keep",
        title="Damage that waits",
        description="What becomes of the fighters’. Any on a copy or a restored foe is always dropped.",
        json_schema_extra=labelled({"apply": "Apply it", "drop": "Drop it", "keep": "Let it wait"}),
    )
    restore: Annotated[list[Id], Field(max_length=MOST_FIGHTERS)] = Field(
        default_factory=list, description="The ids of the GM’s characters, other than copies, to make whole."
    )
    hide: Annotated[list[Id], Field(max_length=MOST_FIGHTERS)] = Field(
        default_factory=list, description="The ids of those to hide from the players again."
    )


class Attack(UseRoll):
    by_hand: Literal[False] = Field(False, description="A fight never waits for dice. Give them in `rolls`.")
    turn: Line | None = Field(None, description="The attacker’s turn. If that has passed, the answer is 409.")
    end_turn: bool = True
