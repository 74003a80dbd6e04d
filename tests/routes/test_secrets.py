"""A marker is planted in every secret thing, and looked for everywhere that a player can reach."""

import io
import zipfile
from itertools import product

import pytest
from pypdf import PdfReader

from campaign.models import Event
from characters.models import Character, Request
from spells.models import Spell
from tests.characters.factories import at, blast, damage, hero
from tests.rolls import HIT
from tests.routes.discovery import api_routes, page_routes, without_effect

# Numbers that nothing else on a page would show.
VEILED_HP, GIVEN_FORCE = 7341, 6127
MARKERS = [
    *(
        "Xhidden",
        "Xnotes",
        "Xgmnote",
        "Xveiled",
        "Xsorcery",
        "Xcosmos",
        "Xbridge",
        "Xtext",
        "Xdraft",
        "Xroll",
        "Xwhy",
    ),
    *(f" {number}" for number in (VEILED_HP, GIVEN_FORCE)),
]
QUERIES = ["", "?system=sorcery", "?system=cosmos", "?system=bridge"]
SEARCHES = ["q=x", "archived=true", "after=0", "npcs=true&spellbooks=true"]


def plant(group):
    gm, spells = group.gm, f"{group.url}/spells"
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    hidden = hero(group, gm, "Xhidden", visibility="hidden", notes="Xnotes")
    veiled = hero(group, gm, "Warden", visibility="name-only", notes="Xveiled")
    gm.patch(veiled, {"sorcery": {"hp_max": VEILED_HP, "hp": VEILED_HP}})
    gm.patch(mika, {"gm_notes": "Xgmnote", "gear": "Rope"})
    group.other.post(spells, {"system": "sorcery", "name": "Xdraft"})
    gm.post(f"{group.url}/roll", {"label": "Xroll", "secret": True})

    group.options(manual_rolls=True)
    asked = group.player.post(
        f"{mika}/cosmos/cast", {"spell": group.spell("Damage 1"), "target": {"name": "Imp"}, "rolls": HIT}
    )
    gm.post(f"/events/{asked['event']['id']}/answer", {"force": GIVEN_FORCE})
    damage(group, group.player, mika, target=at(veiled), rolls=HIT)

    def secret(system, **fields):
        body = {"system": system, "name": f"X{system}", "description": "Xtext", "secret": True, **fields}
        return gm.post(spells, body)["id"]

    curse = secret("sorcery", gp=1, pp=1, reach="others", range_m=9, duration="turns", turns=3, damage="1d6")
    ward = secret("cosmos", effect="shield", dice=1)
    saved = secret("bridge", verb="sense", noun="magic", needed=1)
    for caster in (hidden, veiled, rin):
        gm.post(f"{caster}/sorcery/learn", {"spell": curse, "pay": "gp", "reason": "Xwhy"})
        gm.post(f"{caster}/sorcery/cast", {"spell": curse, "targets": [at(mika)]})
        gm.post(f"{caster}/cosmos/learn", {"spell": ward, "method": "known"})
        gm.post(f"{caster}/cosmos/ready", {"spells": [ward, group.spell("Damage 1")]})
        gm.post(f"{caster}/cosmos/cast", {"spell": ward, "rolls": HIT})
        shield = gm.get(caster)["cosmos"]["shields"][0]["id"]
        gm.post(
            f"{caster}/cosmos/shelter",
            {"effect": shield, "inside": [at(each)["character"] for each in (mika, hidden)]},
        )
        gm.post(f"{caster}/bridge/cast", {"spell": saved})
    gm.post(f"{rin}/sorcery/buy-metamagic", {"spell": curse, "kind": "range-boost"})
    gm.post(f"{mika}/sorcery/cast", {"spell": group.spell("Minor Blast"), "targets": [at(hidden)]})
    blast(group, group.player, mika, targets=[{**at(veiled), "willing": False}])
    gm.post(f"{veiled}/sorcery/damage", {"amount": 1})
    gm.post(f"{veiled}/sorcery/heal", {"amount": 1})
    gm.post(
        f"{group.url}/award-gp",
        {"amount": 1, "characters": [at(each)["character"] for each in (mika, hidden, veiled)]},
    )
    group.player.post(f"{mika}/sorcery/end-turn")
    for action, body in (("end-scene", {}), ("advance", {"days": 1}), ("refill", {}), ("rest-decks", {})):
        gm.post(f"/events/{gm.post(f'{group.url}/{action}', body)['event']['id']}/undo")
    gm.post(
        f"{hidden}/bridge/cast", {"verb": "sense", "noun": "mind", "description": "Xtext", "by_hand": True}
    )
    return mika, [curse, ward, saved], [at(hidden), at(veiled)]


