"""What Sorcery's templates draw: its tab of a sheet, and its glance."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from characters.engine import effort
from characters.engine.world import SECRET_SPELL, World
from characters.models import Character
from characters.sheets.effects import modifiers, running
from characters.sheets.effects.showing import Bearing
from characters.sheets.spell_rows import SpellRow, SpellRows
from characters.sorcery import answers, offers, permanent, uses
from rulebook import words
from rulebook.parts import kinds
from rulebook.refusal import first
from rulebook.sorcery import effects, gimmicks, levels, vitals
from rulebook.sorcery.sheet import BODIES, Sheet
from rulebook.sorcery.spell import TOP_LEVEL

# The most spells on the sheet in a campaign without spellbooks.
LISTED = 100


class FreePicks(NamedTuple):
    spells: str  # "3 free spells"
    levels: str  # "levels 1 and 2"


def glance(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    shown = ("pp", "pp_max", "hp", "hp_max", "level", "contest_score", "gp_free", "knocked_out")
    return {name: getattr(sheet, name) for name in shown} | {"held": _held(world, sheet)}


def _held(world: World, sheet: Sheet) -> str:
    """Names the spell that they concentrate on, if any."""
    held = sheet.concentration
    if held is None:
        return ""
    return held.name if answers.knows_held(world, held) else SECRET_SPELL


def picks_left(world: World, sheet: Sheet) -> FreePicks | None:
    """Describes the free spells that are still to be picked, if there are any."""
    picks = sheet.free_picks
    if not picks or not world.options("sorcery").sorcery_spellbook:
        return None
    numbers = [str(level) for level in sorted(set(picks))]
    noun = "levels" if len(numbers) > 1 else "level"
    return FreePicks(words.count(len(picks), "free spell"), f"{noun} {words.listed(numbers)}")


def tab(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    exceptions = [answers.purchase_line(world, each) for each in sheet.purchases if each.exception]
    uses_book = world.options("sorcery").sorcery_spellbook
    spells = offers.repertoire(world, sheet, LISTED + 1)
    listed = spells if uses_book else spells[:LISTED]
    rows = [_spell_row(world, character, offer) for offer in listed]
    return {
        "held": _held(world, sheet),
        "held_on": _held_on(world, character) if sheet.concentration else "",
        "body": BODIES[sheet.body],
        "uses_book": uses_book,
        "picks": picks_left(world, sheet),
        "resolve": modifiers.on(world, character.key).score("resolve", sheet.resolve),
        "rows": SpellRows.of(world, character, "sorcery", rows, unable=sheet.knocked_out),
        "more_spells": len(spells) > len(listed),
        "gimmicks": list(_gimmick_rows(world, character, sheet)),
        "usable": [each.id for each in running.borne_by(world, character.key) if effects.usable(each)],
        "exceptions": [line for line in exceptions if line.exception],
        "next_level": _next_level(sheet),
    }


def _held_on(world: World, caster: Character) -> str:
    """Names those who bear the spell that a caster holds, as far as this member knows of them."""
    bearing = Bearing(world, caster)
    cast = sorted([*bearing.borne, *bearing.kept_up], key=lambda each: each.id)
    held = (each for each in cast if each.effect.held and each.effect.caster == caster.key)
    return words.listed(each.bearer_name for each in held if not each.effect.area)


def _gimmick_rows(world: World, character: Character, sheet: Sheet) -> Iterator[dict[str, Any]]:
    listed = permanent.entries_of(world, character, sheet)
    for bought in sheet.bought("gimmick"):
        why_not = first(vitals.cannot_pay(sheet, "It", bought.pp)) or effort.helpless(world, character)
        row: dict[str, Any] = {"gimmick": bought, "why_not": why_not}
        if bought in listed and world.sees_spell(listed[bought].key):
            spell = listed[bought].rules
            parts = kinds.as_cast(spell.parts, gimmicks.reach(bought, spell).steps or 1)
            row["always_on"] = gimmicks.permanent(character.key, bought, spell)
            row["does"] = [kinds.worded(part, "sorcery") for part in parts]
            if spell.uses:
                left = uses.left(world, character.key, spell)
                row["does"].append(f"{left} of {words.count(spell.uses, 'use')} left in this scene")
            row["why_not"] = row["why_not"] or first(uses.objections(world, character.key, spell))
        yield row


def _spell_row(world: World, character: Character, offer: offers.Offer) -> SpellRow:
    entry = offer.entry
    why_not = (
        offer.cannot_cast
        or effort.helpless(world, character)
        or first(uses.objections(world, character.key, entry.rules))
    )
    return SpellRow(
        entry.id,
        entry.name,
        cost=entry.rules.base_pp,
        unit="PP",
        tagline=entry.revision.tagline,
        description=entry.text.description,
        why_not=why_not,
        tags=offer.boosts,
        improvable=offer.improvable,
    )


def _next_level(sheet: Sheet) -> dict[str, Any] | None:
    level = sheet.level + 1
    if level > TOP_LEVEL:
        return None
    return {
        "level": level,
        "gp": levels.price(sheet, level),
        "why_not": first(levels.objections(sheet, level)),
    }
