"""The Bridge Hack's rules reference."""

from collections.abc import Iterable

from rulebook.bridge import cards
from rulebook.bridge.casting import chance_by_ruling
from rulebook.bridge.checks import check_odds
from rulebook.bridge.deck import SIZE, counted
from rulebook.bridge.health import HOUR_OF_REST
from rulebook.bridge.options import Options
from rulebook.bridge.sheet import ATTRIBUTES, Sheet
from rulebook.bridge.temple import TEMPLES, Temple
from rulebook.bridge.vocabulary import NEEDED, NOUNS, VERBS, Vocabulary
from rulebook.reference import Chart, Section, Text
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
    chances = (
        check_odds(Options(), sheet, "int", gm=False).works,
        *chance_by_ruling(Options(), sheet, gm=False).values(),
    )
    return (rank, *(f"{float(chance):.1%}" for chance in chances))


def suggestions(vocabulary: Vocabulary) -> Chart:
    rows = (
        (verb.name, *(str(vocabulary.phrase(verb.key, NOUNS[0].key, far).suggested) for far in (False, True)))
        for verb in vocabulary.verbs
    )
    return Chart("Suggested successes (a ruling)", ("Verb", "Near", "Far-Away"), tuple(rows), handout=True)


def temple_suits(temples: Iterable[Temple]) -> Chart:
    rows = tuple((each.name, " ".join(reversed(cards.SUITS[each.suit]))) for each in temples)
    return Chart("Temple suits (a ruling, apart from the Gods’)", ("Temple", "Suit"), rows, handout=True)


