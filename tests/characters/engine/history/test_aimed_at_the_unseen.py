"""What is done only to hidden characters, or to the sheet of one known only by name, leaves players no line."""

import pytest

from characters.engine.systems import all_systems
from tests.characters.factories import at, blast, hero
from tests.factories import id_of

# For each campaign action that picks characters: the field that names them, and the rest of its body.
PICKING = {
    "award-gp": {"amount": 2},
    "refill": {},
    "grant-downtime": {"days": 5},
    "explosion": {"amount": 2},
    "move-in-time": {"days_ahead": 30},
}
# What bystanders see an NPC do or suffer. Players read of nothing else that a name-only one does.
IN_SIGHT = {
    "sorcery": "cast end-turn rest damage heal use-gimmick stop-concentrating leave-range use-effect dismiss-effect",
    "cosmos": "cast improvise ready rest damage heal save skill shelter dismiss",
    "bridge": "check cast damage heal rest",
}


def draft_of(group, deed):
    """Returns the recap that is drafted of a night in which only this was done, and the players' new lines."""
    group.gm.post(f"{group.url}/nights/start")
    before = len(group.events(group.player))
    deed()
    lines = [event["summary"] for event in group.events(group.player)[before:]]
    return group.gm.post(f"{group.url}/nights/end")["recap"], lines


def test_every_campaign_action_that_picks_characters_is_tried():
    actions = (action for system in all_systems().values() for action in system.campaign_actions)
    picking = {action.name for action in actions if {"characters", "rest"} & action.body.model_fields.keys()}
    assert picking == {*PICKING, "advance", "rest-decks"}


@pytest.mark.slow
@pytest.mark.parametrize("action", PICKING)
def test_a_campaign_action_aimed_only_at_the_hidden_leaves_no_line(group, action):
    body = {**PICKING[action], "characters": [id_of(hero(group, group.gm, "Shade", visibility="hidden"))]}
    assert draft_of(group, lambda: group.gm.post(f"{group.url}/{action}", body)) == ("", [])


@pytest.mark.slow
@pytest.mark.parametrize("action", ["award-gp", "refill", "grant-downtime"])
def test_a_grant_to_one_known_only_by_name_leaves_no_line(group, action):
    body = {**PICKING[action], "characters": [id_of(hero(group, group.gm, "Warden", visibility="name-only"))]}
    assert draft_of(group, lambda: group.gm.post(f"{group.url}/{action}", body)) == ("", [])


@pytest.mark.slow
@pytest.mark.parametrize("action", PICKING)
def test_players_still_read_of_their_own_share(group, action):
    chosen = [hero(group, group.player), hero(group, group.gm, "Shade", visibility="hidden")]
    event = group.gm.post(
        f"{group.url}/{action}", {**PICKING[action], "characters": list(map(id_of, chosen))}
    )
    assert "Shade" not in str(group.player.get(f"/events/{event['event']['id']}"))


@pytest.mark.parametrize("visibility", ["hidden", "name-only"])
def test_resting_only_npcs_reads_as_time_passing(group, visibility):
    shade = id_of(hero(group, group.gm, "Shade", visibility=visibility))
    for resting in ([shade], []):
        group.gm.post(f"{group.url}/advance", {"hours": 8, "rest": resting})
    with_shade, with_nobody = group.events(group.player)[-2:]
    assert with_shade["summary"] == with_nobody["summary"] == "The clock moves on by 8 hours."
    assert (with_shade["steps"], with_shade["changes"]) == ([], [])
    group.gm.post(f"{group.url}/rest-decks", {"characters": [shade]}, 422)


def test_only_what_is_in_sight_is_told_of_a_name_only_npc():
    told = {
        name: {each.name for each in system.actions if each.in_sight}
        for name, system in all_systems().items()
    }
    assert told == {name: set(actions.split()) for name, actions in IN_SIGHT.items()}


@pytest.mark.slow
def test_building_a_name_only_npc_leaves_no_line(group):
    warden = hero(group, group.gm, "Warden", visibility="name-only")
    lure, shield = group.spell("Lure"), group.spell("Force Shield 1")
    steps = [{"action": "sorcery/buy-gimmick", "body": {"name": "Horns", "gp": 1}}]

    def build():
        for path, body in [
            ("requests", {"kind": "gp", "amount": 20}),
            ("sorcery/buy-level", {}),
            ("sorcery/learn", {"spell": lure}),
            ("sorcery/buy-metamagic", {"spell": group.spell("Minor Blast"), "kind": "range-boost"}),
            ("sorcery/buy-gimmick", {"name": "Wings", "gp": 1}),
            ("plan/submit", {"steps": steps}),
            ("cosmos/learn", {"spell": shield}),
            ("cosmos/study", {"spell": shield}),
            ("cosmos/forget", {"spell": group.spell("Damage 1")}),
            ("cosmos/train", {}),
            ("cosmos/raise-magic", {}),
            ("cosmos/adjust", {"lost_end": 1}),
            ("bridge/set-piles", {"draw_count": 9}),
        ]:
            last = group.gm.post(f"{warden}/{path}", body)
        group.gm.post(f"/events/{last['event']['id']}/undo")

    assert draft_of(group, build) == ("", [])


@pytest.mark.slow
def test_what_a_name_only_npc_does_in_sight_is_told(group):
    mika, warden = hero(group, group.player), hero(group, group.gm, "Warden", visibility="name-only")

    def act():
        blast(group, group.gm, warden, targets=[at(mika)])
        group.gm.post(f"{warden}/add-condition", {"name": "prone"})
        group.gm.post(f"{warden}/bridge/damage", {"amount": 2})

    told = ["Warden casts Minor Blast at Mika.", "Warden is now prone.", "Warden takes 2 damage."]
    assert draft_of(group, act)[1] == told


def test_a_player_reads_the_building_of_their_own_name_only_character(group):
    mika = hero(group, group.player)
    group.gm.patch(mika, {"visibility": "name-only"})
    event = group.player.post(f"{mika}/sorcery/buy-level")["event"]
    assert event["summary"] == "Mika reaches Sorcery 4."
    group.other.get(f"/events/{event['id']}", 404)
