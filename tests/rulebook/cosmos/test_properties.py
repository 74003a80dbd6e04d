"""Random spells, mediums and dice."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rulebook.cosmos import career, casting, learning, reference
from rulebook.cosmos.casting import declare
from rulebook.cosmos.declaration import Declaration, Order, Target
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.options import Options
from rulebook.cosmos.sheet import Sheet
from rulebook.cosmos.spell import Boon, Mishap, Spell
from rulebook.refusal import Refusal
from rulebook.running import Running
from rulebook.table import Table
from rulebook.tape import Waiting
from tests.rulebook.cosmos.factories import AT_RIN, medium, shield

ANCHORS = {f"cosmos#{section.anchor}" for section in reference.SECTIONS}
small, times = st.integers(0, 3), st.integers(1, 3)
boons = st.builds(
    Boon,
    top_dice=st.booleans(),
    dice_times=times,
    bonus_per_power=small,
    power_times=times,
    duration_times=times,
    unresisted=st.booleans(),
    elements=times,
    steering=st.sampled_from(["usual", "choice", "exact"]),
)
orders = st.builds(
    Order,
    range=small,
    power=small,
    duration=small,
    modifier=st.integers(-4, 4),
    target=st.sampled_from([None, AT_RIN, Target("Mika", "mika"), Target("Hydra"), Target("Ogre", force=8)]),
    effect=st.sampled_from([None, 1, 2]),
    elements=st.sampled_from([(), ("He", "C")]),
    slot=st.integers(1, 35),
)


@st.composite
def spells(draw):
    effect = draw(st.sampled_from(list(KINDS)))
    kinds = st.sampled_from(["story", "lock-rounds", "lock-days", "backfire", *KINDS[effect].mishaps])
    split = draw(st.integers(1, 5))
    return Spell(
        "spell",
        "Spell",
        level=draw(times),
        unity=draw(times),
        range_step=1,
        power_base=draw(small),
        duration_step=1,
        permanent=draw(st.booleans()),
        effect=effect,
        dice=draw(small),
        resisted=draw(st.booleans()),
        period=draw(times),
        clean=draw(boons),
        critical=draw(boons),
        mishaps=(Mishap(1, split, draw(kinds), draw(small)), Mishap(split + 1, 6, draw(kinds))),
    )


def play_out(party, cast, chance, first):
    """Answers each question at random and replays, as the journal does."""
    tape, answers, given = [], {}, {"cast": first}
    while True:
        table = Table(chance, given=given, replay=tape, answers=answers, serial=10)
        try:
            return table, casting.resolve(table, party, cast)
        except Waiting as waiting:
            tape, given = table.tape, {}
            answers[waiting.question.key] = chance.choice(waiting.question.choices).value


@pytest.mark.slow
@settings(max_examples=400)
@given(spells(), orders, st.integers(0, 18), st.sampled_from([[], [1, 1], [6, 6]]), st.integers())
def test_any_cast_leaves_sound_sheets_and_replays_alike(spell, order, force, first, seed):
    party = [
        medium("mika", spell, force=12, for_now=force),
        medium("rin", effects=(shield(1, 1), shield(2, 2))),
    ]
    cast = declare(Table(forcing=True), Options(), party, "mika", spell, order)
    table, (after, result) = play_out(party, cast, Random(seed), first)
    sheets = after.sheets

    assert result.outcome == "critical" or sheets["mika"].for_now <= max(12, force)
    for sheet in sheets.values():
        assert sheet.for_now >= 0
        assert career.settled(sheet, sheet).wounds == sheet.wounds
        assert through_json(Sheet, sheet) == sheet
    for _, effect in after.running():
        assert effect.power > 0
        assert effect.strength >= 0
        assert effect.rounds != 0
        assert through_json(Running, effect) == effect
    assert {step.rule for step in table.steps} <= ANCHORS
    assert sum(len(step.rolls) for step in table.steps) == len(table.tape)

    again = Table(replay=table.tape, answers=table.answers, serial=10)
    replayed, same = casting.resolve(again, party, through_json(Declaration, cast))
    assert (list(replayed), replayed.changed, same) == (list(after), after.changed, result)


ADAPTERS = {kind: TypeAdapter(kind) for kind in (Sheet, Declaration, Running)}


def through_json(kind, value):
    return ADAPTERS[kind].validate_json(ADAPTERS[kind].dump_json(value))


@settings(max_examples=60)
@given(st.integers(1, 4), st.integers(1, 3), st.integers())
def test_no_run_of_learning_passes_a_limit(intelligence, magic, seed):
    chance = Random(seed)
    book = {str(n): Spell(str(n), f"Spell {n}", level=n % 4 + 1) for n in range(10)}
    who = medium(magic=min(magic, intelligence), downtime=900)
    who = who.having(replace(who.sheet, profile=replace(who.sheet.profile, intelligence=intelligence)))
    for _ in range(60):
        table, spell = Table(chance), chance.choice(list(book.values()))
        some = tuple(key for key in who.sheet.known if chance.random() < 0.5)
        terms = learning.Terms(chance.choice(["known", "school", "invention"]), forget=some)
        try:
            match chance.randrange(3):
                case 0:
                    who = who.having(learning.approve(table, Options(), who, book, spell, terms))
                case 1:
                    who = who.having(learning.study(table, Options(), who, book, spell)[0])
                case 2:
                    who = who.having(learning.ready(table, who, book, some)[0])
        except Refusal:
            continue
        assert list(career.broken_limits(who, book)) == []
        assert who.sheet.downtime >= 0