def text_of(response):
    content = response.getvalue()
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            return " ".join(book.read(name).decode(errors="replace") for name in book.namelist())
    return f"{content.decode(errors='replace')} {response.get('Content-Disposition', '')}"


def addresses(group, route, secret_spells):
    values = {
        "campaign_id": [group.id],
        "character_id": Character.objects.values_list("pk", flat=True),
        "event_id": Event.objects.values_list("pk", flat=True),
        "request_id": Request.objects.values_list("pk", flat=True),
        "spell_id": [*secret_spells, *Spell.objects.filter(current=None).values_list("pk", flat=True)],
        "system": ["sorcery", "cosmos", "bridge"],
        "tab": ["sorcery", "cosmos", "bridge", "notes"],
        "extension": ["csv", "xlsx"],
    }
    whole_campaign = route.blanks == ["campaign_id"] and "/do/" not in route.pattern
    queries = [*QUERIES, *(f"?{search}" for search in SEARCHES)] if whole_campaign else [""]
    if "/do/" in route.pattern:
        queries = ["", f"?spell={group.spell('Minor Blast')}", f"?spell={group.spell('Damage 1')}"]
        queries += [f"?spell={spell}" for spell in secret_spells]
        values["character_id"] = values["character_id"][:1]
    if "blank-" in route.pattern or "reference" in route.pattern:
        queries = QUERIES[2:3]
    for filled in product(*(values.get(blank, ["x"]) for blank in route.blanks)):
        for query in queries:
            yield route.pattern.format(**dict(zip(route.blanks, filled, strict=True))) + query


def sightings(group, person, routes, secret_spells):
    for route in routes:
        client = person.api if route.is_api else person.browser
        for address in addresses(group, route, secret_spells) if route.method == "GET" else ():
            text = text_of(client.get(address)).replace(",", "").replace(">", " ").replace('"', " ")
            yield from ((marker, address) for marker in MARKERS if marker in text)


@pytest.fixture
def planted(group):
    return plant(group)


def test_no_marker_is_anywhere_that_a_player_can_read(group, planted):
    assert sorted(set(sightings(group, group.player, api_routes() + page_routes(), planted[1]))) == []


def test_the_same_search_finds_every_marker_for_those_who_may_see_it(group, planted):
    lists = [
        route
        for route in api_routes()
        if route.name.endswith(("/events", "/spells", "/characters", "/requests"))
    ]
    found = {
        marker for person in (group.gm, group.other) for marker, _ in sightings(group, person, lists, [])
    }
    assert found == set(MARKERS)


def test_no_refusal_or_odds_gives_a_secret_away(group, planted):
    mika, secret_spells, (hidden, veiled) = planted
    blast_id, damage_id = group.spell("Minor Blast"), group.spell("Damage 1")

    def ask(path, body):
        with without_effect():
            response = group.player.call("post", f"{mika}/{path}", body)
        return response.status_code, response.content.decode()

    for suffix in ("", "/odds"):
        for spell, system in zip(secret_spells, ("sorcery", "cosmos", "bridge"), strict=True):
            assert ask(f"{system}/cast{suffix}", {"spell": spell}) == ask(
                f"{system}/cast{suffix}", {"spell": 10**9}
            )
        nobody = {"character": 10**9}
        for path, body in (
            ("sorcery/cast", lambda t: {"spell": blast_id, "targets": [t]}),
            ("cosmos/cast", lambda t: {"spell": damage_id, "target": t}),
        ):
            assert ask(path + suffix, body(hidden)) == ask(path + suffix, body(nobody))

    def odds(person):
        contest = {"spell": blast_id, "targets": [{**veiled, "willing": False}]}
        return [
            person.call("post", f"{mika}/sorcery/cast/odds", contest).json(),
            person.post(f"{mika}/cosmos/cast/odds", {"spell": damage_id, "target": veiled}),
        ]

    group.gm.post(f"{group.url}/advance", {"days": 1})
    players, gms = odds(group.player), odds(group.gm)
    group.gm.patch(
        f"/characters/{veiled['character']}",
        {"sorcery": {"resolve": 12}, "cosmos": {"for_max": 20, "for_now": 20}},
    )
    assert odds(group.player) == players
    assert all(before != after for before, after in zip(gms, odds(group.gm), strict=True))
