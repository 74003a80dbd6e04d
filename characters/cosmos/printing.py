"""A Cosmos character on paper."""

from collections.abc import Iterator, Sequence

from characters.engine.world import SECRET_SPELL, World
from characters.sheets.effects.showing import Shown
from characters.sheets.printing.secrecy import named, on_paper
from rulebook import words
from rulebook.cosmos import body, labels, units
from rulebook.cosmos.scores import letter, skill_list
from rulebook.cosmos.sheet import Sheet
from spells.printing.documents import Personal
from spells.printing.layout import Block, Fields, Grid, Passage, Score, Scores

SPELL_COLUMNS = ("Spell", "Level", "Unity", "Range", "Power", "Duration", "Standing")
SPELL_SHARES = (5, 1.3, 1.3, 4.4, 3, 4.6, 2.4)
_EFFECT_COLUMNS = ("Spell", "Power", "Strength", "Lasts")


def spellbook(sheet: Sheet) -> Personal:
    return {key: [("Skills waived", ", ".join(sheet.record(key).waived))] for key in sheet.known}


def blocks(world: World, sheet: Sheet | None, running: Sequence[Shown] = ()) -> Sequence[Block]:
    blank = sheet is None
    sheet = sheet or Sheet()
    rows = (
        {
            labels.PROFILE: str(sheet.profile),
            "Condition": body.condition(sheet).capitalize() or "Conscious",
            "Downtime": words.count(sheet.downtime, "day"),
        },
        {labels.SCHOOL: sheet.school, labels.COLOR: sheet.color},
        {
            "Levels known": _levels(world, sheet.known, sheet.known_limit),
            "Levels ready": _levels(world, sheet.ready, sheet.ready_limit),
            labels.SPECIES_DICE: str(sheet.species),
        },
    )
    found: list[Block] = [
        Scores([Score(score.label) if blank else score for score in _scores(sheet)]),
        *(Fields([(label, "" if blank else value) for label, value in row.items()]) for row in rows),
        Passage(labels.SKILLS, skill_list(sheet.skills), 2),
        Grid("Spells", SPELL_COLUMNS, list(_spells(world, sheet)), SPELL_SHARES, 11 if blank else 8),
        Grid("Running effects and shields", _EFFECT_COLUMNS, list(_effects(world, running)), (4, 1, 1, 2), 3),
    ]
    if sheet.notebook:
        found.append(Passage(labels.NOTEBOOK, "\n".join(note.text for note in sheet.notebook)))
    return found


def _scores(sheet: Sheet) -> Iterator[Score]:
    for name, most in (sheet.profile.scores | {"FOR": sheet.for_max}).items():
        now = sheet.current[name]
        in_figures = str(most) if most > 9 else ""
        yield Score(name, letter(most), in_figures if now == most else f"now {now} of {most}")
    yield Score("MAGIC", "–" if sheet.magic is None else str(sheet.magic))


def _levels(world: World, keys: Sequence[str], limit: int) -> str:
    seen = [entry.rules.level for key, entry in world.spells(keys).items() if world.sees_spell(key)]
    total = f"{sum(seen)} of {limit}"
    return f"at least {total}" if len(seen) < len(keys) else total


def _spells(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for record in sheet.records:
        if record.standing == "unknown":
            continue
        standing = record.standing.capitalize()
        if record.locked:
            standing += f", locked {units.span(record.locked)}"
        if world.sees_spell(record.spell):
            lines = world.spells([record.spell])[record.spell].text.lines()
            cells = [lines[key] for key in ("level", "unity", "range", "power", "duration")]
            yield [named(world, record.spell, lines["name"]), *cells, standing]
        else:
            yield [SECRET_SPELL.capitalize(), *[""] * (len(SPELL_COLUMNS) - 1)]


def _effects(world: World, running: Sequence[Shown]) -> Iterator[Sequence[str]]:
    for shown in running:
        effect = shown.effect
        if not shown.known:
            yield SECRET_SPELL.capitalize(), "", "", ""
            continue
        is_theirs = effect.follows_the_clock and (shown.is_own or not shown.is_borne)
        power = str(effect.power) if is_theirs else ""
        lasts = units.span(effect.rounds) if effect.follows_the_clock else shown.remaining
        yield on_paper(shown), power, str(effect.strength) if effect.shield else "", lasts
