"""Schools with teachers: who is offered, what a request takes from them, and what the GM is told."""

import io

import pytest
from pypdf import PdfReader

from rulebook.cosmos.standard import BATTLE, TIME
from tests.characters.cosmos.factories import Medium


def school_url(group, name=BATTLE, campaign=None):
    listed = group.gm.get(f"{campaign or group.url}/schools")["items"]
    return next(f"{campaign or group.url}/schools/{each['id']}" for each in listed if each["name"] == name)


def teacher(group, name="Master Ilse", level=3, visibility="name-only", school=BATTLE):
    master = Medium(group, name=name, visibility=visibility, skills={"Instructor": level})
    url = school_url(group, school)
    group.gm.patch(url, {"teachers": [*group.gm.get(url)["teachers"], master.id]})
    return master


def ask(group, student, spell="Sense Force 1", **body):
    spell_id = spell if isinstance(spell, int) else group.spell(spell)
    return student.do("learn", by=group.player, spell=spell_id, **body)


def latest(group):
    return max(group.events(group.gm), key=lambda event: event["seq"])


def text_of(response):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages)


def test_a_school_has_teachers_members_and_a_syllabus(group):
    master, mika = teacher(group), Medium(group, school="battle")
    Medium(group, name="Rin", school=TIME)
    url = school_url(group)
    group.gm.patch(url, {"description": "A <b>keep</b> in the hills."})
    school = group.player.get(url)
    assert (school["teachers"], school["members"]) == ([master.id], [mika.id])
    assert school["instructors"] == [{"character": master.id, "name": "Master Ilse", "level": 3}]
    # Damage 1 is Battle's, Sense Force 1 is common, and Time Shift is neither.
    assert {group.spell("Damage 1"), group.spell("Sense Force 1")} <= set(school["spells"])
    assert group.spell("Time Shift") not in school["spells"]
    page = group.player.page(url)
    assert all(words in page for words in ("A &lt;b&gt;keep", "Master Ilse (Instructor-3)", "Learn Damage 1"))
    group.player.patch(url, {"description": "Mine"}, status=403)


def test_a_request_takes_the_teachers_level_as_it_is_when_made(group):
    master, mika = teacher(group), Medium(group)
    asked = ask(group, mika, teacher=master.id, instructor=9)
    group.gm.patch(master.url, {"cosmos": {"skills": {"Instructor": 1}}})
    assert "with Master Ilse (Instructor-3)" in group.gm.page(f"{group.url}/queue")
    group.gm.post(f"/requests/{asked['result']['request']}/approve")
    odds = group.player.post(f"{mika.url}/cosmos/study/odds", {"spell": group.spell("Sense Force 1")})
    assert odds["works"] == "13/18"  # 2D + 1 + 3 makes 10 on a 6 or more.


def test_a_plan_keeps_its_teachers_level(group):
    master, mika, spell = teacher(group), Medium(group), group.spell("Sense Force 1")
    step = {"action": "cosmos/learn", "body": {"spell": spell, "teacher": master.id}}
    [kept] = group.player.post(f"{mika.url}/plan", {"steps": [step]})["steps"]
    assert kept["body"] == {"spell": spell, "instructor": 3}


def test_a_teacher_who_is_out_of_the_scene_still_teaches(group):
    master, mika = teacher(group), Medium(group)
    group.gm.patch(master.url, {"present": False})
    assert group.player.get(school_url(group))["teachers"] == [master.id]
    asked = ask(group, mika, teacher=master.id)
    assert asked["summary"] == "Mika asks for Sense Force 1."
    assert "with Master Ilse (Instructor-3)" in group.gm.page(f"{group.url}/queue")


def test_training_takes_the_teachers_level(group):
    master, mika = teacher(group), Medium(group)
    taught, typed = (
        group.player.post(f"{mika.url}/cosmos/train/odds", body)
        for body in ({"teacher": master.id}, {"instructor": 3})
    )
    assert taught == typed != group.player.post(f"{mika.url}/cosmos/train/odds")


def test_only_a_teacher_whom_the_player_may_know_of_can_be_picked(group):
    mika, hidden = Medium(group), teacher(group, "Old Vey", visibility="hidden")
    layman = Medium(group, name="Warden", visibility="name-only", skills={"Instructor": 5})
    assert group.player.get(school_url(group))["teachers"] == []
    assert "Old Vey" not in group.player.page(mika.panel("learn"))
    ask(group, mika, teacher=hidden.id, status=404)
    assert ask(group, mika, teacher=layman.id, status=422)["code"] == "not-a-teacher"
    group.gm.patch(school_url(group), {"teachers": [mika.id]})
    assert ask(group, mika, teacher=mika.id, status=422)["code"] == "own-teacher"


@pytest.mark.parametrize(("saves", "joined"), [([1] * 9, BATTLE), ([6] * 3, "")])
def test_awakening_under_a_teacher_joins_their_school(group, saves, joined):
    master, mika = teacher(group), Medium(group, magic=None)
    mika.do("awaken", teacher=master.id, rolls={"save": saves})
    assert (mika.sheet["school"], mika.sheet["color"].lower()) == (joined, "red" if joined else "")


