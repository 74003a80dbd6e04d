"""Making an NPC from a few numbers or a pasted line."""

import pytest

from tests.html_parsing import filled_in


def send(group, status=200, **typed):
    address = f"{group.url}/characters/new-npc"
    data = filled_in(group.gm.page(address)) | typed
    response = group.gm.browser.post(address, data, headers={"HX-Request": "true"})
    assert response.status_code == status, response.content.decode()
    return response


def made(group):
    return group.gm.get(f"{group.url}/characters")["items"][-1]


@pytest.mark.parametrize(
    ("line", "name", "force", "magic"),
    [
        ("Dock thug 978654 Blade-1, Brawling-2", "Dock thug", 10, None),
        ("Thug 2, UPP 978654, Age 26, 2 terms, Cr2,000 Blade–1, Brawling 2", "Thug 2", 10, None),
        ("Witch (978654) FOR C, Blade-1, MAGIC-2, Brawling-2", "Witch", 12, 2),
        ("Bo: STR 9 DEX 7 END 8 INT 6 EDU 5 SOC 4 Skills: Blade-1, Brawling-2", "Bo", 10, None),
    ],
)
def test_a_cosmos_line_makes_the_whole_foe(group, line, name, force, magic):
    send(group, name=line)
    foe = made(group)
    sheet = foe["cosmos"]
    assert (foe["name"], foe["systems"], foe["visibility"], foe["present"]) == (
        name,
        ["cosmos"],
        "hidden",
        True,
    )
    assert (sheet["profile"], sheet["for_max"], sheet["magic"]) == ("978654", force, magic)
    assert sheet["skills"] == {"Blade": 1, "Brawling": 2}


@pytest.mark.parametrize(
    "line",
    [
        "Guard 2 HP 8 PP 4, armour 1, Minor Blast",
        "Guard 2, 8 HP, 4 PP, Armor: 1, minor blast",
        "Guard 2 (HP 8, PP 4, armour 1): Minor Blast",
        "Guard 2: 8 HP; 4 PP; armour 1; Minor Blast.",
    ],
)
def test_a_sorcery_line_makes_the_whole_foe(group, line):
    send(group, name=line)
    foe = made(group)
    assert (foe["name"], foe["armor"], foe["systems"]) == ("Guard 2", 1, ["sorcery"])
    assert (foe["sorcery"]["hp"], foe["sorcery"]["pp"], len(foe["sorcery"]["spellbook"])) == (8, 4, 1)


@pytest.mark.parametrize(
    "name", ["Agent 47", "Faded Decade", "Keeper of armour 3", "HP Lovecraft", "Prisoner 24601"]
)
def test_a_name_is_only_a_name(group, name):
    send(group, name=name)
    assert (made(group)["name"], made(group)["systems"], made(group)["armor"]) == (name, [], 0)


@pytest.mark.slow
def test_a_line_with_a_slip_comes_back_in_its_fields(group):
    page = send(group, 422, name="Thug 978654 Blade-1, Blade-2").content.decode()
    typed = filled_in(page)
    assert (typed["name"], typed["games"], typed["cosmos-profile"]) == (["Thug"], ["cosmos"], ["978654"])
    assert "Blade is listed twice" in page
    assert "Did you mean “Minor Blast”" in send(group, 422, name="Imp HP 3, Minor Blst").content.decode()
    assert group.gm.get(f"{group.url}/characters")["count"] == 0


@pytest.mark.parametrize("profile", ["97865", "9786A54"])
def test_a_miscounted_profile_does_not_become_part_of_the_name(group, profile):
    page = send(group, 422, name=f"Thug {profile} Blade-1").content.decode()
    typed = filled_in(page)
    assert (typed["name"], typed["cosmos-profile"], typed["cosmos-skills"]) == (
        ["Thug"],
        [profile],
        ["Blade-1"],
    )
    assert f"This one has {len(profile)}." in page


@pytest.mark.slow
def test_picked_spells_can_be_cast_at_once(group):
    found = group.gm.page(f"{group.url}/characters/new-npc?spells_of=cosmos&q=shield&cosmos-picked=Damage+1")
    assert filled_in(f"<form>{found}</form>")["cosmos-picked"] == ["Damage 1"]
    assert 'value="Force Shield 1"' in found
    picks = {"cosmos-picked": ["Force Shield 1"], "sorcery-picked": ["Natural Armor"]}
    send(group, name="Witch", games=["cosmos", "sorcery", "bridge"], **picks)
    witch = made(group)
    assert (witch["cosmos"]["magic"], witch["bridge"]["draw_count"]) == (1, 52)
    for game, name in (("sorcery", "Natural Armor"), ("cosmos", "Force Shield 1")):
        group.gm.post(f"/characters/{witch['id']}/{game}/cast", {"spell": group.spell(name)})


def test_another_starts_with_the_same_game_tags_and_place(group):
    typed = {"name": "Rat HP 2", "tags": "Sewers", "visibility": "name-only", "present": [], "another": "1"}
    page = group.gm.page(send(group, **typed).headers["HX-Redirect"])
    again = filled_in(page)
    assert "Rat is saved." in page
    assert (made(group)["tags"], made(group)["present"]) == (["Sewers"], False)
    assert (again["games"], again["tags"], again["visibility"]) == (["sorcery"], ["Sewers"], ["name-only"])
    assert (again["name"], again.get("present", [])) == ([""], [])
