"""A Sorcery character on paper."""

from collections.abc import Iterator, Sequence

from characters.engine.world import SECRET_SPELL, World
from characters.sheets.effects.showing import Shown
from characters.sheets.printing.secrecy import named, on_paper
from rulebook import sheet_fields, words
from rulebook.sorcery import labels, metamagic
from rulebook.sorcery.sheet import BODIES, LABELS, Concentration, Sheet
from spells.printing.documents import Personal
from spells.printing.layout import Beside, Block, Fields, Grid, Score, Scores

SPELL_COLUMNS = ("Spell", "Level", "PP", labels.REACH, labels.DURATION, "Metamagic")
SPELL_SHARES = (5, 1.2, 1, 3, 4, 5)


def spellbook(sheet: Sheet) -> Personal:
    return {key: [("Metamagic", ", ".join(metamagic.owned(sheet, key)))] for key in sheet.spellbook}


def blocks(world: World, sheet: Sheet | None, running: Sequence[Shown] = ()) -> Sequence[Block]:
    blank = sheet is None
    sheet = sheet or Sheet()
    held = sheet.concentration
    rows: list[dict[str, object]] = [
        {labels.GP_EARNED: sheet.gp_total, "GP spent": sheet.gp_spent, "GP reserved": sheet.gp_reserved},
        {
            LABELS["body"]: BODIES[sheet.body],
            labels.CONCENTRATING_ON: _held(world, held) if held else "",
        },
    ]
    if blank or sheet.body != "living" or sheet.mecha_strength or sheet.mecha_resolve:
        rows.append({LABELS[name]: getattr(sheet, name) for name in ("mecha_strength", "mecha_resolve")})
    lasting = [(on_paper(each), each.remaining) for each in running]
    gimmicks = [(each.name, str(each.gp), str(each.pp)) for each in sheet.bought("gimmick")]
    spell_rows = 13 if blank else 10
    if sheet_fields.extras(Sheet):
        spell_rows -= 2  # Leaves room on the page for their row.
    return [
        Scores([Score(name) for name in SCORES] if blank else _scores(sheet)),
        *(Fields([(label, "" if blank else str(value)) for label, value in row.items()]) for row in rows),
        Grid("Spellbook", SPELL_COLUMNS, list(_spells(world, sheet)), SPELL_SHARES, spell_rows),
        Beside(
            [Grid("Gimmicks", ("Gimmick", "GP", "PP"), gimmicks, (5, 1, 1), 5)],
            [Grid("Running effects", ("Spell", "Lasts"), lasting, (5, 3), 5)],
        ),
    ]


def _held(world: World, held: Concentration) -> str:
    return SECRET_SPELL.capitalize() if held.secret else named(world, held.spell, held.name)


def _scores(sheet: Sheet) -> list[Score]:
    pick_levels = sorted(set(sheet.free_picks))
    picks = f"of level {words.listed(map(str, pick_levels[:3]))}" if pick_levels else ""
    if len(pick_levels) > 3:
        picks += "…"
    contest = f"{sheet.contest_score} in a contest" if sheet.contest_score != sheet.resolve else ""
    return [
        Score("Level", words.figure(sheet.level)),
        Score("PP", words.figure(sheet.pp), f"of {sheet.pp_max}"),
        Score("HP", words.figure(sheet.hp), f"of {sheet.hp_max}"),
        Score(LABELS["resolve"], words.figure(sheet.resolve), contest),
        Score(labels.GP_FREE, words.figure(sheet.gp_free)),
        Score("Free picks", words.figure(len(sheet.free_picks)), picks),
    ]


SCORES = tuple(score.label for score in _scores(Sheet()))


def _spells(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for key, entry in world.spells(sheet.spellbook).items():
        if not world.sees_spell(key):
            yield [SECRET_SPELL.capitalize(), *[""] * (len(SPELL_COLUMNS) - 1)]
            continue
        spell, facts = entry.rules, dict(entry.facts)
        reach = ", ".join(filter(None, (facts[labels.REACH], facts.get(labels.RANGE))))
        lasts = "Scene" if spell.duration == "permanent" else facts[labels.DURATION]
        if spell.concentration:
            lasts += ", concentration"
        name = named(world, key, entry.name)
        yield name, str(spell.level), str(spell.base_pp), reach, lasts, ", ".join(metamagic.owned(sheet, key))
