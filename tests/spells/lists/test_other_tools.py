"""Lists written for other games and tools, settled in the preview and not in the spreadsheet."""

import re

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from spells.lists import questions
from spells.lists.choices import is_among, read_spans, spans_of, value_key, write_spans
from tests.spells.lists.helpers import COSMOS, faults, planned, spells, workbook
from tests.spells.lists.test_importing import counts, kept, preview, send, spell

FOREIGN = f"""\
Name,Level,Range,Target,Duration,Damage
Spark,Cantrip,60 ft,enemy,Instantaneous,1d6
Jolt,1,Touch,Enemy,2 rounds,2d6
Detect Spells,,,,,
Mend,cantrip,touch,ally,"Concentration, up to 3 rounds",
Doom,9,10 yards,enemy,Until dawn,
{"This list is shared for use at home and nowhere else. " * 4},,,,,
"""
MEANINGS = (
    "meaning=gp:Cantrip=1&meaning=range_m:Touch=1 m&meaning=reach:enemy=Others&meaning=reach:ally=others"
)


def test_faults_are_grouped_by_column_and_value():
    asked = [(each.first.field, each.first.value, each.rows) for each in questions.of(planned(FOREIGN))]
    assert asked == [
        ("gp", "Cantrip", [2, 5]),
        ("range_m", "Touch", [3, 5]),
        ("reach", "enemy", [2, 3, 6]),
        ("reach", "ally", [5]),
        ("duration", "Until dawn", [6]),
    ]


def test_the_api_names_each_fault_once_and_takes_the_answers(group):
    refused = send(group, FOREIGN, status=422)
    assert refused["message"].count("Touch") == 1
    assert (
        "Rows 2, 3 and 6, column D (Target): “enemy” isn’t one of Caster only, Others" in refused["message"]
    )
    assert [each["rows"] for each in refused["questions"] if each["value"] == "Touch"] == [[3, 5]]

    assert counts(send(group, FOREIGN, f"system=sorcery&{MEANINGS}&leave_out=6&keep=4")) == (4, 0, 0)
    spark, jolt, mend = (spell(group, name) for name in ("Spark", "Jolt", "Mend"))
    assert (spark["gp"], spark["range_m"], spark["reach"]) == (1, 18.288, "others")
    assert (jolt["range_m"], jolt["duration"], jolt["turns"]) == (1, "turns", 2)
    assert (mend["concentration"], mend["turns"]) == (True, 3)
    assert spell(group, "Detect Spells")["gp"] == 1


def test_the_rest_can_be_imported_without_the_faulty_rows(group):
    answer = send(group, FOREIGN, f"system=sorcery&{MEANINGS}&leave_out_faulty=true")
    assert (counts(answer), answer["skipped"]) == ((3, 0, 0), 3)
    assert any(warning.startswith("Row 6, column E (Duration) was skipped") for warning in answer["warnings"])


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("meaning=size:big=1", "no field called “size”"),
        ("leave_out=four", "“four” isn’t a row’s number"),
        ("meaning=range_m:Touch=near", "“near” isn’t clear"),
    ],
)
def test_a_wrong_answer_is_named(group, query, why):
    assert why in send(group, FOREIGN, f"system=sorcery&{query}", status=422)["message"]


def test_the_page_remembers_answers_and_ticks_until_the_import(group):
    page = preview(group, FOREIGN, 422)
    inputs = re.findall(r'name="(meaning-[^"]+)"', page)
    answers = dict(zip(inputs, ["1", "1 m", "Others", "Others", ""], strict=True))
    page = preview(group, FOREIGN, **kept(page), **answers, leave_out=["", "6"], keep=["", "4"])
    assert re.findall(r'name="(meaning-[^"]+)"', page) == inputs[:4]
    assert re.findall(r'id="(?:leave_out|keep)"\s+name="\w+"\s+value="([^"]*)"', page) == ["6", "4"]
    assert "Import 4 new spells" in page
    assert "isn’t a row’s number" in preview(group, FOREIGN, 422, **kept(page), **answers, leave_out="six")
    preview(group, FOREIGN, **kept(page), **answers, leave_out="6", keep="4")
    assert spell(group, "Jolt")["range_m"] == 1


def test_a_value_that_only_the_spell_refuses_can_be_explained_too():
    content = "name,damage\nDart,lots\n"
    [question] = questions.of(planned(content))
    assert spells(content, meanings={question.first.key: "3d6"})[0].damage == "3d6"


def test_a_spell_with_damage_and_no_reach_is_for_others_and_the_preview_says_so(group):
    content = "name,range,damage\nDart,30 m,1d6\nWard,Self,1d6\n"
    assert [each.reach for each in spells(content)] == ["others", "self"]
    assert "no Reach for 1 spell, so “Others” is assumed" in preview(group, content)


def test_a_range_alone_is_asked_about(group):
    content = "name,range\nCharm,30 m\n"
    assert send(group, content, "system=sorcery&preview=true")["warnings"] == [
        "Row 2: No Reach is given, so it is “Caster only”."
    ]
    assert send(group, content, "system=sorcery&meaning=reach:=Others")["warnings"] == []
    assert spell(group, "Charm")["reach"] == "others"


@pytest.mark.parametrize("heading", ["Range (ft)", "Range in feet", "range_ft"])
def test_a_heading_gives_its_numbers_their_unit(heading):
    rows = [["name", heading], ["A", 30], ["B", "5 m"], ["C", 1.125], ["D", "10"]]
    assert [each.range_m for each in spells(workbook(rows))] == [9.144, 5, 0.3429, 3.048]


def test_cosmos_scales_in_words_set_the_numbers():
    [bolt] = spells("Name,Range,Power,Duration\nBolt,100 m + 50 m per FOR,2 + 1/pt,1 minute\n", COSMOS)
    assert (bolt.range_base, bolt.range_step, bolt.range_text) == (100, 50, "100 m + 50 m per FOR")
    assert (bolt.power_base, bolt.power_step, bolt.duration_base, bolt.duration_step) == (2, 1, 10, 0)
    assert spells("Name,Range,range_base\nBolt,100 m,7\n", COSMOS)[0].range_base == 7
    [far] = spells("Name,Range\nBolt,far\n", COSMOS, meanings={value_key("range_text", "FAR"): "2 km"})
    assert (far.range_text, far.range_base, far.range_unit) == ("far", 2, "km")


def test_cosmos_numbers_can_have_other_units():
    [bolt] = spells("name,range_base,duration_base\nBolt,10 ft,2 minutes\n", COSMOS)
    assert (bolt.range_base, bolt.range_unit, bolt.duration_base) == (3.048, "m", 20)


@pytest.mark.parametrize("stray", [["+Spell"], ["Glow", "+Spell", 3], ["Spell", "turns", "x", "y"]])
def test_a_cell_far_down_is_not_taken_for_the_headings(stray):
    rows = [["Zauber", "Art", "Kosten", "Seite"], *([f"S{n}", "Feuer", n, 1] for n in range(12)), stray]
    [fault] = faults(workbook([*rows, ["Last", "Eis", 1, 2]]))
    assert "No heading row was found" in fault


@seed(1)
@given(st.sets(st.integers(1, 30)))
def test_any_rows_come_back_from_their_spans(rows):
    spans = read_spans([write_spans(spans_of(rows))])
    assert {row for row in range(40) if is_among(row, spans)} == rows
