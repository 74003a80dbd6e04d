"""The guided character, through its pages and without scripts."""

import re

import pytest

from spells.models import Spell

NUMBERS = {"pp_max": 12, "hp_max": 20, "resolve": 1}
SCORES = {"STR": 7, "DEX": 8, "END": 9, "INT": 2, "EDU": 10, "SOC": 11, "FOR": 12}


class Guide:
    def __init__(self, group, system):
        self.person, self.url = group.player, f"{group.url}/characters/guide/{system}"

    def send(self, step, status=302, **fields):
        response = self.person.browser.post(f"{self.url}?step={step}", fields)
        assert response.status_code == status, response.content.decode()
        return response.get("Location") or response.content.decode()

    def type(self, step, **fields):
        return self.person.submit(f"{self.url}?step={step}&tally=1", fields)

    def page(self, query=""):
        return self.person.page(self.url + query)


def keys(group, *names):
    return [Spell.objects.get(pk=group.spell(name)).key for name in names]


def approve_the_one_request(group):
    [asked] = group.gm.get(f"{group.url}/requests")["items"]
    group.gm.post(f"/requests/{asked['id']}/approve")


@pytest.mark.slow
def test_a_sorcerer_arrives_with_their_spells_as_one_request(group):
    guide, names = Guide(group, "sorcery"), ("Foxfire Lantern", "Paper Messenger", "Petal Fall", "Anime Leap")
    guide.send(1, **NUMBERS)
    assert "20 of 30 GP left. 4 free spells to pick." in guide.type(2, level=2)
    guide.send(2, level=2)
    assert "Minor Blast" not in guide.page()
    assert "19 of 30 GP left. Free spells to pick: 1 of level 2." in guide.type(3, spells=keys(group, *names))
    guide.send(3, spells=keys(group, *names))
    assert "is-invalid" not in guide.page()
    sheet = guide.send(4, name="Mika")

    cast = {"spell": group.spell("Anime Leap")}
    assert group.player.post(f"{sheet}/sorcery/cast", cast, 422)["code"] == "not-approved"
    assert "Petal Fall and Anime Leap" in group.gm.page(f"{group.url}/queue")
    approve_the_one_request(group)
    after = group.player.post(f"{sheet}/sorcery/cast", cast)["character"]["sorcery"]
    assert (after["level"], after["pp"], after["gp_free"], len(after["spellbook"])) == (2, 11, 19, 4)

    assert guide.send(4, name="Mika") == guide.url
    assert group.player.get(f"{group.url}/characters")["count"] == 1


def test_a_medium_arrives_with_spells_ready_and_the_skills_for_them(group):
    guide, chosen = Guide(group, "cosmos"), keys(group, "Damage 1", "Lifting Breath")
    guide.send(1, **SCORES)
    guide.send(2, 422, magic=2)
    guide.send(2, magic=1, skills="Pilot-1")
    assert "room for 2 levels" in guide.send(3, 422, spells=[*chosen, *keys(group, "Knit Flesh")])
    guide.send(3, spells=chosen)
    sheet = guide.send(4, name="Mika")
    approve_the_one_request(group)
    made = group.player.get(sheet)["cosmos"]
    assert (made["profile"], made["for_now"], made["skills"]) == ("7892AB", 12, {"Pilot": 1, "Chemistry": 0})
    assert made["known"] == made["ready"] == [group.spell("Damage 1"), group.spell("Lifting Breath")]


def test_spells_past_the_ready_limit_are_only_known(group):
    group.options(cosmos_starting_magic=2)
    guide = Guide(group, "cosmos")
    guide.send(1, **SCORES)
    guide.send(2, magic=2)
    assert "Known but not ready: Cinder Dart." in guide.type(3, spells=keys(group, "Damage 1", "Cinder Dart"))


def test_a_bridge_caster_keeps_the_cards_that_were_dealt(group):
    guide = Guide(group, "bridge")
    assert "Tap Deal" in guide.send(1, 422)
    guide.send(1, go="roll")
    dealt = re.findall(r'<option value="(\w+)"\s+selected', guide.page())
    hand = dict(zip(("str", "dex", "con", "int", "wis", "cha"), dealt, strict=True))
    guide.send(1, **hand)
    guide.send(2, temple="exo", patron="7C")
    made = group.player.get(guide.send(3, name="Wren"))["bridge"]
    assert (made["attributes"], made["temple"], made["patron"], made["draw_count"]) == (hand, "exo", "7C", 52)


