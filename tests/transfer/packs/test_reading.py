"""A pack is a file from a stranger."""

import copy
import json
import random

import pytest

from tests.transfer.factories import FIXTURES, open_pages
from tests.transfer.packs.conftest import counts
from transfer.games import leaves

FIXTURE = json.loads((FIXTURES / "pack-1.json").read_bytes())


def changed(path, value):
    pack = copy.deepcopy(FIXTURE)
    holder = pack
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return pack


@pytest.mark.slow
def test_the_first_format_opens_whole(group, home):
    assert counts(home.bring(FIXTURE)) == (9, 2, 0, 0)
    thug = group.gm.get(home.sheet("Thug"))
    assert (thug["gm_notes"], thug["armor"], thug["tags"], thug["numbers"]) == (
        "The traitor",
        2,
        ["docks"],
        {"Gold": 3},
    )
    assert group.gm.browser.get(f"{home.sheet('Thug')}/portrait.jpg").status_code == 200
    assert group.gm.get(home.url)["options"]["initiative_dice"] == "1d20"
    assert counts(home.bring(FIXTURE)) == (0, 0, 11, 0)
    open_pages(group.gm, home.id)


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        (("format",), 2, "reads up to format 1"),
        (("spells", 1, "text", "name"), "frost  DART", "spells.1: An earlier one has the same name"),
        (("spells", 0, "key"), "other", "characters.0.sheets.sorcery.purchases.1.spell: The file has no"),
        (("spells",), [FIXTURE["spells"][0]] * 5_001, "spells: It should have at most 5,000 items"),
        (("characters", 0, "owner"), 1, "characters.0.owner: There is no such field"),
        (("characters", 0, "portrait"), "AAAA", "characters.0.portrait: A portrait is a JPEG"),
        (("characters", 0, "sheets", "sorcery", "awards", 0, "gp"), 0, "The GP don’t add up"),
        (("schools", 0, "teachers"), ["nobody"], "schools.0.teachers: A teacher is one of the pack’s"),
        (("notes", 1, "pinned"), True, "notes.1.pinned: Only a shared note"),
        (("deities", 0, "card"), "1X", "deities.0.card: The game has no such card"),
        (("options", "initiative_dice"), "lots", "options.initiative_dice"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_fault_is_named_and_nothing_is_written(home, path, value, why):
    before = home.export()
    assert why in home.bring(changed(path, value), status=422)["message"]
    assert home.export() == before


def test_each_kind_of_file_says_where_it_goes(group, home):
    for address in ("/campaigns/import", f"{home.url}/characters/import"):
        assert "This file is a pack" in group.gm.post(address, FIXTURE, 422)["message"]
    character = group.gm.get(f"{group.character(group.gm)}/export")
    assert "holds one character" in home.bring(character, status=422)["message"]
    assert "holds a whole campaign" in home.bring(home.export(), status=422)["message"]


@pytest.mark.slow
def test_any_value_is_refused_or_else_imports_and_undoes(group, home):
    chance = random.Random(5)
    odd = [None, True, -1, 0, 2**31, 1.5, "", "x", "\x00\ud800<b>", "y" * 121, [], {}]
    for path in chance.sample([path for path, _, _ in leaves(FIXTURE)], 120):
        pack = json.dumps(changed(path, chance.choice(odd)))
        preview = group.gm.call("post", f"{home.url}/packs/import?preview=true", pack)
        answer = group.gm.call("post", f"{home.url}/packs/import", pack)
        assert preview.status_code == answer.status_code, path
        assert answer.status_code in (200, 422), path
        if answer.status_code == 200:
            home.undo(answer.json())


def test_the_manuals_example_imports(home):
    manual = (FIXTURES.parents[1] / "docs" / "file-formats.md").read_text(encoding="utf-8")
    example = manual.partition("## A pack")[2].partition("```json")[2].partition("```")[0]
    assert counts(home.bring(json.loads(example))) == (3, 0, 0, 0)
