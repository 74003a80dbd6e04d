import random

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from campaign import log
from campaign.models import Member
from characters.engine import journal
from characters.engine.kits import KITS
from characters.engine.shared_stores import CLOCK, PEOPLE, REQUESTS
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Request
from tests.characters.factories import SORCERY, at, blast, blast_without_dice, damage, hero
from tests.rolls import HIT


def undo(person, answer, status=None):
    return person.post(f"/events/{answer['event']['id']}/undo", status=status)


def test_a_player_undoes_their_own_action_and_both_stay_in_the_log(group):
    mika = hero(group, group.player)
    cast = blast_without_dice(group, group.player, mika)
    undo(group.other, cast, 403)
    undone = undo(group.player, cast)
    assert undone["character"]["sorcery"]["pp"] == 10
    assert undone["character"]["version"] > cast["character"]["version"]
    assert [(e["kind"], e["status"]) for e in group.events(group.other)[-2:]] == [
        ("cast", "undone"),
        ("undo", "done"),
    ]
    undo(group.player, cast, 409)


def test_a_former_player_cannot_undo_on_a_character_who_was_handed_over(group):
    mika = hero(group, group.player)
    cast = blast_without_dice(group, group.player, mika)
    group.gm.post(f"{mika}/hand-over", {"owner": group.other.user.pk})
    undo(group.player, cast, 403)


def test_only_the_gm_undoes_what_rolled(group):
    check = group.player.post(f"{hero(group, group.player)}/bridge/check", {"attribute": "int"})
    undo(group.player, check, 403)
    assert undo(group.gm, check)["character"]["bridge"]["draw_count"] == 52


def test_a_later_action_blocks_an_undo_and_is_named(group):
    mika = group.character(group.player, sorcery=SORCERY)
    level = group.player.post(f"{mika}/sorcery/buy-level", {"level": 3})
    group.player.post(f"{mika}/sorcery/learn", {"spell": group.spell("Minor Blast"), "pay": "pick"})
    assert "Minor Blast" in undo(group.player, level, 409)["message"]


@pytest.mark.slow
def test_an_action_on_another_sheet_blocks_nothing(group):
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    cast = blast_without_dice(group, group.player, mika)
    blast(group, group.other, rin)
    undo(group.player, cast)
    assert [group.gm.get(each)["sorcery"]["pp"] for each in (mika, rin)] == [10, 9]


@pytest.mark.slow
def test_undoing_back_takes_in_all_that_depends_on_it(group):
    mika, rin, sol = hero(group, group.player), hero(group, group.other, "Rin"), hero(group, group.gm, "Sol")
    first = blast(group, group.player, mika)
    wound = damage(group, group.gm, mika, target=at(rin), rolls={**HIT, "matrix": [1, 1], "damage": [3]})
    aside = blast(group, group.gm, sol)
    last = blast(group, group.other, rin)
    back = f"/events/{first['event']['id']}/undo-back"
    assert [e["id"] for e in group.gm.get(back)["items"]] == [
        each["event"]["id"] for each in (last, wound, first)
    ]
    group.player.post(back, status=403)
    group.gm.post(back, {"latest": aside["event"]["seq"]}, 409)
    group.gm.post(back, {"latest": last["event"]["seq"]})
    assert [group.gm.get(each)["sorcery"]["pp"] for each in (mika, rin, sol)] == [10, 10, 9]
    assert group.gm.get(rin)["cosmos"]["wounds"]["end"] == 0


def test_an_undone_approval_waits_again_under_the_same_id(group):
    mika = group.character(group.player, sorcery=SORCERY)
    asked = group.player.post(f"{mika}/requests", {"kind": "gp", "amount": 5})["id"]
    undo(group.gm, group.gm.post(f"/requests/{asked}/approve"))
    assert group.gm.get(mika)["sorcery"]["gp_total"] == 30
    assert [each["id"] for each in group.gm.get(f"{group.url}/requests?status=pending")["items"]] == [asked]


def test_only_the_latest_events_stay_undoable(group, monkeypatch):
    monkeypatch.setattr(log, "UNDOABLE", 4)
    monkeypatch.setattr(log, "PRUNE_EVERY", 2)
    rolls = [group.gm.post(f"{group.url}/roll") for _ in range(8)]
    assert undo(group.gm, rolls[0], 422)["code"] == "not-undoable"
    undo(group.gm, rolls[-4])


def everything(group):
    """All state that an action can touch, with each draw pile unordered, as undo shuffles it."""
    world = World(Member.objects.get(user=group.gm.user))
    sheets = {
        (name, key): system.store.json.dump_python(sheet)
        for name, system in all_systems().items()
        for key, sheet in world.states(system.store, world.characters).items()
    }
    for (name, _), sheet in sheets.items():
        if name == "bridge":
            sheet["deck"] = {**sheet["deck"], "draw": sorted(sheet["deck"]["draw"])}
    requests = REQUESTS.read(Request.objects.order_by("pk"))
    people, kits = (world.states(store, world.characters) for store in (PEOPLE, KITS))
    return sheets, requests, people, kits, world.state(CLOCK, "clock")


