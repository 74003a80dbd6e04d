"""Sorcery for a newcomer: three ready-made sorcerers, and the steps to one's own."""

from collections import Counter

from django import forms

from characters.newcomers.guides import Guide, Recipe
from characters.newcomers.steps import Choices, SpellsStep, Step, score
from rulebook import words
from rulebook.sorcery import labels, levels, spellbook, typical, vitals
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import LABELS, PICKS_PER_LEVEL, Sheet
from rulebook.sorcery.spell import TOP_LEVEL
from rulebook.table import Table
from spells.entries import Entry

USUAL_LEVEL = 3

# fmt: off
RECIPES = (
    Recipe(
        "akane", "Akane Hoshino", "A duelist who leaps in first and hits hard. Tough, but quickly out of power.",
        ("Anime Leap", "Natural Armor", "Minor Blast", "Lure", "Illusions", "Blast Attack"),
        {"level": 5, "pp_max": 10, "hp_max": 26, "resolve": 2},
        "A wooden practice sword\nA long red scarf\nA bus pass",
    ),
    Recipe(
        "haru", "Haru of the Shrine", "A healer who lights the way and sees spirits, with plenty of GP left to spend.",
        ("Foxfire Lantern", "Petal Fall", "Mending Touch", "Anime Leap", "Spirit Sight", "Minor Blast"),
        {"level": 3, "pp_max": 15, "hp_max": 18, "resolve": 2},
        "A bundle of paper charms\nA bamboo broom\nA flask of barley tea",
    ),
    Recipe(
        "kit", "Kit Ninetales", "A trickster who wins with smoke, disguises and lies. Frail, and hard to resist.",
        ("Gecko Step", "Petal Fall", "Foxfire Lantern", "Anime Leap", "Ink Cloud", "Lure", "Illusions",
         "Afterimage", "Borrowed Face", "Thunderclap"),
        {"level": 5, "pp_max": 13, "hp_max": 16, "resolve": 4},
        "A fox mask\nA marked deck of cards\nSomeone else’s keys",
    ),
)
# fmt: on


class NumbersStep(Step):
    title = "Power and health"
    lead = "These cost nothing. If in doubt, leave them as they are."
    pp_max = score(
        "Pool Points (PP)",
        f"Each cast spends some, and a rest refills them. {typical.span(typical.PP)} is typical.",
        Sheet.pp_max,
    )
    hp_max = score(
        "Health Points (HP)",
        f"Damage takes them away, and at 0 you are knocked out. {typical.span(typical.HP)} is typical.",
        Sheet.hp_max,
        least=1,
    )
    resolve = score(
        LABELS["resolve"],
        f"Added to your roll when you resist a spell, or a foe resists yours. {typical.span(typical.RESOLVE)} "
        "is typical.",
        2,
    )


class LevelStep(Step):
    title = labels.SORCERY_LEVEL
    lead = (
        "You buy it with Gimmick Points (GP), and can cast spells up to your level. GP that you keep can "
        "buy more later."
    )

    def arrange(self) -> None:
        gp = self.options.sorcery_starting_gp
        affordable = [level for level in range(1, TOP_LEVEL + 1) if levels.total_gp(level) <= gp] or [0]
        self.fields["level"] = forms.TypedChoiceField(
            label="Your level",
            choices=[(level, self._worded(level)) for level in affordable],
            coerce=int,
            initial=min(USUAL_LEVEL, affordable[-1]),
            widget=forms.RadioSelect,
        )

    def _worded(self, level: int) -> str:
        if not level:
            return f"None yet: level 1 costs {levels.total_gp(1)} GP"
        picks = f", {PICKS_PER_LEVEL * level} free spells" if self.options.sorcery_spellbook else ""
        return f"Level {level}: {levels.total_gp(level)} GP{picks}"


class BookStep(SpellsStep):
    def arrange(self) -> None:
        super().arrange()
        self.lead = "This campaign has no spellbook, so you can cast any spell up to your level."
        if self.options.sorcery_spellbook:
            self.lead = (
                f"Each level gives you {PICKS_PER_LEVEL} free spells, and any more cost {spellbook.SPELL_GP} GP "
                "each. Free picks that you leave can be used later."
            )

    def highest_level(self) -> int:
        return int(self.choices["level"])

    def allows(self, entry: Entry) -> bool:
        spell = entry.rules
        usable = spell.is_spell and spell.level_needed <= self.highest_level()
        return bool(self.options.sorcery_spellbook and usable and not spell.advanced)


class SorceryGuide(Guide[Sheet]):
    pitch = "Spells always go off, and each one spends some of your power."
    recipes = RECIPES
    steps = (NumbersStep, LevelStep, BookStep)

    def build(self, table: Table, options: Options, choices: Choices) -> Sheet:
        numbers = {name: choices[name] for name in ("pp_max", "hp_max", "resolve") if name in choices}
        sheet = vitals.create(table, options, numbers)
        if level := choices.get("level"):
            sheet = levels.buy(table, sheet, level)
        for entry in choices.get("spells", ()):
            if options.sorcery_spellbook:
                sheet = spellbook.ask(table, options, sheet, entry.rules, None, None)
            table.enforce(spellbook.cannot_cast(options, sheet, entry.rules))
        return sheet

    def tally(self, options: Options, sheet: Sheet, choices: Choices) -> str:
        if "level" not in choices:
            return f"Next you spend {sheet.gp_total} Gimmick Points (GP)."
        left = f"{sheet.gp_free} of {sheet.gp_total} GP left."
        if not (options.sorcery_spellbook and sheet.free_picks):
            return left
        if len(sheet.free_picks) == PICKS_PER_LEVEL * sheet.level:
            return f"{left} {words.count(len(sheet.free_picks), 'free spell')} to pick."
        picks = words.listed(
            f"{count} of level {level}" for level, count in Counter(sheet.free_picks).items()
        )
        return f"{left} Free spells to pick: {picks}."


GUIDE = SorceryGuide()
