"""A character whom the GM returns goes back to the steps or the form that made them, filled in."""

import pytest

from tests.characters.approvals.factories import pending
from tests.characters.newcomers.test_guided import NUMBERS, Guide, keys
from tests.characters.sorcery.factories import pick
from tests.html_parsing import filled_in, words_of

PAPER = {
    "name": "Mika",
    "gear": "A scarf\nA pass",
    "sorcery": {
        "gp_total": 40,
        "level": 4,
        "hp": 5,
        "spells": [
            {"name": "Lure", "metamagic": [{"kind": "range-boost"}, {"kind": "area-boost", "rank": 2}]},
            {"name": "Minor Blast", "pay": "gp"},
            {"name": "Star Kick", "gp": 4, "pp": 2, "description": "From above."},
        ],
        "gimmicks": [{"name": "Boots, 2 GP", "gp": 4, "pp": 1}],
    },
    "cosmos": {
        "profile": "789A77",
        "skills": {"Pilot": 2},
        "spells": [
            {"name": "Damage 1", "standing": "ready"},
            {"name": "Glow", "level": 1, "standing": "invention", "failures": 2},
        ],
        "notebook": ["A spark", "A hum"],
        "lost_end": 1,
    },
    "bridge": {"draw_count": 40, "patron": "7C"},
}


def turn_away(group, note="No Lure, and level 3"):
    group.gm.post(f"/requests/{pending(group)[0]}/reject", {"note": note})


def send(group, url, games, status=302, **changes):
    form = filled_in(group.player.page(f"{url}/correct"))
    as_a_browser_sends = {
        name: [each.replace("\n", "\r\n") for each in typed] for name, typed in form.items()
    }
    response = group.player.browser.post(f"{url}/correct", as_a_browser_sends | {"games": games} | changes)
    assert response.status_code == status, words_of(response.content.decode())


def second_review(group):
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    [request] = pending(group)
    return words_of(group.gm.page(f"/requests/{request}"))


@pytest.fixture
def from_paper(group):
    url = f"/characters/{group.player.post(f'{group.url}/veterans', PAPER, 201)['character']['id']}"
    turn_away(group)
    return url


@pytest.fixture
def guided(group):
    guide = Guide(group, "sorcery")
    guide.send(1, **NUMBERS)
    guide.send(2, level=4)
    guide.send(3, spells=keys(group, "Lure", "Minor Blast"))
    url = guide.send(4, name="Mika")
    turn_away(group)
    guide.url = f"{url}/correct"
    return url, guide


@pytest.mark.slow
def test_a_guided_character_goes_back_to_their_steps_beside_another_that_is_begun(group, guided):
    url, guide = guided
    another = Guide(group, "sorcery")
    another.send(1, **NUMBERS | {"pp_max": 9})
    assert "The GM returned Mika: “No Lure, and level 3”" in guide.page()
    assert (filled_in(guide.page())["pp_max"], filled_in(guide.page("?step=2"))["level"]) == (["12"], ["4"])
    guide.send(2, level=3)
    guide.send(3, spells=keys(group, "Minor Blast"))
    assert filled_in(guide.page("?step=4"))["name"] == ["Mika"]
    assert guide.send(4, name="Mika Ito") == url

    review = second_review(group)
    assert "“No Lure, and level 3” Changed since then Name Mika Mika Ito Sorcery Level 4 3" in review
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    sheet = group.player.get(url)["sorcery"]
    assert pick(sheet, "level", "gp_free", "pp_max", "spellbook") == (3, 16, 12, [group.spell("Minor Blast")])
    assert group.player.get(f"{group.url}/characters")["count"] == 1
    assert filled_in(another.page("?step=1"))["pp_max"] == ["9"]


@pytest.mark.slow
def test_the_steps_are_kept_through_asking_again_and_a_second_return(group, guided):
    url, guide = guided
    group.player.post(f"{url}/ask-again")
    assert "Nothing has changed since then" in second_review(group)
    turn_away(group)
    assert filled_in(guide.page("?step=2"))["level"] == ["4"]


def test_a_guided_character_whose_sheet_was_edited_goes_to_paper_with_the_edit(group, guided):
    url, guide = guided
    group.player.patch(url, {"sorcery": {"pp_max": 8}})
    assert pick(filled_in(guide.page()), "sorcery-pp_max", "sorcery-level") == (["8"], ["4"])


@pytest.mark.slow
def test_sending_the_paper_form_as_it_is_changes_nothing(group, from_paper):
    before = group.gm.get(from_paper)
    send(group, from_paper, ["sorcery", "cosmos", "bridge"])
    same = ("name", "gear", "sorcery", "cosmos", "bridge")
    assert pick(group.gm.get(from_paper), *same) == pick(before, *same)
    assert "Nothing has changed since then" in second_review(group)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "value", "edit"),
    [
        ("sorcery-resolve", "3", "Resolve 3"),
        ("cosmos-for_max", "11", "FOR 10 11 Maximum FOR 10 11 FOR when last trained 10 11"),
        ("bridge-draw_count", "52", "Draw pile 40 52 Discards 12"),
    ],
)
def test_changing_one_field_on_paper_changes_only_that(group, from_paper, field, value, edit):
    send(group, from_paper, ["sorcery", "cosmos", "bridge"], **{field: value})
    changed = second_review(group).partition("Changed since then ")[2]
    assert changed.startswith((f"{edit} Unusual", f"{edit} Warnings")), changed


@pytest.mark.slow
def test_a_character_from_paper_changes_level_spells_and_games_and_that_can_be_undone(group, from_paper):
    before = group.gm.get(from_paper)
    changes = {"sorcery-level": 3, "sorcery-spells": "Star Kick, level 2, 2 PP, free", "sorcery-gimmicks": ""}
    send(group, from_paper, ["sorcery"], **changes)
    after = group.gm.get(from_paper)
    assert (after["sorcery"]["level"], after["sorcery"]["gp_free"], after.get("cosmos")) == (3, 26, None)
    [kick] = after["sorcery"]["spellbook"]
    assert pick(group.gm.get(f"/spells/{kick}"), "gp", "description") == (2, "From above.")
    assert "No Lure" in second_review(group)
    group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo")
    assert pick(group.gm.get(from_paper), "archived", "cosmos") == (True, before["cosmos"])


@pytest.mark.slow
def test_a_character_from_the_one_form_goes_back_to_it_with_its_limits(group):
    group.options(approve_characters=True)
    url = group.character(group.player, sorcery={"pp_max": 14})
    turn_away(group)
    form = filled_in(group.player.page(f"{url}/correct"))
    assert (form["sorcery-pp_max"], "sorcery-spells" in form) == (["14"], False)
    send(group, url, ["sorcery"], 422, **{"sorcery-gp_total": 400})
    send(group, url, ["sorcery"], **{"sorcery-pp_max": 9})
    assert "Maximum PP 14 9" in second_review(group)


def test_a_character_in_play_cannot_be_made_again(group):
    url = group.character(group.player, sorcery={})
    assert (
        group.player.browser.post(f"{url}/correct", {"name": "Other", "games": "sorcery"})["Location"] == url
    )
    assert group.gm.get(url)["name"] != "Other"


@pytest.mark.slow
def test_the_spell_step_names_what_a_lower_level_drops(group, guided):
    _, guide = guided
    assert "Dropped" not in guide.page("?step=3")
    guide.send(2, level=2)
    assert "have changed: Minor Blast and Lure." in words_of(guide.page("?step=3"))
    guide.send(3, spells=keys(group, "Anime Leap"))
    assert "Dropped" not in guide.page("?step=3")
