"""What lasts between actions: held spells, permanent gimmicks, and the ledger."""

import pytest

from tests.characters.sorcery.factories import Sorcerer
from tests.html_parsing import words_of


@pytest.mark.slow
@pytest.mark.parametrize("leaver", ["mika", "rin"])
def test_archiving_either_end_of_a_lure_ends_it(group, mika, rin, leaver):
    mika.knows("Lure").cast("Lure", rin.target)
    assert "Concentrating on Lure On Rin." in words_of(group.player.page(mika.url))
    group.gm.patch({"mika": mika, "rin": rin}[leaver].url, {"archived": True})
    assert (mika.sheet["concentrating"], rin.sheet["effects"]) == (None, [])
    group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo")
    assert (mika.sheet["concentrating"], len(rin.sheet["effects"])) == (mika.spell("Lure"), 1)


@pytest.mark.slow
@pytest.mark.parametrize("leaver", ["mika", "rin"])
def test_archiving_either_end_of_a_waiting_lure_leaves_nothing_running(group, mika, rin, leaver):
    unwilling = rin.target | {"willing": False}
    event = mika.knows("Lure").cast("Lure", unwilling, by=group.gm, by_hand=True)
    group.gm.patch({"mika": mika, "rin": rin}[leaver].url, {"archived": True})
    for faces in ([8, 8], [1, 1]):
        reply = {"rolls": {event["question"]["call"]["name"]: faces}}
        event = group.gm.post(f"/events/{event['id']}/answer", reply)["event"]
    assert event["result"]["targets"][0]["affected"]
    assert (mika.sheet["concentrating"], rin.sheet["effects"]) == (None, [])


def test_a_held_spell_names_no_hidden_bearer(group, mika):
    shade = Sorcerer(group, group.gm, "Shade", 0, visibility="hidden")
    mika.knows("Lure").cast("Lure", shade.target, by=group.gm)
    assert "Shade" not in group.player.page(mika.url)


@pytest.mark.slow
def test_permanent_gimmicks_are_always_on(group, rin):
    group.options(sorcery_spells_exclusive=False)
    rin.do("buy-gimmick", name="Regeneration")
    rin.do("buy-gimmick", name="Natural Armor", gp=6)
    rin.set(hp=15)
    group.gm.patch(f"/spells/{rin.spell('Regeneration')}", {"name": "Troll Blood"})
    assert [rin.do("end-turn")["character"]["sorcery"]["hp"] for _ in range(3)] == [17, 19, 20]
    page = words_of(group.other.page(rin.url))
    assert "Natural Armor +3 Armor Grade Always on" in page
    assert "Regeneration +2 HP a turn Always on" in page


def test_a_gimmick_named_like_a_secret_entry_does_nothing(group, rin):
    secret = {"name": "Troll Blood", "duration": "permanent", "hp_per_turn": 9, "secret": True}
    group.gm.post(f"{group.url}/spells", {"system": "sorcery", **secret})
    rin.do("buy-gimmick", name="Troll Blood", gp=1)
    rin.set(hp=5)
    assert rin.do("end-turn")["character"]["sorcery"]["hp"] == 5


def test_a_forced_refund_counts_the_pick_that_it_returns(group, mika):
    mika.knows("Anime Leap").do("buy-metamagic", "Anime Leap", kind="affect-others")
    spell, boost = mika.sheet["ledger"][-2:]
    quote = group.gm.submit(
        f"{mika.panel('refund')}?quote=1", {"purchase": spell["id"], "overrule": "A slip"}
    )
    assert f"{-boost['gp']} GP and a level 2 pick back" in quote


def test_a_veterans_log_entry_has_the_ledgers_figures(group):
    paper = {"level": 8, "spells": [{"name": "Minor Blast", "paid": 1}]}
    group.player.post(f"{group.url}/veterans", {"name": "Kit", "sorcery": paper})
    event = group.events(group.gm)[-1]
    assert [step["text"] for step in event["steps"]][-3:] == [
        "Sorcery 8: 4 GP.",
        "Minor Blast: 1 GP.",
        "35 of 35 GP are spent, leaving 0 free.",
    ]
    assert "come to 35 GP, but only 30 were earned" in event["result"]["warnings"][-1]


@pytest.mark.parametrize("house_spells", [False, True])
def test_turning_sorcery_on_later_keeps_the_choice_of_house_spells(group, house_spells):
    made = group.gm.post("/campaigns", {"name": "Later", "systems": ["bridge"], "house_spells": house_spells})
    url = f"/campaigns/{made['id']}"
    assert "Lure" not in [spell["name"] for spell in group.gm.get(f"{url}/spells")["items"]]
    group.gm.patch(url, {"systems": ["sorcery"]})
    names = [spell["name"] for spell in group.gm.get(f"{url}/spells?system=sorcery")["items"]]
    assert ("Lure" in names, "Foxfire Lantern" in names) == (True, house_spells)
