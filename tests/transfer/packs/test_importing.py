"""Matching a pack's things with a campaign's, and newer copies of a pack."""

from urllib.parse import urlencode

import pytest

from rulebook import limits
from tests.factories import id_of
from tests.transfer.factories import open_pages
from tests.transfer.packs.conftest import Place, counts
from transfer.packs import contents, notes
from transfer.packs.copying import Copying
from transfer.packs.importing import Choices, Import
from transfer.packs.making import Selection


def statuses(answer, status):
    return {each["name"] for each in answer["things"] if each["status"] == status}


@pytest.mark.slow
def test_everything_arrives_in_one_event_that_players_do_not_see(group, home, away, docks):
    pack, before, seen = away.pack(**docks), home.export(), group.events(group.player)
    preview = home.bring(pack, "?preview=true")
    assert (counts(preview), preview["event"], home.export()) == ((7, 1, 0, 0), None, before)
    assert preview["warnings"] == ["Secret spells, which stay secret here: Moon Door."]

    answer = home.bring(pack)
    assert counts(answer) == (7, 1, 0, 0)
    assert len(home.export()["events"]) == len(before["events"]) + 1
    home.undo(answer)
    home.bring(pack)
    assert group.events(group.player) == seen
    thug, original = group.gm.get(home.sheet("Thug")), group.gm.get(away.sheet("Thug"))
    for field in ("notes", "armor", "saved_rolls", "numbers", "tags", "present", "visibility"):
        assert thug[field] == original[field]
    assert (thug["gm_notes"], thug["sorcery"]["gp_free"]) == ("", original["sorcery"]["gp_free"])
    assert home.schools["Tide"]["teachers"] == [home.npcs["Sage"]["id"]]
    group.player.get(home.spell("Moon Door"), 404)
    assert [note["title"] for note in group.player.get(f"{home.url}/notes")["items"]] == ["Tolls"]
    group.gm.post(f"{home.sheet('Thug')}/sorcery/cast", {"spell": id_of(home.spell("Moon Door"))})
    open_pages(group.gm, home.id)


@pytest.mark.slow
def test_importing_twice_changes_nothing_even_after_play(group, home, away, docks):
    pack = away.pack(everything=True, secrets=True)
    total = sum(counts(home.bring(pack)))
    group.gm.patch(home.sheet("Thug"), {"sorcery": {"hp": 2}, "present": False, "visibility": "hidden"})
    group.gm.post(f"{home.sheet('Sage')}/bridge/damage", {"amount": 3})
    before = home.export()
    again = home.bring(pack)
    assert (counts(again), again["event"], home.export()) == ((0, 0, total, 0), None, before)
    assert not any(each["kept"] for each in again["things"])


def edit_everything(place, text):
    gm = place.gm
    gm.patch(place.spell("Frost Dart"), {"description": text})
    gm.patch(place.sheet("Thug"), {"notes": text, "sorcery": {"hp_max": 20 + len(text)}})
    gm.patch(f"{place.url}/schools/{place.schools['Tide']['id']}", {"description": text})
    gm.patch(f"/notes/{place.notes['Tolls']['id']}", {"text": text})
    gm.patch(f"{place.url}/bridge/deities/7C", {"boon": text})


def texts(place):
    [luck] = (each for each in place.export()["games"]["bridge"]["deities"] if each["card"] == "7C")
    thug, tolls = place.gm.get(place.sheet("Thug")), place.gm.get(f"/notes/{place.notes['Tolls']['id']}")
    assert thug["sorcery"]["hp_max"] == 20 + len(thug["notes"])
    spell, school = place.spells["Frost Dart"], place.schools["Tide"]
    return {spell["description"], thug["notes"], school["description"], tolls["text"], luck["boon"]}


FIVE = {"Frost Dart", "Thug", "Tide", "Tolls", "God of Luck"}


@pytest.mark.slow
def test_a_newer_copy_updates_what_the_gm_has_not_edited(group, home, away, docks):
    home.bring(away.pack(**docks))
    group.gm.patch(home.sheet("Thug"), {"gm_notes": "Mine", "visibility": "hidden"})
    edit_everything(away, "Newer")
    answer = home.bring(away.pack(**docks, name="Docks, second edition"))
    assert (counts(answer), statuses(answer, "updated"), texts(home)) == ((0, 5, 3, 0), FIVE, {"Newer"})
    thug = group.gm.get(home.sheet("Thug"))
    assert (thug["gm_notes"], thug["visibility"]) == ("Mine", "hidden")


