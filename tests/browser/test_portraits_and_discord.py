import pytest
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from gamenight.discord.models import Webhook
from tests.characters.factories import hero
from tests.characters.sheets.portraits.factories import saved
from tests.gamenight.discord.stand_in import ADDRESS, HANG_UP, send_all

pytestmark = pytest.mark.slow


def test_a_player_adds_a_portrait_and_the_gm_connects_discord(group, visit, look, discord):
    mika = hero(group, group.player)
    group.character(group.other, "Rin", sorcery={})
    group.gm.patch(mika, {"saved_rolls": [{"name": "Knife", "damage": 1}]})
    screen = visit(group.gm, f"{group.url}/screen", phone=False)
    phone = visit(group.player, mika, has_touch=True, is_mobile=True)
    phone.get_by_label("Change the portrait").click()
    photo = saved(Image.effect_mandelbrot((600, 800), (-2, -1.5, 1, 1.5), 30))
    phone.get_by_label("Or take a photo").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    look(phone, "portrait-panel")
    phone.get_by_role("button", name="Save portrait").click()
    for page in (phone, screen):
        expect(page.locator("img.portrait")).to_have_js_property("naturalWidth", 320)
    look(phone, "portrait-sheet")
    look(screen, "portrait-screen")
    phone.get_by_label("Change the portrait").click()
    phone.get_by_role("button", name="Remove the portrait").click()
    expect(phone.locator("img.portrait")).to_have_count(0)
    phone.get_by_label("Change the portrait").click()
    expect(phone.get_by_role("button", name="Bring back the last one")).to_be_visible()
    look(phone, "portrait-removed")
    phone.get_by_role("button", name="Bring back the last one").click()
    expect(phone.locator("main img.portrait")).to_have_js_property("naturalWidth", 320)
    phone.goto(f"{mika}/do/sorcery/cast?spell={group.spell('Minor Blast')}")
    expect(phone.locator(".chip .portrait")).to_have_count(2)
    look(phone, "portrait-targets")
    assert 'data-initial="R"' in group.player.page(f"{mika}/use-roll")

    screen.goto(f"{group.url}/discord")
    look(screen, "discord-new")
    screen.get_by_label("The webhook’s address").fill(ADDRESS)
    screen.get_by_role("button", name="Connect").click()
    expect(screen.get_by_text("Connected.")).to_be_visible()
    screen.set_viewport_size(phone.viewport_size)
    look(screen, "discord-connected")
    discord.script = [HANG_UP, (404, {"code": 10015}, {})]
    send_all()
    expect(screen.locator("#discord")).to_contain_text("Discord didn’t answer")
    Webhook.objects.update(not_before=timezone.now())
    send_all()
    expect(screen.locator("#discord")).to_contain_text("Discord has been turned off")
