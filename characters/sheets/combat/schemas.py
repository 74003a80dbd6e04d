"""What a kit's fields and its actions take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from campaign.web.schemas import Amount, AmountOrDice, Body, Id, Line, Name, StoredAmountOrDice, checked
from characters.engine.action import ActionBody
from characters.engine.kits import KITS, SavedRoll
from characters.engine.play import Play
from characters.sheets.effects.showing import Bearing
from rulebook import limits
from rulebook.dice import Expression, require_plain
from rulebook.fights import Condition
from rulebook.names import identity

MOST_ROLLS = 30
MOST_CONDITIONS = 20
MOST_TARGETS = 100

Turns = Annotated[int, Field(ge=1, le=limits.AMOUNT)]


class SavedRollBody(Body):
    name: Name
    dice: Annotated[Name, checked(lambda text: str(Expression.parse(text)))] = "2d6"
    damage: Annotated[
        StoredAmountOrDice | None, BeforeValidator(lambda value: None if value == "" else value)
    ] = None


class ConditionBody(Body):
    name: Name = Field(title="Condition", description="Such as prone, stunned or on fire.")
    turns: Turns | None = Field(
        None, title="For how many of their turns", description="Left blank, it lasts until it is removed."
    )


def _distinct(items: Sequence[Any]) -> Sequence[Any]:
    seen = set()
    for item in items:
        if identity(item.name) in seen:
            raise ValueError(f"Two are called {item.name}.")
        seen.add(identity(item.name))
    return items


def _dice_of(rolls: Sequence[SavedRoll | SavedRollBody]) -> list[object]:
    return [dice for roll in rolls for dice in (roll.dice, roll.damage)]


SavedRolls = Annotated[list[SavedRollBody], Field(max_length=MOST_ROLLS), AfterValidator(_distinct)]
ConditionList = Annotated[list[ConditionBody], Field(max_length=MOST_CONDITIONS), AfterValidator(_distinct)]


class KitBody(Body):
    """The fields that a character takes at creation and in a patch. A list replaces the one before."""

    armor: Amount = Field(0, title="Armour", description="Shown beside damage, and never subtracted.")
    saved_rolls: SavedRolls = Field(default_factory=list)
    conditions: ConditionList = Field(default_factory=list)

    def put_on(self, play: Play) -> None:
        """Gives the actor the fields that were given."""
        kit, key = play.state(KITS, play.actor_key), play.actor_key
        if "armor" in self.model_fields_set:
            kit = replace(kit, armor=self.armor)
        if "saved_rolls" in self.model_fields_set:
            require_plain(_dice_of(self.saved_rolls), _dice_of(kit.saved_rolls))
            kit = replace(kit, saved_rolls=tuple(SavedRoll(**dict(each)) for each in self.saved_rolls))
        if "conditions" in self.model_fields_set:
            # A list that was read and sent back has the spells' conditions in it, which mustn't outlast them.
            from_spells = {identity(each.name) for each in Bearing(play, play.actor).spell_conditions}
            plain = [
                Condition(**dict(each)) for each in self.conditions if identity(each.name) not in from_spells
            ]
            kit = kit.with_conditions(key, plain)
        play.put(KITS, key, kit)


class RollTarget(Body):
    character: Id | None = None
    name: Name | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.character is None) == (self.name is None):
            raise ValueError("Give either a character or a name.")
        return self


class SpellTarget(RollTarget):
    willing: bool = Field(True, description="In Sorcery, an unwilling target must lose a contest.")
    resolve: Amount | None = Field(None, description="For a target with no Sorcery sheet.")


class UseRoll(ActionBody):
    name: Name
    targets: Annotated[list[RollTarget], Field(max_length=MOST_TARGETS)] = Field(default_factory=list)


class AddCondition(ConditionBody, ActionBody):
    pass


class RemoveCondition(ActionBody):
    name: Name
    turns: Turns | None = Field(None, description="Ignored, so that a condition can be sent back as it is.")


class ApplyBlows(ActionBody):
    blows: Annotated[list[Id], Field(min_length=1, max_length=limits.AMOUNT)]
    amount: AmountOrDice | None = Field(
        None, title="Damage", description="What gets through: a number or dice. 0 drops it."
    )
    system: Line = Field("", title="On the sheet for", description="For a target who has several.")
