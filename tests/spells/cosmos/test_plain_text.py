import re
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.errors import BadInput
from rulebook.cosmos import standard
from spells.cosmos.plain import spell
from spells.cosmos.text import CosmosText

TWO_COLUMNS = """\
My new spell, tell me what you think!

Spell Name: Frost Lance________________   Spell Level: 2nd___________________
Spell Range: 5 meters + 2.5 meters/point  Spell Unity: 3 Force
Spell Power: 2 + 1 per point of Force     Spell Duration: 1 minute + 2 rounds
Spell Availability: Rare - taught only    Spell Color: Pale blue
at the polar schools.__________________   Spell School: Battle
_______________________________________
Spell Timing: Starts with the round.      Associated Skills: Physics-1,
                                          Vacc Suit 2
Description of Spell: A spear of ice forms in the hand of the medium and flies at
one target.  Range: as far as the eye can follow it.
______________________________________________________________________________
Results of Clean Usage: It also slows     Results of Critical Usage: The target
the target.                               is frozen solid, and stays that way
Results of Fumble:                        until thawed.
4-6: frostbite
1-3: cannot use the spell for 1D days
Spell Quantification:
Power   Length
  1     1 m
"""
ONE_COLUMN = """\
**Name:** Frost Lance
**Level:** II
**Range:** 5 + 2,5 m
**Unity:** three
**Power:** 2+1
**Duration:** 10 rounds plus 2 per FOR
**Availability:** rare: taught only at the polar schools.
**Colour:** Pale blue
**School:** Battle
**Timing:** Starts with the round.
**Skills:**
- Physics-1
- Vacc Suit-2

## Description:
A spear of ice forms in the hand of the medium and flies at one target.  Range: as far as the eye can follow it.

Clean: It also slows the target.
Critical: The target is frozen solid, and stays that way until thawed.
Fumble:
4-6: frostbite
1-3: cannot use the spell for 1D days
QUANTIFICATION:
Power   Length
  1     1 m
"""
FROST_LANCE = {
    "name": "Frost Lance",
    "level": 2,
    "unity": 3,
    "range_base": 5,
    "range_step": 2.5,
    "range_unit": "m",
    "power_base": 2,
    "power_step": 1,
    "duration_base": 10,
    "duration_step": 2,
    "availability": "rare",
    "availability_note": "taught only at the polar schools.",
    "color": "Pale blue",
    "school": "Battle",
    "timing": "Starts with the round.",
    "skills": {"Physics": 1, "Vacc Suit": 2},
    "description": "A spear of ice forms in the hand of the medium and flies at one target.  "
    "Range: as far as the eye can follow it.",
    "clean": "It also slows the target.",
    "critical": "The target is frozen solid, and stays that way until thawed.",
    "fumble": "4-6: frostbite\n1-3: cannot use the spell for 1D days",
    "fumble_table": [
        {"low": 4, "high": 6, "kind": "story", "amount": 0, "text": "frostbite"},
        {"low": 1, "high": 3, "kind": "lock-days", "amount": 0, "text": ""},
    ],
    "quantification": "Power   Length\n  1     1 m",
}
MANGLINGS = {
    "as sent": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "indented": lambda text: indent(text, "    "),
    "quoted": lambda text: indent(text, "> ", lambda line: True),
    "fenced": lambda text: f"```text\n{text}```\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "terminal colours": lambda text: text.replace("Range", "\x1b[32mRange\x1b[0m"),
    "no-break spaces": lambda text: text.replace("  ", "\xa0\xa0"),
}

AWKWARD = [
    *(
        "Spell Name: ",
        "Spell Level",
        "Results of Fumble:",
        "Color: ",
        "**Skills:**",
        "Numbers for Spellwright:",
    ),
    *(
        " ",
        "  ",
        "\n",
        "\n\n",
        "\t",
        "\xa0",
        "_",
        "__",
        "|",
        " | ",
        "-----",
        "```",
        "> ",
        "- ",
        "1-3: ",
        "None",
    ),
    *("¶", "¬", "¦", "{U+0041}", '"', "“", "}", "\\", "火" * 25, "w" * 90, "some plain words " * 3, "Rare. "),
]
pieces = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), max_size=12).map("".join)
lines = pieces.map(lambda text: text[:120])
measures = st.floats(0, 1e15) | st.integers(0, 5000)
changes = st.fixed_dictionaries({}, optional={"dice_times": st.integers(1, 100), "unresisted": st.booleans()})
skill_names = st.sampled_from(["Math", "Zero-G", "Area 51", "X-1", "None", "Ж", "A very long skill name."])
spells = st.fixed_dictionaries(
    {"name": lines.map(lambda text: text[:119] + "n")},
    optional={
        **dict.fromkeys(
            ("description", "availability_note", "timing", "skills_note", "quantification"), pieces
        ),
        **dict.fromkeys(("clean", "critical", "fumble"), pieces),
        **dict.fromkeys(("range_text", "power_text", "duration_text", "color", "school"), lines),
        **dict.fromkeys(("radius", "permanent", "resisted"), st.booleans()),
        **dict.fromkeys(("range_base", "range_step"), measures),
        **dict.fromkeys(("duration_base", "duration_step"), st.integers(0, 10**9)),
        **dict.fromkeys(("unity", "power_base", "power_step", "grams"), st.integers(1, 9999)),
        **dict.fromkeys(("clean_changes", "critical_changes"), changes),
        "level": st.integers(1, 99),
        "range_unit": st.sampled_from(["mm", "cm", "m", "km"]),
        "effect": st.sampled_from(["narrative", "damage", "shield", "create", "time-shift"]),
        "availability": st.sampled_from(["common", "limited", "rare", "unique"]),
        "skills": st.dictionaries(skill_names, st.integers(0, 3), max_size=4),
        "fumble_table": lines.map(lambda text: [{"high": 2, "text": text}, {"low": 3, "kind": "lock-days"}]),
    },
).map(CosmosText.read)


