import pytest

from tests.characters.sorcery.factories import Sorcerer, new_spell, pick

BOOKS = ("gp_spent", "gp_reserved", "gp_free")


def test_an_empty_sheet_is_playable_and_starts_full(group):
    sheet = group.player.get(group.character(group.player, sorcery={"pp_max": 14}))["sorcery"]
    assert pick(sheet, "level", "gp_free", "pp", "hp", "spellbook", "effects") == (0, 30, 14, 20, [], [])


def test_only_the_gm_gives_more_than_the_starting_gp(group, mika):
    group.player.post(f"{group.url}/characters", {"name": "Rich", "sorcery": {"gp_total": 31}}, 422)
    group.character(group.gm, sorcery={"gp_total": 31})
    group.player.patch(mika.url, {"sorcery": {"gp_total": 40}}, 403)
    assert mika.set(gp_total=40)["sorcery"]["gp_free"] == 26
    group.gm.patch(mika.url, {"sorcery": {"gp_total": 13}}, 422)


def test_levels_cost_6_14_and_42_in_all(group, rin):
    rin.set(gp_total=42)
    spent = [rin.do("buy-level", level=level)["character"]["sorcery"]["gp_spent"] for level in (1, 3, 10)]
    assert spent == [6, 14, 42]


def test_level_three_is_refused_blast_attack_with_the_way_out(mika):
    assert (
        mika.do("learn", "Blast Attack", status=422)["message"] == "Needs Sorcery 5. You have 3: 8 GP more."
    )


def test_a_request_reserves_its_gp_until_the_gm_answers(group, mika):
    request = mika.ask("Minor Blast", pay="gp")
    assert pick(mika.sheet, *BOOKS, "spellbook") == (14, 1, 15, [])
    assert mika.do("cast", "Minor Blast", status=422)["code"] == "not-approved"
    queue = group.gm.page(f"{group.url}/queue")
    assert "<b>Sorcery Level:</b> 3" in queue
    assert "<b>Paid with:</b> 1 GP" in queue
    group.gm.post(f"{request}/approve")
    assert pick(mika.sheet, *BOOKS, "spellbook") == (15, 0, 15, [group.spell("Minor Blast")])


@pytest.mark.slow
def test_a_rejection_or_withdrawal_frees_the_pick_for_asking_again(group, mika):
    group.gm.post(f"{mika.ask('Lure')}/reject", {"note": "Not yet"})
    assert "Not yet" in group.player.page(mika.url)
    request = mika.ask("Lure", pay="pick")
    assert mika.sheet["free_picks"] == [1, 1, 2, 2, 3]
    group.player.post(f"{request}/withdraw")
    assert mika.sheet["free_picks"] == [1, 1, 2, 2, 3, 3]


def test_approval_checks_the_spell_as_it_is_by_then(group, mika):
    request = mika.ask("Lure")
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"gp": 4})
    assert group.gm.post(f"{request}/approve", status=422)["code"] == "level-too-low"


def test_a_dearer_spell_keeps_its_price_paid_and_is_flagged(group, mika):
    mika.do("learn", "Lure", pay="gp", by=group.gm)
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"gp": 4})
    assert mika.sheet["gp_spent"] == 15
    assert "Needs Sorcery 4. You have 3" in group.player.page(mika.url)


@pytest.mark.slow
@pytest.mark.parametrize(("fields", "gp"), [({"gp": 12}, 12), ({"gp": 4, "sentai": True}, 4)])
def test_an_advanced_spell_needs_level_ten_and_its_full_cost(group, mika, fields, gp):
    new_spell(group, "Grand", **fields)
    mika.set(gp_total=60)
    mika.do("buy-level", level=9)
    mika.do("learn", "Grand", status=422)
    mika.do("buy-level", level=10)
    assert mika.knows("Grand").sheet["gp_spent"] == 42 + gp


def test_without_the_spellbook_only_approved_spells_within_the_level_are_cast(group, mika):
    group.options(sorcery_spellbook=False)
    assert mika.cast("Minor Blast")["result"]["pp_spent"] == 1
    mika.do("cast", "Blast Attack", status=422)
    draft = group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Homebrew"})["id"]
    group.player.post(f"{mika.url}/sorcery/cast", {"spell": draft}, 422)
    page = group.player.page(mika.url)
    assert [f"Cast {name}" in page for name in ("Lure", "Illusions", "Homebrew")] == [True, False, False]


def test_asking_for_a_draft_approves_the_spell_with_it(group, mika):
    draft = group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Homebrew", "pp": 2})["id"]
    asked = group.player.post(f"{mika.url}/sorcery/learn", {"spell": draft})
    group.gm.post(f"/requests/{asked['event']['result']['request']}/approve")
    assert mika.cast("Homebrew")["result"]["pp_spent"] == 2


def test_a_known_spell_stays_castable_when_the_gm_removes_it(group, mika):
    group.gm.delete(f"/spells/{mika.knows('Lure').spell('Lure')}")
    assert mika.cast("Lure")["status"] == "done"


