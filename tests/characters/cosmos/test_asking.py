"""What a medium's player asks the GM for, from the pages."""

import re
from html import unescape

import pytest

from tests.characters.approvals.factories import pending
from tests.characters.cosmos.factories import Medium
from tests.html_parsing import filled_in, words_of


def send(person, address, status=200, **changed):
    return person.submit(address, {**filled_in(person.page(address)), **changed}, status)


def invented(group):
    return group.player.post(f"{group.url}/spells", {"system": "cosmos", "name": "Star Kick"})["id"]


@pytest.mark.slow
@pytest.mark.parametrize("from_its_page", [True, False])
@pytest.mark.parametrize(("own", "method", "days"), [(True, "invention", 45), (False, "school", 20)])
def test_ones_own_spell_is_invented_by_default(group, own, method, days, from_its_page):
    mika, star_kick = Medium(group), invented(group)
    spell = star_kick if own else group.spell("Damage 1")
    send(group.player, mika.panel("learn") + (f"?spell={spell}" if from_its_page else ""), spell=spell)
    [asked] = pending(group)
    assert group.gm.get(f"/requests/{asked}")["method"] == method
    send(group.gm, f"/requests/{asked}")
    assert mika.sheet["downtime"] == days


def test_the_review_can_change_the_way(group):
    mika = Medium(group)
    mika.do("learn", by=group.player, spell=invented(group), method="school")
    send(group.gm, f"/requests/{pending(group)[0]}", method="invention")
    assert mika.sheet["downtime"] == 45
    assert "By inventing it" in group.player.page(f"{mika.url}/tab/cosmos")


@pytest.mark.slow
def test_a_notebook_entry_is_written_up_in_the_editor(group):
    mika = Medium(group, magic=0)
    mika.do("improvise", description="Warm hands", rolls={"cast": [5, 5]})
    mika.do("raise-magic", level=1)
    [note] = mika.sheet["notebook"]
    panel = group.player.page(f"{mika.panel('learn')}?notebook={note['id']}")
    editor = unescape(re.search('href="([^"]+)">write a new one', panel)[1])
    group.other.page(editor, 403)
    form = filled_in(group.player.page(editor).split('id="editor"')[1])
    assert form["name"] == form["description"] == ["Warm hands"]
    group.player.submit(editor, form)
    send(group.gm, f"/requests/{pending(group)[0]}")
    assert (mika.sheet["notebook"], mika.sheet["downtime"]) == ([], 0)
    mika.do("ready", by=group.player, spells=[group.spell("Warm hands")])


def test_a_step_shows_that_it_has_been_asked_and_does_not_ask_again(group):
    mika = Medium(group)
    tab = f"{mika.url}/tab/cosmos"
    days = unescape(re.search('href="([^"]+ask-downtime[^"]+)"', group.player.page(tab))[1])
    for panel in (days, mika.panel("raise-magic")):
        send(group.player, panel)
        assert "has already asked" in send(group.player, panel, 422)
    page = group.player.page(tab)
    assert "ask-downtime" not in page
    assert "Asked" in words_of(page)
    assert len(pending(group)) == 2
