"""What can be called for. Each kind words one action, fits it to a character, and lists the GM's choices."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, Literal

from campaign.errors import BadInput
from characters.cosmos.store import SHEETS
from characters.engine.action import Action, ActionBody
from characters.engine.play import Play
from characters.engine.systems import find_action
from characters.engine.world import World
from characters.sheets.actions import roller
from rulebook import averages, limits, words
from rulebook.bridge.sheet import ATTRIBUTES
from rulebook.cosmos import checks
from rulebook.cosmos.scores import CHARACTERISTICS
from rulebook.dice import Expression
from rulebook.names import identity, sort_key

ActionName = Literal["cosmos/skill", "cosmos/save", "bridge/check", "roll"]
Choice = tuple[str, str]
MOST_TARGETS = 20


class Kind(ABC):
    system: str
    """Its game, or "" for none."""
    name: str
    heading: str
    what: str
    """The field of the action's body that the GM picks first."""
    other: str = ""
    """The label of the box for a `what` that isn't offered, if one can be typed."""
    target: str = ""
    """The field that the GM picks last, if it has one."""
    target_label = "Target number"
    usual_target = ""
    further: Sequence[str] = ()
    """The fields that the panel keeps one level down."""
    secret_help = "It is rolled for you, and only GMs see it."

    @property
    def action(self) -> Action:
        return find_action(self.system, self.name)

    def read(self, given: Mapping[str, Any]) -> Any:
        """Returns the action's body, or raises BadInput."""
        if stray := sorted(given.keys() & ActionBody.model_fields.keys()):
            raise BadInput(f"“{stray[0]}” doesn’t belong in a call’s body.")
        return self.action.body.read(given)

    def fitted(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the fields with which each character takes the action."""
        return dict(given)

    def chance(self, play: Play, body: Any) -> Fraction | None:
        """Returns the actor's chance, or raises what the action itself would."""
        return self.action.odds(play, body).works if self.action.odds else None

    @abstractmethod
    def title(self, body: Any) -> str: ...

    @abstractmethod
    def choices(self, world: World) -> list[Choice]:
        """Returns the values that are offered for `what`, each with its label."""

    def targets(self, body: Any) -> list[Choice]:
        """Returns the values that are offered for `target`, each with its label."""
        return []


class Skill(Kind):
    system, name, heading = "cosmos", "skill", "A skill"
    what, other, target = "skill", "Another skill", "against"
    usual_target = str(checks.TARGET)
    further = ("modifier",)

    def fitted(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"untrained": True, **given}

    def title(self, body: Any) -> str:
        modifier = f" at {words.signed(body.modifier)}" if body.modifier else ""
        return f"{body.skill} {words.figure(body.against)}+{modifier}"

    def choices(self, world: World) -> list[Choice]:
        sheets = world.states(SHEETS, (each.key for each in world.player_characters(self.system))).values()
        names = [skill.name for sheet in sheets for skill in sheet.skills]
        names += ["MAGIC" for sheet in sheets if sheet.magic is not None]
        distinct = {identity(name): name for name in names}.values()
        return [(name, name) for name in sorted(distinct, key=sort_key)]

    def targets(self, body: Any) -> list[Choice]:
        return [(str(number), f"{number}+") for number in range(5, 15)]


class Save(Kind):
    system, name, heading = "cosmos", "save", "A save"
    what, target, target_label, usual_target = "characteristic", "dice", "Dice to roll", "3D"

    def title(self, body: Any) -> str:
        return f"{body.characteristic} save on {body.dice}"

    def choices(self, world: World) -> list[Choice]:
        return [(name, name) for name in (*CHARACTERISTICS, "FOR")]

    def targets(self, body: Any) -> list[Choice]:
        return [(dice, dice) for dice in ("1D", "2D", "3D", "3D+3", "4D")]


class Check(Kind):
    system, name, heading = "bridge", "check", "A Bridge check"
    what = "attribute"
    secret_help = "Only GMs see the result, but each player sees their deck lose a card."

    def title(self, body: Any) -> str:
        return f"{body.attribute.upper()} check"

    def choices(self, world: World) -> list[Choice]:
        return [(name, name.upper()) for name in ATTRIBUTES]


class AnyDice(Kind):
    system, name, heading = "", "roll", "Dice"
    what, other, target = "dice", "Other dice", "against"
    further = ("label",)

    @property
    def action(self) -> Action:
        return roller.roll

    def chance(self, play: Play, body: Any) -> Fraction | None:
        if body.against is None:
            return None
        return averages.chance_of_reaching(Expression.parse(body.dice), body.against)

    def title(self, body: Any) -> str:
        roll = body.dice if body.against is None else f"{words.figure(body.against)}+ on {body.dice}"
        return f"{body.label} ({roll})" if body.label else str(roll)

    def choices(self, world: World) -> list[Choice]:
        return [(dice, dice) for dice in ("1d6", "2d6", "3d6", "2d8", "1d20", "1d100")]

    def targets(self, body: Any) -> list[Choice]:
        """Offers every total that can be missed or, of a wide range, evenly spaced ones."""
        dice = Expression.parse(body.dice)
        lowest, highest = max(dice.lowest, -limits.MODIFIER), min(dice.highest, limits.AMOUNT)
        step = max(1, ceil((highest - lowest) / MOST_TARGETS))
        numbers = reversed(range(highest, lowest, -step))
        return [*((str(number), f"{words.figure(number)}+") for number in numbers), ("", "No target")]


KINDS: dict[str, Kind] = {
    "cosmos/skill": Skill(),
    "cosmos/save": Save(),
    "bridge/check": Check(),
    "roll": AnyDice(),
}
