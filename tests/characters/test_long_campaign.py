"""After many fights, a page or an action asks no more of the database, and answers with no more, than after a few."""

from random import Random
from unittest.mock import patch

import pytest
from django.db import connection

from characters.engine import journal
from tests.characters.factories import at, blast, damage, hero
from tests.factories import id_of
from tests.gamenight.fights.factories import Battle, copies
from tests.rolls import HIT
from tests.routes.discovery import api_routes, page_routes, without_effect
from tests.routes.factories import address_of, furnish

pytestmark = pytest.mark.slow

# Each of these is the whole campaign, or a whole installation.
WHOLE = ("/campaigns/*/campaign.json", "GET /campaigns/*/export", "/host/backup", "GET /host/backup")


class Meter:
    """Counts queries, and the rows that they return."""

    def __init__(self):
        self.queries = self.rows = 0

    def __call__(self, execute, sql, params, many, context):
        self.queries += 1
        if sql.lstrip("(").startswith("SELECT"):
            execute(f"SELECT COUNT(*) FROM ({sql}) AS counted", params, many, context)
            self.rows += context["cursor"].fetchone()[0]
        return execute(sql, params, many, context)


def measured(request):
    """Returns a request's status, queries and rows, and a page's bytes. Its effect is taken back."""
    with without_effect():
        request()  # Reads the spells' revisions, which each process does once.
    same_dice = patch.object(journal, "CHANCE", Random(1))
    with without_effect(), same_dice, connection.execute_wrapper(meter := Meter()):
        response = request()
    is_page = response.wsgi_request.method == "GET" and "html" in response.get("Content-Type", "")
    return response.status_code, meter.queries, meter.rows, len(response.content) if is_page else 0


def assert_no_growth(before, after):
    """A longer id or a larger count can add a few bytes."""
    grown = {
        name: (was, now)
        for name, was in before.items()
        for now in [after[name]]
        if now[0] != was[0] or now[1] > was[1] or now[2] > was[2] or now[3] > was[3] * 1.02 + 20
    }
    assert grown == {}


def fight_often(group, foes, times):
    for number in range(times):
        battle = Battle(group, copies(foes[number % len(foes)], 5))
        battle.do("next")
        battle.do("end")


def make_foes(group):
    return [
        hero(group, group.gm, name, visibility=seen)
        for name, seen in (("Cultist", "name-only"), ("Shade", "hidden"))
    ]


def test_play_costs_the_same_after_many_fights(group):
    mika, foes = hero(group, group.player), make_foes(group)
    gm, player, blasting = group.gm, group.player, group.spell("Minor Blast")
    cosmos_cast = {"spell": group.spell("Damage 1"), "target": at(foes[0]), "rolls": HIT}

    def costs():
        with without_effect():
            battle = Battle(group, mika, copies(foes[0], 5))
            for _ in range(5):
                battle.do("next")
            gm.post(f"{group.url}/refill")
            pages = [(each, page) for each in (gm, player) for page in (mika, group.url)]
            pages.append((gm, f"{group.url}/screen"))
            actions = {
                f"{battle.url}/next": {},
                f"{battle.url}/end": {"end_scene": True},
                f"{mika}/sorcery/cast": {"spell": blasting, "targets": [at(foes[0])]},
                f"{mika}/cosmos/cast": {**cosmos_cast, "rolls": {**HIT, "matrix": [1, 1], "damage": [1]}},
                f"{group.url}/advance": {"hours": 1},
                f"{group.url}/end-scene": {},
                f"{group.url}/rest-decks": {},
            }
            found = [measured(lambda: person.browser.get(page)) for person, page in pages]  # noqa: B023
            found += [measured(lambda: gm.call("post", path, body)) for path, body in actions.items()]  # noqa: B023
        assert {status for status, *_ in found} == {200}
        return dict(enumerate(found))

    fight_often(group, foes, 2)
    before = costs()
    fight_often(group, foes, 6)
    assert_no_growth(before, costs())


