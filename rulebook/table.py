"""The table: a rule's only source of dice, cards and decisions.

Because a rule can get chance from nowhere else, the same code serves a real cast, dice entered by hand,
a cast that stops for a decision and goes on later, and exact odds (see `rulebook.odds`).
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from rulebook import words
from rulebook.refusal import Refusal
from rulebook.tape import Answer, Call, Face, Question, Roll, Seen, Step, Waiting, Who

SHUFFLE = "shuffle"


class Table:
    """What a rule may ask for. It records all that it hands out.

    Each value comes from the first of these that has one under the roll's name: the tape being replayed,
    the rolls `given` by hand, and `chance`. With `calling`, the table stops to call for open rolls instead
    of making them. Without `chance`, as in a test that gives every die, a missing value is an error.

    `by` sorts the results of a roll or a draw into classes, such as hit and miss. Play ignores it. Odds try only
    one result of each class, so results that the rule treats differently must be in different classes.
    """

    def __init__(
        self,
        chance: Random | None = None,
        *,
        given: Mapping[str, Sequence[Face]] | None = None,
        replay: Iterable[Roll] = (),
        calling: bool = False,
        answers: Mapping[str, Answer] | None = None,
        forcing: bool = False,
        serial: int = 0,
    ) -> None:
        self.answers = dict(answers or {})
        self.forcing = forcing
        self.reason = ""
        """Why the GM is forcing, for a rule that notes an exception on the sheet."""
        self.overruled: list[Refusal] = []
        self.last_serial = serial
        self.quiet = False
        self.calling = calling
        """Whether people are asked for each open roll, which they make with real dice or cards."""
        self.believing = False
        """Whether to accept any card that is entered, because refusing it would reveal which pile holds it."""
        self.tape: list[Roll] = []
        self.steps: list[Step] = []
        self._chance = chance
        self._explained = 0
        self._given = {name: deque(values) for name, values in (given or {}).items() if name != SHUFFLE}
        self._replay: defaultdict[str, deque[tuple[Face, bool]]] = defaultdict(deque)
        for roll in replay:
            self._replay[roll.name].extend((value, roll.by_hand) for value in roll.values)

    def roll(
        self,
        name: str,
        count: int,
        sides: int = 6,
        *,
        by: Callable[[int], Hashable] | None = None,
        in_order: bool = False,
        extend: bool = False,
        purpose: str = "",
        who: Who = "player",
    ) -> tuple[int, ...]:
        """Rolls dice. `by` is given their total or, if they are read `in_order`, the number that they spell.

        `extend` records them as part of the roll just made. With real dice, `who` is asked to roll them,
        and is told their `purpose`, such as “the damage”.
        """
        purpose = purpose or f"“{name}”"
        if in_order and count > 1:
            purpose += ", one die at a time: the order matters"
        known, by_hand = self._take(
            Call(name, count, sides), must_call=self.calling, purpose=purpose, who=who
        )
        for value in known:
            if type(value) is not int or not 1 <= value <= sides:
                raise Refusal("bad-roll", f"A die of the “{name}” roll shows 1 to {sides}, not {value}.")
        rolled = [self._random(name).randint(1, sides) for _ in range(count - len(known))]
        values = (*map(int, known), *rolled)
        if extend:
            last = self.tape[-1]
            self.tape[-1] = replace(last, values=last.values + values, by_hand=last.by_hand or by_hand)
        elif values:
            self.tape.append(Roll(name, values, sides, by_hand))
        return values

    def draw(
        self,
        name: str,
        pile: Sequence[str],
        count: int,
        *,
        by: Callable[[str], Hashable] | None = None,
        seen: Seen = "all",
        at_random: bool = False,
        real: bool = False,
    ) -> tuple[str, ...]:
        """Draws up to `count` cards off the top of `pile` (its start), or `at_random` from anywhere in it.

        `real` cards are in someone's hands, so the table calls for them and never picks them itself.
        """
        count = min(count, len(pile))
        calling = self.calling and seen == "all" and not at_random
        known, by_hand = self._take(Call(name, count, 0), must_call=real or calling)
        cards = [str(value).strip().upper() for value in known]
        if self.believing and seen != "all":
            # A refusal would tell which pile a face-down card is in, so another takes its place.
            cards = [card for card in dict.fromkeys(cards) if card in pile]
        rest = list(pile)
        for card in cards:
            if card not in rest:
                raise Refusal("bad-card", f"{card} isn’t in the pile that the “{name}” cards come from.")
            rest.remove(card)
        missing = count - len(cards)
        cards += self._random(name).sample(rest, missing) if at_random and missing else rest[:missing]
        if cards:
            self.tape.append(Roll(name, tuple(cards), 0, by_hand, seen))
        return tuple(cards)

    def shuffle(self, cards: Iterable[str]) -> tuple[str, ...]:
        """Returns the cards in an order that nobody is shown."""
        pile = list(cards)
        return self.draw(SHUFFLE, pile, len(pile), seen="nobody", at_random=True)

    def say(
        self, text: str, rule: str = "", *, about: Iterable[str] = (), secret: bool = False, plain: str = ""
    ) -> None:
        """Adds a line of working. `Step` explains the arguments."""
        if self.quiet:
            return
        rolls = tuple(range(self._explained, len(self.tape)))
        self._explained = len(self.tape)
        self.steps.append(Step(text, rule, rolls, tuple(about), secret, plain))

    def ask(self, question: Question) -> Answer:
        """Returns the answer if one was given and still fits. Otherwise raises Waiting."""
        if question.key in self.answers and question.accepts(self.answers[question.key]):
            return self.answers[question.key]
        raise Waiting(question)

    def enforce(self, objections: Iterable[Refusal]) -> list[Refusal]:
        """Raises the first objection, unless the GM is forcing: then all are noted and returned."""
        earlier = len(self.overruled)
        for objection in objections:
            objection.forceable = True
            if not self.forcing:
                raise objection
            self.overruled.append(objection.reported())
        return self.overruled[earlier:]

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Drops the lines of working that are added inside the block, for a rule that writes its own."""
        self.quiet = True
        try:
            yield
        finally:
            self.quiet = False

    def serial(self) -> int:
        """Returns an id for a new effect, shield or purchase that the campaign has never used."""
        self.last_serial += 1
        return self.last_serial

    def unused(self) -> dict[str, list[Face]]:
        """Returns the rolls given by hand that the rule hasn't reached, which are kept while it waits."""
        return {name: list(values) for name, values in self._given.items() if values}

    def unreplayed(self) -> list[Roll]:
        """Returns the replayed rolls that the rule didn't reach this time, so that none is rolled again."""
        return [
            Roll(name, (value,), by_hand=by_hand)
            for name, values in self._replay.items()
            for value, by_hand in values
        ]

    def _take(
        self, call: Call, *, must_call: bool, purpose: str = "", who: Who = "player"
    ) -> tuple[list[Face], bool]:
        replay, given = self._replay[call.name], self._given.get(call.name, deque())
        missing = call.count - len(replay) - len(given)
        if must_call and missing > 0:
            raise _called(replace(call, count=missing), purpose, who)
        taken = [replay.popleft() for _ in range(min(call.count, len(replay)))]
        taken += [(given.popleft(), True) for _ in range(min(call.count - len(taken), len(given)))]
        return [value for value, _ in taken], any(by_hand for _, by_hand in taken)

    def _random(self, name: str) -> Random:
        if self._chance is None:
            raise LookupError(f"The “{name}” roll was not given, and this table has no randomness.")
        return self._chance


def _called(call: Call, purpose: str, who: Who) -> Waiting:
    if call.sides:
        prompt = f"Roll {call.count}d{call.sides} for {purpose}."
    else:
        prompt = f"Turn up {words.count(call.count, 'card')}."
    return Waiting(Question("roll", who, prompt, "rolls"), call)
