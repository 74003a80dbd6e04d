"""A campaign goes out as a file, and comes back the same."""

import json
from collections import Counter

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import log
from campaign.models import Campaign, Member, Token
from campaign.text import one_line
from campaign.web import attachments
from characters.engine.systems import all_systems
from characters.models import Draft
from gamenight.notes.store import NOTES
from spells.kinds import kind_of
from tests.characters.factories import at, damage, hero
from tests.characters.sheets.portraits.factories import give_portrait
from tests.characters.sorcery.factories import new_spell
from tests.rolls import FUMBLE
from tests.transfer.factories import FIXTURES, characters_of, open_pages, press_everything
from transfer import checking, exporting, importing
from transfer.features import all_features
from transfer.games import files_of

texts = st.text(st.characters(), max_size=30)
names = texts.filter(one_line)


def imported(group, person=None):
    file = group.gm.get(f"{group.url}/export")
    return file, (person or group.outsider).post("/campaigns/import", file, 201)["id"]


def without_ids(value):
    ids = (
        "id",
        "campaign",
        "owner",
        "author",
        "spell",
        "character",
        "request",
        "spellbook",
        "known",
        "ready",
    )
    if isinstance(value, dict):
        return {name: without_ids(item) for name, item in value.items() if name not in ids}
    return [without_ids(item) for item in value] if isinstance(value, list) else value


@pytest.mark.slow
def test_an_imported_campaign_is_the_same_campaign(group, cast):
    file, new = imported(group)
    assert group.outsider.get(f"/campaigns/{new}/export") == file
    assert group.outsider.get(f"/campaigns/{new}")["role"] == "gm"
    for path in ("", "/spells?limit=1000", "/requests", "/events?limit=1000"):
        assert without_ids(group.outsider.get(f"/campaigns/{new}{path}")) == without_ids(
            group.gm.get(group.url + path)
        )
    here, there = characters_of(group.gm, group.id), characters_of(group.outsider, new)
    assert there["Ash"]["bridge"] == here["Ash"]["bridge"]
    assert there["Mika"]["gm_notes"] == "Heir to the throne"
    assert list(there["Mika"]["numbers"].items()) == [("Gold", 12), ("Arrows", 3)]
    assert len(there["Vex"]["cosmos"]["shields"]) == 1
    assert there["Shade"]["visibility"] == "hidden"
    open_pages(group.outsider, new, panels=True)


@pytest.mark.slow
def test_a_file_is_ascii_and_comes_back_byte_for_byte(group, cast):
    for option in ({"sorcery_contest_dice": "3d6"}, {"bridge_spoken_rulings": True}, {"manual_rolls": False}):
        group.options(**option)
    file = group.gm.call("get", f"{group.url}/export").content
    assert file.isascii()
    assert json.loads(file)["characters"][0]["notes"] == "Owes Rin ♠"
    new = group.gm.post("/campaigns/import", file, 201)["id"]
    assert group.gm.call("get", f"/campaigns/{new}/export").content == file


@pytest.mark.slow
def test_all_that_could_be_answered_or_undone_still_can(group, cast):
    _, new = imported(group)
    assert press_everything(group.outsider, new) == press_everything(group.gm, group.id) > 25
    assert characters_of(group.outsider, new)["Mika"]["sorcery"]["level"] == 0


def test_a_file_has_no_credentials_accounts_or_private_drafts(group, cast):
    invite = group.gm.post(f"{group.url}/invites")["token"]
    file = group.gm.get(f"{group.url}/export")
    text = json.dumps(file)
    for secret in (invite, group.gm.user.password, Token.objects.first().digest, '"owner"', "Private Musing"):
        assert secret not in text
    assert "Star Net" in [spell["revisions"][0]["text"]["name"] for spell in file["spells"]]
    assert [each["played_by"] for each in file["characters"]] == ["player", "other", "player", ""]