def test_no_route_costs_more_after_many_fights(group):
    """The first count is taken once every paged list has filled its first page."""
    blanks, fields = furnish(group)
    foes, running = make_foes(group), f"/fights/{blanks['fight_id']}"
    routes = [route for route in (*page_routes(), *api_routes()) if route.name not in WHOLE]
    routes = [route for route in routes if route.pattern.startswith("/api") or route.method == "GET"]

    def request(person, route):
        address = address_of(group, route, blanks)
        if not route.is_api:
            return lambda: person.browser.get(address)
        body = None if route.method == "GET" else {name: fields.get(name) for name in route.required}
        address = address.removeprefix("/api/v1")
        if route.method == "GET":
            address += f"{'&' if '?' in address else '?'}limit=10"
        return lambda: person.call(route.method.lower(), address, body)

    def costs(fights):
        group.gm.post(f"{running}/end")
        fight_often(group, foes, fights)
        group.gm.post(f"{running}/reset")
        group.gm.post(f"{running}/start")
        people = {"gm": group.gm, "player": group.player}
        return {
            (who, route.name): measured(request(person, route))
            for who, person in people.items()
            for route in routes
            if "secret" not in route.blanks
        }

    before = costs(22)
    assert_no_growth(before, costs(10))


def test_the_archived_are_listed_a_page_at_a_time_with_the_players_first(group):
    mika, [cultist, _] = hero(group, group.player), make_foes(group)
    assert "Archived characters" not in group.gm.page(group.url)
    group.player.patch(mika, {"archived": True})
    battle = Battle(group, copies(cultist, 45))
    battle.do("end")

    assert f'href="{group.url}/archived"' in group.gm.page(group.url)
    first, second = (group.gm.page(f"{group.url}/archived?page={number}") for number in (1, 2))
    assert first.index("Mika") < first.index("Cultist 45")
    assert (first.count("Cultist "), second.count("Cultist ")) == (39, 6)
    found = group.gm.page(f"{group.url}/archived?q=CULTIST+4")
    assert (found.count("Cultist "), "Mika" in found) == (7, False)
    own = group.player.page(f"{group.url}/archived")
    assert ("Mika" in own, "Cultist" in own) == (True, False)
    assert "Archived characters" not in group.other.page(group.url)
    listed = group.player.get(f"{group.url}/characters?archived=true&limit=2&offset=1")
    assert ([each["name"] for each in listed["items"]], listed["count"]) == (["Cultist 1", "Cultist 2"], 46)


def test_fights_are_listed_a_page_at_a_time_with_the_ended_last(group):
    Battle(group, "Rat", start=False, name="Ambush")
    for number in range(21):
        Battle(group, "Rat", name=f"Brawl {number}.").do("end")
    first, second = (group.gm.page(f"{group.url}/fights?page={number}") for number in (1, 2))
    assert first.index("Ambush") < first.index("Brawl 20.") < first.index("Brawl 2.")
    assert [f"Brawl {number}." in second for number in range(3)] == [True, True, False]


def test_what_waits_on_an_archived_copy_is_still_settled(group):
    mika, [cultist, _] = hero(group, group.player), make_foes(group)
    battle = Battle(group, mika, copies(cultist, 2))
    first, second = battle.sheet("Cultist 1"), battle.sheet("Cultist 2")
    group.gm.patch(f"/spells/{group.spell('Minor Blast')}", {"damage": "1d6"})
    blast(group, group.gm, first, targets=[at(mika)], rolls={"damage": [4]})
    blast(group, group.gm, mika, targets=[at(second)], rolls={"damage": [3]})
    battle.do("end")
    screen = group.gm.page(f"{group.url}/screen")
    assert "Cultist 2" in screen
    group.gm.post(f"{group.url}/end-scene", {"hits": "apply"})
    assert [group.gm.get(each)["sorcery"]["hp"] for each in (mika, second)] == [16, 17]


def test_time_passes_for_the_archived(group):
    mika = hero(group, group.player)
    spell = group.spell("Damage 1")
    group.gm.post(f"{mika}/cosmos/adjust-spell", {"spell": spell, "locked": 3})
    group.gm.patch(mika, {"archived": True})
    group.gm.post(f"{group.url}/advance", {"rounds": 2})
    group.gm.patch(mika, {"archived": False})
    assert damage(group, group.gm, mika, status=422)["code"] == "locked"
    group.gm.patch(mika, {"archived": True})
    group.gm.post(f"{group.url}/advance", {"rounds": 1})
    group.gm.patch(mika, {"archived": False})
    assert damage(group, group.gm, mika, rolls=HIT)["event"]["character"] == id_of(mika)
