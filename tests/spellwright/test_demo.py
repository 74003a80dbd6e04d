import pytest

from campaign.models import Token, User
from spellwright import demo
from tests.factories import Person


@pytest.fixture
def player(db):
    _, user = demo.build()
    person = Person("visitor")
    person.api.defaults["HTTP_AUTHORIZATION"] = f"Bearer {Token.issue(user)}"
    return person


@pytest.mark.slow
def test_the_player_can_cast_at_once_in_each_game_and_one_request_waits(player):
    [campaign] = player.get("/campaigns")["items"]
    url = f"/campaigns/{campaign['id']}"
    assert player.get(f"{url}/requests?status=pending")["count"] == 1
    party = player.get(f"{url}/characters")["items"]
    mika, oren, thessaly = (
        next(each for each in party if each[game]) for game in ("sorcery", "cosmos", "bridge")
    )
    casts = [
        (mika, "sorcery", {"spell": mika["sorcery"]["spellbook"][0]}),
        (oren, "cosmos", {"spell": oren["cosmos"]["ready"][0], "target": {"name": "Door", "force": None}}),
        (thessaly, "bridge", {"verb": "sense", "noun": "magic", "description": "A look."}),
    ]
    for character, game, body in casts:
        event = player.post(f"/characters/{character['id']}/{game}/cast", body)["event"]
        assert event["summary"].startswith(f"{character['name']} casts ")


@pytest.mark.slow
def test_it_is_the_inventors_turn_and_his_spell_still_burns(player):
    [campaign] = player.get("/campaigns")["items"]
    [fight] = player.get(f"/campaigns/{campaign['id']}/fights")["items"]
    assert (fight["round"], fight["fighters"][0]["name"]) == (2, "Dr Oren Vale")
    oren = player.get(f"/characters/{fight['fighters'][0]['character']}")
    assert [each["name"] for each in oren["cosmos"]["effects"]] == ["Starlight Lens"]


@pytest.mark.slow
def test_no_demo_account_has_a_password(db):
    demo.build()
    assert [user.has_usable_password() for user in User.objects.all()] == [False, False]
