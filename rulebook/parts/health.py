"""The parts that hurt or heal, once or again and again."""

from rulebook.parts.guide import Rating, by_dice
from rulebook.parts.part import Part, PartKind, Tally


class Rolled(PartKind):
    fields = ("dice", "repeats")

    def level(self, part: Part) -> Rating:
        return by_dice(part.roll)

    def lasts(self, part: Part) -> bool:
        return part.repeats

    def acts_once(self, part: Part) -> bool:
        return not part.repeats


class Damage(Rolled):
    label = "Deals damage"
    sentence = "Deals {dice} damage"
    phrases = ("{dice} damage", "Deals {dice}")

    def words(self, part: Part) -> str:
        return f"Deals {part.roll} damage"

    def is_harmful(self, part: Part) -> bool:
        return True

    def act(self, part: Part, tally: Tally, amount: int) -> None:
        tally.damage += amount


class Heal(Rolled):
    label = "Heals"
    sentence = "Heals {dice}"
    phrases = ("{dice} healing", "Healing {dice}")

    def words(self, part: Part) -> str:
        return f"Heals {part.roll}"

    def act(self, part: Part, tally: Tally, amount: int) -> None:
        tally.healing += amount
