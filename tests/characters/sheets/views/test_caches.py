"""A page that is drawn from the caches is the page that would be drawn without them, for each viewer."""

import re

import pytest
from django.conf import settings
from django.test import override_settings

from tests.characters.factories import at, blast, hero
from tests.factories import id_of
from tests.rolls import HIT
from tests.routes.discovery import as_if_committed

NOTHING_KEPT = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
GUARD = re.compile(r'name="(csrfmiddlewaretoken|once)" value="([^"]*)"')


def drawn(person, address):
    response = person.browser.get(address)
    return response.status_code, GUARD.sub("", response.content.decode())


def an_evening(group, mika, rin, imp):
    """Yields after each change to something that a tile, a row, a menu or the frame shows."""
    gm, player = group.gm, group.player
    armor, lure, shield = (group.spell(name) for name in ("Natural Armor", "Lure", "Force Shield 1"))
    for caster in (mika, imp):
        for spell in (armor, lure):
            gm.post(f"{caster}/sorcery/learn", {"spell": spell, "pay": "gp"})
    gm.post(f"{imp}/cosmos/learn", {"spell": shield, "method": "known"})
    gm.post(f"{imp}/cosmos/ready", {"spells": [shield]})
    yield blast(group, player, mika)
    yield player.post(f"{mika}/sorcery/cast", {"spell": armor})
    yield gm.post(f"{imp}/sorcery/cast", {"spell": lure, "targets": [at(rin)]})
    yield gm.post(f"{imp}/cosmos/cast", {"spell": shield, "rolls": HIT})
    yield gm.patch(imp, {"name": "Old Imp"})
    yield gm.patch(f"/spells/{armor}", {"secret": True})
    yield gm.patch(imp, {"visibility": "name-only"})
    yield gm.patch(imp, {"visibility": "hidden"})
    yield gm.patch(f"/spells/{lure}", {"secret": True})
    yield gm.post(f"{rin}/add-condition", {"name": "prone"})
    yield gm.post(f"{rin}/cosmos/damage", {"amount": 2})
    yield gm.post(f"{rin}/bridge/damage", {"amount": 2})
    yield gm.post(f"{group.url}/advance", {"rounds": 1})
    yield gm.post(f"{group.url}/end-scene")
    yield group.options(manual_rolls=True)
    yield gm.post(f"{group.url}/calls", {"action": "bridge/check", "body": {"attribute": "int"}})
    fight = gm.post(f"{group.url}/fights", {"fighters": [at(mika), at(imp)]})["id"]
    yield gm.post(f"/fights/{fight}/start")
    yield gm.post(f"/fights/{fight}/next")
    yield gm.post(f"/fights/{fight}/end")
    yield gm.patch(f"{group.url}/members/{group.other.user.pk}", {"role": "gm"})


@pytest.mark.slow
def test_no_page_is_stale_or_anothers_after_any_change(group):
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    imp = hero(group, group.gm, "Imp", visibility="open")
    visits = [(group.gm, f"{group.url}/screen"), (group.gm, mika), (group.player, mika), (group.other, rin)]
    visits += [(person, group.url) for person in (group.gm, group.player, group.other)]
    for step, _ in enumerate(an_evening(group, mika, rin, imp)):
        with as_if_committed():
            cached = [drawn(person, address) for person, address in visits]
        with override_settings(CACHES=dict.fromkeys(settings.CACHES, NOTHING_KEPT)):
            afresh = [drawn(person, address) for person, address in visits]
        assert {status for status, _ in afresh} == {200}
        assert cached == afresh, step


def test_a_cached_form_gets_each_viewers_own_token_and_a_new_key(group):
    mika = hero(group, group.player)
    group.other.user.seats.update(role="gm")
    keys = []
    for person in (group.gm, group.other, group.gm):
        tile = re.search(
            rf'id="tile-{id_of(mika)}".*?</article>', person.page(f"{group.url}/screen"), re.DOTALL
        )
        fields = dict(GUARD.findall(tile[0]))
        person.browser.handler.enforce_csrf_checks = True
        person.submit(f"{mika}/do/sorcery/end-turn", fields)
        keys.append(fields["once"])
    assert len(set(keys)) == 3
    assert [event["kind"] for event in group.events(group.gm)].count("end-turn") == 3


@pytest.mark.slow
def test_the_lists_in_forms_follow_the_catalogue_and_keep_its_secrets(group):
    learn, pack = f"{hero(group, group.player)}/do/cosmos/learn", f"{group.url}/pack"
    spell = group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Glint"})["id"]
    pages = ((group.gm, pack), (group.gm, learn), (group.player, learn))
    assert all("Glint" in person.page(address) for person, address in pages)
    group.gm.patch(f"/spells/{spell}", {"name": "Gleam"})
    assert all("Gleam" in person.page(address) for person, address in pages)
    assert f'value="{spell}" selected' in group.player.page(f"{learn}?spell={spell}")
    assert re.search(rf'value="{spell}"\s+checked', group.gm.page(f"{pack}?spells={spell}"))
    group.gm.patch(f"/spells/{spell}", {"secret": True})
    assert ["Gleam" in person.page(address) for person, address in pages] == [True, True, False]
