"""Lasting scores: free while a character is being made, and the GM's to raise after that."""

import pytest

from tests.characters.approvals.factories import pending
from tests.factories import id_of
from tests.html_parsing import filled_in, words_of

HAND = {"str": "2C", "dex": "3D", "con": "4H", "int": "9C", "wis": "6S", "cha": "KD"}
SHEETS = {
    "sorcery": {"pp_max": 20, "hp_max": 20, "resolve": 3},
    "cosmos": {"profile": "777A98", "for_max": 15, "skills": {"Physics": 1, "Math": 2}},
    "bridge": {"attributes": HAND},
}
RAISES = [
    *(("sorcery", {name: 21}) for name in ("pp_max", "hp_max", "resolve", "mecha_strength", "mecha_resolve")),
    ("cosmos", {"for_max": 18}),
    ("cosmos", {"profile": "777F98"}),
    ("cosmos", {"species": "4d6"}),
    ("cosmos", {"species": "3d6+1"}),
    ("cosmos", {"skills": {"Physics": 2, "Math": 2}}),
    ("cosmos", {"skills": {"Physics": 1, "Math": 2, "Blade": 0}}),
    ("bridge", {"attributes": {"int": "2H"}}),
]
ALLOWED = [
    ("sorcery", {"pp_max": 19, "hp_max": 20, "resolve": 2, "hp": 1}),
    (
        "cosmos",
        {"for_max": 14, "profile": "677A98", "species": "2d6", "skills": {"Math": 1}, "school": "Ash"},
    ),
    ("bridge", {"attributes": HAND, "temple": "exo"}),
]


@pytest.fixture
def new(group):
    return group.character(group.player, **SHEETS)


@pytest.fixture
def mika(group, new):
    group.gm.post(f"{new}/seen")
    return new


def has(sheet, patch):
    return all(
        sheet[name] == (HAND | value if name == "attributes" else value) for name, value in patch.items()
    )


@pytest.mark.slow
@pytest.mark.parametrize(("game", "patch"), RAISES)
def test_a_raise_is_refused_in_a_patch_and_granted_by_request(group, mika, game, patch):
    before = group.player.get(mika)
    assert group.player.patch(mika, {"notes": "Stronger", game: patch}, 403)["code"] == "gm-only"
    assert group.player.get(mika) == before
    asked = group.player.post(f"{mika}/requests", {"kind": "raise", "reason": "Training", game: patch})
    assert (asked["status"], asked["reason"], asked["character"][game]) == (
        "pending",
        "Training",
        before[game],
    )
    approved = group.gm.post(f"/requests/{asked['id']}/approve")
    assert has(group.player.get(mika)[game], patch)
    group.gm.post(f"/events/{approved['event']['id']}/undo")
    assert group.player.get(mika)[game] == before[game]


@pytest.mark.parametrize(("game", "patch"), ALLOWED)
def test_lowering_and_everything_else_needs_no_asking(group, mika, game, patch):
    assert has(group.player.patch(mika, {game: patch})[game], patch)


def test_the_gm_raises_freely_and_the_option_lets_players(group, mika):
    group.gm.patch(mika, {"cosmos": {"for_max": 16}})
    group.options(approve_raises=False)
    assert group.player.patch(mika, {"cosmos": {"for_max": 17}})["cosmos"]["for_max"] == 17


@pytest.mark.parametrize(
    ("action", "body"),
    [("cosmos/save", {}), ("bridge/check", {"attribute": "int"}), ("use-roll", {"name": "Axe"})],
)
def test_scores_are_free_until_the_first_roll(group, new, action, body):
    group.player.post(f"{new}/sorcery/rest")
    group.player.patch(new, {"cosmos": {"for_max": 16}, "saved_rolls": [{"name": "Axe", "dice": "1d6"}]})
    group.player.post(f"{new}/{action}", body)
    group.player.patch(new, {"cosmos": {"for_max": 17}}, 403)


def test_a_character_from_paper_is_free_until_it_is_approved(group):
    brought = group.player.post(f"{group.url}/veterans", {"name": "Bea", "sorcery": {}})
    bea = f"/characters/{brought['character']['id']}"
    group.player.patch(bea, {"sorcery": {"resolve": 8}})
    group.gm.post(f"/requests/{brought['event']['result']['request']}/approve")
    group.player.patch(bea, {"sorcery": {"resolve": 9}}, 403)


@pytest.mark.slow
def test_copies_ready_mades_imports_and_the_gms_gifts_are_past_that_point(group, new):
    player, url = group.player, group.url
    ready_made = next(
        each for each in player.get(f"{url}/ready-made")["items"] if each["system"] == "sorcery"
    )
    player.post(f"{new}/duplicate")
    player.post(f"{url}/ready-made/{ready_made['key']}")
    player.post(f"{url}/characters/import", player.get(f"{new}/export"))
    group.character(group.gm, "Gift", owner=player.user.pk, sorcery={})
    others = [each["id"] for each in player.get(f"{url}/characters")["items"] if each["id"] != id_of(new)]
    assert len(others) == 4
    for pk in others:
        player.patch(f"/characters/{pk}", {"sorcery": {"pp_max": 999}}, 403)


def test_a_sheet_added_later_comes_before_the_gm(group):
    rin = group.character(group.player, "Rin", sorcery={})
    group.gm.post(f"{rin}/seen")
    group.player.patch(rin, {"cosmos": {"profile": "FFFFFF"}})
    [newcomer] = group.gm.get(f"{group.url}/newcomers")["items"]
    assert newcomer["unusual"]


