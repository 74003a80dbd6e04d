"""A GM and two players act in any order, and a plain model says what each should then see."""

from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from characters.actions import authoring
from characters.engine import journal
from characters.models import Character
from spells import entries
from tests.characters.cosmos.factories import Medium
from tests.factories import id_of

FIELDS = ("pp", "description", "ability_check")
SHIELD, DAMAGE = "Force Shield 1", "Damage 1"
seats = st.sampled_from([0, 1])
verdicts = st.sampled_from(["approve", "reject", "approve", "withdraw"])
some_fields = st.sets(st.sampled_from(FIELDS), min_size=1).map(sorted)


@dataclass
class Spell:
    """A player's spell, as the manual describes it. No value is ever typed twice."""

    url: str
    name: str
    draft: dict
    listed: dict | None = None
    request: int | None = None
    changes: dict = field(default_factory=dict)
    conflicts: set = field(default_factory=set)

    @property
    def authors(self):
        return self.draft if self.listed is None else self.listed | self.changes

    def edit_as_gm(self, values):
        if self.listed is None:
            self.draft |= values
            return
        self.listed |= values
        if self.request:
            self.conflicts |= values.keys() & self.changes.keys()
        else:
            self.changes = {}

    def approve(self, taken):
        won = {name: value for name, value in self.changes.items() if name not in self.conflicts - taken}
        self.listed = (self.listed or self.draft) | won
        self.changes = {}


