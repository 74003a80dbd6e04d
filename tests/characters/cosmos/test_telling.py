"""What the pages say of shields, odds, results and schools."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.html_parsing import words_of
from tests.rolls import CLEAN, CRITICAL, HIT

STRONG = {"rolls": HIT | {"strength": [4, 4, 4]}, "power": 2}


def quote_at_a_crate(group, mika):
    typed = {"spell": mika.spells["Damage 1"], "aim": "thing"}
    return words_of(group.player.submit(f"{mika.panel('cast')}?quote=1", typed))


def test_the_quote_tells_working_outright_from_paying(group):
    quote = quote_at_a_crate(group, Medium(group, "Damage 1"))
    assert "28% to work, or 98% if you pay" in quote
    assert "average cost" in quote


@pytest.mark.slow
@pytest.mark.parametrize(
    ("visibility", "named", "numbered"),
    [("open", True, True), ("name-only", True, False), ("hidden", False, False)],
)
def test_a_guest_is_told_of_the_shield_unless_it_is_secret(group, visibility, named, numbered):
    mika, rin = Medium(group, "Damage 1"), Medium(group, "Force Shield 1", name="Rin", visibility=visibility)
    shield = rin.cast("Force Shield 1", **STRONG)["result"]["effect"]
    rin.do("shelter", effect=shield, inside=[rin.id, mika.id])
    for text in (words_of(group.player.page(mika.url)), quote_at_a_crate(group, mika)):
        assert ("Rin’s Force Shield 1" in text, "power 4" in text) == (named, numbered)


def test_a_result_gives_away_no_secret_wounds_or_shields(group):
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Mend", "effect": "heal", "dice": 1})
    mika, guard = Medium(group, "Mend"), Medium(group, name="Guard", visibility="name-only")
    shade = Medium(group, "Force Shield 1", name="Shade", visibility="hidden")
    shield = shade.cast("Force Shield 1", HIT)["result"]["effect"]
    shade.do("shelter", effect=shield, inside=[guard.id])
    event = mika.cast("Mend", HIT | {"healing": [6]}, target=guard.target, power=1)
    assert event["summary"] == "Mika casts Mend at Guard: it works, healing up to 6."
    assert (event["result"]["restored"], event["result"]["broken"], shade.sheet["shields"]) == (None, [], [])


def test_a_critical_is_told_in_its_inventors_words(group):
    group.gm.post(
        f"{group.url}/spells", {"system": "cosmos", "name": "Hum", "critical": "Every <b>bell</b> rings."}
    )
    event = Medium(group, "Hum").cast("Hum", CRITICAL)
    assert "Every &lt;b&gt;bell&lt;/b&gt; rings." in group.player.page(f"/events/{event['id']}")


def test_a_clean_creation_waits_only_when_told_to_ask(group):
    mika = Medium(group, "Atomic Creation", magic=2)
    assert mika.cast("Atomic Creation", CLEAN)["status"] == "done"
    event = mika.cast("Atomic Creation", CLEAN, ask_elements=True)
    assert "400 g of H, 200 g of O" in group.player.submit(f"/events/{event['id']}/answer", {"choice": '"O"'})


def test_the_step_to_ready_spells_starts_with_those_that_fit(group):
    mika = Medium(group, "Damage 1", "Force Shield 1", profile="777298")
    mika.do("ready", spells=[])
    assert "2 of 2 levels ready" in group.player.page(mika.panel("ready"))


def test_dropping_a_note_names_it(group):
    mika = Medium(group, magic=0)
    note = mika.do("improvise", description="Warm the tea", rolls={"cast": [5, 5]})["result"]["notebook"]
    assert "Drop “Warm the tea” from" in group.player.page(f"{mika.panel('drop-note')}?notebook={note}")


@pytest.mark.slow
def test_a_school_is_renamed_and_removed_on_its_sheets_too(group):
    mika = Medium(group)
    mika.do("found-school", name="Sparks", color="Amber")
    pupil = Medium(group, name="Rin", school="Sparks", color="Teal")
    [school] = [each for each in group.gm.get(f"{group.url}/schools")["items"] if each["name"] == "Sparks"]
    url = f"{group.url}/schools/{school['id']}"
    group.gm.patch(url, {"name": "Embers", "color": "Red"})
    assert [(each.sheet["school"], each.sheet["color"]) for each in (mika, pupil)] == [
        ("Embers", "Red"),
        ("Embers", "Teal"),
    ]
    group.gm.delete(url)
    assert (mika.sheet["school"], pupil.sheet["school"]) == ("", "")
    removal = max(group.events(group.gm), key=lambda event: event["seq"])
    assert removal["summary"] == "gm removes the school Embers."
    group.gm.post(f"/events/{removal['id']}/undo")
    assert (mika.sheet["school"], pupil.sheet["school"]) == ("Embers", "Embers")
    [school] = [each for each in group.gm.get(f"{group.url}/schools")["items"] if each["name"] == "Embers"]
    group.gm.delete(f"{group.url}/schools/{school['id']}")
    mika.do("found-school", name="Ashes", color="Grey")