SECTIONS = (
    Section(
        "sheet",
        "The character",
        (
            Text(
                f"You play with your own deck of {SIZE} cards. It does the work of dice, and what is left "
                "of it is your health."
            ),
            Text(
                f"Each attribute ({listed(name.upper() for name in ATTRIBUTES)}) is one card. With INT 9♣ "
                "your score is 9 and your INT suit is clubs. Deal them in that order. Whenever one is a face "
                "card, keep dealing the next until it is something else. Then choose a temple and a patron."
            ),
            Text(
                "You may type in any attributes and have the rest dealt. Afterwards all the cards go back "
                "and the deck is shuffled, so you can turn up an attribute’s own card in play. Typed "
                "attributes may share a card or put two face cards in a row.",
                ruling=True,
            ),
            Text(
                "There are no jokers. A jack counts 11, a queen 12, a king 13 and an ace 1.",
                ruling=True,
                option="bridge_ace",
            ),
        ),
    ),
    Section(
        "checks",
        "Checks",
        (
            Text(
                "When you try something that might go wrong, draw a card and then discard it. You succeed if "
                "it is lower than the attribute. Drawing the attribute’s own card is a critical success."
            ),
            Text(
                "The card is shown to the table. A critical succeeds, and the GM says what else it does.",
                ruling=True,
            ),
        ),
    ),
    Section(
        "health",
        "Damage, healing and rest",
        (
            Text(
                "Your cards lie in a draw pile and a face-down discard pile, and nowhere else. When nothing "
                "is left to draw you are exhausted and cannot act."
            ),
            Chart(
                "Moving cards",
                ("Cause", "What moves"),
                (
                    ("Damage", "That many cards, from the top of the draw pile to the discards"),
                    ("Healing", "That many random discards, to the bottom of the draw pile"),
                    ("An hour’s rest", f"As healing {HOUR_OF_REST}"),
                    ("A long rest", f"All {SIZE} cards, shuffled into one draw pile"),
                ),
                handout=True,
            ),
            Text(
                "A pile with too few cards gives up all that it has. Exhaustion does not stop you resting or "
                "being healed.",
                ruling=True,
            ),
            Text(
                "If the GM lets an exhausted character check or cast anyway, the cards are turned up at "
                "random from the discard pile and put back there.",
                ruling=True,
            ),
        ),
    ),
    Section(
        "casting",
        "Casting",
        (
            Text(
                "Spells are made up on the spot. Say what you want to happen and pick one of four verbs and "
                "one of five nouns; the GM tells you how many successes make it work."
            ),
            Chart(
                "A cast",
                ("Step", "What happens"),
                (
                    ("1", "Turn up four cards."),
                    (
                        "2",
                        "Each card lower than INT is a success, and a tie is not.",
                    ),
                    ("3", "For each one of INT’s suit, a random discard goes under the draw pile."),
                ),
                handout=True,
            ),
            Text(
                "The four cards reach the discard pile before step 3, which may therefore return them.",
                ruling=True,
                option="bridge_recover",
            ),
            Text(
                "A failed spell still returns cards, and you are exhausted only if the draw pile is empty "
                "after that. With fewer than four cards to draw, turn up what you have.",
                ruling=True,
            ),
            Text(
                "Your own INT card ties with INT, so in a spell it is not a success.",
                ruling=True,
                option="bridge_own_card",
            ),
            Chart(
                "Chances with a full deck and low aces",
                ("Score", "Check", *(f"Spell needing {needed}" for needed in NEEDED)),
                tuple(map(_odds_row, cards.RANKS)),
                handout=True,
            ),
        ),
    ),
    Section(
        "rulings",
        "How many successes",
        (
            Text(
                "The game names the verb Sense and the noun Magic. Sensing usually takes one success, and "
                "the game’s example asks for two at Far-Away range, which is some 100 yards."
            ),
            Text(
                f"The verbs are {listed(verb.name for verb in VERBS)}, and the nouns are "
                f"{listed(noun.name for noun in NOUNS)}. The GM may rename them and change the suggestions. "
                f"A suggestion is never more than {NEEDED[-1]}.",
                ruling=True,
            ),
            suggestions(Vocabulary()),
            Text(
                f"The GM asks for {NEEDED[0]} to {NEEDED[-1]} successes, or refuses the spell. No card is "
                "drawn until then. A table that makes its rulings aloud can let the player enter the number.",
                ruling=True,
                option="bridge_spoken_rulings",
            ),
            Text(
                "A ruling that the GM saves by name becomes a spell that anyone can cast straight away.",
                ruling=True,
            ),
        ),
    ),
    Section(
        "temple",
        "The temple and boons",
        (
            Text(
                "Every card has its deity. Fifty-one are Gods or Titans; the other is Exo, the one Kwemara "
                "with worshippers. One branch of the temple serves the Hendeciad, the eight greatest Gods "
                "and three greatest Titans, and the other serves Exo."
            ),
            Text(
                "Your part of the temple has a suit, clubs for the Gods, and that suit grants a minor "
                "boon. Drawing your patron’s card, such as the God of Luck’s 7♣, grants a major one."
            ),
            temple_suits(TEMPLES.values()),
            Text(
                "Your patron need not belong to your temple. A card must be face up to grant a boon, and "
                "grants only one: the patron’s card gives no minor boon as well. What a boon does is up to "
                "the GM, who can write a text for each, edit the deities and change the temples’ suits.",
                ruling=True,
            ),
            *map(Text, BACKGROUND),
            Text("Use as much or as little temple politics as your table enjoys."),
        ),
    ),
    Section(
        "secrets",
        "What stays hidden",
        (
            Text(
                "The app shows the order of a draw pile to no one; it is written only in the GM’s exports "
                "and in backups. Undoing an action shuffles the draw pile.",
                ruling=True,
            ),
            Text(
                "Players know how big each pile is and which cards came up. Of cards lost to damage or "
                "returned they learn only the number, so their odds assume a full deck, though never more "
                "cards turned up than they have left. The GM can look through both piles, and gets the "
                "odds of the cards that are really left.",
                ruling=True,
                option="bridge_open_discard",
            ),
            Text(
                "Where rolls may be entered by hand, you can play with a real deck. The app then counts the "
                "two piles, tells you how many cards to move, and takes your word for the ones you turn up.",
                ruling=True,
            ),
            Text(
                "When the app keeps the deck and asks which real cards came up, it takes your word too. If it "
                "had one of them among the discards, the top card of the draw pile is discarded unseen instead.",
                ruling=True,
            ),
        ),
    ),
)