@pytest.mark.slow
def test_a_player_takes_up_where_they_were_once_handed_their_character(group, cast):
    _, new = imported(group)
    gm, player, url = group.outsider, group.player, f"/campaigns/{new}"
    for person in (player, group.other):
        person.user.seats.create(campaign_id=new)
    party = characters_of(gm, new)
    assert {each["owner"] for each in party.values()} == {None}
    assert "To hand over" in gm.page(url)
    assert "Moon Door" not in json.dumps(player.get(f"{url}/events?limit=1000"))

    gm.post(f"/characters/{party['Mika']['id']}/hand-over", {"owner": player.user.pk})
    gm.post(f"/characters/{party['Vex']['id']}/hand-over", {"owner": group.other.user.pk})
    assert "Moon Door" in json.dumps(player.get(f"{url}/events?limit=1000"))
    [own] = player.get(f"{url}/spells?q=star net")["items"]
    player.patch(f"/spells/{own['id']}", {"pp": 2})
    [waiting] = [
        event
        for event in group.other.get(f"{url}/events?character={party['Vex']['id']}")["items"]
        if event["status"] == "waiting"
    ]
    answered = group.other.post(f"/events/{waiting['id']}/answer", {"pay": False})["event"]
    assert answered["rolls"][0]["values"] == [3, 2]
    assert answered["status"] == "done"


def test_only_a_gm_exports(group):
    for path in (f"/api/v1{group.url}/export", f"{group.url}/campaign.json", f"{group.url}/export"):
        for person, status in ((group.player, 403), (group.outsider, 404)):
            assert (person.api if "api" in path else person.browser).get(path).status_code == status


def test_a_game_that_is_switched_off_travels_too(group):
    group.character(group.player, bridge={})
    group.gm.patch(group.url, {"systems": ["sorcery"]})
    _, new = imported(group)
    group.outsider.patch(f"/campaigns/{new}", {"systems": ["bridge"]})
    assert characters_of(group.outsider, new)["Mika"]["bridge"]["draw_count"] == 52


@settings(max_examples=8)
@given(name=names, text=texts)
@pytest.mark.slow
def test_any_text_comes_back(group, name, text):
    gm = group.gm
    url = f"/campaigns/{gm.post('/campaigns', {'name': name, 'systems': ['bridge']})['id']}"
    spell = gm.post(f"{url}/spells", {"system": "bridge", "name": name, "description": text})
    body = {"name": name, "notes": text, "gear": text, "gm_notes": text, "numbers": {name: 1}, "bridge": {}}
    made = gm.post(f"{url}/characters", body)
    gm.post(f"/characters/{made['id']}/bridge/cast", {"description": text, "needed": 1})
    exported = gm.call("get", f"{url}/export")
    new = f"/campaigns/{gm.post('/campaigns/import', exported.content)['id']}"
    assert gm.call("get", f"{new}/export").json() == exported.json()
    assert without_ids(gm.get(f"{new}/spells")["items"]) == [without_ids(spell)]
    [character] = gm.get(f"{new}/characters")["items"]
    assert [character[field] for field in list(body)[:-1]] == [made[field] for field in list(body)[:-1]]


@pytest.mark.slow
def test_a_long_log_is_streamed_and_only_its_latest_events_stay_undoable(group, monkeypatch):
    ash = group.character(group.gm, bridge={})
    waiting = group.gm.post(f"{ash}/bridge/cast", {"by_hand": True, "needed": 1})["event"]
    other = group.character(group.gm, "Other")
    for n in range(12):
        group.gm.patch(other, {"notes": str(n)})
    monkeypatch.setattr(log, "UNDOABLE", 3)
    monkeypatch.setattr(exporting, "BATCH", 2)
    monkeypatch.setattr(attachments, "STREAMED_FROM", 10)
    response = group.gm.call("get", f"{group.url}/export")
    # Play goes on while the file is being sent.
    group.gm.post(f"/events/{waiting['id']}/cancel")
    group.gm.patch(other, {"notes": "later"})
    file = json.loads(b"".join(response.streaming_content))
    assert [event["seq"] for event in file["events"]] == list(range(1, 17))
    assert ["snapshots" in event for event in file["events"]] == [False] * 13 + [True] * 3
    assert file["events"][2]["status"] == "waiting"
    assert file["characters"][1]["notes"] == "11"
    group.gm.post("/campaigns/import", file, 201)


@pytest.mark.slow
def test_a_repeated_import_makes_one_campaign(group, campaign_file):
    answers = [
        group.outsider.call("post", "/campaigns/import", campaign_file, idempotency_key="k") for _ in "12"
    ]
    assert answers[0].json() == answers[1].json()
    for _ in "12":
        upload = SimpleUploadedFile("campaign.json", json.dumps(campaign_file).encode())
        assert (
            group.outsider.browser.post("/campaigns/import", {"file": upload, "once": "k"}).status_code == 302
        )
    assert Member.objects.filter(user=group.outsider.user).count() == 2


