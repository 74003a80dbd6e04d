import pytest

from tests.cast import id_of
from tests.characters.cosmos.mediums import Medium
from tests.rolls import HIGH, HIT, LOW


def decide(table, event, verdict="approve", status=None, **body):
    return table.gm.post(f"/requests/{event['result']['request']}/{verdict}", body, status)


def test_an_empty_sheet_is_playable(table):
    sheet = table.player.get(table.character(table.player, cosmos={}))["cosmos"]
    assert (sheet["profile"], sheet["for_max"], sheet["for_now"], sheet["magic"]) == ("777777", 10, 10, 1)


def test_scores_are_taken_as_people_write_them(table):
    given = {"profile": "777-a98", "for_max": "k", "skills": "Jack-o-T-2, Vacc Suit -0", "magic": None}
    sheet = table.player.get(table.character(table.player, cosmos=given))["cosmos"]
    assert (sheet["profile"], sheet["for_now"], sheet["magic"]) == ("777A98", 20, None)
    assert sheet["skills"] == {"Jack-o-T": 2, "Vacc Suit": 0}


def test_scores_can_be_rolled(table):
    rolls = {name: [6, 6] for name in ("str", "dex", "end", "int", "edu", "soc")} | {"for": [1, 2, 3]}
    sheet = table.gm.get(table.character(table.gm, cosmos={"roll": True}, rolls=rolls))["cosmos"]
    assert (sheet["profile"], sheet["for_max"], sheet["for_now"]) == ("CCCCCC", 6, 6)


def test_starting_magic_binds_players_and_int_binds_everyone(table):
    table.player.post(f"{table.url}/characters", {"name": "A", "cosmos": {"magic": 2}}, status=422)
    table.gm.post(f"{table.url}/characters", {"name": "B", "cosmos": {"magic": 7}}, status=201)
    table.gm.post(f"{table.url}/characters", {"name": "C", "cosmos": {"magic": 8}}, status=422)


@pytest.mark.parametrize(
    ("patch", "status"),
    [
        ({"magic": 2}, 403),
        ({"for_now": 10}, 422),
        ({"profile": "777098"}, 422),
        ({"roll": True}, 422),
        ({"species": "100d1000"}, 422),
    ],
)
def test_what_a_player_cannot_patch(table, patch, status):
    table.player.patch(Medium(table).url, {"cosmos": patch}, status)


def test_a_patch_keeps_the_sheet_sound(table):
    mika = Medium(table)
    mika.do("damage", amount=6)
    sheet = table.player.patch(mika.url, {"cosmos": {"profile": "774A98", "for_max": 5}})["cosmos"]
    assert (sheet["wounds"]["end"], sheet["for_now"], sheet["skills"]["Physics"]) == (4, 5, 1)


def test_magic_is_asked_for_and_awarded(table):
    mika = Medium(table)

    def ask(amount, status=None):
        return table.player.post(f"{mika.url}/requests", {"kind": "magic", "amount": amount}, status)

    decide(table, ask(1)["event"])
    assert mika.sheet["magic"] == 2
    decide(table, ask(4)["event"])
    assert mika.sheet["magic"] == 4
    assert [ask(amount, 422)["code"] for amount in (3, 11)] == ["already-has", "magic-above-int"]


def test_two_requests_for_the_next_level_give_one(table):
    mika = Medium(table, magic=0)
    by_page = mika.do("raise-magic", table.player)
    by_script = table.player.post(f"{mika.url}/requests", {"kind": "magic"})["event"]
    decide(table, by_page)
    decide(table, by_script, status=422)
    assert mika.do("raise-magic", status=422, level=1)["code"] == "already-has"
    assert mika.sheet["magic"] == 1


def test_approval_grants_one_try_and_the_gm_grants_more(table):
    table.options(manual_rolls=True)
    mika, spell = Medium(table, magic=3), table.spell("Damage 1")

    def study(faces, status=None):
        return mika.do("study", table.player, status, spell=spell, rolls={"study": faces})

    asked = mika.do("learn", table.player, spell=spell, method="school", instructor=2)
    mika.do("learn", table.player, 409, spell=spell)
    assert study([6, 6], 422)["code"] == "not-approved"
    decide(table, asked)
    assert study([1, 1])["result"]["works"] is False
    assert study([6, 6], 422)["code"] == "no-downtime"
    table.gm.post(f"{table.url}/grant-downtime", {"days": 20})
    assert study([1, 2])["result"] == {"works": True, "total": 11, "days": 20, "notebook": None}
    assert (mika.sheet["known"], mika.sheet["downtime"], mika.sheet["days_studied"]) == ([spell], 0, 40)
    assert mika.do("ready", table.player, spells=[spell])["result"]["rounds"] == 1


