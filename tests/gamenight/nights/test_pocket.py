"""The phone-sized PDF, and its offer at the end of a night."""

import io
from datetime import timedelta

import pytest
from django.db.models import F
from pypdf import PdfReader

from campaign.models import Campaign
from tests.characters.factories import hero
from tests.pdf_parsing import add_spell, squeezed

MM = 72 / 25.4


@pytest.mark.slow
def test_the_pocket_file_has_the_sheet_every_spell_in_full_and_the_last_recap(group):
    gm, mika = group.gm, hero(group, group.player, gear="A brass key")
    gm.patch(mika, {"gm_notes": "Doomed", "numbers": {"Credits": 340}})
    story = " ".join(f"w{n}" for n in range(900))
    spell = add_spell(group, name="Saga", description=story, fumble="It rains frogs.")
    gm.post(f"{mika}/cosmos/learn", {"spell": spell, "method": "known"})
    for recap, published in (("Oldest", True), ("# Ash\n- The **wyrm** #woke", True), ("Unready", False)):
        gm.post(f"{group.url}/nights/start")
        gm.post(f"{group.url}/nights/end", {"recap": recap, "published": published})

    pages = PdfReader(io.BytesIO(group.player.call("get", f"{mika}/pocket.pdf").content)).pages
    assert {(round(page.mediabox.width / MM), round(page.mediabox.height / MM)) for page in pages} == {
        (90, 170)
    }
    text = "".join(
        squeezed(page.extract_text()).replace(f"Spellwright{number}", "")
        for number, page in enumerate(pages, 1)
    )
    blast = gm.get(f"/spells/{group.spell('Minor Blast')}")["description"]
    for wanted in (
        "A brass key",
        "Name Value Credits 340",
        story,
        "It rains frogs.",
        blast,
        "Night 2",
        "The wyrm #woke",
    ):
        assert squeezed(wanted) in text
    assert not any(kept_back in text for kept_back in ("Doomed", "Oldest", "Unready"))


def test_a_player_is_offered_it_for_some_hours_after_the_night_ends(group):
    mika = hero(group, group.player)

    def offered(person):
        return ["The night is over" in person.page(page) for page in (mika, group.url)]

    group.gm.post(f"{group.url}/nights/start")
    assert offered(group.player) == [False, False]
    group.gm.post(f"{group.url}/nights/end")
    assert offered(group.player) == [True, True]
    assert offered(group.other) == offered(group.gm) == [False, False]
    Campaign.objects.update(night_ended=F("night_ended") - timedelta(hours=7))
    assert offered(group.player) == [False, False]
    assert "Save to my phone" in group.player.page(mika)