@pytest.mark.slow
def test_saving_the_sheet_applies_the_rest_and_sends_the_raises_as_one_request(group, mika):
    editor = f"{mika}/edit/cosmos"
    typed = {
        "profile": "677F98",
        "for_max": "18",
        "for_now": "18",
        "skills": "Physics-1, Blade-1",
        "school": "Ash",
    }
    assert "Saving asks the GM" in group.player.page(editor)
    assert "The rest is saved" in group.player.submit(editor, filled_in(group.player.page(editor)) | typed)
    waiting = {"profile": "677A98", "for_max": 15, "for_now": 15, "school": "Ash"}
    assert group.player.get(mika)["cosmos"]["skills"] == {"Physics": 1, "Math": 2}
    assert has(group.player.get(mika)["cosmos"], waiting)
    assert "already waiting" in group.player.submit(editor, filled_in(group.player.page(editor)) | typed)

    [asked] = (group.gm.get(f"/requests/{pk}") for pk in pending(group))
    assert [(each["label"], each["before"], each["after"]) for each in asked["raises"]] == [
        ("FOR", 15, 18),
        ("INT", 10, 15),
        ("Blade", None, 1),
    ]
    group.gm.patch(mika, {"cosmos": {"profile": "678A98", "for_max": 19, "skills": {"Pilot": 1}}})
    assert "FOR 19 → 18 INT 10 → 15 Blade none → 1" in words_of(group.gm.page(f"/requests/{asked['id']}"))
    group.gm.post(f"/requests/{asked['id']}/approve")
    assert has(
        group.player.get(mika)["cosmos"],
        {"profile": "678F98", "for_max": 19, "skills": {"Pilot": 1, "Blade": 1}},
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "one game’s object"),
        ({"sorcery": {"pp_max": 30}, "cosmos": {"for_max": 30}}, "one game’s object"),
        ({"sorcery": {"pp_max": 30, "gp_total": 99}}, "sorcery.gp_total: This is no lasting score."),
        ({"cosmos": {"magic": 5}}, "cosmos.magic: This is no lasting score."),
        ({"sorcery": {"pp_max": 20}}, "raises no lasting score"),
    ],
)
def test_a_request_that_is_no_raise_is_refused(group, mika, body, words):
    assert words in group.player.post(f"{mika}/requests", {"kind": "raise", **body}, 422)["message"]


@pytest.mark.slow
def test_a_waiting_raise_travels_in_the_campaigns_file(group, mika):
    group.player.post(f"{mika}/requests", {"kind": "raise", "bridge": {"attributes": {"int": "AS"}}})
    file = group.gm.get(f"{group.url}/export")
    moved = group.gm.post("/campaigns/import", file)["id"]
    [asked] = group.gm.get(f"/campaigns/{moved}/requests")["items"]
    assert (
        group.gm.post(f"/requests/{asked['id']}/approve")["character"]["bridge"]["attributes"]["int"] == "AS"
    )
    file["requests"][0]["terms"]["raises"][0]["score"] = "luck"
    assert "requests" in group.gm.post("/campaigns/import", file, 422)["message"]


def save_sheet(group, character, **typed):
    editor = f"{character}/edit/cosmos"
    return group.player.submit(editor, filled_in(group.player.page(editor)) | typed)


@pytest.mark.slow
def test_renaming_a_skill_loses_nothing_while_the_gm_decides(group, mika):
    assert "The sheet keeps Math" in save_sheet(group, mika, skills="Physics-1, Maths-2")
    [asked] = pending(group)
    group.gm.post(f"/requests/{asked}/reject")
    assert group.player.get(mika)["cosmos"]["skills"] == {"Physics": 1, "Math": 2}
    save_sheet(group, mika, skills="Physics-1")
    assert group.player.get(mika)["cosmos"]["skills"] == {"Physics": 1}


def test_asking_again_for_a_score_replaces_the_earlier_request(group, mika):
    save_sheet(group, mika, for_max="18", profile="777F98")
    assert "You have asked for a raise of FOR from 15 to 18" in group.player.page(f"{mika}/edit/cosmos")
    save_sheet(group, mika, for_max="17")
    [asked] = (group.gm.get(f"/requests/{pk}") for pk in pending(group))
    assert [(each["label"], each["after"]) for each in asked["raises"]] == [("FOR", 17), ("INT", 15)]


def test_saving_an_untouched_sheet_logs_nothing(group, mika):
    before = group.events(group.gm)
    assert "Nothing has changed" in save_sheet(group, mika)
    assert group.events(group.gm) == before


@pytest.mark.slow
def test_a_rejected_raise_opens_the_editor_again_filled_in(group, mika):
    asked = group.player.post(f"{mika}/requests", {"kind": "raise", "cosmos": {"for_max": 19}})
    group.gm.post(f"/requests/{asked['id']}/reject", {"note": "Too much"})
    again = f"{mika}/edit/cosmos?again={asked['id']}"
    assert f'href="{again}"' in group.player.page(f"{mika}/tab/cosmos")
    typed = filled_in(group.player.page(again))
    assert group.player.browser.get(again).context["form"]["for_max"].value() == 19
    group.player.submit(again, typed | {"for_max": 18})
    [request] = pending(group)
    assert group.gm.get(f"/requests/{request}")["title"].endswith("to 18")
