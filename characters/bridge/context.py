"""What the Bridge Hack's tab, glance and pantheon show."""

from collections import defaultdict
from math import ceil
from typing import Any

from characters.bridge.actions.drawing import objections
from characters.bridge.store import SHEETS
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import modifiers
from characters.sheets.spell_rows import SpellRow, SpellRows
from rulebook.bridge import cards
from rulebook.bridge.checks import check_odds
from rulebook.bridge.deck import SIZE
from rulebook.bridge.knowledge import sees_piles
from rulebook.bridge.reference import BACKGROUND
from rulebook.bridge.sheet import ATTRIBUTES, Sheet
from rulebook.bridge.vocabulary import Vocabulary
from rulebook.refusal import first
from spells import entries
from spells.bridge import lore
from spells.bridge.kind import tagline

LISTED = 50
CARDS_A_LAYER = 13


def glance(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    deck = sheet.deck
    return {
        "draw": len(deck.draw),
        "discard": len(deck.discard),
        "size": SIZE,
        "draw_depth": ceil(len(deck.draw) / CARDS_A_LAYER),
        "exhausted": deck.exhausted,
        "real": deck.real,
        "attributes": [(name.upper(), card) for name, card in sheet.named.items()],
    }


def tab(world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
    options, gm = world.options(SHEETS.kind), world.member.is_gm
    known = lore.read(world.campaign.pk, sheet.patron)
    temple = known.temples[sheet.temple]
    spells = modifiers.on(world, character.key)
    odds = {name: check_odds(options, sheet, name, spells, gm=gm) for name in ATTRIBUTES}
    objection = first(objections(world, sheet, by_gm=gm))
    piles = {"Draw pile": cards.in_order(sheet.deck.draw), "Discards": sheet.deck.discard}
    return {
        **glance(world, character, sheet),
        **book(world, character, known.vocabulary, unable=bool(objection)),
        "checks": [
            {"name": name, "card": card, "chance": odds[name].works} for name, card in sheet.named.items()
        ],
        "odds_note": odds["int"].note,
        "objection": objection,
        "temple": temple,
        "suit": cards.SUITS[temple.suit],
        "patron": known.patron,
        "piles": piles if sees_piles(options, sheet.deck, gm=gm) else {},
    }


def book(
    world: World, character: Character, vocabulary: Vocabulary, search: str = "", *, unable: bool = False
) -> dict[str, Any]:
    """Returns the saved spells that match, each with its phrase in the campaign's words."""
    found = entries.read(entries.catalogue(world.member, SHEETS.kind, search)[: LISTED + 1])
    spells = [
        SpellRow(
            entry.id,
            entry.name,
            cost=entry.text.needed,
            unit="needed",
            tagline=tagline(vocabulary, entry.text),
            description=entry.text.description,
            tags=["Secret"] if entry.spell.secret else [],
        )
        for entry in found[:LISTED]
    ]
    rows = SpellRows.of(world, character, SHEETS.kind, spells, unable=unable)
    return {"rows": rows, "more": len(found) > LISTED}


def following(world: World) -> tuple[dict[str, list[Character]], dict[str, list[Character]]]:
    """Returns each temple's members and each deity's followers, among sheets that the viewer can read."""
    readable = [each for each in world.party(SHEETS.kind) if world.sees_numbers(each)]
    sheets = world.states(SHEETS, (each.key for each in readable))
    members, followers = defaultdict(list), defaultdict(list)
    for each in readable:
        members[sheets[each.key].temple].append(each)
        followers[sheets[each.key].patron or ""].append(each)
    return members, followers


def pantheon(world: World) -> dict[str, Any]:
    known, deities = lore.read(world.campaign.pk), lore.deities(world.campaign.pk)
    members, followers = following(world)
    return {
        "background": BACKGROUND,
        "vocabulary": known.vocabulary,
        "temples": [
            {"slug": slug, "temple": temple, "suit": cards.SUITS[temple.suit], "people": members[slug]}
            for slug, temple in known.temples.items()
        ],
        "suits": [
            (suit, [(each, followers[each.card]) for each in deities if cards.suit(each.card) == letter])
            for letter, suit in cards.SUITS.items()
        ],
    }
