from collections import Counter
from math import sqrt
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rulebook.bridge.cards import DECK
from rulebook.bridge.checks import check
from rulebook.bridge.health import damage, heal, rest
from rulebook.bridge.options import Options
from rulebook.bridge.sheet import create
from rulebook.table import Table
from tests.rulebook.bridge.helpers import DEFAULTS, LUCKY, caster, casting, table

seeds = st.integers(0, 2**16)


class DeckInPlay(RuleBasedStateMachine):
    """Beside the deck it keeps a queue of batches: a card may come up only from the oldest batch."""

    @initialize(seed=seeds, early=st.booleans())
    def deal(self, seed, early):
        self.random = Random(seed)
        self.options = Options(bridge_recover="before-discard" if early else "after-discard")
        self.sheet = create(table(seed))
        self.queue = [set(DECK)]

    def table(self, by_hand):
        entered = self.random.sample(self.sheet.deck.draw, min(by_hand, len(self.sheet.deck.draw)))
        self.entered = set(entered)
        return Table(self.random, given={"draw": entered})

    def follow(self, at):
        for roll in at.tape:
            if roll.name == "recover":
                assert not any(batch.intersection(roll.values) for batch in self.queue)
                self.queue.append(set(roll.values))
            for card in roll.values if roll.name == "draw" else ():
                assert card in self.entered or card in self.queue[0]
                self.queue = [left for batch in self.queue if (left := batch - {card})]

    @precondition(lambda self: self.queue)
    @rule(by_hand=st.integers(0, 1))
    def check(self, by_hand):
        self.sheet, _ = check(at := self.table(by_hand), self.options, self.sheet, LUCKY, "dex")
        self.follow(at)

    @precondition(lambda self: self.queue)
    @rule(by_hand=st.integers(0, 4))
    def cast(self, by_hand):
        self.sheet, _ = casting(self.sheet, at := self.table(by_hand), self.options)
        self.follow(at)

    @rule(amount=st.integers(0, 60), by_hand=st.integers(0, 3))
    def damage(self, amount, by_hand):
        left = len(self.sheet.deck.draw)
        self.sheet, result = damage(at := self.table(by_hand), self.options, self.sheet, amount)
        assert result.moved == min(amount, left)
        self.follow(at)

    @rule(amount=st.integers(0, 20))
    def heal(self, amount):
        lost = len(self.sheet.deck.discard)
        self.sheet, result = heal(at := self.table(0), self.options, self.sheet, amount)
        assert result.moved == min(amount, lost)
        self.follow(at)

    @rule(long=st.booleans())
    def rest(self, long):
        self.sheet, _ = rest(at := self.table(0), self.options, self.sheet, long=long)
        self.follow(at)
        if long:
            self.queue = [set(DECK)]

    @invariant()
    def each_card_is_in_exactly_one_pile(self):
        assert Counter(self.sheet.deck.draw + self.sheet.deck.discard) == Counter(DECK)

    @invariant()
    def returned_cards_lie_under_the_others(self):
        cards = iter(self.sheet.deck.draw)
        assert [{next(cards) for _ in batch} for batch in self.queue] == self.queue
        assert not list(cards)


TestDeckInPlay = DeckInPlay.TestCase
TestDeckInPlay.settings = settings(max_examples=40, stateful_step_count=30)


def is_uniform(counts, cells):
    """Pearson's statistic is within four standard deviations of its mean."""
    expected = counts.total() / cells
    statistic = sum(seen**2 for seen in counts.values()) / expected - counts.total()
    return statistic < cells - 1 + 4 * sqrt(2 * (cells - 1))


def test_a_long_rest_puts_every_card_in_every_place_equally_often():
    random, sheet, places = Random(5), caster(), Counter()
    for _ in range(1040):
        places.update(enumerate(rest(Table(random), DEFAULTS, sheet, long=True)[0].deck.draw))
    assert is_uniform(places, 52 * 52)


def test_healing_returns_every_pair_of_discards_in_either_order_equally_often():
    random, sheet = Random(5), caster(DECK[6:])
    pairs = Counter(heal(Table(random), DEFAULTS, sheet, 2)[0].deck.draw[-2:] for _ in range(1500))
    assert is_uniform(pairs, 6 * 5)


def test_the_measure_of_uniformity_notices_a_card_that_never_returns():
    assert not is_uniform(Counter(dict.fromkeys(range(20), 75)), 6 * 5)
