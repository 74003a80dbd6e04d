"""A log's lines and the menu are cached, and each reader still gets their own, as things now stand."""

from tests.characters.factories import blast, hero


def page(person, address):
    return person.browser.get(address).content.decode()


def test_a_line_follows_its_event_when_that_is_undone(group):
    cast = blast(group, group.player, hero(group, group.player))
    assert ">Undone<" not in page(group.player, f"{group.url}/log")
    group.gm.post(f"/events/{cast['event']['id']}/undo")
    assert ">Undone<" in page(group.player, f"{group.url}/log")


def test_dice_that_the_gm_has_just_read_stay_secret_from_a_player(group):
    imp = hero(group, group.gm)
    group.gm.patch(imp, {"visibility": "name-only"})
    group.gm.post(f"{imp}/sorcery/damage", {"amount": "2d6"})
    assert page(group.gm, f"{group.url}/log").count('class="die"') == 2
    seen = page(group.player, f"{group.url}/log")
    assert "Mika takes" in seen
    assert 'class="die"' not in seen


def test_the_menu_follows_its_reader(group):
    assert "Bestiary" in page(group.gm, f"{group.url}/log")
    assert "Bestiary" not in page(group.player, f"{group.url}/log")
