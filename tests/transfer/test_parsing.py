"""A file that is read a piece at a time gives what parsing it whole gives, however it is laid out."""

import json
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.errors import BadInput
from campaign.text import clean_json
from transfer import parsing, reading

HEAD = '{"spellwright":"campaign",\n"format":1,\n"events":[\n'
WHOLE = HEAD + '{"a":"é😀"},\n{"a":1234567890}\n]}\n'
scalars = st.none() | st.booleans() | st.integers(-(10**30), 10**30) | st.floats(-1e30, 1e30) | st.text()
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


@pytest.fixture(autouse=True)
def _tiny_chunks(monkeypatch):
    monkeypatch.setattr(parsing, "CHUNK", 7)
    monkeypatch.setattr(parsing, "LONGEST_NUMBER", 40)


def events_of(raw):
    return list(reading.document(BytesIO(raw), "campaign", 1, {"events": reading.SPOOLED})[1]["events"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_export_reads_the_same_however_windows_saved_it(encoding, newline):
    assert events_of(WHOLE.replace("\n", newline).encode(encoding)) == [{"a": "é😀"}, {"a": 1234567890}]


@pytest.mark.slow
@given(events=st.lists(values), indent=st.sampled_from([None, 0, 50]), is_ascii=st.booleans())
def test_any_log_in_any_layout_reads_as_json_does(events, indent, is_ascii):
    file = {"events": events, "format": 1, "spellwright": "campaign"}
    assert events_of(json.dumps(file, indent=indent, ensure_ascii=is_ascii).encode()) == clean_json(events)


@pytest.mark.parametrize(
    ("log", "line"),
    [("", 4), ("1,\n2", 5), ("1\n2\n]}", 5), ("1,\n]}", 5), ("1\n]}\nmore", 6), ('{"a"\n]}', 5)],
)
def test_a_broken_log_is_refused_with_its_line(log, line):
    with pytest.raises(BadInput, match=f"damaged.* line {line}"):
        events_of((HEAD + log).encode())


def test_a_fault_is_reported_without_reading_the_rest(monkeypatch):
    monkeypatch.setattr(parsing, "MARGIN", 100)
    source = BytesIO((HEAD + '{"a" 1},' + "1," * 10_000 + "1]}").encode())
    with pytest.raises(BadInput, match="line 4"):
        reading.document(source, "campaign", 1)
    assert source.tell() < 1_000


def test_utf_16_that_is_cut_in_a_character_is_refused():
    with pytest.raises(BadInput, match="damaged"):
        events_of(WHOLE.encode("utf-16")[:-1])