def test_the_gm_settles_a_drafts_level_and_can_approve_it_as_known(table):
    mika = Medium(table, magic=2)
    draft = table.player.post(f"{table.url}/spells", {"system": "cosmos", "name": "Spark"})["id"]
    asked = mika.do("learn", table.player, spell=draft, method="invention")
    decide(table, asked, level=3, already_known=True, status=422)
    decide(table, asked, level=2, already_known=True)
    assert (mika.sheet["known"], mika.sheet["known_levels"], mika.sheet["downtime"]) == ([draft], 2, 0)


def test_a_full_memory_forgets_for_room(table):
    mika, shield = Medium(table, "Damage 1", profile="777198"), table.spell("Force Shield 1")
    assert mika.do("learn", table.player, 422, spell=shield)["code"] == "no-room"
    mika.do("learn", spell=shield, method="known", forget=[mika.spells["Damage 1"]])
    assert (mika.sheet["known"], mika.sheet["ready"]) == ([shield], [])


def test_from_the_ritual_to_a_school_of_ones_own(table):
    mika = Medium(table, magic=None)
    assert mika.do("ritual", table.player, 422)["code"] == "no-downtime"
    mika.do("ritual", table.player, 403, days=1)
    assert mika.do("ritual", rolls={"save": LOW * 7, "soc": HIGH})["result"]["works"]
    note = mika.do("improvise", description="A spark", rolls={"cast": [5, 5]})["result"]["notebook"]
    decide(table, mika.do("raise-magic", table.player))
    assert mika.sheet["next"][:2] == ["notebook", "school"]

    draft = table.player.post(f"{table.url}/spells", {"system": "cosmos", "name": "Spark"})["id"]
    decide(table, mika.do("learn", table.player, spell=draft, notebook=note))
    assert (mika.sheet["known"], mika.sheet["notebook"]) == ([draft], [])

    mika.do("found-school", table.player, 422, name="time / paratemporal")
    event = mika.do("found-school", table.player, name="Sparks", color="Gold")
    assert table.other.get(f"{table.url}/schools")["items"][-1]["name"] == "Sparks"
    table.player.post(f"/events/{event['id']}/undo")
    assert (table.other.get(f"{table.url}/schools")["count"], mika.sheet["school"]) == (9, "")


def test_awakening_in_a_school_and_raising_for(table):
    mika = Medium(table, magic=None, for_max=3)
    assert table.player.post(f"{mika.url}/cosmos/awaken/odds")["works"] == f"1/{216**3}"
    assert mika.do("awaken", rolls={"save": LOW * 3})["result"]["works"]
    assert not mika.do("train", rolls={"train": [1, 2, 2]})["result"]["works"]
    assert mika.do("train", rolls={"train": [1, 2, 2]})["result"]["works"]
    assert (mika.sheet["magic"], mika.sheet["for_max"]) == (0, 4)


def test_the_gm_waives_a_skill(table):
    mika = Medium(table, "Atomic Creation", magic=2, skills={"Physics": 0})
    assert mika.cast("Atomic Creation", HIT, status=422)["code"] == "needs-skill"
    mika.do("adjust-spell", spell=mika.spells["Atomic Creation"], waived=["chemistry"])
    assert mika.cast("Atomic Creation", HIT)["result"]["works"]


def test_a_veteran_arrives_with_warnings_and_new_spells(table):
    spells = [
        {"name": "damage 1", "standing": "ready"},
        {"name": "Ember Dart", "level": 4},
        {"name": "Time Shift", "standing": "invention", "failures": 2},
    ]
    body = {
        "name": "Old Tam",
        "cosmos": {"magic": 3, "spells": spells, "lost_end": 2, "training_failures": 1},
    }
    answer = table.player.post(f"{table.url}/veterans", body)
    assert len(answer["event"]["result"]["warnings"]) == 2
    decide(table, answer["event"])
    sheet = table.gm.get(f"/characters/{answer['character']['id']}")["cosmos"]
    assert sheet["known"] == [table.spell("Damage 1"), table.spell("Ember Dart")]
    assert (sheet["spells"][2]["failures"], sheet["wounds"]["end"], sheet["training_failures"]) == (2, 2, 1)


def test_a_copy_has_the_spells_but_nothing_running_and_no_downtime(table):
    mika = Medium(table, "Force Shield 1")
    mika.cast("Force Shield 1", HIT)
    table.gm.post(f"{table.url}/grant-downtime", {"characters": [id_of(mika.url)]})
    copy = table.player.post(f"{mika.url}/duplicate")["cosmos"]
    assert (copy["ready"], copy["shields"], copy["downtime"]) == (mika.sheet["ready"], [], 0)
