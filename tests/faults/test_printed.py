"""What is typed into an editor reaches the paper."""

from itertools import count
from urllib.parse import urlsplit

import pytest

from tests.faults.crawler import TEXTS, Faults, open_page
from tests.faults.factories import some
from tests.faults.test_saving import mark, other_value
from tests.pdf_parsing import Printed, add_spell, squeezed

pytestmark = pytest.mark.slow

GAMES = ("sorcery", "cosmos", "bridge")
# These take a notation, so a marker is refused and the test of numbers and choices types this instead.
NOTATIONS = {
    "damage": "3d8+2",
    "healing": "2d4+1",
    "profile": "888B99",
    "species": "4d6",
    "int": "QH",
    "dice": "3d6+1",
}
# Who may see something, and whose cards are used, say nothing about it. The rest belong to other effects.
OFF_PAPER = ("secret", "visibility", "real_deck", "period", "grams", "kilograms")


def editor(scene, address):
    forms = open_page(scene.gm, address).forms
    return next(
        form for form in forms if urlsplit(form.action).path == address and "pasted" not in form.fields
    )


def marked(scene, numbers, *addresses):
    return {
        name: text
        for address in addresses
        for name, text in mark(scene, editor(scene, address), numbers).items()
        if not name.startswith("row")
    }


def missing(markers, person, path):
    printed = Printed(person, path)
    return [name for name, text in markers.items() if text not in printed]


def new_spell(scene, game):
    effect = {"effect": "damage"} if game == "cosmos" else {}
    return add_spell(scene, game, name="Probe", **effect)


@pytest.mark.parametrize(("game", "texts"), [("sorcery", 4), ("cosmos", 14), ("bridge", 2)])
def test_a_marker_in_every_text_of_a_spell_is_on_its_form_and_in_a_book(scene, game, texts):
    spell = new_spell(scene, game)
    markers = marked(scene, count(), f"/spells/{spell}/edit")
    assert len(markers) >= texts
    assert missing(markers, scene.player, f"/spells/{spell}/form.pdf") == []
    assert missing(markers, scene.player, f"{scene.url}/spells.pdf?spell={spell}") == []


def test_a_marker_in_every_text_of_a_sheet_is_printed_but_for_the_gms_notes(scene):
    scene.gm.patch(scene.kit, {"bridge": {"temple": "gods", "patron": "7C"}})
    own = [f"{scene.kit}/{form}" for form in ("edit", "numbers", *(f"edit/{game}" for game in GAMES))]
    shared = [f"{scene.url}/bridge/{form}" for form in ("temples/gods", "deities/7C", "vocabulary")]
    numbers = count()
    markers = {
        f"{address} {name}": text
        for address in own + shared
        for name, text in marked(scene, numbers, address).items()
    }
    private = markers.pop(f"{scene.kit}/edit gm_notes").partition('"')[0]
    assert len(markers) > 15
    for person, path in ((scene.player, f"{scene.kit}/sheet.pdf"), (scene.gm, f"{scene.url}/party.pdf")):
        paper = "".join(Printed(person, path).pages)
        assert [name for name, text in markers.items() if squeezed(text) not in paper] == []
        assert private not in paper


def test_each_number_and_choice_of_an_editor_changes_its_printout(scene):
    printouts = {f"{scene.kit}/edit/{game}": f"{scene.kit}/sheet.pdf?system={game}" for game in GAMES}
    for spell in (new_spell(scene, game) for game in GAMES):
        printouts[f"/spells/{spell}/edit"] = f"/spells/{spell}/form.pdf"
    fields = [
        (form, name)
        for form in (editor(scene, address) for address in printouts)
        for name in form.named(*TEXTS, "number", "select", "radio", "checkbox")
        if name in NOTATIONS or form.fields[name].kind not in TEXTS
        if name not in OFF_PAPER and not name.startswith("row")
        if name not in form.hidden()
    ]
    once_missed = [each for each in fields if each[1] in ("mecha_strength", "species", "effect", "dice")]
    before = {path: Printed(scene.player, path).pages for path in printouts.values()}
    faults, changed = Faults(), []
    for form, name in [*once_missed, *some(fields, 8)]:
        with faults.trying(form, name):
            typed = NOTATIONS.get(name) or other_value(form.fields[name])
            if form.send(scene.gm, {name: typed}).status_code != 422:
                path = printouts[urlsplit(form.action).path]
                assert Printed(scene.player, path).pages != before[path]
                changed.append(name)
    assert not faults, str(faults)
    assert {"mecha_strength", "species", "effect", "dice"} <= set(changed)