def test_awakening_can_name_the_school_by_id_or_by_name(group):
    master, works = teacher(group), {"save": [1] * 9}
    time = group.gm.get(school_url(group, TIME))["id"]
    for given in (time, TIME.lower()):
        mika = Medium(group, magic=None)
        assert mika.do("awaken", teacher=master.id, school=given, status=422)["code"] == "not-a-teacher"
        mika.do("awaken", school=given, rolls=works)
        assert mika.sheet["school"] == TIME


@pytest.mark.parametrize(
    ("availability", "own_school", "remark"),
    [
        ("rare", "", f"Mika belongs to no school, and asks for a rare spell of {BATTLE}."),
        ("limited", TIME, f"Mika belongs to {TIME}, and asks for a limited spell of {BATTLE}."),
        ("unique", "Battle", "This spell is unique to its inventor, who isn’t Mika."),
        ("rare", "Battle", ""),
        ("common", "", ""),
    ],
)
def test_the_gms_card_says_when_an_outsider_asks(group, availability, own_school, remark):
    body = {"system": "cosmos", "name": "Red Lance", "school": "Battle", "availability": availability}
    ask(group, Medium(group, school=own_school), group.gm.post(f"{group.url}/spells", body)["id"])
    card = group.gm.page(f"{group.url}/queue")
    assert f"<b>School:</b> {BATTLE}" in card
    assert f"<b>Availability:</b> {availability.capitalize()}" in card
    assert remark in card
    assert ("Outsider" in card) == bool(remark)


def test_a_renamed_school_keeps_its_syllabus(group):
    url = school_url(group)
    before = group.gm.get(url)["spells"]
    assert group.gm.patch(url, {"name": "The Red Keep"})["spells"] == before
    again = group.gm.post(f"{group.url}/schools", {"name": BATTLE})
    assert group.spell("Damage 1") in again["spells"]
    assert group.spell("Damage 1") not in group.gm.get(url)["spells"]


def test_an_edit_is_undone_and_blocks_undoing_the_founding(group):
    mika = Medium(group)
    founding = mika.do("found-school", name="Sparks")
    url = school_url(group, "Sparks")
    group.gm.patch(url, {"description": "In a shed.", "teachers": [mika.id]})
    edit = latest(group)
    group.gm.post(f"/events/{founding['id']}/undo", status=409)
    group.player.post(f"/events/{edit['id']}/undo", status=403)
    group.gm.post(f"/events/{edit['id']}/undo")
    assert [group.gm.get(url)[name] for name in ("description", "teachers")] == ["", []]
    group.gm.post(f"/events/{founding['id']}/undo")
    group.gm.get(url, status=404)


def test_an_undo_is_refused_if_the_name_has_been_taken_since(group):
    group.gm.delete(school_url(group))
    removal = latest(group)
    group.gm.post(f"{group.url}/schools", {"name": BATTLE})
    assert group.gm.post(f"/events/{removal['id']}/undo", status=422)["code"] == "duplicate-name"


@pytest.mark.slow
def test_a_school_travels_in_the_campaigns_file(group):
    ask(group, Medium(group), teacher=teacher(group).id)
    group.gm.patch(school_url(group), {"description": "A keep."})
    away = f"/campaigns/{group.gm.post('/campaigns/import', group.gm.get(f'{group.url}/export'))['id']}"
    school = group.gm.get(school_url(group, campaign=away))
    assert (school["description"], school["instructors"][0]["name"]) == ("A keep.", "Master Ilse")
    assert "with Master Ilse (Instructor-3)" in group.gm.page(f"{away}/queue")


@pytest.mark.slow
def test_the_book_leaves_out_the_gms_secrets_unless_asked(group):
    teacher(group), teacher(group, "Old Vey", visibility="hidden")
    group.gm.post(
        f"{group.url}/spells", {"system": "cosmos", "name": "Red Lance", "school": "Battle", "secret": True}
    )
    url = f"{school_url(group)}/book.pdf"
    book = text_of(group.gm.call("get", url))
    assert all(words in book for words in ("Master Ilse", "Damage 1"))
    assert not any(words in book for words in ("Old Vey", "Red Lance"))
    assert "Red Lance" in text_of(group.gm.call("get", f"{url}?secrets=true"))
    assert "Red Lance" not in text_of(group.player.call("get", f"{url}?secrets=true"))


def test_a_sheet_that_gives_part_of_a_schools_name_follows_its_renaming_and_removal(group):
    mika, rin = Medium(group, school="War"), Medium(group, name="Rin", school="Time")
    group.gm.patch(school_url(group), {"name": "The Red Keep"})
    group.gm.delete(school_url(group, TIME))
    assert (mika.sheet["school"], rin.sheet["school"]) == ("The Red Keep", "")


def test_a_syllabus_offers_only_what_the_student_can_ask_for(group):
    ask(group, Medium(group), "Damage 1")
    page = group.player.page(school_url(group))
    assert all(words in page for words in ("Learn Sense Force 1", ">Asked<", "Needs MAGIC-2"))
    assert not any(words in page for words in ("Learn Damage 1", "Learn Cinder Dart"))