@pytest.mark.slow
@pytest.mark.parametrize("moved", [False, True])
def test_a_newer_copy_asks_about_the_gms_edits(home, away, docks, moved):
    first = away.pack(**docks)
    home.bring(first)
    home = home.moved() if moved else home
    edit_everything(home, "My own")
    assert counts(home.bring(first)) == (0, 0, 8, 0)
    edit_everything(away, "Newer")
    pack = away.pack(**docks)
    asked = home.bring(pack)
    assert (statuses(asked, "conflict"), asked["event"], texts(home)) == (FIVE, None, {"My own"})
    [dart] = (each for each in asked["things"] if each["name"] == "Frost Dart")
    assert dart["differences"] == ["Description"]

    assert counts(home.bring(pack, f"?{urlencode({'take': dart['id']})}")) == (0, 1, 3, 4)
    assert counts(home.bring(pack, "?conflicts=keep")) == (0, 0, 8, 0)
    assert (counts(home.bring(pack)), texts(home)) == ((0, 0, 8, 0), {"My own", "Newer"})
    edit_everything(away, "Newest")
    assert counts(home.bring(away.pack(**docks), "?conflicts=take")) == (0, 5, 3, 0)
    assert texts(home) == {"Newest"}
    assert "no thing with the id" in home.bring(pack, "?take=nothing", 422)["message"]


@pytest.mark.slow
def test_a_moved_campaign_still_knows_what_was_not_edited(home, away, docks):
    home.bring(away.pack(**docks))
    moved = home.moved()
    assert moved.export() == home.export()
    edit_everything(away, "Newer")
    assert counts(moved.bring(away.pack(**docks))) == (0, 5, 3, 0)


@pytest.mark.slow
def test_a_strangers_pack_overwrites_nothing(home, away, docks):
    home.bring(away.pack(**docks))
    edit_everything(away, "Theirs")
    stranger = away.pack(**docks) | {"name": "Another", "source": "elsewhere"}
    assert statuses(home.bring(stranger), "conflict") == FIVE


@pytest.mark.slow
def test_an_update_makes_nothing_less_secret(group, home, away):
    home.add("spells", system="sorcery", name="Known", description="Mine")
    home.add("spells", system="sorcery", name="Kept", description="Mine", secret=True)
    home.add("notes", title="Known", text="Mine", audience="everyone")
    home.add("notes", title="Kept", text="Mine", audience="gms")
    spells = [
        away.add("spells", system="sorcery", name=name, secret=name == "Known") for name in ("Known", "Kept")
    ]
    written = [
        away.add("notes", title="Known", audience="gms"),
        away.add("notes", title="Kept", audience="everyone"),
    ]
    assert counts(home.bring(away.pack(spells=spells, notes=written, secrets=True), "?conflicts=take")) == (
        0,
        4,
        0,
        0,
    )
    assert home.spells["Known"]["secret"]
    assert home.spells["Kept"]["secret"]
    assert group.player.get(f"{home.url}/notes")["items"] == []


@pytest.mark.slow
def test_players_things_of_the_same_name_are_left_alone(group, home, away, docks):
    player = group.player
    mine = group.character(player, "thug", sorcery={})
    private = player.post(f"{home.url}/spells", {"system": "cosmos", "name": "Wave"})["id"]
    shown = player.post(f"{home.url}/spells", {"system": "sorcery", "name": "Frost Dart", "gp": 5})["id"]
    player.post(f"/spells/{shown}/submit")
    diary = player.post(f"{home.url}/notes", {"title": "Tolls", "text": "Mine."})["id"]
    addresses = (mine, f"/spells/{private}", f"/spells/{shown}", f"/notes/{diary}")
    before = list(map(player.get, addresses))
    answer = home.bring(away.pack(**docks))
    assert (counts(answer), list(map(player.get, addresses))) == ((7, 1, 0, 0), before)
    assert [warning.rpartition(": ")[2] for warning in answer["warnings"]] == [
        "Moon Door.",
        "Frost Dart.",
        "Thug.",
    ]


@pytest.mark.slow
def test_an_archived_thing_is_asked_about(group, home, away, docks):
    group.gm.patch(group.character(group.gm, "Sage"), {"archived": True})
    pack = away.pack(**docks)
    assert "Sage" in statuses(home.bring(pack), "created")
    group.gm.delete(home.spell("Frost Dart"))
    group.gm.patch(thug := home.sheet("Thug"), {"archived": True})
    group.gm.delete(f"/notes/{home.notes['Tolls']['id']}")
    assert statuses(home.bring(pack), "conflict") == {"Frost Dart", "Thug", "Tolls"}
    assert counts(home.bring(pack, "?conflicts=take")) == (0, 3, 5, 0)
    assert (home.sheet("Thug"), "Frost Dart" in home.spells, "Tolls" in home.notes) == (thug, True, True)


def test_namesakes_match_in_order(group, home, away):
    guards = [away.add("characters", name="Guard", armor=armor) for armor in (1, 2)]
    assert counts(home.bring(away.pack(characters=guards))) == (2, 0, 0, 0)
    group.gm.patch(f"/characters/{guards[1]}", {"armor": 3})
    assert counts(home.bring(away.pack(characters=guards))) == (0, 1, 1, 0)
    assert [each["armor"] for each in group.gm.get(f"{home.url}/characters")["items"]] == [1, 3]


