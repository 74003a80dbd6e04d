"""Every field of a sheet survives a move to another campaign, or the arrival names it."""

from dataclasses import fields, replace

import pytest

from campaign.models import Member
from characters.engine import journal
from characters.engine.action import Action, ActionBody, Outcome
from characters.engine.shared_stores import Person
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from rulebook.bridge import sheet as bridge
from rulebook.bridge.cards import DECK
from rulebook.bridge.deck import Deck
from rulebook.cosmos import sheet as cosmos
from rulebook.cosmos.scores import Profile, Skill
from rulebook.dice import Dice
from rulebook.sorcery import sheet as sorcery
from spells.cosmos.models import School
from spells.models import Spell
from tests.characters.sheet_extras import with_extras_changed
from tests.factories import CampaignFactory, MemberFactory, id_of
from tests.pdf_parsing import add_spell
from transfer.formats import Traveller
from transfer.games import files_of, leaves


def full_cosmos(spell, serial):
    return cosmos.Sheet(
        profile=replace(Profile(), intelligence=12),
        **{"for_max": 9, "for_now": 4, "magic": 2, "out_cold": 3, "erased": True, "rested": 0.5},
        **{"origin": "school", "school": "Ash Hall", "color": "Grey", "founded": "Ash Hall"},
        **{"downtime": 30, "shared_days": 6, "days_studied": 11, "school_days": 12, "uses": 13},
        **{"training_for": 9, "training_failures": 2, "busy_until": 4, "mending": 1.5},
        skills=(Skill("Chemistry", 2),),
        species=Dice(2),
        wounds=cosmos.Wounds(1, 2, 3),
        records=(cosmos.Record(spell, "studying", "school", 2, False, (), 3, ("Chemistry",), 5),),
        notebook=(cosmos.Note(serial(), "A spark", 1),),
        blasts=(cosmos.Blast(serial(), 7, 3),),
    )


def full_sorcery(spell, serial):
    return sorcery.Sheet(
        **{"body": "sentient-mecha", "pp_max": 14, "pp": 3, "hp_max": 25, "hp": 8, "resolve": 2},
        **{"mecha_strength": 4, "mecha_resolve": 5},
        awards=(sorcery.Award(serial(), 20, "Start"),),
        purchases=(
            sorcery.Purchase(serial(), "level", "Sorcery 1", 4, rank=1),
            sorcery.Purchase(serial(), "spell", "Glow", 0, spell, pick=1),
        ),
        concentration=sorcery.Concentration(spell, "Glow"),
    )


def full_bridge(spell, serial):
    cards = tuple(DECK)
    return bridge.Sheet(cards[:6], Deck(cards[20:], cards[:20]), "titans", cards[9])


FULL = {"cosmos": full_cosmos, "sorcery": full_sorcery, "bridge": full_bridge}


def stored(person, character_id, system):
    character = Character.objects.get(pk=character_id)
    world = World(Member.objects.get(campaign=character.campaign_id, user=person.user))
    return world.state(all_systems()[system].store, character.key)


def full_character(group, system):
    """Returns the id of a character in whose sheet no field has its default."""
    address = group.character(group.player, **{system: {}})
    character = Character.objects.get(pk=address.rpartition("/")[2])
    spell = "" if system == "bridge" else Spell.objects.get(pk=add_spell(group, system, name="Glow")).key

    def fill(play, body):
        store = all_systems()[system].store
        play.sheet(store)
        full = FULL[system](spell, play.table.serial)
        play.put(store, character.key, with_extras_changed(full))
        return Outcome("Filled.")

    gm = Member.objects.get(campaign=character.campaign_id, user=group.gm.user)
    journal.perform(
        gm, Action("fill", "Fill", ActionBody, fill, group="other"), ActionBody(), actor=character
    )
    return character.pk


def move(group, character_id, url):
    file = group.player.get(f"/characters/{character_id}/export")
    answer = group.player.post(f"{url}/characters/import", file, 201)
    return answer["character"]["id"], answer["event"]["result"]["warnings"]


def values(system, sheet, name):
    """Returns a field without the ids and keys that each campaign gives out for itself."""
    data = all_systems()[system].store.json.dump_python(sheet)[name]
    return [(path, value) for path, inner, value in leaves(data) if inner not in ("id", "spell")]


@pytest.fixture
def away(group):
    campaign = CampaignFactory(name="Away", gm=group.outsider.user)
    made = MemberFactory(campaign=campaign, user=group.player.user).campaign_id
    return f"/campaigns/{made}"


@pytest.mark.slow
@pytest.mark.parametrize("system", all_systems())
def test_every_field_arrives_or_is_named(group, away, system):
    home = full_character(group, system)
    before = stored(group.player, home, system)
    assert [field.name for field in fields(before) if getattr(before, field.name) == field.default] == []
    arrived, warnings = move(group, home, away)
    after, staying = stored(group.player, arrived, system), files_of(system).staying
    for name in (field.name for field in fields(before)):
        lost = values(system, before, name) != values(system, after, name)
        assert lost == (name in staying and staying[name] in " ".join(warnings)), name


