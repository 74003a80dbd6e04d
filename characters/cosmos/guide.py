"""Cosmos for a newcomer: three ready-made mediums, and the steps to one's own."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms

from campaign.web.forms import Stepper
from characters.cosmos.forms.sheets import without_magic
from characters.newcomers.guides import Guide, Recipe
from characters.newcomers.steps import Choices, SpellsStep, Step, score
from rulebook import words
from rulebook.cosmos import career, checks, learning
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.scores import CHARACTERISTICS, Profile
from rulebook.cosmos.sheet import HUMAN, Sheet, levels
from rulebook.cosmos.spell import Book, Spell
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells.cosmos.forms import SkillsField
from spells.cosmos.text import skills_of
from spells.entries import Entry

SCORES = (*CHARACTERISTICS, "FOR")


def _medium(*scores: int, **skills: int) -> Choices:
    return {**dict(zip(SCORES, scores, strict=True)), "magic": 1, "skills": skills}


RECIPES = (
    Recipe(
        "dessa",
        "Dessa Korr",
        "A former marine who raises a shield and then strikes. Hard to knock down.",
        ("Force Shield 1", "Damage 1", "Sense Force 1"),
        _medium(9, 8, 10, 6, 6, 5, 11, Tactics=1, Blade=1),
        "A cutlass\nA patched greatcoat\nDischarge papers",
    ),
    Recipe(
        "oren",
        "Oren Vale",
        "An investigator who senses other mediums and breaks their spells. Has the most Force to spend.",
        ("Sense Force 1", "Counter Force", "Force Shield 1", "Damage 1"),
        _medium(5, 7, 6, 10, 9, 7, 13, Streetwise=1, Physics=1),
        "A notebook\nA pocket lens\nA warrant that ran out last year",
    ),
    Recipe(
        "ilse",
        "Ilse Maren",
        "A ship’s doctor who closes wounds, whispers from afar and moves things without touching them.",
        ("Knit Flesh", "Quiet Word", "Porter’s Hand", "Force Shield 1"),
        _medium(5, 8, 7, 9, 10, 6, 12, Medical=2, Chemistry=0),
        "A medical kit\nA tin of ginger sweets",
    ),
)


class ScoresStep(Step):
    title = "Scores"
    lead = "Roll them, or set your own. The first six run from 2 to 12, and 7 is typical."
    roll_label = "Roll"
    STR = score("Strength (STR)", "Lifting and shoving. Wounds take it last.", 7, least=1)
    DEX = score("Dexterity (DEX)", "Aim and balance. Wounds take it second.", 7, least=1)
    END = score("Endurance (END)", "Wounds take it first, and at 0 you pass out.", 7, least=1)
    INT = score("Intelligence (INT)", "How many levels of spells you can keep ready.", 7, least=1)
    EDU = score("Education (EDU)", "Helps you invent a spell without the skills for it.", 7, least=1)
    SOC = score("Social standing (SOC)", "Your rank and manners. It plays no part in magic.", 7, least=1)
    FOR = score("Force (FOR)", "Pays for your spells and resists others’. 10 is typical.", 10, least=1)

    def roll(self, table: Table) -> Mapping[str, object]:
        profile, force = checks.roll_scores(table, HUMAN)
        return {**profile.scores, "FOR": force}


class TrainingStep(Step):
    title = "Training"

    def arrange(self) -> None:
        self.lead = (
            f"To cast, you roll two dice and add MAGIC. On {self.options.cosmos_cast_target} or more the spell "
            "works, and below that you can pay FOR."
        )
        most = min(self.options.cosmos_starting_magic, self.choices["INT"])
        self.fields["magic"] = forms.IntegerField(
            label="MAGIC",
            help_text=f"It is also the highest level of spell that you can know. You may start with up to {most}.",
            initial=most,
            min_value=0,
            max_value=most,
            widget=Stepper,
        )
        skills = self.fields["skills"] = SkillsField(label="Other skills")
        skills.help_text = "What else they are good at, such as Pilot-1, Medical-2. Two or three are typical."

    def clean_skills(self) -> dict[str, int]:
        return without_magic(self.cleaned_data["skills"])


class KnownStep(SpellsStep):
    lead = (
        "You know the spells that you tick, and as many as fit are ready to cast. "
        "Each takes as much room as its level, and each cast spends Force (FOR)."
    )

    def highest_level(self) -> int:
        return int(self.choices["magic"])

    def remark(self, entry: Entry) -> str:
        skills = words.listed(map(str, entry.rules.skills))
        return f"You also get {skills}, which it needs." if skills else ""


def _book(choices: Choices) -> Book:
    return {entry.key: entry.rules for entry in choices.get("spells", ())}


def _with_skills_for(sheet: Sheet, spell: Spell) -> Sheet:
    skills = {skill.key: skill for skill in (*sheet.skills, *sheet.lacks(spell))}
    return replace(sheet, skills=tuple(skills.values()))


class CosmosGuide(Guide[Sheet]):
    pitch = "Magic is a science. You roll two dice to cast, and can spend Force to make up a shortfall."
    recipes = RECIPES
    steps = (ScoresStep, TrainingStep, KnownStep)

    def build(self, table: Table, options: Options, choices: Choices) -> Sheet:
        force, book = choices.get("FOR", 10), _book(choices)
        sheet = Sheet(
            Profile(*(choices.get(name, 7) for name in CHARACTERISTICS)),
            for_max=force,
            for_now=force,
            magic=choices.get("magic"),
            skills=skills_of(choices.get("skills", {})),
        )
        table.enforce(career.starting_objections(options, sheet))
        ready: list[str] = []
        with table.quietly():
            for spell in book.values():
                if levels((*sheet.known, spell.key), book) > sheet.known_limit:
                    limit = words.count(sheet.known_limit, "level")
                    raise Refusal("no-room", f"You have room for {limit} of spells. Untick some.")
                who = Character("", "your character", _with_skills_for(sheet, spell))
                sheet = learning.approve(table, options, who, book, spell, learning.Terms("known"))
                if levels((*ready, spell.key), book) <= sheet.ready_limit:
                    ready.append(spell.key)
            return learning.ready(table, Character("", "your character", sheet), book, ready)[0]

    def tally(self, options: Options, sheet: Sheet, choices: Choices) -> str:
        if not sheet.magic:
            return ""
        book = _book(choices)
        room = sheet.known_limit - levels(sheet.known, book)
        left = f"Room is left for {room} of {words.count(sheet.known_limit, 'level')} of spells."
        if unready := [book[key].name for key in sheet.known if key not in sheet.ready]:
            return f"{left} Known but not ready: {words.listed(unready)}."
        return left


GUIDE = CosmosGuide()