def only(fields, like):
    return {key: fields[key] for key in like}


def one_box(label, text):
    return spell.read(f"Spell Name: X\n{label}: {text}")


@pytest.mark.slow
@settings(max_examples=80)
@given(spells)
def test_any_spell_comes_back_from_its_text_with_every_field_intact(text):
    written = spell.write("A form", text)
    assert max(map(len, written.splitlines())) <= 80
    pasted = spell.read(written)
    assert CosmosText.read(pasted.fields) == text
    assert pasted.warnings == []
    boxes = spell.reader.scan(written).boxes()
    assert only(boxes, text.lines()) == text.lines()


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_the_standard_spells_survive_being_passed_around(mangle):
    for text in map(CosmosText.of, standard.SPELLS):
        assert CosmosText.read(spell.read(mangle(spell.write("A form", text))).fields) == text


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
@pytest.mark.parametrize("typed", [TWO_COLUMNS, ONE_COLUMN], ids=["two columns", "one column"])
def test_a_form_is_read_as_people_type_it(typed, mangle):
    pasted = spell.read(mangle(typed))
    assert only(pasted.fields, FROST_LANCE) == FROST_LANCE
    [warning] = pasted.warnings
    assert "Choose the effect" in warning


@pytest.mark.parametrize("between", ["\t", " | "])
def test_columns_can_be_parted_by_tabs_or_bars(between):
    rows = TWO_COLUMNS.split("\n")
    parted = [
        re.sub(r" {2,}", between, row) if at not in (11, 19, 20) else row for at, row in enumerate(rows)
    ]
    assert only(spell.read("\n".join(parted)).fields, FROST_LANCE) == FROST_LANCE


def test_accents_typed_as_two_characters_do_not_move_a_line_break():
    row = "e\u0301" * 60
    assert one_box("Description", f"{row}\nend").fields["description"] == f"{row} end"


def test_editing_a_line_of_our_text_edits_its_number():
    written = spell.write("A form", CosmosText.of(standard.DAMAGE)).replace("3 m + 3 m", "8 m + 4 m")
    expected = {"range_base": 8, "range_step": 4, "range_text": "", "effect": "damage", "dice": 1}
    assert only(spell.read(written).fields, expected) == expected


