"""Pages that offer the catalogue to a character load one page of it, however long it is."""

import random
import re
from itertools import product

import pytest

from campaign.models import Campaign, Member
from characters.engine.world import World
from characters.models import Character
from characters.sorcery import offers
from characters.sorcery.store import SHEETS
from spells import entries, writing
from spells.kinds import kind_of
from tests.pdf_parsing import add_spell

pytestmark = pytest.mark.slow

MEDIUM = {"profile": "777F98", "magic": 5}


def number_in(address):
    return int(address.rpartition("/")[2])


def stock(group, system, fields):
    texts = [kind_of(system).text.read(each) for each in fields]
    campaign = Campaign.objects.get(pk=number_in(group.url))
    return writing.create(campaign, system, texts, approved=True, author=group.gm.user)


def numbered(group, system):
    return stock(group, system, ({"name": f"Zap {number}"} for number in range(250)))


def any_sorcery_spell(chance, number):
    return {
        "name": f"Charm {number}",
        "gp": chance.choice([1, 2, 3, 10, 11, 40]),
        "pp": chance.choice([0, 4, 30]),
        "gp_per_step": chance.choice([None, 0, 2]),
        "reach": chance.choice(["self", "others", "area"]),
        "range_m": 5,
        "duration": chance.choice(["scene", "permanent"]),
        "concentration": chance.random() < 0.3,
        "sentai": chance.random() < 0.15,
        "is_spell": chance.random() < 0.9,
    }


def passes(offer, filters):
    spell = offer.entry.rules
    return (
        filters.level in (None, offers.ADVANCED if spell.advanced else spell.level)
        and filters.reach in ("", spell.reach)
        and filters.concentration in (None, spell.concentration)
        and (filters.can != "learn" or offer.learnable)
        and (filters.can != "cast" or not offer.cannot_cast)
    )


@pytest.mark.parametrize(("level", "gp", "book"), [(2, 13, True), (10, 130, True), (2, 19, False)])
def test_the_browsers_queries_agree_with_the_rules_asked_about_every_spell(group, level, gp, book):
    chance, gm = random.Random(level), group.gm
    spells = stock(group, "sorcery", (any_sorcery_spell(chance, number) for number in range(60)))
    add_spell(group, "sorcery", group.player, name="Draft")
    address = group.character(group.player, sorcery={"gp_total": 0})
    gm.patch(address, {"sorcery": {"gp_total": gp}})
    gm.post(f"{address}/sorcery/buy-level", {"level": level})
    gifts = [add_spell(group, "sorcery", name=f"Gift {cost}", gp=cost) for cost in (1, 9)]
    for gift in gifts:
        gm.post(f"{address}/sorcery/learn", {"spell": gift, "overrule": "A gift"})
    group.player.post(f"{address}/sorcery/learn", {"spell": add_spell(group, "sorcery", name="Asked")})
    for archived in (gifts[0], spells[0].pk):
        gm.patch(f"/spells/{archived}", {"archived": True})
    gm.patch(group.url, {"options": {"sorcery_spellbook": book}})

    world = World(Member.objects.get(campaign=number_in(group.url), user=group.player.user))
    sheet = world.state(SHEETS, Character.objects.get(pk=number_in(address)).key)
    listed = [*entries.read(entries.catalogue(world.member, "sorcery")), entries.find(world.member, gifts[0])]
    listed.sort(key=lambda entry: (entry.rules.advanced, entry.rules.level, bytes(entry.spell.sort_key)))
    every = [offers.Offer(world.options("sorcery"), sheet, entry) for entry in listed]
    narrowings = [{}, {"level": 2}, {"level": offers.ADVANCED}, {"reach": "area"}, {"concentration": False}]
    for can, narrowing in product(("", "learn", "cast"), narrowings):
        filters = offers.Filters(can=can, **narrowing)
        expected = [offer.entry.name for offer in every if passes(offer, filters)]
        found = offers.offered(world, sheet, offers.matching(world, sheet, filters))
        assert [offer.entry.name for offer in found] == expected, filters
    if not book:
        assert offers.repertoire(world, sheet) == [offer for offer in every if offer.status == "known"]


def test_no_page_loads_the_whole_catalogue(group, monkeypatch):
    numbered(group, "sorcery")
    numbered(group, "cosmos")
    address = group.character(group.gm, sorcery={"gp_total": 9}, cosmos=MEDIUM)
    group.gm.post(f"{address}/sorcery/buy-level", {"level": 1})
    sizes, read = [], entries.read

    def counted(rows):
        found = read(rows)
        sizes.append(len(found))
        return found

    monkeypatch.setattr(entries, "read", counted)
    assert "Zap 249" in group.gm.page(f"{address}/sorcery/spells?can=learn&page=3")
    assert group.gm.get(f"{address}/sorcery/spells?q=zap&limit=5")["count"] == 250
    assert "Spells 1 to 100 of" in group.gm.page(f"{address}/do/cosmos/learn")
    group.gm.patch(group.url, {"options": {"sorcery_spellbook": False}})
    assert "Search them all" in group.gm.page(address)
    assert max(sizes) <= 101


def test_any_cosmos_spell_can_be_found_and_learned(group):
    last = numbered(group, "cosmos")[-1]
    path = f"{group.character(group.gm, cosmos=MEDIUM)}/do/cosmos/learn"

    def choices(query):
        return re.findall(r">(Zap \d+) · level", group.gm.page(f"{path}?{query}"))

    assert choices("q=249+zap") == ["Zap 249"]
    assert choices("q=zap&page=3") == [f"Zap {number}" for number in range(200, 250)]
    assert choices(f"spell={last.pk}")[0] == "Zap 249"
    assert "No spell matches." in group.gm.page(f"{path}?q=nothing-like-it")
    group.gm.submit(path, {"spell": last.pk, "method": "known"})
    assert choices("q=249+zap") == []