def test_leaving_half_way_loses_nothing_and_shows_nobody(group):
    guide = Guide(group, "sorcery")
    guide.send(1, **NUMBERS)
    guide.type(2, level=5)
    group.player.browser.logout()
    group.player.browser.force_login(group.player.user)
    assert "Carry on" in group.player.page(f"{group.url}/characters/start")
    assert "step 2 of 4" in guide.page("?step=4")
    assert "8 of 30 GP left" in guide.page()
    assert 'value="12"' in guide.page("?step=1")
    assert "step 1 of 4" in group.other.page(guide.url)
    assert group.gm.get(f"{group.url}/characters")["count"] == 0
    guide.send(2, go="discard")
    assert 'value="12"' not in guide.page()


def test_a_draft_is_held_to_the_options_and_catalogue_of_the_day_it_is_sent(group):
    guide = Guide(group, "sorcery")
    guide.send(1, **NUMBERS)
    guide.send(2, level=5)
    guide.send(3, spells=keys(group, "Lure", "Blast Attack"))
    group.options(sorcery_starting_gp=14)
    assert guide.send(4, name="Mika") == guide.url
    assert "step 2 of 4" in guide.page()
    guide.send(2, level=3)
    assert group.player.get(guide.send(4, name="Mika"))["sorcery"]["spellbook"] == [group.spell("Lure")]


@pytest.mark.parametrize("system", ["sorcery", "cosmos"])
def test_with_nothing_to_spend_the_steps_still_end_in_a_character(group, system):
    group.options(sorcery_starting_gp=0, cosmos_starting_magic=0)
    guide = Guide(group, system)
    guide.send(1, **NUMBERS, **SCORES)
    guide.send(2, level=0, magic=0)
    assert "no spells to choose" in guide.page()
    guide.send(3)
    guide.send(4, 422, name=" \x07")
    assert group.player.get(guide.send(4, name="Mika"))["systems"] == [system]


def test_a_secret_spell_or_a_draft_cannot_be_ticked(group):
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"secret": True})
    draft = group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Musing"})["id"]
    guide = Guide(group, "sorcery")
    guide.send(1, **NUMBERS)
    guide.send(2, level=3)
    assert "Lure" not in guide.page()
    guide.send(3, spells=[*keys(group, "Lure"), Spell.objects.get(pk=draft).key, "nonsense"])
    assert group.gm.get(guide.send(4, name="Mika"))["sorcery"]["spellbook"] == []


def test_the_last_step_says_when_no_spell_is_ticked_and_asks_for_a_name(group):
    guide = Guide(group, "cosmos")
    guide.send(1, **SCORES)
    assert "You have begun a character for Cosmos" in group.player.page(f"{group.url}/characters/start")
    guide.send(2, magic=1)
    guide.send(3)
    assert "nothing to cast" in guide.page()
    assert "Give them a name." in guide.send(4, 422, name="")
    guide.send(3, spells=keys(group, "Damage 1"))
    assert "nothing to cast" not in guide.page()


def test_magic_typed_among_the_skills_is_pointed_out_unless_the_sheet_has_it_there(group):
    guide, said = Guide(group, "cosmos"), "MAGIC is set apart"
    guide.send(1, **SCORES)
    assert said in guide.send(2, 422, magic=1, skills="Pilot 1, magic 3")
    form = {"name": "Kit", "games": "cosmos", "cosmos-profile": "777777", "cosmos-for_max": "10"}
    assert said in group.player.submit(
        f"{group.url}/characters/new", form | {"cosmos-skills": "MAGIC-1"}, 422
    )
    kit = group.character(group.player, cosmos={"skills": {"Magic": 2}})
    assert said not in group.player.submit(f"{kit}/edit/cosmos", {"skills": "Magic-2", "profile": "7"}, 422)
