from random import Random

import pytest

from characters.engine import journal
from rulebook.cosmos import standard
from spells.cosmos.kind import KIND
from tests.characters.cosmos.factories import Medium
from tests.html_parsing import filled_in, words_of
from tests.rolls import CLEAN, CRITICAL, FUMBLE, HIT


def rows(*group):
    names = ("low", "high", "kind", "amount")
    return {
        f"row{n}_{name}": value
        for n, row in enumerate(group)
        for name, value in zip(names, row, strict=False)
    }


FIXED = {"duration_step": 0}
TWINS = {
    "Sense Force 1": {
        "effect": "sense",
        "clean_detail": "rough",
        "critical_detail": "exact",
        "critical_unresisted": "on",
        **rows((6, 6, "story"), (3, 5, "lock-rounds"), (1, 2, "lock-days")),
    },
    "Damage 1": {
        "effect": "damage",
        "clean_bonus_per_power": 1,
        "critical_dice_times": 2,
        **FIXED,
        **rows((4, 6, "backfire"), (1, 3, "lock-days")),
    },
    "Force Shield 1": {
        "effect": "shield",
        "range_base": 1,
        "range_step": 1,
        "clean_top_dice": "on",
        "critical_top_dice": "on",
        **{f"critical_{name}_times": 2 for name in ("range", "power", "duration")},
        **rows((6, 6, "story"), (2, 5, "lock-rounds"), (1, 1, "lock-days")),
    },
    "Counter Force": {
        "effect": "counter",
        "range_step": 1,
        "critical_power_times": 3,
        **FIXED,
        **rows((6, 6, "feed", 2), (2, 5, "lock-rounds"), (1, 1, "lock-days")),
    },
    "Atomic Creation": {
        "effect": "create",
        "level": 2,
        "range_base": 2,
        "range_step": 2,
        "range_unit": "mm",
        "skills": "Physics, Chemistry",
        "clean_elements": 2,
        "critical_elements": 10,
        **rows((6, 6, "backfire", 2), (2, 5, "wrong-element"), (1, 1, "lock-days")),
    },
    "Time Shift": {
        "effect": "time-shift",
        "level": 5,
        "range_base": 0,
        "range_step": 10,
        "skills": "History-1, Math-1, Physics-1",
        "clean_steering": "choice",
        "critical_steering": "exact",
        **FIXED,
        **rows((1, 6, "random-slot")),
    },
}
THROWS = [HIT, CLEAN, CRITICAL, *(FUMBLE | {"fumble": [4, 4], "form": [face]} for face in (1, 3, 6))]


def write(group, person, status=302, query="", **typed):
    url = f"{group.url}/spells/cosmos/new{query}"
    editor = person.page(url).partition('id="editor"')[2].partition("</form>")[0]
    response = person.browser.post(url, filled_in(editor) | typed)
    assert response.status_code == status, words_of(response.content.decode())[:900]
    return person.get(response.url) if status == 302 else response.content.decode()


@pytest.mark.parametrize("name", TWINS)
@pytest.mark.slow
def test_a_twin_from_the_editor_casts_like_the_standard_spell(group, monkeypatch, name):
    color = group.gm.get(f"/spells/{group.spell(name)}")["color"]
    write(group, group.gm, name="Twin", color=color, **TWINS[name])
    mika = Medium(group, name, "Twin", magic=5, for_max=12)
    rin = Medium(group, "Force Shield 1", name="Rin")
    shield = rin.cast("Force Shield 1", CLEAN, power=3)["result"]["effect"]
    aims = {"Atomic Creation": {"elements": ["He", "C", "O"]}, "Counter Force": {"shield": shield}}
    aim = aims.get(name, {"target": {"name": "Ogre", "force": 9}, "slot": 9, "correct": 1, "clean": "flux"})

    def outcome(spell, seed, rolls):
        monkeypatch.setattr(journal, "CHANCE", Random(seed))
        event = mika.cast(spell, rolls, range=1, power=1, **aim)
        group.gm.post(f"/events/{event['id']}/undo")
        del event["result"]["form_words"]  # The twin has the numbers, without the prose.
        runs = event["result"].pop("effect") is not None
        return (
            event["rolls"],
            event["result"],
            runs,
            [line["text"].replace(spell, "") for line in event["changes"]],
        )

    for seed, rolls in enumerate(THROWS):
        assert outcome("Twin", seed, rolls) == outcome(name, seed, rolls)


