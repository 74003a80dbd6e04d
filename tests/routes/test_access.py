"""Every route, walked as five people against the table in `statuses`."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaign import accounts, hosting
from campaign.models import Token
from tests.cast import id_of
from tests.characters.heroes import HIT, MISS, damage, hero
from tests.routes.statuses import EXPECTED, IN
from tests.routes.walking import api_routes, page_routes, without_effect

LET_IN = (200, 201, 204, 302, 409, 410, 422)


def test_every_route_is_in_the_table():
    assert {name.removesuffix(":POST") for name in EXPECTED} == {
        route.name for route in api_routes() + page_routes()
    }


@pytest.fixture
def values(table):
    """Something of the owner's for each blank in an address, and each field that a body must have."""
    gm, owner, url = table.gm, table.player, table.url
    table.options(manual_rolls=True)
    hosting.allow_sign_up(True)
    mika, waiter = hero(table, owner), hero(table, owner, "Rin")
    spell = owner.post(f"{url}/spells", {"system": "cosmos", "name": "Glow"})["id"]
    gm.post(f"/requests/{owner.post(f'/spells/{spell}/submit')['event']['result']['request']}/approve")
    ward = table.spell("Force Shield 1")
    gm.post(f"{mika}/cosmos/learn", {"spell": ward, "method": "known"})
    gm.post(f"{mika}/cosmos/ready", {"spells": [ward]})
    [shield] = gm.post(f"{mika}/cosmos/cast", {"spell": ward, "rolls": HIT})["character"]["cosmos"]["shields"]
    asked = owner.post(f"{mika}/requests", {"kind": "gp"})
    invite = gm.post(f"{url}/invites")
    blanks = {
        "campaign_id": table.id,
        "character_id": id_of(mika),
        "spell_id": spell,
        "request_id": asked["id"],
        "event_id": asked["event"]["id"],
        "waiting_id": damage(table, owner, waiter, rolls=MISS)["event"]["id"],
        "account_id": owner.user.pk,
        "token_id": Token.objects.get(user=owner.user).pk,
        "invite_id": invite["id"],
        "token": invite["token"],
        "school_id": gm.get(f"{url}/schools")["items"][0]["id"],
        "system": "cosmos",
        "tab": "cosmos",
        "extension": "csv",
        "card": "7C",
        "slug": "gods",
        "presets": f"?spell={ward}&effect={shield['id']}",
    }
    fields = dict.fromkeys(("purchase", "gimmick", "effect", "notebook"), 1) | {
        "spell": spell,
        "name": "Ash",
        "role": "player",
        "attribute": "int",
        "system": "cosmos",
        "text": "Spell Name: Ash",
        "hits": [1],
        "requests": [asked["id"]],
        "verdict": "approve",
        "current_password": "not the password",
        "new_password": "a new password",
    }
    return blanks, fields


def address_of(table, route, blanks):
    blanks = dict(blanks)
    if route.pattern.endswith(("/answer", "/cancel")):
        blanks["event_id"] = blanks["waiting_id"]
    if route.pattern.startswith("/first-account"):
        return accounts.first_account_path()
    if "secret" in route.blanks:
        make = accounts.reset_path if "reset" in route.pattern else accounts.sign_in_path
        return make(table.outsider.user)
    query = "?system=cosmos" if route.blanks == ["campaign_id"] else ""
    query = blanks["presets"] if "/do/cosmos/" in route.pattern else query
    return route.pattern.format(**blanks) + query


def status(table, person, route, values):
    blanks, fields = values
    with without_effect():
        address = address_of(table, route, blanks)
        if route.name == "POST /campaigns/*/spells/import":
            file = SimpleUploadedFile("spells.csv", b"name\nAsh\n")
            response = (person.api if person else Client()).post(address, {"file": file})
        elif route.is_api:
            fields = {**fields, "kind": "gp" if route.pattern.endswith("/requests") else "range-boost"}
            send = getattr(person.api if person else Client(), route.method.lower())
            body = {"data": {name: fields[name] for name in route.required}} if route.method != "GET" else {}
            body = {"data": {"draw_count": 40}} if route.pattern.endswith("/set-piles") else body
            response = send(address, **body, content_type="application/json")
        else:
            browser = Client(headers={"HX-Request": "true"})
            if person:
                browser.cookies["sessionid"] = person.browser.cookies["sessionid"].value
            response = getattr(browser, route.method.lower())(address)
    return IN if response.status_code in LET_IN else response.status_code


@pytest.mark.parametrize("routes", [api_routes, page_routes])
def test_each_route_lets_in_just_those_that_the_table_says(table, values, routes):
    people = (table.gm, table.player, table.other, table.outsider, None)
    wrong, reached = [], set()
    for route in routes():
        if status(table, table.gm, route, values) == 405:
            continue
        reached.add(route.name)
        found = tuple(status(table, person, route, values) for person in people)
        if found != EXPECTED.get(f"{route.name}:{route.method}", EXPECTED[route.name]):
            wrong.append(f"{route.method} {route.pattern} {found}")
    assert not wrong, "\n".join(wrong)
    assert reached == {route.name for route in routes()}