def test_games_that_the_campaign_does_not_play_are_left_out(group, away, docks):
    bridge = Place(group.gm, group.gm.post("/campaigns", {"name": "Cards", "systems": ["bridge"]})["id"])
    answer = bridge.bring(away.pack(**docks, options=True))
    assert statuses(answer, "created") == {"Sage", "Tolls"}
    assert answer["warnings"] == [
        "This campaign doesn’t play Sorcery, so it leaves out 2 spells and 1 NPC.",
        "This campaign doesn’t play Cosmos Force Science, so it leaves out 1 spell and 1 school.",
        "This campaign doesn’t play Cosmos Force Science, so it leaves out that sheet of Sage.",
    ]
    assert bridge.npcs["Sage"]["systems"] == ["bridge"]


def test_options_replace_defaults_and_are_asked_about_otherwise(group, home, away):
    group.gm.patch(away.url, {"options": {"initiative_dice": "1d20", "bridge_ace": "high"}})
    group.options(initiative_dice="3d6")
    pack = away.pack(options=True)
    assert counts(home.bring(pack)) == (0, 0, 0, 1)
    group.options(initiative_dice="2d6")
    assert counts(home.bring(pack)) == (0, 1, 0, 0)
    assert group.gm.get(home.url)["options"] == group.gm.get(away.url)["options"]


@pytest.mark.slow
def test_an_update_leaves_a_founder_their_school(group, home, away):
    sage = away.add("characters", name="Sage", cosmos={"profile": "777C98", "magic": 4})
    home.bring(away.pack(characters=[sage]))
    group.gm.post(
        f"{home.sheet('Sage')}/cosmos/found-school", {"name": "Reef", "color": "red", "overrule": "Now"}
    )
    group.gm.patch(f"/characters/{sage}", {"cosmos": {"for_max": 9}})
    home.bring(away.pack(characters=[sage]), "?conflicts=take")
    assert (group.gm.get(home.sheet("Sage"))["cosmos"]["for_max"], "Reef" in home.schools) == (9, True)


def test_a_change_between_the_plan_and_the_lock_is_seen(group, home, away, docks):
    parts = {name: part for name, part in away.pack(**docks).items() if name not in ("spellwright", "format")}
    job = Import(group.gm.user.seats.get(campaign_id=home.id), contents.check(parts), Choices())
    job.prepare()
    home.add("spells", system="sorcery", name="Frost Dart", gp=1, description="Mine")
    job.carry_out()
    assert home.spells["Frost Dart"]["description"] == "Mine"
    assert "Frost Dart" in group.gm.page(f"{home.sheet('Thug')}/tab/sorcery")


def test_a_copy_is_logged_as_it_was_carried_out(group, home, away, docks):
    here, there = (group.gm.user.seats.get(campaign_id=each.id) for each in (home, away))
    job = Copying(here, there, Selection(characters=docks["characters"][:1]), Choices())
    assert "2 spells" in job.tally
    home.add("spells", system="sorcery", name="Frost Dart", gp=1, description="Mine")
    assert job.carry_out().summary.endswith("copies from Harbour, which adds 1 spell and 1 NPC.")


def test_the_limit_on_notes_holds(home, away, docks, monkeypatch):
    monkeypatch.setattr(limits, "GMS_NOTES", 1)
    assert home.bring(away.pack(**docks, secrets=True), "?preview=true", 422)["code"] == "too-many-notes"


def test_a_copy_is_a_pack_with_no_file(group, home, away, docks):
    answer = group.gm.post(f"{home.url}/copy", {"from": away.id, **docks})
    assert (counts(answer), answer["warnings"][1]) == ((7, 1, 0, 0), "Left out. Secret spells: Sun Door.")
    assert counts(home.bring(away.pack(**docks))) == (0, 0, 8, 0)
    group.gm.post(f"{home.url}/copy", {"from": home.id, "everything": True}, 422)
    for person, status in ((group.player, 403), (group.outsider, 404)):
        own = person.post("/campaigns", {"name": "Own", "systems": ["bridge"]})["id"]
        person.post(f"/campaigns/{own}/copy", {"from": home.id, "everything": True}, status)
        person.page(f"/campaigns/{own}/copy?from={home.id}", status)


@pytest.mark.slow
def test_a_house_rule_and_an_absent_npc_arrive_as_they_were(group, home, away, docks, monkeypatch):
    group.gm.patch(f"/notes/{docks['notes'][0]}", {"pinned": True})
    group.gm.patch(away.sheet("Thug"), {"present": False})
    pack = away.pack(**docks)
    with monkeypatch.context() as patch:
        patch.setattr(notes, "MOST_HOUSE_RULES", 0)
        assert home.bring(pack, status=422)["code"] == "too-many-house-rules"
    home.bring(pack)
    assert "Two coins." in group.player.page(f"{home.url}/rules")
    assert [each["name"] for each in group.player.get(f"{home.url}/characters")["items"]] == ["Sage"]
