"""A downtime's chances, against a walk through every way that it can go, written from the rules alone."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rulebook.cosmos import prospects
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.schedule import Task
from rulebook.cosmos.scores import Profile
from rulebook.cosmos.sheet import Record, Sheet
from rulebook.cosmos.spell import Spell

TOGETHER = {("study", "train"), ("train", "study"), ("skill", "magic"), ("magic", "skill")}
LEVELS = {"a": 1, "b": 1, "c": 2, "d": 2, "old": 1}
BOOK = {key: Spell(key, key, level=level) for key, level in LEVELS.items()}


@cache
def at_most(dice, total):
    return Fraction(sum(sum(each) <= total for each in product(range(1, 7), repeat=dice)), 6**dice)


def ten(bonus):
    return 1 - at_most(2, max(2, 9 - bonus))


def one_try(task, me):
    """Returns (chance, works, days, me afterwards) for each result, or nothing if the try isn't allowed."""
    save = at_most(3, me["FOR"])
    if task.kind in ("ritual", "awaken") and me["MAGIC"] is not None:
        return []
    if task.kind == "ritual":
        fails = [(save ** (day - 1) * (1 - save), False, day, me) for day in range(1, task.days + 1)]
        return [*fails, (save**task.days, True, task.days, me | {"MAGIC": 0})]
    if task.kind == "awaken":
        return [(save**3, True, 1, me | {"MAGIC": 0}), (1 - save**3, False, 1, me)]
    if task.kind == "train":
        goal, taught = (
            me["FOR"] + 1 + me["slips"] + me["uses"],
            ten(task.instructor) if task.instructor else 0,
        )
        works = taught * at_most(3, goal + task.instructor) + (1 - taught) * at_most(3, goal)
        rose, slipped = {"FOR": me["FOR"] + 1, "slips": 0, "uses": 0}, {"slips": me["slips"] + 1, "uses": 0}
        results = [(works, True, task.days, me | rose), (1 - works, False, task.days, me | slipped)]
        return results if me["FOR"] < 18 else []
    if task.kind == "study":
        key, magic = task.spell.key, me["MAGIC"] or 0
        known = (me["known"] - ({"old"} if key == "c" else set())) | {key}
        if key in me["known"] or LEVELS[key] > magic or sum(map(LEVELS.get, known)) > me["INT"] * magic:
            return []
        works = ten(magic + magic - LEVELS[key] + me[key] + me["master"])
        return [
            (works, True, task.days, me | {"known": known}),
            (1 - works, False, task.days, me | {key: me[key] + 1}),
        ]
    allowed = task.kind == "skill" or (me["MAGIC"] is not None and me["MAGIC"] < me["INT"])
    return [(1, True, 45, me)] if allowed else []


def brute_force(tasks, me, first_day, days):
    found = [Fraction(0)] * len(tasks)

    def walk(place, tried, me, spent, chance):
        if place == len(tasks):
            return
        task = tasks[place]
        day = max([first_day, *(end for kind, end in spent if (kind, task.kind) not in TOGETHER)])
        results = one_try(task, me) if day + task.days <= days and tried != task.tries else []
        if not results:
            walk(place + 1, 0, me, spent, chance)
        for share, works, length, after in (each for each in results if each[0]):
            found[place] += chance * share * works
            then = (place + 1, 0) if works else (place, tried + 1)
            walk(*then, after, [*spent, (task.kind, day + length)], chance * share)

    walk(0, 0, me, [], Fraction(1))
    return found


def counted(tasks, me, first_day, days):
    studies = [
        Record(key, "studying", "invention" if key == "d" else "school", 0, forget=("old",) * (key == "c"))
        for key in "abcd"
    ]
    records = [replace(each, instructor=me["master"], failures=me[each.spell]) for each in studies]
    sheet = Sheet(
        profile=Profile(intelligence=me["INT"]),
        for_max=me["FOR"],
        magic=me["MAGIC"],
        uses=me["uses"],
        training_for=me["FOR"],
        training_failures=me["slips"],
        records=(Record("old", "known"), *records),
    )
    found = prospects.prospects(Options(), Character("mika", "Mika", sheet), BOOK, tasks, first_day, days)
    return [each.chance for each in found]


def someone(**scores):
    usual = {"FOR": 9, "MAGIC": 2, "INT": 9, "uses": 0, "slips": 0, "master": 0, "known": {"old"}}
    return usual | dict.fromkeys("abcd", 0) | scores


def study(key, tries=None):
    return Task("study", 45 if key == "d" else 20, tries, BOOK[key])


@pytest.mark.parametrize("seed", range(30))
def test_a_mediums_steps(seed):
    pick = random.Random(seed).choice
    me = someone(
        FOR=pick([5, 9, 17]),
        INT=pick([2, 3, 9]),
        uses=pick([0, 3]),
        slips=pick([0, 2]),
        master=pick([0, 2]),
        a=pick([0, 5]),
    )
    tasks = []
    for _ in range(6):
        tries = pick([1, None])
        trains = Task("train", 45, tries, instructor=pick([0, 2]))
        tasks.append(
            pick(
                [*(study(key, tries) for key in "abcd"), trains, trains, Task("skill", 45), Task("magic", 45)]
            )
        )
    case = tasks, me, pick([0, 0, 4]), pick([45, 90, 130, 155])
    assert counted(*case) == brute_force(*case)


@pytest.mark.parametrize("seed", range(15))
def test_a_novices_steps(seed):
    pick = random.Random(seed).choice
    kinds = [
        Task("ritual", 7),
        Task("awaken", 1, 5),
        Task("train", 45, None),
        Task("magic", 45),
        Task("skill", 45),
    ]
    tasks = [*(pick(kinds) for _ in range(4)), Task("awaken", 1, 9), study("a")]
    case = tasks, someone(MAGIC=None, FOR=pick([8, 12])), pick([0, 2]), pick([50, 58, 100])
    assert counted(*case) == brute_force(*case)


def test_rituals_until_one_works_and_then_a_school_with_the_days_left():
    case = [Task("ritual", 7, None), Task("awaken", 1, None)], someone(MAGIC=None, FOR=12), 0, 14
    assert counted(*case) == brute_force(*case)


def test_training_first_helps_the_saves_that_follow():
    tasks = [Task("train", 45), Task("ritual", 7)]
    ritual = Fraction(1, 2) * Fraction(1, 2) ** 7 + Fraction(1, 2) * Fraction(3, 8) ** 7
    assert counted(tasks, someone(MAGIC=None), 0, 52) == [Fraction(1, 2), ritual]


def test_many_failures_at_one_spell_and_a_second_step_for_it():
    case = [study("c", 1), study("a"), study("c"), study("b")], someone(), 0, 260
    assert counted(*case) == brute_force(*case)


def test_counting_stops_when_there_are_too_many_ways(monkeypatch):
    monkeypatch.setattr(prospects, "MOST_TRIES", 3)
    first, *others = counted([study("a"), study("b"), Task("train", 45)], someone(), 0, 60)
    assert (first, others) == (1 - (1 - ten(3)) * (1 - ten(4)) * (1 - ten(5)), [None, None])