class Table(RuleBasedStateMachine):
    """Every example starts from the same campaign, and is rolled back."""

    def __init__(self, group, mediums, spells, reached):
        super().__init__()
        self.undoing = ExitStack()
        self.undoing.enter_context(transaction.atomic())
        cache.clear()
        journal.CHANCE.seed(0)
        self.group, self.gm, self.players = group, group.gm, (group.player, group.other)
        self.mediums, self.spells = mediums, deepcopy(spells)
        self.numbers = count(2)
        self.written = [{}, {}]
        self.shown, self.log = {}, []
        self.decisions, self.reached = [], reached

    def teardown(self):
        transaction.set_rollback(True)
        self.undoing.close()

    def fresh(self, names):
        return {
            name: number if name == "pp" else f"Words {number}"
            for name, number in zip(names, self.numbers, strict=False)
        }

    def attempt(self, person, path, body=None):
        """Does what the rules may refuse, and returns whether they allowed it."""
        response = person.call("post", path, body or {})
        assert response.status_code in (200, 403, 409, 422), response.content
        if response.status_code == 200:
            self.reached.add(path.rsplit("/", 1)[1])
        return response.status_code == 200

    def waiting_casts(self):
        return [event for event in self.log if event["status"] == "waiting"]

    def waiting_spells(self):
        return [spell for spell in self.spells if spell.request]

    @rule(data=st.data(), seat=seats)
    def act(self, data, seat):
        """Takes any step that can be taken. With a rule for each, Hypothesis would leave most out of each run."""
        steps = [self.propose, self.edit_as_gm, self.write, self.cast, self.move_the_clock, self.undo_play]
        steps += [self.decide, self.edit_as_gm] * len(self.waiting_spells())
        steps += [self.answer, self.move_the_clock] * len(self.waiting_casts())
        steps += [self.undo_a_decision] * bool(self.decisions)
        name = data.draw(st.sampled_from([step.__name__ for step in steps]))
        getattr(self, name)(seat, data.draw)

    def propose(self, seat, draw):
        names = draw(some_fields)
        spell, values, author = self.spells[seat], self.fresh(names), self.players[seat]
        author.patch(spell.url, values)
        (spell.draft if spell.listed is None else spell.changes).update(values)
        if spell.listed is None and not spell.request:
            author.post(f"{spell.url}/submit")
        waiting = self.gm.get(f"{self.group.url}/requests?status=pending")["items"]
        [request] = [each["id"] for each in waiting if f"/spells/{each['spell']}" == spell.url]
        assert spell.request in (None, request)
        spell.request = request

    def edit_as_gm(self, seat, draw):
        names, by_list = draw(some_fields), draw(st.booleans())
        spell, values = self.spells[seat], self.fresh(["pp"] if by_list else names)
        if spell.listed and by_list:
            upload = SimpleUploadedFile("list.csv", f"Name,GP,PP\n{spell.name},1,{values['pp']}\n".encode())
            answer = self.gm.api.post(
                f"/api/v1{self.group.url}/spells/import?system=sorcery", {"file": upload}
            )
            assert answer.json()["updated"] == 1
        elif spell.listed or spell.request:
            self.gm.patch(spell.url, values)
        else:
            self.gm.patch(spell.url, values, 404)
            return
        spell.edit_as_gm(values)

    def decide(self, place, draw):
        verdict, names = draw(verdicts), draw(some_fields)
        spell = self.waiting_spells()[-place]
        before, taken = deepcopy(spell), spell.conflicts.intersection(names)
        body = {"picks": dict.fromkeys(taken, "proposal")} if verdict == "approve" else {}
        person = self.players[self.spells.index(spell)] if verdict == "withdraw" else self.gm
        event = person.post(f"/requests/{spell.request}/{verdict}", body)["event"]
        self.decisions.append((event["id"], spell, before))
        if verdict == "approve":
            self.reached.add("conflict" if spell.conflicts else "approve")
            spell.approve(taken)
        spell.request, spell.conflicts = None, set()

    def undo_a_decision(self, seat, draw):
        event, spell, before = self.decisions.pop()
        if self.attempt(self.gm, f"/events/{event}/undo"):
            vars(spell).update(vars(before) | {"draft": spell.draft})

    def write(self, seat, draw):
        name = draw(st.sampled_from(["notes", "gear", "gm_notes", "name"]))
        values = self.fresh([name])
        (self.gm if name == "gm_notes" else self.players[seat]).patch(self.mediums[seat].url, values)
        self.written[seat] |= values

    def cast(self, seat, draw):
        """Casts with real dice, so that it waits: for the damage die, or first over a shortfall."""
        caster, target = self.mediums[seat], self.mediums[1 - seat]
        if draw(st.booleans()):
            body = {"spell": target.spells[SHIELD], "rolls": {"cast": [4, 5], "strength": [6]}}
            self.attempt(self.players[1 - seat], f"{target.url}/cosmos/cast", body)
        rolls = {"cast": draw(st.sampled_from([[4, 5], [3, 3]])), "matrix": [3, 4]}
        body = {"spell": caster.spells[DAMAGE], "target": target.target, "rolls": rolls, "by_hand": True}
        self.attempt(self.players[seat], f"{caster.url}/cosmos/cast", body)

    def answer(self, place, draw):
        event = self.waiting_casts()[-place % len(self.waiting_casts())]
        paying = {"pay": True} if event["question"]["kind"] == "shortfall" else {}
        self.attempt(self.gm, f"/events/{event['id']}/answer", {**paying, "by_hand": False})

    def move_the_clock(self, seat, draw):
        self.gm.post(f"{self.group.url}/advance", {"hours": 8, "rest": [each.id for each in self.mediums]})
        if force := draw(st.sampled_from([4, 20, None])):
            self.gm.patch(self.mediums[seat].url, {"cosmos": {"for_max": force}})

    def undo_play(self, seat, draw):
        back, by_gm = draw(st.integers(1, 4)), draw(st.sampled_from([True, True, False]))
        play = [each for each in self.log if each["kind"] in ("cast", "advance") and each["status"] == "done"]
        for event in play[-back:][:1]:
            person, way = (self.gm, "undo-back") if by_gm else (self.players[seat], "undo")
            self.attempt(person, f"/events/{event['id']}/{way}")

    @invariant()
    def nothing_typed_is_lost(self):
        for author, spell, medium, written in zip(
            self.players, self.spells, self.mediums, self.written, strict=True
        ):
            member = author.user.seats.get()
            editor = authoring.starting_point(member, entries.find(member, id_of(spell.url))).text
            assert editor.model_dump(include=set(FIELDS)) == spell.authors
            assert Character.objects.filter(pk=medium.id, **written).exists(), written

    @invariant()
    def no_line_that_was_shown_changes(self):
        self.log = self.group.events(self.gm)
        for event in self.log:
            lines, shown = [step["text"] for step in event["steps"]], self.shown.get(event["id"], [])
            assert lines[: len(shown)] == shown
            self.shown[event["id"]] = lines

    @invariant()
    def the_catalogue_holds_only_what_the_gm_approved(self):
        for reader, spell in zip(reversed(self.players), self.spells, strict=True):
            seen = reader.get(spell.url, 200 if spell.listed else 404)
            if spell.listed:
                assert {name: seen[name] for name in FIELDS} == spell.listed


@pytest.mark.slow
def test_any_order_of_three_peoples_actions(group, monkeypatch):
    monkeypatch.setattr(journal, "CHANCE", Random())
    group.options(manual_rolls=True)
    mediums, spells = [], []
    for author, name in ((group.player, "Mika"), (group.other, "Rin")):
        mediums.append(Medium(group, DAMAGE, SHIELD, name=name, owner=author))
        text = {"pp": 1, "description": "", "ability_check": ""}
        made = author.post(f"{group.url}/spells", {"system": "sorcery", "name": f"Hex of {name}", **text})
        spells.append(Spell(f"/spells/{made['id']}", made["name"], text))
    # One spell starts approved, so that short runs reach its merges.
    asked = group.player.post(f"{spells[0].url}/submit")["event"]["result"]["request"]
    group.gm.post(f"/requests/{asked}/approve")
    spells[0].approve(set())
    reached = set()
    run_state_machine_as_test(
        lambda: Table(group, mediums, spells, reached),
        settings=settings(max_examples=5, stateful_step_count=40, phases=[Phase.generate]),
    )
    assert reached >= {"cast", "answer", "conflict", "undo", "undo-back"}
