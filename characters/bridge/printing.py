"""A Bridge Hack character on paper. It gives the sizes of the piles, and never their cards."""

from collections.abc import Sequence

from characters.engine.world import World
from characters.sheets.effects.showing import Shown
from characters.sheets.printing.secrecy import on_paper
from rulebook.bridge import cards, deck, labels
from rulebook.bridge.sheet import ATTRIBUTES, Sheet
from spells.bridge import lore
from spells.printing.documents import Personal
from spells.printing.layout import Block, Fields, Grid, Passage, Score, Scores, Track


def spellbook(sheet: Sheet) -> Personal:
    """Returns no spells, as they are made up when they are cast."""
    return {}


def blocks(world: World, sheet: Sheet | None, running: Sequence[Shown] = ()) -> Sequence[Block]:
    known = lore.read(world.campaign.pk, sheet.patron if sheet else None)
    temple = patron = draw_pile = discard_pile = ""
    boons = []
    if sheet:
        joined = known.temples[sheet.temple]
        temple = f"{joined.name} ({cards.SUITS[joined.suit].symbol})"
        patron = f"{known.patron.title} ({cards.shown(known.patron.card)})" if known.patron else ""
        draw_pile, discard_pile = str(len(sheet.deck.draw)), str(len(sheet.deck.discard))
        if sheet.deck.exhausted:
            draw_pile += ", exhausted"
        sources = {"Minor": joined, "Major": known.patron}
        boons = [f"{kind}: {source.boon}" for kind, source in sources.items() if source and source.boon]
    attributes = [
        Score(key.upper(), cards.shown(sheet.card(key)) if sheet else "", name)
        for key, name in ATTRIBUTES.items()
    ]
    verbs = ", ".join(word.name for word in known.vocabulary.verbs)
    nouns = ", ".join(word.name for word in known.vocabulary.nouns)
    spell_columns = ("Effect", labels.VERB, labels.NOUN, "Successes")
    lasting = [(on_paper(each), each.remaining) for each in running]
    return [
        Scores(attributes),
        Fields([(labels.TEMPLE, temple), (labels.PATRON, patron)]),
        Fields([(labels.DRAW_PILE, draw_pile), ("Discard pile", discard_pile)]),
        Track("Cards discarded", deck.SIZE, len(sheet.deck.discard) if sheet else 0),
        Passage("Boons", "\n".join(boons), 3),
        Passage("Words of magic", f"Verbs: {verbs}\nNouns: {nouns}"),
        Grid("Spells to remember", spell_columns, (), (6, 2, 2, 1.5), 7 if sheet else 10),
        *([Grid("Running effects", ("Spell", "Lasts"), lasting, (3, 1))] if lasting else []),
    ]
