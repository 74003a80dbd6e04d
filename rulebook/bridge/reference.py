"""The Bridge Hack's rules reference."""

from collections.abc import Iterable

from rulebook.bridge import cards, labels
from rulebook.bridge.casting import chance_by_ruling
from rulebook.bridge.checks import check_odds
from rulebook.bridge.deck import SIZE, counted
from rulebook.bridge.health import HOUR_OF_REST
from rulebook.bridge.options import Options
from rulebook.bridge.sheet import ATTRIBUTES, Sheet
from rulebook.bridge.temple import TEMPLES, Temple
from rulebook.bridge.vocabulary import NEEDED, NOUNS, VERBS, Vocabulary
from rulebook.reference import Chart, Section, Text, ruling
from rulebook.words import listed

BACKGROUND = (
    "In the beginning one creator made three kinds of deity from its own flesh. Joined with stone it became "
    "the Gods, who want things built and lasting; with fire, the Titans, who live for passion and pleasure; "
    "with water, the Kwemara, who prize knowing and understanding.",
    "The Titans thought themselves the least loved and rose up, and one of them slew the creator. The mortal "
    "peoples were made as servants for the long war that came after. The Kwemara put an end to it, leaving "
    "few Titans alive, and then retired to the sea and the sky. Only Exo remained.",
)


def _odds_row(rank: str) -> tuple[str, ...]:
    sheet = Sheet((f"{rank}C",) * len(ATTRIBUTES), counted(SIZE))
    check = check_odds(Options(), sheet, "int", gm=False).works
    casts = chance_by_ruling(Options(), sheet, gm=False).values()
    return (rank, *(f"{float(chance):.1%}" for chance in (check, *casts)))


def suggestions(vocabulary: Vocabulary) -> Chart:
    rows = []
    for verb in vocabulary.verbs:
        near, far = (vocabulary.phrase(verb.key, NOUNS[0].key, is_far) for is_far in (False, True))
        rows.append((verb.name, str(near.suggested), str(far.suggested)))
    header = (labels.VERB, labels.NEAR, labels.FAR_AWAY)
    return Chart("Suggested successes (a ruling)", header, tuple(rows), handout=True)


def temple_suits(temples: Iterable[Temple]) -> Chart:
    suits = {letter: f"{suit.symbol} {suit.name}" for letter, suit in cards.SUITS.items()}
    rows = tuple((temple.name, suits[temple.suit]) for temple in temples)
    return Chart("Temple suits (a ruling, apart from the Gods’)", (labels.TEMPLE, "Suit"), rows, handout=True)


