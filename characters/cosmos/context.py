"""What the Cosmos tab, the party's tiles and the GM's screen show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from characters.cosmos import reading
from characters.cosmos.schemas import METHODS
from characters.cosmos.store import spell_keys
from characters.engine import effort, fighting
from characters.engine.kits import might
from characters.engine.systems import Gauge, Shortcut, Standing
from characters.engine.world import SECRET_SPELL, World
from characters.models import Character
from characters.sheets.effects import modifiers
from characters.sheets.spell_rows import SpellRow, SpellRows
from rulebook import words
from rulebook.cosmos import (
    awakening,
    body,
    career,
    clock,
    declaration,
    learning,
    party,
    scores,
    timing,
    training,
    units,
)
from rulebook.cosmos.options import Options
from rulebook.cosmos.sheet import Record, Sheet, levels
from rulebook.refusal import Refusal, first

BODY = ("STR", "DEX", "END")
PLAIN_STEPS = {
    "magic": ("Raise MAGIC", "raise-magic"),
    "ready": ("Ready spells", "ready"),
    "school": ("Found a school", "found-school"),
    "learn": ("Learn a spell", "learn"),
}


@dataclass(frozen=True)
class Row:
    """A spell on the sheet. Without an `id` it is secret from this member."""

    id: int | None
    name: str
    detail: str = ""
    why_not: Refusal | None = None
    warning: str = ""


@dataclass(frozen=True)
class Step:
    """A next step in the career, as a link to its panel."""

    title: str
    detail: str
    action: str
    why_not: Refusal | None = None


def _status(sheet: Sheet) -> str:
    if sheet.erased:
        return "Has ceased to exist"
    if sheet.dead:
        return "Dead"
    if sheet.conscious:
        return ""
    return f"Unconscious for {units.span(sheet.out_cold)}" if sheet.out_cold else "Unconscious until healed"


def _shelters(world: World, character: Character) -> list[dict[str, Any]]:
    """Returns other mediums' shields that this character is inside. A secret one's numbers are left out."""
    around = [
        (maker, shown)
        for maker, shown in reading.running(world)
        if shown.effect.shield and character.key in shown.effect.inside and maker.key != character.key
    ]
    return [
        {
            "maker": maker.name,
            "name": shown.name if shown.known else "shield",
            "numbers": f"{might(shown.effect)} · {shown.remaining}",
            "needed": shown.effect.power + 1,
        }
        if world.sees_numbers(world.characters[maker.key])
        else {"maker": maker.name, "name": "shield"}
        for maker, shown in around
    ]


def glance(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    current, full = sheet.current, sheet.profile.scores
    return {
        "for_now": sheet.for_now,
        "for_max": sheet.for_max,
        "profile": str(sheet.profile),
        "downtime": sheet.downtime,
        "body": [{"name": name, "now": current[name], "full": full[name]} for name in reversed(BODY)],
        "rank": awakening.rank(sheet.magic),
        "status": _status(sheet),
    }


def standing(world: World, character: Character, sheet: Sheet) -> Standing:
    body = [Gauge(name, sheet.current[name], sheet.profile.scores[name]) for name in reversed(BODY)]
    states = []
    if _round_spent(world, character, sheet):
        states.append("Round spent" if sheet.busy_until == world.campaign.rounds + 1 else "Readying")
    return Standing([Gauge("FOR", sheet.for_now, sheet.for_max), *body], states)


def shortcuts(world: World, character: Character, sheet: Sheet) -> list[Shortcut]:
    ready = [Shortcut(entry.name, "cast", entry.id) for entry in world.spells(sheet.ready).values()]
    return [*ready, Shortcut("Ready spells", "ready")] if sheet.known else ready


def _round_spent(world: World, character: Character, sheet: Sheet) -> Refusal | None:
    objection = first(
        timing.objections(party.Character(character.key, character.name, sheet), world.campaign.rounds)
    )
    return objection if objection and fighting.is_fighting(world, character) else None


def why_not_yet(world: World, character: Character, sheet: Sheet) -> Refusal | None:
    """Says in short, for beside a button, what the top of the sheet says in full."""
    spent = _round_spent(world, character, sheet)
    return spent and Refusal(spent.code, "This round is spent.")


def tab(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    who = party.Character(character.key, character.name, sheet)
    book = reading.book(world, sheet)
    entries, is_gm = world.spells(spell_keys(sheet)), world.member.is_gm
    options = world.options(reading.SYSTEM)
    able = first(body.acting_objections(who)) is None
    held_up = effort.helpless(world, character) or why_not_yet(world, character, sheet)

    def row(record: Record) -> Row:
        if not world.sees_spell(record.spell):
            return Row(None, SECRET_SPELL.capitalize())
        entry, spell = entries[record.spell], book[record.spell]
        if record.standing != "studying":
            return Row(entry.id, entry.name, entry.revision.tagline)
        refusal = first(learning.study_objections(options, who, book, spell, by_gm=is_gm))
        failed = f" · {words.count(record.failures, 'failure')}" if record.failures else ""
        detail = f"{METHODS[record.method]} · {options.in_words[record.method]} a try{failed}"
        return Row(entry.id, entry.name, detail, refusal, learning.weaker_only(sheet, spell, record.method))

    def ready_row(key: str) -> SpellRow:
        if not world.sees_spell(key):
            return SpellRow(None, SECRET_SPELL.capitalize())
        entry, spell = entries[key], book[key]
        why_not = held_up or first(declaration.caster_objections(who, spell, spell.unity))
        return SpellRow(
            entry.id,
            entry.name,
            cost=spell.unity,
            unit="FOR",
            tagline=entry.revision.tagline,
            description=entry.text.description,
            why_not=why_not if able else None,
            color=spell.flash(sheet.color),
        )

    held = {record: row(record) for record in sheet.records if record.standing != "unknown"}
    ready = [ready_row(key) for key in sheet.ready]
    spells, full = modifiers.on(world, character.key), {**sheet.profile.scores, "FOR": sheet.for_now}
    magic = [] if sheet.magic is None else [scores.Skill("MAGIC", sheet.magic)]
    resting = clock.hours_until_full(sheet)
    sees_every_spell = all(map(world.sees_spell, sheet.known))
    return {
        **glance(world, character, sheet),
        "able": able,
        "made": [each.id for each in reading.known_spells(world, character.key)],
        "shelters": _shelters(world, character),
        "scores": [
            {"name": name, "full": full[name], "now": spells.score(name.lower(), now)}
            for name, now in sheet.current.items()
        ],
        "skills": [*magic, *sheet.skills],
        "until_full": clock.hours_in_words(resting) if resting else "",
        "round_spent": _round_spent(world, character, sheet),
        "warnings": [each.message for each in career.broken_limits(who, book)] if sees_every_spell else [],
        "held": {"spells": list(held.values()), "character_id": character.pk, "is_gm": is_gm},
        "known": [each for record, each in held.items() if record.standing == "known"],
        "studying": [held[record] for record in sheet.studying],
        "rows": SpellRows.of(world, character, "cosmos", ready, unable=not able),
        "ready_levels": levels(sheet.ready, book),
        "known_levels": levels(sheet.known, book),
        "steps": [
            step
            for advice in career.next_steps(options, sheet, book)
            for step in _steps(options, who, advice, is_gm)
        ],
        "training_failures": training.failures(sheet),
    }


def _steps(options: Options, who: party.Character, advice: career.Advice, is_gm: bool) -> list[Step]:
    """Returns the steps for one piece of advice. Study and the notebook get none: they have their own lists."""
    match advice.action:
        case "awaken":
            alone = first(awakening.objections(who, awakening.RITUAL_DAYS, by_gm=is_gm))
            # One day is enough to begin, but someone with none should ask for the rest of the course.
            days = 1 if who.sheet.downtime else awakening.SCHOOL_DAYS - who.sheet.school_days
            taught = first(awakening.objections(who, days, by_gm=is_gm))
            return [
                Step("The ritual", "Become a medium alone, in a week of saves.", "ritual", alone),
                Step("Awaken in a school", "Become a medium with an instructor.", "awaken", taught),
            ]
        case "improvise":
            return [Step("Improvise", advice.text, "improvise", first(awakening.improvise_objections(who)))]
        case "train":
            return [
                Step("Raise FOR", advice.text, "train", first(training.objections(options, who, by_gm=is_gm)))
            ]
        case name if name in PLAIN_STEPS:
            title, action = PLAIN_STEPS[name]
            why_not = first(body.acting_objections(who)) if name == "ready" else None
            return [Step(title, advice.text, action, why_not)]
    return []


def controls(world: World) -> dict[str, Any]:
    day, rounds = divmod(world.campaign.rounds, units.DAY)
    hour, rounds = divmod(rounds, units.HOUR)
    return {"day": day + 1, "time": f"{hour}:{rounds // units.MINUTE:02}", "round": rounds + 1}


def blast(explosion: Mapping[str, Any]) -> dict[str, Any]:
    """Returns an explosion for `_blast.html`, with the query string that fills in its panel."""
    given = {"amount": explosion["damage"], "radius": explosion["radius_m"], "blast": explosion.get("id", "")}
    return {**explosion, "preset": f"?{urlencode(given)}"}
