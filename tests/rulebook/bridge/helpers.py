from random import Random

from rulebook.bridge.cards import DECK
from rulebook.bridge.casting import cast
from rulebook.bridge.deck import Deck
from rulebook.bridge.options import Options
from rulebook.bridge.sheet import Sheet
from rulebook.bridge.temple import TEMPLES, Faith, Patron
from rulebook.bridge.vocabulary import Vocabulary
from rulebook.table import Table

DEFAULTS = Options()
LUCKY = Faith(TEMPLES["gods"], Patron("7C", "God of Luck"))
SENSE_MAGIC = Vocabulary().phrase("sense", "magic", far=True)


def caster(draw=DECK, intelligence="9C"):
    deck = Deck(tuple(draw), tuple(card for card in DECK if card not in draw))
    return Sheet(("5H", "KD", "2S", intelligence, "AH", "10D"), deck, "gods", "7C")


def table(seed=1, *, forcing=False, answers=None, **given):
    return Table(Random(seed), given=given, forcing=forcing, answers=answers)


def casting(sheet, at=None, options=DEFAULTS, needed=2):
    return cast(at or table(), options, sheet, LUCKY, SENSE_MAGIC, needed)


def piles(sheet):
    return len(sheet.deck.draw), len(sheet.deck.discard)
