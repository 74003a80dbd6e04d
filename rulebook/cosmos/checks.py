"""Traveller's two plain rolls, the save and the skill roll, alone and as parts of longer rules."""

from dataclasses import dataclass

from rulebook import words
from rulebook.cosmos.party import Character
from rulebook.cosmos.scores import CHARACTERISTICS, Profile, Skill
from rulebook.dice import Dice
from rulebook.odds import Odds, chance
from rulebook.parts import stats
from rulebook.refusal import Refusal
from rulebook.table import Table

TARGET = 10
UNTRAINED = -3
SAVE_DICE = Dice(3)
EDU_DICE = Dice(3, bonus=3)


@dataclass(frozen=True)
class Check:
    works: bool
    total: int


def six_sided(text: str) -> Dice:
    dice = Dice.parse(text)
    if dice.sides != 6:
        raise Refusal("bad-dice", "Cosmos rolls six-sided dice. Write it like 3D or 3D+3.")
    return dice


def sum_of(dice: tuple[int, ...], *bonuses: tuple[str, int]) -> str:
    """`5 + 6, MAGIC +1 = 12`. Bonuses of 0 are left out."""
    named = [f"{name} {words.signed(bonus)}".strip() for name, bonus in bonuses if bonus]
    total = sum(dice) + sum(bonus for _, bonus in bonuses)
    terms = ", ".join([words.added(dice), *named])
    return terms if len(dice) == 1 and not named else f"{terms} = {words.figure(total)}"


def roll_under(
    table: Table,
    who: Character,
    name: str,
    what: str,
    score: int,
    dice: Dice,
    *,
    title: str = "Save",
    rule: str = "cosmos#sheet",
) -> Check:
    """Rolls a save: the dice must total no more than `score`, with its modifiers."""
    spells = who.modifiers.explained(what.lower(), score)
    score = who.modifiers.score(what.lower(), score)
    purpose = f"“{title} against {what}”"
    faces = table.roll(
        name, dice.count, dice.sides, by=lambda total: total + dice.bonus <= score, purpose=purpose
    )
    total = sum(faces) + dice.bonus
    verdict = "made" if total <= score else "failed"
    text = f"{title} against {what} {score}{spells}: {sum_of(faces, ('', dice.bonus))}, {verdict}."
    table.say(text, rule, about=[who.key], plain=f"{title} against {what}: {verdict}.")
    return Check(total <= score, total)


def roll_ten(
    table: Table,
    who: Character,
    name: str,
    what: str,
    *bonuses: tuple[str, int],
    against: int = TARGET,
    rule: str = "cosmos#sheet",
) -> Check:
    """Makes a skill roll: 2D and the bonuses must reach the target, and a natural 2 never does."""
    bonus = sum(amount for _, amount in bonuses)

    def hits(natural: int) -> bool:
        return natural > 2 and natural + bonus >= against

    faces = table.roll(name, 2, by=hits, purpose=f"“{what}”")
    works = hits(sum(faces))
    failure = "failed on a natural 2" if sum(faces) == 2 else "failed"
    verdict = "made" if works else failure
    text = f"{what}: {sum_of(faces, *bonuses)} against {against}, {verdict}."
    table.say(text, rule, about=[who.key], plain=f"{what}: {verdict}.")
    return Check(works, sum(faces) + bonus)


def save(table: Table, who: Character, characteristic: str, dice: Dice = SAVE_DICE) -> Check:
    name = characteristic.upper()
    if name not in who.sheet.current:
        raise Refusal("bad-save", f"A save is against {words.listed(who.sheet.current, 'or')}.")
    return roll_under(table, who, "save", name, who.sheet.current[name], dice)


def edu_save(table: Table, who: Character) -> Check:
    return roll_under(table, who, "edu", "EDU", who.sheet.profile.education, EDU_DICE)


def held_skill(who: Character, name: str, untrained: bool = False) -> Skill:
    """Finds a skill. With `untrained`, one that the sheet lacks counts as level −3."""
    if name.casefold() == "magic" and who.sheet.magic is not None:
        return Skill("MAGIC", who.sheet.magic)
    if skill := who.sheet.skill(name):
        return skill
    if untrained:
        return Skill(name, UNTRAINED)
    raise Refusal("no-such-skill", f"{who.name} has no skill called “{name}”. Add it to the sheet first.")


def skill_roll(
    table: Table, who: Character, name: str, modifier: int = 0, against: int = TARGET, untrained: bool = False
) -> Check:
    skill = held_skill(who, name, untrained)
    training = "untrained" if skill.level == UNTRAINED else "skill"
    bonuses = (training, skill.level), ("modifier", modifier), *who.modifiers.of(stats.SKILL + skill.name)
    return roll_ten(table, who, "skill", f"{skill.name} roll", *bonuses, against=against)


def save_odds(who: Character, characteristic: str, dice: Dice = SAVE_DICE) -> Odds:
    return Odds.of(chance(lambda table: save(table, who, characteristic, dice).works))


def skill_odds(
    who: Character, name: str, modifier: int = 0, against: int = TARGET, untrained: bool = False
) -> Odds:
    return Odds.of(chance(lambda table: skill_roll(table, who, name, modifier, against, untrained).works))


def roll_scores(table: Table, species: Dice = SAVE_DICE) -> tuple[Profile, int]:
    """Rolls a new character's profile, on 2D each, and FOR on the species' dice."""

    def roll(name: str, dice: Dice) -> int:
        faces = table.roll(name.lower(), dice.count, dice.sides, purpose=name)
        table.say(f"{name}: {sum_of(faces, ('', dice.bonus))}.", "cosmos#sheet")
        return max(0, sum(faces) + dice.bonus)

    return Profile(*(roll(name, Dice(2)) for name in CHARACTERISTICS)), roll("FOR", species)