@pytest.mark.slow
@pytest.mark.parametrize("random_nights", [0, pytest.param(12, marks=pytest.mark.slow)])
def test_undoing_any_run_of_actions_restores_everything(group, monkeypatch, random_nights):
    heroes = [hero(group, group.player), hero(group, group.other, "Rin")]
    people = dict(zip(heroes, (group.player, group.other), strict=True))
    spells = {
        name: group.spell(name)
        for name in ("Lure", "Natural Armor", "Anime Leap", "Force Shield 1", "Damage 1", "Minor Blast")
    }
    for each in heroes:
        group.gm.post(f"{each}/sorcery/learn", {"spell": spells["Lure"], "pay": "gp"})
        group.gm.post(f"{each}/sorcery/learn", {"spell": spells["Natural Armor"], "pay": "gp"})
        group.gm.post(f"{each}/cosmos/learn", {"spell": spells["Force Shield 1"], "method": "known"})
        group.gm.post(f"{each}/cosmos/ready", {"spells": [spells["Damage 1"], spells["Force Shield 1"]]})
    start, first_seq, undone = everything(group), group.gm.get(group.url)["seq"], set()
    anyone = st.sampled_from(heroes)

    def moves(other):
        return [
            ("sorcery/buy-level", {"level": 4}),
            ("sorcery/learn", {"spell": spells["Anime Leap"], "pay": "gp"}),
            ("sorcery/buy-gimmick", {"name": "Flight", "gp": 2, "pp": 1}),
            ("sorcery/cast", {"spell": spells["Lure"], "targets": [at(other)], "drop_concentration": True}),
            ("sorcery/cast", {"spell": spells["Natural Armor"], "drop_concentration": True}),
            ("sorcery/end-turn", {}),
            ("sorcery/rest", {}),
            ("requests", {"kind": "magic", "amount": 2}),
            ("cosmos/cast", {"spell": spells["Damage 1"], "target": at(other)}),
            ("cosmos/cast", {"spell": spells["Force Shield 1"], "duration": 1, "shortfall": "pay"}),
            ("cosmos/rest", {"hours": 7}),
            ("bridge/cast", {"verb": "sense", "noun": "magic"}),
            ("bridge/check", {"attribute": "int"}),
            ("bridge/damage", {"amount": 9}),
            ("bridge/heal", {"amount": 4}),
        ]

    class Night(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            monkeypatch.setattr(journal, "CHANCE", random.Random(7))
            self.savepoint = transaction.savepoint()

        def attempt(self, person, method, path, body):
            before = everything(group)
            status = person.call(method, path, body).status_code
            assert status in (200, 409, 422)
            assert status == 200 or everything(group) == before

        @rule(
            actor=anyone,
            other=anyone,
            picks=st.lists(st.integers(0, len(moves(heroes[0])) - 1), min_size=1, max_size=3),
        )
        def act(self, actor, other, picks):
            for path, body in (moves(other)[pick] for pick in picks):
                self.attempt(people[actor], "post", f"{actor}/{path}", body)

        @rule(actor=anyone, hp=st.integers(0, 20))
        def edit(self, actor, hp):
            self.attempt(people[actor], "patch", actor, {"sorcery": {"hp": hp}, "numbers": {"Gold": hp}})

        @rule(move=st.sampled_from([("end-scene", {}), ("advance", {"rounds": 2}), ("advance", {"days": 1})]))
        def pass_time(self, move):
            self.attempt(group.gm, "post", f"{group.url}/{move[0]}", move[1])

        @rule(yes=st.booleans())
        def decide(self, yes):
            for asked in group.gm.get(f"{group.url}/requests?status=pending")["items"]:
                self.attempt(
                    group.gm, "post", f"/requests/{asked['id']}/{'approve' if yes else 'reject'}", {}
                )
            for event in group.gm.get(f"{group.url}/events?status=waiting")["items"]:
                question = event["question"]
                reply = {question["field"]: question["choices"][yes - 1]["value"]}
                self.attempt(group.gm, "post", f"/events/{event['id']}/answer", reply)

        def teardown(self):
            try:
                for event in reversed(
                    group.gm.get(f"{group.url}/events?after={first_seq}&limit=1000")["items"]
                ):
                    group.gm.post(
                        f"/events/{event['id']}/{'cancel' if event['status'] == 'waiting' else 'undo'}"
                    )
                    undone.add((event["system"], event["kind"]))
                assert everything(group) == start
            finally:
                transaction.savepoint_rollback(self.savepoint)

    if random_nights:
        run_state_machine_as_test(
            Night, settings=settings(max_examples=random_nights, stateful_step_count=14)
        )

    # One more night makes every move in turn, as the random ones may have missed some.
    night = Night()
    for pick in range(len(moves(heroes[0]))):
        night.act(actor=heroes[0], other=heroes[1], picks=[pick])
        night.decide(yes=True)
    night.pass_time(move=("advance", {"rounds": 2}))
    night.teardown()
    assert {(system, "cast") for system in all_systems()} | {
        (None, "approve"),
        ("cosmos", "advance"),
    } <= undone


@pytest.mark.parametrize("person", ["gm", "player"])
def test_making_a_character_is_not_undone_but_archived(group, person):
    group.character(group.player, sorcery=SORCERY)
    undo(getattr(group, person), {"event": group.events(group.gm)[-1]}, 422)


def test_the_preview_of_undoing_back_can_be_declined(group):
    mika = hero(group, group.player)
    first = damage(group, group.gm, mika, rolls=HIT)["event"]
    damage(group, group.gm, mika, rolls=HIT)
    assert "data-close>Keep them" in group.gm.submit(f"/events/{first['id']}/undo", status=409)
