import pytest

from tests.characters.cosmos.factories import Medium
from tests.factories import id_of
from tests.rolls import HIGH, HIT, LOW


def decide(group, event, verdict="approve", status=None, **body):
    return group.gm.post(f"/requests/{event['result']['request']}/{verdict}", body, status)


def test_an_empty_sheet_is_playable(group):
    sheet = group.player.get(group.character(group.player, cosmos={}))["cosmos"]
    assert (sheet["profile"], sheet["for_max"], sheet["for_now"], sheet["magic"]) == ("777777", 10, 10, 1)


def test_scores_are_taken_as_people_write_them(group):
    given = {"profile": "777-a98", "for_max": "k", "skills": "Jack-o-T-2, Vacc Suit -0", "magic": None}
    sheet = group.player.get(group.character(group.player, cosmos=given))["cosmos"]
    assert (sheet["profile"], sheet["for_now"], sheet["magic"]) == ("777A98", 20, None)
    assert sheet["skills"] == {"Jack-o-T": 2, "Vacc Suit": 0}


def test_scores_can_be_rolled(group):
    rolls = {name: [6, 6] for name in ("str", "dex", "end", "int", "edu", "soc")} | {"for": [1, 2, 3]}
    sheet = group.gm.get(group.character(group.gm, cosmos={"roll": True}, rolls=rolls))["cosmos"]
    assert (sheet["profile"], sheet["for_max"], sheet["for_now"]) == ("CCCCCC", 6, 6)


def test_starting_magic_binds_players_and_int_binds_everyone(group):
    group.player.post(f"{group.url}/characters", {"name": "A", "cosmos": {"magic": 2}}, status=422)
    group.gm.post(f"{group.url}/characters", {"name": "B", "cosmos": {"magic": 7}}, status=201)
    group.gm.post(f"{group.url}/characters", {"name": "C", "cosmos": {"magic": 8}}, status=422)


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
def test_what_a_player_cannot_patch(group, patch, status):
    group.player.patch(Medium(group).url, {"cosmos": patch}, status)


def test_a_patch_keeps_the_sheet_sound(group):
    mika = Medium(group)
    mika.do("damage", amount=6)
    sheet = group.player.patch(mika.url, {"cosmos": {"profile": "774A98", "for_max": 5}})["cosmos"]
    assert (sheet["wounds"]["end"], sheet["for_now"], sheet["skills"]["Physics"]) == (4, 5, 1)


def test_magic_is_asked_for_and_awarded(group):
    mika = Medium(group)

    def ask(amount, status=None):
        return group.player.post(f"{mika.url}/requests", {"kind": "magic", "amount": amount}, status)

    decide(group, ask(1)["event"])
    assert mika.sheet["magic"] == 2
    decide(group, ask(4)["event"])
    assert mika.sheet["magic"] == 4
    assert [ask(amount, 422)["code"] for amount in (3, 11)] == ["already-has", "magic-above-int"]


def test_two_requests_for_the_next_level_give_one(group):
    mika = Medium(group, magic=0)
    by_page = mika.do("raise-magic", group.player)
    by_script = group.player.post(f"{mika.url}/requests", {"kind": "magic"})["event"]
    decide(group, by_page)
    decide(group, by_script, status=422)
    assert mika.do("raise-magic", status=422, level=1)["code"] == "already-has"
    assert mika.sheet["magic"] == 1


@pytest.mark.slow
def test_approval_grants_one_try_and_the_gm_grants_more(group):
    group.options(manual_rolls=True)
    mika, spell = Medium(group, magic=3), group.spell("Damage 1")

    def study(faces, status=None):
        return mika.do("study", group.player, status, spell=spell, rolls={"study": faces})

    asked = mika.do("learn", group.player, spell=spell, method="school", instructor=2)
    mika.do("learn", group.player, 409, spell=spell)
    assert study([6, 6], 422)["code"] == "not-approved"
    decide(group, asked)
    assert study([1, 1])["result"]["works"] is False
    assert study([6, 6], 422)["code"] == "no-downtime"
    group.gm.post(f"{group.url}/grant-downtime", {"days": 20})
    assert study([1, 2])["result"] == {"works": True, "total": 11, "days": 20, "notebook": None}
    assert (mika.sheet["known"], mika.sheet["downtime"], mika.sheet["days_studied"]) == ([spell], 0, 40)
    assert mika.do("ready", group.player, spells=[spell])["result"]["rounds"] == 1


