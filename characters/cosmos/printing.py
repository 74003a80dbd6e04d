"""A Cosmos character on paper."""

from collections.abc import Iterable, Iterator, Sequence

from characters.engine.world import SECRET_SPELL, World
from rulebook import words
from rulebook.cosmos import body, units
from rulebook.cosmos.scores import CHARACTERISTICS, letter, skill_list
from rulebook.cosmos.sheet import Sheet
from spells.printing.layout import Block, Fields, Passage, Score, Scores, Table

SPELL_COLUMNS = ("Spell", "Level", "Unity", "Range", "Power", "Duration", "Standing")
SPELL_SHARES = (5, 1.3, 1.3, 4.4, 3, 4.6, 2.4)


def spellbook(sheet: Sheet) -> Iterable[str]:
    return sheet.known


def blocks(world: World, sheet: Sheet | None) -> Sequence[Block]:
    said = _said(world, sheet) if sheet else {}
    rows = (
        ("Profile", "Condition", "Downtime"),
        ("School", "Color"),
        ("Levels known", "Levels ready", "Species’ dice"),
    )
    return [
        Scores(_scores(sheet) if sheet else [Score(name) for name in (*CHARACTERISTICS, "FOR", "MAGIC")]),
        *(Fields([(label, said.get(label, "")) for label in row]) for row in rows),
        Passage("Skills", skill_list(sheet.skills) if sheet else "", 2),
        Table(
            "Spells",
            SPELL_COLUMNS,
            list(_spells(world, sheet)) if sheet else (),
            SPELL_SHARES,
            8 if sheet else 11,
        ),
        Table(
            "Running effects and shields",
            ("Spell", "Power", "Strength", "Lasts"),
            list(_effects(world, sheet)) if sheet else (),
            (4, 1, 1, 2),
            3,
        ),
        *(
            [Passage("Notebook", "\n".join(note.text for note in sheet.notebook))]
            if sheet and sheet.notebook
            else []
        ),
    ]


def _scores(sheet: Sheet) -> list[Score]:
    scores = []
    for name, most in (sheet.profile.scores | {"FOR": sheet.for_max}).items():
        now = sheet.current[name]
        scores.append(
            Score(name, letter(most), f"now {now} of {most}" if now != most else str(most) * (most > 9))
        )
    return [*scores, Score("MAGIC", "–" if sheet.magic is None else str(sheet.magic))]


def _said(world: World, sheet: Sheet) -> dict[str, str]:
    def levels(keys: Sequence[str], limit: int) -> str:
        seen = [entry.rules.level for key, entry in world.spells(keys).items() if world.sees_spell(key)]
        return f"{'at least ' * (len(seen) < len(keys))}{sum(seen)} of {limit}"

    return {
        "Profile": str(sheet.profile),
        "Condition": body.condition(sheet).capitalize() or "Conscious",
        "Downtime": words.count(sheet.downtime, "day"),
        "School": sheet.school,
        "Color": sheet.color,
        "Species’ dice": str(sheet.species),
        "Levels known": levels(sheet.known, sheet.known_limit),
        "Levels ready": levels(sheet.ready, sheet.ready_limit),
    }


def _spells(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for record in sheet.records:
        if record.standing == "unknown":
            continue
        standing = record.standing.capitalize() + (
            f", locked {units.span(record.locked)}" if record.locked else ""
        )
        if world.sees_spell(record.spell):
            lines = world.spells([record.spell])[record.spell].text.lines()
            yield [
                *(lines[key] for key in ("name", "level", "unity", "range", "power", "duration")),
                standing,
            ]
        else:
            yield [SECRET_SPELL.capitalize(), *[""] * (len(SPELL_COLUMNS) - 1)]


def _effects(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for effect in sheet.effects:
        if effect.spell and not world.sees_spell(effect.spell):
            yield SECRET_SPELL.capitalize(), "", "", ""
        else:
            yield (
                effect.name,
                str(effect.power),
                str(effect.strength) * effect.shield,
                units.span(effect.rounds),
            )