def test_a_spell_is_bought_as_a_gimmick_only_when_spells_are_not_exclusive(group, rin):
    assert rin.do("buy-gimmick", name="blast  attack", gp=5, pp=3, status=422)["code"] == "spells-exclusive"
    group.options(sorcery_spells_exclusive=False)
    bought = rin.do("buy-gimmick", name="Blast Attack")["event"]["result"]
    rin.do("use-gimmick", gimmick=bought["purchase"])
    assert pick(rin.sheet, "gp_spent", "pp") == (5, 17)


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("Blast Attack", {"gp": 0}),
        ("Blast Attack", {"gp": 10}),
        ("Blast Attack", {"pp": 0}),
        ("Natural Armor", {"gp": 0}),
        ("Natural Armor", {"gp": 5}),
    ],
)
def test_only_the_gm_can_change_the_price_of_a_catalogue_gimmick(group, rin, name, price):
    group.options(sorcery_spells_exclusive=False)
    assert rin.do("buy-gimmick", name=name, status=422, **price)["code"] == "price-differs"
    rin.do("buy-gimmick", name=name, by=group.gm, overrule="A bargain", **price)
    assert "A bargain" in rin.sheet["ledger"][-1]["exception"]


def test_a_permanent_scaling_gimmick_is_bought_in_steps_and_needs_no_pp(group, rin):
    group.options(sorcery_spells_exclusive=False)
    rin.do("buy-gimmick", name="natural armor", gp=6)
    assert pick(rin.sheet["gimmicks"][0], "name", "gp", "pp") == ("Natural Armor", 6, 0)


@pytest.mark.slow
def test_the_ledger_lists_each_award_and_purchase_with_its_reason(group, mika):
    asked = group.player.post(f"{mika.url}/requests", {"kind": "gp", "amount": 5, "reason": "The heist"})
    group.gm.post(f"/requests/{asked['id']}/approve")
    mika.knows("Lure").do("buy-metamagic", "Lure", kind="area-boost", rank=2)
    assert [pick(line, "title", "gp", "balance") for line in mika.sheet["ledger"]] == [
        ("Starting GP", 30, 30),
        ("Sorcery 1", -6, 24),
        ("Sorcery 2", -4, 20),
        ("Sorcery 3", -4, 16),
        ("The heist", 5, 21),
        ("Lure", 0, 21),
        ("Area Boost 2 for Lure", -2, 19),
    ]


def test_the_gm_awards_every_player_character_at_once(group, mika, rin):
    npc = Sorcerer(group, group.gm, "Ogre", 0)
    group.player.post(f"{group.url}/award-gp", {"amount": 3}, 403)
    group.gm.post(f"{group.url}/award-gp", {"amount": 3})
    assert [each.sheet["gp_total"] for each in (mika, rin, npc)] == [33, 33, 30]


def test_the_gm_refunds_a_purchase_once_nothing_depends_on_it(group, mika):
    level, lure = (line["id"] for line in mika.knows("Lure").sheet["ledger"][-2:])
    mika.do("refund", purchase=lure, status=403)
    assert "Lure" in mika.do("refund", purchase=level, by=group.gm, status=422)["message"]
    for purchase in (lure, level):
        mika.do("refund", purchase=purchase, by=group.gm)
    assert pick(mika.sheet, "level", "gp_free", "spellbook") == (2, 20, [])


def test_an_exception_forced_at_approval_shows_the_gms_reason(group, mika):
    request = mika.ask("Lure")
    group.gm.patch(f"/spells/{mika.spell('Lure')}", {"gp": 5})
    group.gm.post(f"{request}/approve", {"overrule": "Promised last week"})
    sheet = group.player.page(mika.url)
    assert "Needs Sorcery 5" in sheet
    assert "Allowed because: Promised last week" in sheet


def test_a_forced_exception_shows_on_the_sheet_and_can_be_cast(group, mika):
    mika.do("learn", "Blast Attack", by=group.gm, overrule="A gift from the fox")
    assert "A gift from the fox" in group.player.page(mika.url)
    assert mika.cast("Blast Attack")["result"]["pp_spent"] == 3


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("can=cast", ["Lure"]),
        ("can=learn&level=3", ["Festival Drum", "Ink Cloud", "Minor Blast", "Spirit Sight", "Unseen Porter"]),
        ("level=3&concentration=true&reach=self", ["Spirit Sight", "Unseen Porter"]),
        ("q=blast", ["Minor Blast", "Blast Attack"]),
        ("level=11", ["Five Hearts as One", "Falling Star"]),
    ],
)
def test_the_browser_filters_alike_in_the_api_and_the_page(group, mika, query, names):
    address = f"{mika.knows('Lure').url}/sorcery/spells?{query}"
    assert [item["name"] for item in group.player.get(address)["items"]] == names
    assert group.player.page(address).count('id="spell-') == len(names)


def test_the_browser_gives_each_price_or_the_reason_why_not(group, mika):
    items = group.player.get(f"{mika.knows('Lure', 'Ink Cloud').url}/sorcery/spells")["items"]
    offers = {item["name"]: item for item in items}
    assert offers["Anime Leap"]["price"] == {"gp": 0, "pick": 2}
    assert offers["Minor Blast"]["price"] == {"gp": 1, "pick": None}
    assert offers["Illusions"]["why_not"]["message"] == "Needs Sorcery 4. You have 3: 4 GP more."


def test_a_duplicate_keeps_the_build_but_nothing_running_or_waiting(group, mika):
    mika.knows("Lure").cast("Lure")
    mika.ask("Minor Blast", pay="gp")
    group.player.submit(f"{mika.url}/duplicate")
    copy = group.player.get(f"{group.url}/characters")["items"][-1]["sorcery"]
    assert pick(copy, *BOOKS, "effects", "concentrating") == (14, 0, 16, [], None)
    assert copy["spellbook"] == [group.spell("Lure")]