@pytest.mark.parametrize(
    ("label", "line", "numbers"),
    [
        ("Range", "1 km + 500 m", {"range_base": 1000, "range_step": 500, "range_unit": "m"}),
        ("Range", "1,500 metres (fixed)", {"range_base": 1500, "range_step": 0}),
        ("Range", "1 + 1 m of radius", {"range_base": 1, "range_step": 1, "radius": True}),
        ("Range", "Touch", {"range_base": 0, "range_step": 0, "range_text": "Touch"}),
        ("Duration", "1 + 1 hours", {"duration_base": 600, "duration_step": 600}),
        ("Duration", "permanent", {"permanent": True}),
        ("Skills", "N/A", {"skills": {}, "skills_note": ""}),
        ("Skills", "Medical, but only for other species.", {"skills": {}}),
        ("Availability", "Limited to war schools", {"availability_note": "Limited to war schools"}),
    ],
)
def test_a_line_gives_the_numbers_that_it_states(label, line, numbers):
    assert only(one_box(label, line).fields, numbers) == numbers


@pytest.mark.parametrize(
    ("label", "line"),
    [
        ("Spell Range", "30 paces"),
        ("Spell Range", "3 m per point"),
        ("Spell Range", "1.000 m"),
        ("Spell Power", "1D"),
        ("Spell Duration", "until dawn"),
        ("Spell Level", "2 or 3"),
        ("Spell Level", "500"),
        ("Spell Availability", "Uncommon"),
    ],
)
def test_what_is_unclear_gets_a_warning_and_no_guess(label, line):
    pasted = one_box(label, line)
    assert any(warning.startswith(f"{label}:") for warning in pasted.warnings)
    numbers = ("level", "range_base", "power_base", "duration_base", "availability")
    assert only(pasted.fields, numbers) == only(dict(CosmosText(name="X")), numbers)


def test_text_past_a_limit_is_kept_for_the_editor():
    pasted = one_box("Spell Color", "red " * 40)
    assert pasted.fields["color"] == ("red " * 40).strip()
    assert any(warning.startswith("Spell Color:") for warning in pasted.warnings)


@pytest.mark.parametrize("numbers", ['{"effect": "dam', '{"dice": [], "size": 1, "name": 5, "skills": 1}'])
def test_damaged_numbers_are_reported_and_the_form_is_still_read(numbers):
    pasted = spell.read(f"{ONE_COLUMN}Numbers for Spellwright:\n{numbers}")
    assert pasted.fields["level"] == 2
    assert any("damaged" in warning or warning.startswith("dice:") for warning in pasted.warnings)


def test_only_the_first_of_two_spells_is_read():
    pasted = spell.read(TWO_COLUMNS + "Spell Name: Second\nSpell Level: 4")
    assert only(pasted.fields, FROST_LANCE) == FROST_LANCE
    assert "Only the first spell" in pasted.notes[0]


@pytest.mark.parametrize("text", ["", "Just some words.", spell.writer.write("A blank form", None)])
def test_text_without_a_filled_form_is_refused(text):
    with pytest.raises(BadInput, match="No filled-in form"):
        spell.read(text)


def test_the_api_reads_its_own_text_into_a_body_that_makes_a_twin(group):
    original = group.player.get(f"/spells/{group.spell('Time Shift')}")
    text = group.player.call("get", f"/spells/{original['id']}/form.txt").content.decode()
    read = group.player.post(f"{group.url}/spells/read", {"system": "cosmos", "text": text}, 200)
    twin = group.player.post(f"{group.url}/spells", read["spell"] | {"name": "Twin"})
    fields = CosmosText.model_fields.keys() - {"name"}
    assert only(twin, fields) == only(original, fields)
    assert (
        group.gm.post(f"{group.url}/spells/read", {"system": "bridge", "text": text}, 422)["code"]
        == "no-form"
    )
