from random import Random

import pytest

from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.tape import Call, Choice, Question, Roll, Waiting

PAY = Question("shortfall", "player", "Pay?", "pay", (Choice(True, "Pay"), Choice(False, "Fail")))


def test_a_repeated_roll_takes_given_values_in_order():
    table = Table(given={"save": [1, 2, 3, 4]})
    assert (table.roll("save", 2), table.roll("save", 2)) == ((1, 2), (3, 4))
    assert table.tape == [Roll("save", (1, 2), by_hand=True), Roll("save", (3, 4), by_hand=True)]


def test_missing_dice_are_rolled_and_spare_ones_ignored():
    table = Table(Random(1), given={"cast": [5], "other": [99]})
    first, second = table.roll("cast", 2)
    assert first == 5
    assert 1 <= second <= 6


@pytest.mark.parametrize("face", [0, 7, "3H", True])
def test_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(Refusal, match="shows 1 to 6"):
        Table(given={"cast": [face]}).roll("cast", 1)


def test_a_given_card_must_be_in_its_pile_and_comes_once():
    assert Table(given={"draw": ["4h"]}).draw("draw", ["2H", "3H", "4H"], 2) == ("4H", "2H")
    with pytest.raises(Refusal, match="4H isn’t in the pile"):
        Table(given={"draw": ["4H", "4H"]}).draw("draw", ["2H", "4H"], 2)


def test_a_shuffle_cannot_be_given_by_hand():
    cards = [str(n) for n in range(52)]
    assert Table(Random(1), given={"shuffle": cards}).shuffle(cards) != tuple(cards)


def test_an_answer_replays_the_rule_on_the_same_dice():
    def rule(table):
        return table.roll("cast", 20), table.ask(PAY), table.roll("matrix", 2)

    stopped = Table(Random(1), given={"matrix": [4, 3]})
    with pytest.raises(Waiting):
        rule(stopped)
    resumed = Table(Random(2), replay=stopped.tape, given=stopped.unused(), answers={PAY.key: True})
    assert rule(resumed) == (stopped.tape[0].values, True, (4, 3))
    assert [roll.by_hand for roll in resumed.tape] == [False, True]


def test_an_answer_of_the_wrong_type_is_asked_again():
    with pytest.raises(Waiting):
        Table(answers={PAY.key: 1}).ask(PAY)


def test_a_calling_table_asks_for_just_the_missing_dice():
    table = Table(Random(1), given={"cast": [5]}, calling=True)
    with pytest.raises(Waiting) as stop:
        table.roll("cast", 2)
    assert stop.value.call == Call("cast", 1, 6)
    assert table.unused() == {"cast": [5]}


def test_forcing_notes_every_objection_and_goes_on():
    objections = [Refusal("a", "A."), Refusal("b", "B.")]
    with pytest.raises(Refusal, match="A"):
        Table().enforce(objections)
    table = Table(forcing=True)
    table.enforce(objections)
    assert [refusal.code for refusal in table.overruled] == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2d8", Dice(2, 8)), ("3D + 3", Dice(3, 6, 3)), ("d20−1", Dice(1, 20, -1)), ("d%", Dice(1, 100))],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert Dice.parse(text) == dice


@pytest.mark.parametrize("text", ["", "d", "7", "0d6", "101d6", "2d1", "2d6+100", "2d6+", "٢d6"])
def test_other_text_is_no_roll(text):
    with pytest.raises(Refusal):
        Dice.parse(text)