SHEET = (
    Text(
        f"You play with your own deck of {SIZE} cards. It does the work of dice, and what is left of it is "
        "your health."
    ),
    Text(
        f"Each attribute ({listed(name.upper() for name in ATTRIBUTES)}) is one card. With INT 9♣ your score "
        "is 9 and your INT suit is clubs. Deal them in that order. Whenever one is a face card, keep dealing "
        "the next until it is something else. Then choose a temple and a patron."
    ),
    ruling(
        "You may type in any attributes and have the rest dealt. Afterwards all the cards go back and the "
        "deck is shuffled, so you can turn up an attribute’s own card in play. Typed attributes may share a "
        "card or put two face cards in a row."
    ),
    ruling("There are no jokers. A jack counts 11, a queen 12, a king 13 and an ace 1.", "bridge_ace"),
)
CHECKS = (
    Text(
        "When you try something that might go wrong, draw a card and then discard it. You succeed if it is "
        "lower than the attribute. Drawing the attribute’s own card is a critical success."
    ),
    ruling("The card is shown to the table. A critical succeeds, and the GM says what else it does."),
)
HEALTH = (
    Text(
        "Your cards lie in a draw pile and a face-down discard pile, and nowhere else. When nothing is left "
        "to draw you are exhausted and cannot act."
    ),
    Chart(
        "Moving cards",
        ("Cause", "What moves"),
        (
            ("Damage", "That many cards, from the top of the draw pile to the discards"),
            ("Healing", "That many random discards, to the bottom of the draw pile"),
            (labels.SHORT_REST, f"As healing {HOUR_OF_REST}"),
            (labels.LONG_REST, f"All {SIZE} cards, shuffled into one draw pile"),
        ),
        handout=True,
    ),
    ruling(
        "A pile with too few cards gives up all that it has. Exhaustion does not stop you resting or being "
        "healed."
    ),
    ruling(
        "If the GM lets an exhausted character check or cast anyway, the cards are turned up at random from "
        "the discard pile and put back there."
    ),
)
CASTING = (
    Text(
        "Spells are made up on the spot. Say what you want to happen and pick one of four verbs and one of "
        "five nouns; the GM tells you how many successes make it work."
    ),
    Chart(
        "A cast",
        ("Step", "What happens"),
        (
            ("1", "Turn up four cards."),
            ("2", "Each card lower than INT is a success, and a tie is not."),
            ("3", "For each one of INT’s suit, a random discard goes under the draw pile."),
        ),
        handout=True,
    ),
    ruling(
        "The four cards reach the discard pile before step 3, which may therefore return them.",
        "bridge_recover",
    ),
    ruling(
        "A failed spell still returns cards, and you are exhausted only if the draw pile is empty after "
        "that. With fewer than four cards to draw, turn up what you have."
    ),
    ruling("Your own INT card ties with INT, so in a spell it is not a success.", "bridge_own_card"),
    Chart(
        "Chances with a full deck and low aces",
        ("Score", "Check", *(f"Spell needing {needed}" for needed in NEEDED)),
        tuple(map(_odds_row, cards.RANKS)),
        handout=True,
    ),
)
RULINGS = (
    Text(
        "The game names the verb Sense and the noun Magic. Sensing usually takes one success, and the game’s "
        "example asks for two at Far-Away range, which is some 100 yards."
    ),
    ruling(
        f"The verbs are {listed(verb.name for verb in VERBS)}, and the nouns are "
        f"{listed(noun.name for noun in NOUNS)}. The GM may rename them and change the suggestions. A "
        f"suggestion is never more than {NEEDED[-1]}."
    ),
    suggestions(Vocabulary()),
    ruling(
        f"The GM asks for {NEEDED[0]} to {NEEDED[-1]} successes, or refuses the spell. No card is drawn "
        "until then. A table that makes its rulings aloud can let the player enter the number.",
        "bridge_spoken_rulings",
    ),
    ruling("A ruling that the GM saves by name becomes a spell that anyone can cast straight away."),
)
TEMPLE: tuple[Text | Chart, ...] = (
    Text(
        "Every card has its deity. Fifty-one are Gods or Titans; the other is Exo, the one Kwemara with "
        "worshippers. One branch of the temple serves the Hendeciad, the eight greatest Gods and three "
        "greatest Titans, and the other serves Exo."
    ),
    Text(
        "Your part of the temple has a suit, clubs for the Gods, and that suit grants a minor boon. Drawing "
        "your patron’s card, such as the God of Luck’s 7♣, grants a major one."
    ),
    temple_suits(TEMPLES.values()),
    ruling(
        "Your patron need not belong to your temple. A card must be face up to grant a boon, and grants only "
        "one: the patron’s card gives no minor boon as well. What a boon does is up to the GM, who can write "
        "a text for each, edit the deities and change the temples’ suits."
    ),
    *map(Text, BACKGROUND),
    Text("Use as much or as little temple politics as your table enjoys."),
)
SECRETS = (
    ruling(
        "The app shows the order of a draw pile to no one; it is written only in the GM’s exports and in "
        "backups. Undoing an action shuffles the draw pile."
    ),
    ruling(
        "Players know how big each pile is and which cards came up. Of cards lost to damage or returned they "
        "learn only the number, so their odds assume a full deck, though never more cards turned up than "
        "they have left. The GM can look through both piles, and gets the odds of the cards that are really "
        "left.",
        "bridge_open_discard",
    ),
    ruling(
        "Where rolls may be entered by hand, you can play with a real deck. The app then counts the two "
        "piles, tells you how many cards to move, and takes your word for the ones you turn up."
    ),
    ruling(
        "When the app keeps the deck and asks which real cards came up, it takes your word too. If it had "
        "one of them among the discards, the top card of the draw pile is discarded unseen instead."
    ),
)

SECTIONS = (
    Section("sheet", "The character", SHEET),
    Section("checks", "Checks", CHECKS),
    Section("health", "Damage, healing and rest", HEALTH),
    Section("casting", "Casting", CASTING),
    Section("rulings", "How many successes", RULINGS),
    Section("temple", "The temple and boons", TEMPLE),
    Section("secrets", "What stays hidden", SECRETS),
)
