"""A damaged campaign file is refused with the reason and the place. One that is taken crashes nothing later."""

import copy
import json
import os
import random

import pytest
from django.apps import apps
from django.db import transaction

from tests.transfer.factories import open_pages, press_everything

GONE = object()
ODD = [
    GONE,
    None,
    True,
    -1,
    0,
    7,
    10**4,
    2**31,
    10**20,
    0.5,
    "",
    "x",
    "9C",
    "a\0b",
    "x" * 121,
    [],
    [0],
    {},
    {"x": 1},
]
ROUNDS = int(os.environ.get("SPELLWRIGHT_FUZZ_ROUNDS", "6"))


def put(file, path, value):
    *above, last = path
    for step in above:
        file = file[step]
    if value is GONE:
        del file[last]
    else:
        file[last] = value


def places(value, path=()):
    """Every path in some JSON, with what is there."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, item in inside:
        yield (*path, step), item
        yield from places(item, (*path, step))


def first(file, pattern):
    """The first path that fits a pattern such as "events.*.tape.0"."""
    steps = pattern.split(".")
    return next(
        path
        for path, _ in places(file)
        if len(path) == len(steps)
        and all(want in ("*", str(step)) for want, step in zip(steps, path, strict=True))
    )


def rows():
    return {model: model._default_manager.count() for model in apps.get_models()}


DAMAGE = [
    ("campaign.name", "x" * 121, "at most 120"),
    ("campaign.options.bridge_ace", "wild", "'low' or 'high'"),
    ("campaign.systems.0", "chess", "Input should be"),
    ("characters.0.notes", "x" * 20_001, "at most 20,000"),
    ("characters.0.numbers.Gold", 10_000, "less than or equal to 9,999"),
    ("characters.0.sheets.sorcery.pp", 31, "above their maximums"),
    ("characters.0.sheets.sorcery.pp", -1, "out of range"),
    ("characters.0.sheets.sorcery.pp", True, "valid integer"),
    ("characters.0.sheets.sorcery.hp_max", 10_000, "less than or equal to 9,999"),
    ("characters.0.sheets.sorcery.purchases.0.gp", 999, "GP don’t add up"),
    ("characters.0.sheets.sorcery.purchases.0.id", 10**6, "campaign’s serial"),
    ("characters.0.sheets.sorcery.purchases.0.name", "x" * 121, "more than 120"),
    ("characters.0.sheets.sorcery.purchases.3.spell", "nowhere", "no sorcery spell with the key “nowhere”"),
    ("features.combat.states.*.running.*.caster", "nobody", "no character with the key “nobody”"),
    ("features.combat.states.*.running.*.bearer", "nobody", "kept by its bearer"),
    ("characters.1.sheets.cosmos.wounds.strength", 8, "larger than its characteristic"),
    ("characters.2.sheets.bridge.deck.draw.0", GONE, "each of the 52 cards exactly once"),
    ("games.bridge.deities.0", GONE, "There should be 52"),
    ("games.cosmos.schools.0.founder", "nobody", "no character with the key"),
    ("spells.0.current", "lost", "no revision with that key"),
    ("spells.1.revisions.0.text.gp", "3", "valid integer"),
    ("requests.0.kind", "wish", "no such kind of request"),
    ("requests.0.revision", "lost", "no revision with that key"),
    ("characters.0", 5, "Input should be"),
    ("spells.0.revisions", [], "at least one"),
    ("spells.0.revisions", {}, "valid list"),
    ("spells.0.revisions.0.key", "", "should match"),
    ("events.1.seq", 1, "in order of seq"),
    ("events.1.at", "0001-01-01T00:00:00+14:00", "1970"),
    ("events.*.subject", "nobody", "no character with the key"),
    ("events.*.tape.0.values.0", 99, "No such die or card"),
    ("events.*.steps.0.rolls", [99], "isn’t on the tape"),
    ("events.*.pause.question", GONE, "Field required"),
    ("events.*.pause.pins.by-gm", [], "can’t be answered"),
    ("events.*.result.cards", 5, "can’t be shown"),
    ("events.*.snapshots.*.before.pp", 9_000, "above their maximums"),
    ("events.*.snapshots.*.items.purchases.came.0.item.gp", 77, "has been changed since"),
    ("events.*.snapshots.*.items.purchases.came.0.at", -1, "greater than or equal to 0"),
    ("events.*.snapshots.*.items.purchases.came.0.item", 5, "Input should be"),
]


@pytest.mark.slow
def test_damage_is_refused_with_its_reason_and_place_and_leaves_nothing(group, campaign_file):
    before = rows()
    for pattern, value, reason in DAMAGE:
        file, path = copy.deepcopy(campaign_file), first(campaign_file, pattern)
        put(file, path, value)
        message = group.gm.post("/campaigns/import", file, 422)["message"]
        assert reason in message, pattern
        assert f" {path[0]}.{path[1]}" in message, pattern
    assert rows() == before


def test_two_listed_spells_may_not_share_a_name(group, campaign_file):
    one, other = (spell["revisions"][-1]["text"] for spell in campaign_file["spells"][:2])
    other["name"] = f"{one['name'].lower()} "
    assert (
        "spells.1: An earlier one has the same name"
        in group.gm.post("/campaigns/import", campaign_file, 422)["message"]
    )


@pytest.mark.parametrize(
    ("raw", "code", "reason"),
    [
        (b'{"spellwright": "campaign", "format": 4, "new": []}', "newer-format", "Upgrade Spellwright"),
        (b'{"spellwright": "campaign", "format": "1"}', "bad-file", "format: "),
        (b'{"spellwright": "campaign", "format": 1}', "bad-file", "campaign: Field required"),
        (b'{"spellwright": "character", "format": 1}', "wrong-file", "holds one character"),
        (b'{"name": "Mika"}', "wrong-file", "isn’t a campaign file"),
        (b"[]", "wrong-file", "isn’t a file that Spellwright exported"),
        (b'{"spellwright": "campaign", "form', "bad-json", "truncated"),
        (b'{"spellwright": "campaign", "format": ', "bad-json", "truncated"),
        (
            b'{"spellwright": "campaign", "format": NaN}',
            "bad-json",
            "A number is too long, or isn’t one: line 1",
        ),
        (b'{\n"spellwright": "campaign",\n"format": 1,\n}', "bad-json", "line 4"),
        (b"\r\n", "bad-json", "The file is empty."),
        (b'{"spellwright": "campaign", "format": ' + b"1" * 5_000 + b"}", "bad-json", "too long"),
        (b'{"spellwright": "campaign", "format": 1, "x": "caf\xe9"}', "bad-file", "UTF-8"),
        (b'{"spellwright": "campaign", "format": 1, "x": 1e309}', "bad-file", "x: This number is too large"),
        (
            b'{"spellwright": "campaign", "format": 1, "x": ' + b"[" * 32 + b"]" * 32 + b"}",
            "bad-file",
            "32 deep",
        ),
        (
            b'{"spellwright": "campaign", "format": 1, "x": ' + b"[" * 50_000 + b"]" * 50_000 + b"}",
            "bad-file",
            "32 deep",
        ),
    ],
    ids=range(16),
)
def test_what_is_no_campaign_file_is_told_apart(group, raw, code, reason):
    refusal = group.gm.post("/campaigns/import", raw, 422)
    assert refusal["code"] == code
    assert reason in refusal["message"]


@pytest.mark.slow
def test_text_is_cleaned_as_it_is_everywhere(group, campaign_file):
    campaign_file["characters"][0]["notes"] = campaign_file["events"][0]["summary"] = "a\0b\r\nc"
    campaign_file["events"][0]["result"] = {"k\0ey": ["\0"]}
    again = group.gm.get(f"/campaigns/{group.gm.post('/campaigns/import', campaign_file)['id']}/export")
    assert again["characters"][0]["notes"] == again["events"][0]["summary"] == "ab\nc"
    assert again["events"][0]["result"] == {"key": [""]}


@pytest.mark.slow
def test_a_refused_files_spells_do_not_linger(group, campaign_file):
    refused = copy.deepcopy(campaign_file)
    put(refused, first(refused, "events.*.pause.pins.by-gm"), [])
    for spell in refused["spells"]:
        spell["revisions"][-1]["text"]["description"] = "From the refused file"
    group.gm.post("/campaigns/import", refused, 422)
    new = group.gm.post("/campaigns/import", campaign_file)["id"]
    assert "From the refused file" not in json.dumps(group.gm.get(f"/campaigns/{new}/spells?limit=1000"))


def mutations(file, rounds):
    """Copies with one value changed. Each kind of place is as likely, however many of it there are."""
    chance, kinds = random.Random(int(os.environ.get("SPELLWRIGHT_FUZZ_SEED", "1"))), {}
    for path, value in places(file):
        kinds.setdefault(tuple(step for step in path if isinstance(step, str)), []).append((path, value))
    keys = [value for path, value in places(file) if path[-1] == "key"]
    for _ in range(rounds):
        alike = kinds[chance.choice(list(kinds))]
        path, value = (
            chance.choice(alike)[0],
            chance.choice([*ODD, chance.choice(keys), *[chance.choice(alike)[1]] * 5]),
        )
        changed = copy.deepcopy(file)
        put(changed, path, value)
        yield changed, f"{path} = {value!r}"


@pytest.mark.slow
def test_a_changed_campaign_is_refused_or_works(group, campaign_file):
    statuses = set()
    # Which changes the seed picks depends on the file, so it goes on until some have been taken and some refused.
    for number, (file, change) in enumerate(mutations(campaign_file, ROUNDS * 10)):
        if number >= ROUNDS and len(statuses) > 1:
            break
        print(change)
        with transaction.atomic():
            response = group.gm.call("post", "/campaigns/import", file)
            statuses.add(response.status_code)
            if response.status_code == 201:
                open_pages(group.gm, response.json()["id"])
                press_everything(group.gm, response.json()["id"])
                open_pages(group.gm, response.json()["id"])
            transaction.set_rollback(True)
    assert statuses == {201, 422}


@pytest.mark.slow
def test_a_changed_character_is_refused_or_works(group, character_file):
    statuses = set()
    for file, change in mutations(character_file, 3 * ROUNDS):
        print(change)
        with transaction.atomic():
            response = group.player.call("post", f"{group.url}/characters/import", file)
            statuses.add(response.status_code)
            if response.status_code == 201:
                group.gm.call(
                    "post", f"/requests/{response.json()['event']['result']['request']}/approve", {}
                )
                open_pages(group.gm, group.id)
            transaction.set_rollback(True)
    assert statuses == {201, 422}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("odd", "cleaned"),
    [
        ("a\ud83d", "a\ufffd"),
        ("\ude00a", "\ufffda"),
        ("a\ud83dé\ud83d\ud83d\ude00", "a\ufffdé\ufffd😀"),
        ("a\0b", "ab"),
        ("a\\ud83d\\u0000", "a\\ud83d\\u0000"),
    ],
    ids=["high", "low", "among others", "nul", "only looks like one"],
)
def test_odd_characters_at_any_depth_are_cleaned_and_nothing_else_is_lost(group, odd, cleaned):
    gm, mika = group.gm, group.character(group.gm, "MARK", notes="MARK", sorcery={}, numbers={"MARK": 1})
    gm.post(
        f"{mika}/plan/saved",
        {"steps": [{"action": "sorcery/buy-gimmick", "body": {"name": "MARK", "gp": 1}}]},
    )
    gm.post(
        f"{mika}/plan/submit",
        {
            "steps": [{"action": "sorcery/buy-gimmick", "body": {"name": "MARK!", "gp": 1}}],
            "overrule": "MARK",
        },
    )
    gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "MARK", "description": "MARK"})
    gm.post(f"{group.url}/notes", {"title": "MARK", "text": "MARK"})

    def holding(text, address):
        return gm.call("get", f"{address}/export").content.replace(b"MARK", json.dumps(text)[1:-1].encode())

    campaign = gm.post("/campaigns/import", holding(odd, group.url))["id"]
    assert gm.call("get", f"/campaigns/{campaign}/export").content == holding(cleaned, group.url)
    character = gm.post(f"/campaigns/{campaign}/characters/import", holding(odd, mika))["character"]["id"]
    assert gm.get(f"/characters/{character}/export") == json.loads(holding(cleaned, mika))
