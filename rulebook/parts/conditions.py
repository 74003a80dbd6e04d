"""The parts that give a condition, and that cure one."""

from rulebook.parts.guide import Rating
from rulebook.parts.part import Part, PartKind, Tally


class Condition(PartKind):
    label = "Gives a condition"
    sentence = "Leaves them {name} while it lasts"
    phrases = ("Leaves them {name}",)
    fields = ("name", "helpless")
    can_scale = False

    def words(self, part: Part) -> str:
        return f"Leaves them {part.name}" + (" and helpless" if part.helpless else "")

    def level(self, part: Part) -> Rating:
        if part.helpless:
            return Rating(3, "A helpless condition is level 3.")
        return Rating(1, "A condition is level 1.")

    def lasts(self, part: Part) -> bool:
        return True

    def is_harmful(self, part: Part) -> bool:
        return True


class Cure(PartKind):
    label = "Cures a condition or a spell"
    sentence = "Cures {name}"
    fields = ("name",)
    can_scale = False

    def words(self, part: Part) -> str:
        return f"Cures {part.name}"

    def level(self, part: Part) -> Rating:
        return Rating(1, "A cure is level 1.")

    def acts_once(self, part: Part) -> bool:
        return True

    def act(self, part: Part, tally: Tally, amount: int) -> None:
        tally.cures.append(part.name)