@pytest.mark.parametrize(
    ("typed", "radius", "permanent"),
    [
        ({"effect": "shield"}, True, False),
        ({"effect": "create"}, False, True),
        ({"effect": "shield", "radius": "False", "permanent": "True"}, False, True),
        ({"effect": "create", "radius": "True", "permanent": "False"}, True, False),
    ],
)
def test_radius_and_permanence_follow_the_effect_until_they_are_set(group, typed, radius, permanent):
    spell = write(group, group.gm, name="Ward", **typed)
    assert (spell["radius"], spell["permanent"]) == (radius, permanent)


@pytest.mark.slow
def test_a_copy_saved_untouched_keeps_every_field(group):
    for text in KIND.game_spells:
        copy = write(group, group.player, query=f"?copy={group.spell(text.name)}")
        expected = text.model_dump(mode="json") | {"name": f"{text.name} (copy)"}
        assert {name: copy[name] for name in expected} == expected


def test_the_standard_spells_survive_being_text():
    for text, written in zip(KIND.game_spells, standard.SPELLS, strict=True):
        assert text.as_spell(written.spell.key) == written.spell


def test_every_worded_field_is_saved_and_shown(group):
    names = [
        "description",
        "range_text",
        "power_text",
        "duration_text",
        "availability_note",
        "color",
        "school",
    ]
    names += ["timing", "skills_note", "clean", "critical", "fumble", "quantification", "row0_text"]
    spell = write(
        group, group.player, name="Marked", row0_kind="story", **{name: f"mark-{name}-" for name in names}
    )
    page = group.player.page(f"/spells/{spell['id']}")
    assert [name for name in names if f"ark-{name}-" not in page] == []


@pytest.mark.parametrize(
    ("table_rows", "fault"),
    [
        (rows((1, 2, "story"), (4, 6, "story")), "has a gap"),
        (rows((1, 4, "story"), (4, 6, "story")), "an overlap"),
    ],
)
def test_a_broken_fumble_table_is_refused_and_the_text_kept(group, table_rows, fault):
    page = write(group, group.player, 422, name="Spark", description="Kept words", **table_rows)
    assert fault in page
    assert "Kept words" in page


def test_a_school_brings_its_color(group):
    assert write(group, group.player, name="Spark", school="battle / war / destruction")["color"] == "Red"


def test_numbers_left_out_follow_the_level_guide(group):
    def made(**fields):
        return group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": str(fields), **fields})

    bolt, mend, forge = (
        made(effect="damage", level=3),
        made(effect="heal", dice="2D"),
        made(effect="create", level=4),
    )
    assert [(each["dice"], each["resisted"]) for each in (bolt, mend)] == [(3, True), (2, False)]
    assert (forge["period"], forge["grams"]) == (4, 800)


@pytest.mark.parametrize(
    "fields",
    [
        {"level": 0},
        {"level": "2"},
        {"dice": 101},
        {"effect": []},
        {"skills": {"Math": -1}},
        {"fumble_table": [{"high": 5}]},
    ],
)
def test_bad_numbers_are_refused(group, fields):
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Bad", **fields}, status=422)


def test_the_gm_sees_a_changed_number_behind_unchanged_words(group):
    spell = group.player.post(
        f"{group.url}/spells", {"system": "cosmos", "name": "Spark", "range_text": "Near"}
    )["id"]
    request = group.player.post(f"/spells/{spell}/submit")["event"]["result"]["request"]
    group.gm.post(f"/requests/{request}/approve")
    group.player.patch(f"/spells/{spell}", {"range_base": 900})
    [edit] = group.gm.get(f"{group.url}/requests?status=pending")["items"]
    assert "When cast: 900 m" in group.gm.page(f"/requests/{edit['id']}")
    assert group.other.get(f"/spells/{spell}")["range_base"] == 3


def test_the_folds_show_their_own_values_and_faults_and_leave_none_for_the_next_editor(group):
    for field in ("row0_amount", "clean_range_times"):
        page = write(group, group.gm, 422, name="Spark", row0_kind="backfire", **{field: -4321})
        assert f'id="id_{field}_error"' in page
        assert 'value="-4321"' in page
    assert "-4321" not in group.player.page(f"{group.url}/spells/cosmos/new")