def test_a_file_is_checked_before_anything_is_locked(group, campaign_file):
    campaign_file["events"][-1]["seq"] = 0
    with CaptureQueriesContext(connection) as queries:
        assert (
            group.gm.call("post", "/campaigns/import", campaign_file, idempotency_key="k").status_code == 422
        )
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


@pytest.mark.slow
def test_spells_are_made_ready_before_anything_is_locked(group, campaign_file, monkeypatch):
    checked = checking.check(json.dumps(campaign_file).encode())
    for system in all_systems():
        monkeypatch.setattr(kind_of(system), "rows", lambda *_: pytest.fail("Done under the lock."))
    member = importing.restore(group.gm.user, checked)
    again = group.gm.get(f"/campaigns/{member.campaign_id}/export")
    assert again["spells"] == campaign_file["spells"]


def test_notes_are_indexed_before_anything_is_locked(group, monkeypatch):
    group.gm.post(f"{group.url}/notes", {"title": "Clues", "text": "A red dóor."})
    checked = checking.check(group.gm.call("get", f"{group.url}/export").content)
    monkeypatch.setattr(NOTES, "derived", lambda *_: pytest.fail("Done under the lock."))
    member = importing.restore(group.gm.user, checked)
    assert len(group.gm.get(f"/campaigns/{member.campaign_id}/notes?q=door")["items"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kilobytes", "is_ascii", "undoable"),
    [(1_400, True, 5), (700, False, 5), (450, False, 2), (250, False, 5)],
)
def test_a_file_is_made_to_fit_the_limit_on_an_import_if_it_can(
    group, monkeypatch, kilobytes, is_ascii, undoable
):
    """Five notes take 60 kB each in UTF-8 and 120 in ASCII, and the event that wrote each takes as much again."""
    made = group.gm.post("/campaigns", {"name": "Long", "systems": ["sorcery"], "house_spells": False})
    for number in range(5):
        group.gm.post(f"/campaigns/{made['id']}/notes", {"title": str(number), "text": "あ" * 20_000})
    monkeypatch.setattr(exporting, "CAMPAIGN_MB", kilobytes * 1_000 / exporting.MB)
    content = group.gm.call("get", f"/campaigns/{made['id']}/export").content
    kept = ["snapshots" in event for event in json.loads(content)["events"] if event["kind"] == "note"]
    assert (content.isascii(), kept) == (is_ascii, [False] * (5 - undoable) + [True] * undoable)
    assert (len(content) <= kilobytes * 1_000) == (kilobytes > 300)
    new = group.gm.post("/campaigns/import", content)["id"]
    assert group.gm.call("get", f"/campaigns/{new}/export").content == content


@pytest.mark.slow
def test_the_drafts_that_stay_behind_are_named_before_and_after(group):
    for name in ("One", "Two"):
        group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": name})
    submitted = group.other.post(f"{group.url}/spells", {"system": "sorcery", "name": "Three"})
    group.other.post(f"/spells/{submitted['id']}/submit")
    Draft.objects.create(member=group.other.user.seats.get(), system="bridge")
    words = "1 draft of other’s and 2 drafts of player’s"
    assert f"The file leaves out {words}." in group.gm.page(f"{group.url}/export")
    content = group.gm.call("get", f"{group.url}/export").content
    assert json.loads(content)["drafts_left_behind"] == {"other": 1, "player": 2}
    [warning] = group.outsider.post("/campaigns/import", content)["warnings"]
    assert words in warning
    upload = {"file": SimpleUploadedFile("campaign.json", content)}
    assert warning in group.outsider.browser.post("/campaigns/import", upload, follow=True).text


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_has_saved_reads_the_same(group, campaign_file, encoding):
    saved = json.dumps(campaign_file, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    new = group.gm.post("/campaigns/import", saved, 201)["id"]
    assert group.gm.get(f"/campaigns/{new}/export")["events"] == campaign_file["events"]


LEFT_OUT = ["Member", "Invite", "Departure", "Draft", "Webhook", "TableView"]
# An import has its own date. It has no accounts, so it keeps people's names and drops their ids.
CHANGED_BY_IMPORT = ["Campaign.created", "Event.asked", "Spell.written_by", "Character.played_by"]
# An imported character is past the time when its player sets its lasting scores freely.
CHANGED_BY_IMPORT += ["Character.being_made"]


def parents(model):
    return {field.related_model for field in model._meta.fields if field.is_relation}


def owned(model, seen=()):
    """Returns whether a model's rows belong to a campaign."""
    return model is Campaign or any(
        owned(each, (*seen, model)) for each in parents(model) if each not in seen
    )


def contents(rows):
    """Counts rows by their values, leaving out keys, which an import makes anew."""
    fields = [field for field in rows.model._meta.fields if not field.is_relation and not field.primary_key]
    names = [field.name for field in fields if f"{rows.model.__name__}.{field.name}" not in CHANGED_BY_IMPORT]
    return Counter(
        json.dumps([getattr(row, name) for name in names], sort_keys=True, default=repr) for row in rows
    )


def fill_the_other_tables(group):
    """Adds what `play` lacks: a saved Bridge spell, a waiting hit and explosion, a fight, a note and a night."""
    phrase = {"system": "bridge", "name": "Peek", "verb": "sense", "noun": "magic", "needed": 1}
    group.gm.post(f"{group.url}/spells", phrase)
    kit, rin = hero(group, group.player, "Kit"), hero(group, group.other, "Rin")
    give_portrait(group.player, kit)
    zap = new_spell(group, "Zap", reach="others", damage="2d6")
    group.gm.post(f"{kit}/sorcery/learn", {"spell": zap})
    group.gm.post(f"{kit}/sorcery/cast", {"spell": zap, "targets": [at(rin)]})
    damage(group, group.gm, kit, rolls=FUMBLE | {"fumble": [2, 2], "explosion": [4], "radius": [3]})
    group.gm.post(f"{group.url}/fights", {"fighters": [at(kit), {"name": "Imp"}]})
    group.player.post(f"{group.url}/notes", {"title": "Clues", "text": "A *red* door."})
    group.gm.post(f"{group.url}/calls", {"action": "roll", "body": {"dice": "2d6", "against": 8}})
    group.gm.post(f"{group.url}/packs/import", json.loads((FIXTURES / "pack-1.json").read_bytes()))
    group.gm.post(f"{group.url}/downtimes")
    group.player.post(f"{kit}/downtime", {"steps": [{"action": "cosmos/train"}]})
    group.gm.post(f"{group.url}/nights/start", {"title": "The door"})
    group.gm.post(f"{group.url}/nights/end", {"recap": "It opened.", "published": True})


@pytest.mark.slow
def test_every_row_of_a_campaign_comes_back_from_its_file(group, cast):
    fill_the_other_tables(group)
    [private] = group.player.get(f"{group.url}/spells?q=private musing")["items"]
    group.player.delete(f"/spells/{private['id']}")
    models = [model for model in apps.get_models() if owned(model) and model.__name__ not in LEFT_OUT]
    originals = {model: list(model.objects.values_list("pk", flat=True)) for model in models}
    empty = [model._meta.label for model, keys in originals.items() if not keys]
    assert empty == [], "A table without rows proves nothing. Add some in fill_the_other_tables."
    imported(group)
    for model, keys in originals.items():
        copies = model.objects.exclude(pk__in=keys)
        assert contents(copies) == contents(model.objects.filter(pk__in=keys)), model._meta.label


def test_every_table_of_a_campaign_is_exported_or_left_out_on_purpose():
    shared = "Campaign Event Mention Spell Revision Character Number Request"
    hooked = {model for name in all_systems() for model in files_of(name).models}
    registered = {model for files in all_features().values() for model in files.models}
    for model in set(filter(owned, apps.get_models())) - registered:
        package = model.__module__.split(".")
        if package[1] not in all_systems():
            assert model.__name__ in shared.split() + LEFT_OUT
        elif model not in hooked:
            # It is part of a sheet or of a revision, and so travels through its store or its spell's kind.
            root = "Character" if package[0] == "characters" else "Revision"
            above = {each.__name__ for each in parents(model) if each.__module__ != model.__module__}
            assert Campaign not in parents(model), model
            assert root in above or any(
                each.__module__ == model.__module__ for each in parents(model) - hooked
            ), model