def test_the_gm_settles_a_drafts_level_and_can_approve_it_as_known(group):
    mika = Medium(group, magic=2)
    draft = group.player.post(f"{group.url}/spells", {"system": "cosmos", "name": "Spark"})["id"]
    asked = mika.do("learn", group.player, spell=draft, method="invention")
    decide(group, asked, level=3, already_known=True, status=422)
    decide(group, asked, level=2, already_known=True)
    assert (mika.sheet["known"], mika.sheet["known_levels"], mika.sheet["downtime"]) == ([draft], 2, 0)


def test_a_full_memory_forgets_for_room(group):
    mika, shield = Medium(group, "Damage 1", profile="777198"), group.spell("Force Shield 1")
    assert mika.do("learn", group.player, 422, spell=shield)["code"] == "no-room"
    mika.do("learn", spell=shield, method="known", forget=[mika.spells["Damage 1"]])
    assert (mika.sheet["known"], mika.sheet["ready"]) == ([shield], [])


@pytest.mark.slow
def test_from_the_ritual_to_a_school_of_ones_own(group):
    mika = Medium(group, magic=None)
    assert mika.do("ritual", group.player, 422)["code"] == "no-downtime"
    mika.do("ritual", group.player, 403, days=1)
    assert mika.do("ritual", rolls={"save": LOW * 7, "soc": HIGH})["result"]["works"]
    note = mika.do("improvise", description="A spark", rolls={"cast": [5, 5]})["result"]["notebook"]
    decide(group, mika.do("raise-magic", group.player))
    assert mika.sheet["next"][:2] == ["notebook", "school"]

    draft = group.player.post(f"{group.url}/spells", {"system": "cosmos", "name": "Spark"})["id"]
    decide(group, mika.do("learn", group.player, spell=draft, notebook=note))
    assert (mika.sheet["known"], mika.sheet["notebook"]) == ([draft], [])

    mika.do("found-school", group.player, 422, name="time / paratemporal")
    event = mika.do("found-school", group.player, name="Sparks", color="Gold")
    assert group.other.get(f"{group.url}/schools")["items"][-1]["name"] == "Sparks"
    group.player.post(f"/events/{event['id']}/undo")
    assert (group.other.get(f"{group.url}/schools")["count"], mika.sheet["school"]) == (9, "")


def test_awakening_in_a_school_and_raising_for(group):
    mika = Medium(group, magic=None, for_max=3)
    assert group.player.post(f"{mika.url}/cosmos/awaken/odds")["works"] == f"1/{216**3}"
    assert mika.do("awaken", rolls={"save": LOW * 3})["result"]["works"]
    assert not mika.do("train", rolls={"train": [1, 2, 2]})["result"]["works"]
    assert mika.do("train", rolls={"train": [1, 2, 2]})["result"]["works"]
    assert (mika.sheet["magic"], mika.sheet["for_max"]) == (0, 4)


def test_the_gm_waives_a_skill(group):
    mika = Medium(group, "Atomic Creation", magic=2, skills={"Physics": 0})
    assert mika.cast("Atomic Creation", HIT, status=422)["code"] == "needs-skill"
    mika.do("adjust-spell", spell=mika.spells["Atomic Creation"], waived=["chemistry"])
    assert mika.cast("Atomic Creation", HIT)["result"]["works"]


def test_a_veteran_arrives_with_warnings_and_new_spells(group):
    spells = [
        {"name": "damage 1", "standing": "ready"},
        {"name": "Ember Dart", "level": 4},
        {"name": "Time Shift", "standing": "invention", "failures": 2},
    ]
    body = {
        "name": "Old Tam",
        "cosmos": {"magic": 3, "spells": spells, "lost_end": 2, "training_failures": 1},
    }
    answer = group.player.post(f"{group.url}/veterans", body)
    assert len(answer["event"]["result"]["warnings"]) == 2
    decide(group, answer["event"])
    sheet = group.gm.get(f"/characters/{answer['character']['id']}")["cosmos"]
    assert sheet["known"] == [group.spell("Damage 1"), group.spell("Ember Dart")]
    assert (sheet["spells"][2]["failures"], sheet["wounds"]["end"], sheet["training_failures"]) == (2, 2, 1)


def test_a_copy_has_the_spells_but_nothing_running_and_no_downtime(group):
    mika = Medium(group, "Force Shield 1")
    mika.cast("Force Shield 1", HIT)
    group.gm.post(f"{group.url}/grant-downtime", {"characters": [id_of(mika.url)]})
    copy = group.player.post(f"{mika.url}/duplicate")["cosmos"]
    assert (copy["ready"], copy["shields"], copy["downtime"]) == (mika.sheet["ready"], [], 0)
