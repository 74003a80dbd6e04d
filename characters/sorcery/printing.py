"""A Sorcery character on paper."""

from collections.abc import Iterable, Iterator, Sequence

from characters.engine.world import SECRET_SPELL, World
from rulebook import words
from rulebook.sorcery import effects, metamagic
from rulebook.sorcery.sheet import Sheet
from spells.printing.layout import Beside, Block, Fields, Score, Scores, Table

SCORES = ("Level", "PP", "HP", "Resolve", "GP free", "Free picks")
SPELL_COLUMNS = ("Spell", "Level", "PP", "Reach", "Duration", "Metamagic")
SPELL_SHARES = (5, 1.2, 1, 3, 4, 5)


def spellbook(sheet: Sheet) -> Iterable[str]:
    return sheet.spellbook


def blocks(world: World, sheet: Sheet | None) -> Sequence[Block]:
    said = _said(world, sheet) if sheet else {}
    rows = [("GP earned", "GP spent", "GP reserved"), ("Body", "Concentrating on")]
    if not sheet or sheet.body != "living" or sheet.mecha_strength or sheet.mecha_resolve:
        rows.append(("Mecha Strength", "Mecha Resolve"))
    gimmicks = list(_gimmicks(world, sheet)) if sheet else ()
    running = list(_effects(world, sheet)) if sheet else ()
    return [
        Scores(_scores(sheet) if sheet else [Score(name) for name in SCORES]),
        *(Fields([(label, said.get(label, "")) for label in row]) for row in rows),
        Table(
            "Spellbook",
            SPELL_COLUMNS,
            list(_spells(world, sheet)) if sheet else (),
            SPELL_SHARES,
            10 if sheet else 13,
        ),
        Beside(
            [Table("Gimmicks", ("Gimmick", "GP", "PP"), gimmicks, (5, 1, 1), 5)],
            [Table("Running effects", ("Spell", "Lasts"), running, (1, 1), 5)],
        ),
    ]


def _scores(sheet: Sheet) -> list[Score]:
    picks = words.listed(str(level) for level in sorted(set(sheet.free_picks))[:3])
    more = "…" * (len(set(sheet.free_picks)) > 3)
    values = (
        (sheet.level, ""),
        (sheet.pp, f"of {sheet.pp_max}"),
        (sheet.hp, f"of {sheet.hp_max}"),
        (sheet.resolve, f"{sheet.contest_score} in a contest" * (sheet.contest_score != sheet.resolve)),
        (sheet.gp_free, ""),
        (len(sheet.free_picks), picks and f"of level {picks}{more}"),
    )
    return [
        Score(name, words.figure(value), note) for name, (value, note) in zip(SCORES, values, strict=True)
    ]


def _said(world: World, sheet: Sheet) -> dict[str, str]:
    held = sheet.concentration
    return {
        "GP earned": str(sheet.gp_total),
        "GP spent": str(sheet.gp_spent),
        "GP reserved": str(sheet.gp_reserved),
        "Body": sheet.body.replace("-mecha", " mecha").capitalize(),
        "Mecha Strength": str(sheet.mecha_strength),
        "Mecha Resolve": str(sheet.mecha_resolve),
        "Concentrating on": _named(world, held.spell, held.name) if held else "",
    }


def _spells(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for key, entry in world.spells(sheet.spellbook).items():
        if not world.sees_spell(key):
            yield [SECRET_SPELL.capitalize(), *[""] * (len(SPELL_COLUMNS) - 1)]
            continue
        spell, facts = entry.rules, dict(entry.facts)
        bought = [metamagic.title(kind, rank) for kind in metamagic.TERMS if (rank := sheet.rank(kind, key))]
        lasts = "Scene" if spell.duration == "permanent" else facts["Duration"]
        yield (
            entry.name,
            str(spell.level),
            str(spell.base_pp),
            ", ".join(filter(None, (facts["Reach"], facts.get("Range")))),
            lasts + ", concentration" * spell.concentration,
            ", ".join(bought),
        )


def _gimmicks(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for gimmick in sheet.bought("gimmick"):
        if gimmick.spell and not world.sees_spell(gimmick.spell):
            yield SECRET_SPELL.capitalize(), "", ""
        else:
            yield gimmick.name, str(gimmick.gp), str(gimmick.pp)


def _effects(world: World, sheet: Sheet) -> Iterator[Sequence[str]]:
    for effect in sheet.effects:
        yield _named(world, effect.spell, effect.name), effects.remaining(effect)


def _named(world: World, key: str, name: str) -> str:
    return name if not key or world.sees_spell(key) else SECRET_SPELL.capitalize()