def test_a_file_has_all_of_a_person_but_their_place_in_the_campaign():
    assert {field.name for field in fields(Person)} - Traveller.model_fields.keys() == {
        "archived",
        "arriving",
    }


def test_downtime_and_a_school_arrive_and_the_gm_is_told_of_the_days(group, away):
    arrived, warnings = move(group, full_character(group, "cosmos"), away)
    sheet = stored(group.player, arrived, "cosmos")
    assert (sheet.downtime, sheet.founded) == (30, "Ash Hall")
    assert School.objects.filter(campaign=away.rpartition("/")[2], name="Ash Hall").exists()
    assert any("brings 30 days of downtime" in warning for warning in warnings)


def test_a_school_whose_name_is_taken_is_named(group):
    arrived, warnings = move(group, full_character(group, "cosmos"), group.url)
    sheet = stored(group.player, arrived, "cosmos")
    assert (sheet.school, sheet.founded) == ("Ash Hall", "")
    assert any("already has Ash Hall" in warning for warning in warnings)


def test_conditions_arrive_with_their_turns(group, away):
    conditions = [{"name": "prone", "turns": None}, {"name": "on fire", "turns": 2}]
    mika = group.character(group.player, conditions=conditions)
    arrived, warnings = move(group, id_of(mika), away)
    assert (group.player.get(f"/characters/{arrived}")["conditions"], warnings) == (conditions, [])


def test_a_kept_plan_arrives_with_this_campaigns_spells_and_names_those_that_it_lacks(group, away):
    mika = group.character(group.player, sorcery={})
    steps = [
        {"action": "sorcery/buy-level", "body": {"level": 1}},
        {"action": "sorcery/learn", "body": {"spell": add_spell(group, "sorcery", name="Homespun")}},
        {"action": "sorcery/learn", "body": {"spell": group.spell("Lure")}},
        {"action": "sorcery/buy-gimmick", "body": {"name": "Wings", "gp": 2}},
    ]
    group.player.post(f"{mika}/plan/saved", {"steps": steps})
    arrived, warnings = move(group, id_of(mika), away)
    assert warnings == ["Left out of the plan: 1 step, since there is no Homespun here."]
    [lure] = [each for each in group.player.get(f"{away}/spells?q=lure")["items"] if each["name"] == "Lure"]
    kept = group.player.get(f"/characters/{arrived}/plan/saved")["steps"]
    assert [(step["action"], step["body"]) for step in kept] == [
        ("sorcery/buy-level", {"level": 1}),
        ("sorcery/learn", {"spell": lure["id"]}),
        ("sorcery/buy-gimmick", {"name": "Wings", "gp": 2}),
    ]


@pytest.mark.slow
def test_a_plans_step_still_writes_up_the_same_notebook_entry(group, away):
    home = full_character(group, "cosmos")
    [note] = stored(group.player, home, "cosmos").notebook
    body = {"spell": group.spell("Damage 1"), "method": "invention", "notebook": note.id}
    steps = [{"action": "cosmos/learn", "body": each} for each in (body, body | {"notebook": note.id + 50})]
    group.player.post(f"/characters/{home}/plan/saved", {"steps": steps})
    arrived, warnings = move(group, home, away)
    [step] = group.player.get(f"/characters/{arrived}/plan/saved")["steps"]
    assert [step["body"]["notebook"]] == [
        each.id for each in stored(group.player, arrived, "cosmos").notebook
    ]
    assert "Left behind: 1 step of the plan, for lack of a spell or a notebook entry." in warnings


def test_a_plan_for_a_game_that_is_not_played_is_named(group, away):
    group.outsider.patch(away, {"systems": ["bridge"]})
    mika = group.character(group.player, sorcery={})
    group.player.post(f"{mika}/plan/saved", {"steps": [{"action": "sorcery/buy-level"}]})
    _, warnings = move(group, id_of(mika), away)
    assert "Left out of the plan: 1 step, since there is no Sorcery sheet here." in warnings


@pytest.mark.parametrize(
    "body", [{"spell": 3}, {"spell": "Lure", "forget": "x"}, {"spell": "Lure", "x": 1}, {}]
)
def test_a_damaged_step_is_refused(group, body):
    file = group.player.get(f"{group.character(group.player, sorcery={})}/export")
    file["features"] = {"plans": {"steps": [{"action": "sorcery/learn", "body": body}]}}
    assert (
        "features.plans.steps.0" in group.player.post(f"{group.url}/characters/import", file, 422)["message"]
    )


@pytest.mark.slow
def test_all_that_waited_is_named(group, away):
    mika = group.character(group.player, sorcery={}, bridge={}, saved_rolls=[{"name": "Knife", "damage": 1}])
    rin = group.character(group.other, "Rin", sorcery={})
    group.options(manual_rolls=True)
    group.player.post(f"{mika}/use-roll", {"name": "Knife", "targets": [{"character": id_of(rin)}]})
    group.player.post(f"{mika}/requests", {"kind": "gp"})
    group.player.post(f"{mika}/bridge/check", {"attribute": "int", "by_hand": True})
    assert move(group, id_of(mika), away)[1] == [
        "Left behind: 1 request that waited for the GM, an action that waited for an answer "
        "and damage or healing that waited."
    ]
