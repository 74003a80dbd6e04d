"""A Bridge Hack character on paper. It gives the sizes of the piles, and never their cards."""

from collections.abc import Iterable, Sequence

from characters.engine.world import World
from rulebook.bridge import cards, deck
from rulebook.bridge.sheet import ATTRIBUTES, Sheet
from spells.bridge import lore
from spells.printing.layout import Block, Fields, Passage, Score, Scores, Table, Track


def spellbook(sheet: Sheet) -> Iterable[str]:
    """Spells are made up as they are cast, so nobody has any."""
    return ()


def blocks(world: World, sheet: Sheet | None) -> Sequence[Block]:
    known = lore.read(world.campaign.pk, sheet.patron if sheet else None)
    said: dict[str, str] = {}
    boons = []
    if sheet:
        temple, patron = known.temples[sheet.temple], known.patron
        said = {
            "Temple": f"{temple.name} ({cards.SUITS[temple.suit].symbol})",
            "Patron": f"{patron.title} ({cards.shown(patron.card)})" if patron else "",
            "Draw pile": str(len(sheet.deck.draw)) + ", exhausted" * sheet.deck.exhausted,
            "Discard pile": str(len(sheet.deck.discard)),
        }
        boons = [
            f"{kind}: {source.boon}"
            for kind, source in (("Minor", temple), ("Major", patron))
            if source and source.boon
        ]
    attributes = [
        Score(key.upper(), cards.shown(sheet.card(key)) if sheet else "", name)
        for key, name in ATTRIBUTES.items()
    ]
    verbs, nouns = known.vocabulary.verbs, known.vocabulary.nouns
    return [
        Scores(attributes),
        *(
            Fields([(label, said.get(label, "")) for label in row])
            for row in (("Temple", "Patron"), ("Draw pile", "Discard pile"))
        ),
        Track("Cards discarded", deck.SIZE, len(sheet.deck.discard) if sheet else 0),
        Passage("Boons", "\n".join(boons), 3),
        Passage(
            "Words of magic",
            f"Verbs: {', '.join(word.name for word in verbs)}\nNouns: {', '.join(word.name for word in nouns)}",
        ),
        Table(
            "Spells to remember",
            ("Effect", "Verb", "Noun", "Successes"),
            (),
            (6, 2, 2, 1.5),
            7 if sheet else 10,
        ),
    ]
