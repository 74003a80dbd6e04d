"""What Sorcery's templates draw: its tab of a sheet, its glance, and the GM's controls."""

from typing import Any

from campaign.compat.retired import Addresses
from characters.engine.world import World
from characters.models import Character
from characters.sorcery import offers, serializers
from characters.sorcery.schemas import BODIES
from characters.sorcery.store import SHEETS
from rulebook import words
from rulebook.refusal import first
from rulebook.sorcery import effects, levels, vitals
from rulebook.sorcery.sheet import Sheet
from rulebook.sorcery.spell import TOP_LEVEL


def glance(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    held = sheet.concentration
    return {
        "sheet": sheet,
        "do": Addresses(character, "sorcery"),
        "held": held and serializers.spell_name(world, held.spell, held.name),
        "effects": [
            {
                **serializers.effect(world, effect),
                "usable": effects.usable(character.key, effect),
                "offered": effect.offered and not effect.unwilling,
                "dismissable": not first(effects.dismiss_objections(effect)),
            }
            for effect in sheet.effects
        ],
    }


def picks_left(world: World, sheet: Sheet) -> tuple[str, str] | None:
    """Such as "3 free spells" and "levels 1 and 2"."""
    if not world.options("sorcery").sorcery_spellbook or not (picks := sheet.free_picks):
        return None
    at = sorted(set(picks))
    return words.count(len(picks), "free spell"), f"level{'s' * (len(at) > 1)} {words.listed(map(str, at))}"


def tab(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    shown, next_level = glance(world, character, sheet), sheet.level + 1
    return {
        **shown,
        "body": BODIES[sheet.body],
        "hits": serializers.hits(world, sheet.hits),
        "uses_book": world.options("sorcery").sorcery_spellbook,
        "picks": picks_left(world, sheet),
        "spells": [_row(offer, shown["do"]) for offer in offers.repertoire(world, sheet)],
        "gimmicks": [
            (gimmick, first(vitals.cannot_pay(sheet, "It", gimmick.pp)))
            for gimmick in sheet.bought("gimmick")
        ],
        "exceptions": [
            line
            for each in sheet.purchases
            if each.exception and (line := serializers.purchase(world, each))["exception"]
        ],
        "next_level": next_level <= TOP_LEVEL
        and {
            "level": next_level,
            "gp": levels.price(sheet, next_level),
            "why_not": first(levels.objections(sheet, next_level)),
        },
    }


def _row(offer: offers.Offer, do: Addresses) -> tuple[Any, ...]:
    """One line of the spellbook, flat, because a template's look-ups are most of what a long book costs."""
    entry, why = offer.entry, offer.cannot_cast
    return (
        str(entry.id),
        entry.name,
        entry.revision.tagline,
        entry.text.description,
        offer.boosts,
        why and why.message,
        f"{do['cast']}?spell={entry.id}",
        offer.improvable and f"{do['buy_metamagic']}?spell={entry.id}",
    )


def controls(world: World) -> dict[str, Any]:
    sheets = world.states(SHEETS, (each.key for each in world.party("sorcery")))
    return {"hits": [hit for sheet in sheets.values() for hit in serializers.hits(world, sheet.hits)]}
