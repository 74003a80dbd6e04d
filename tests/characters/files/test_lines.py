"""A log that is read a line at a time gives what parsing the whole file gives."""

import json
from io import BytesIO

import pytest

from campaign.errors import BadInput
from characters.files import lines, reading, spool

HEAD = '{"spellwright":"campaign",\n"format":1,\n"events":[\n'
WHOLE = HEAD + '{"a":"é"},\n{"a":2}\n]}\n'


def events_of(raw):
    with reading.opened(BytesIO(raw), "campaign", 1, {}) as parts:
        return list(parts["events"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_export_is_read_by_the_line_however_windows_saved_it(monkeypatch, encoding, newline):
    monkeypatch.setattr(lines, "IN_MEMORY", 7)
    raw = WHOLE.replace("\n", newline).encode(encoding)
    with lines.as_utf8(BytesIO(raw)) as file:
        assert json.loads(lines.split(file)[0])["events"] == []
    assert events_of(raw) == [{"a": "é"}, {"a": 2}]


@pytest.mark.parametrize(
    "log", ["]}", "1,2,\n3\n]}", '{"a":\n1}\n]}', "1\n,2\n]}", "1,\n\n2\n]}", '1\n],"x":[\n2\n]}', "1\n]\n}"]
)
def test_any_other_layout_reads_as_json_does(log):
    assert events_of((HEAD + log).encode()) == json.loads(HEAD + log)["events"]


@pytest.mark.parametrize("log", ["", "1,\n2", "1\n2\n]}", "1,\n]}", "1\n]}\nmore", '{"a"\n]}'])
def test_a_broken_log_is_refused(log):
    with pytest.raises(BadInput, match="damaged"):
        events_of((HEAD + log).encode())


def test_utf_16_that_is_cut_in_a_character_is_refused():
    with pytest.raises(BadInput, match="damaged"):
        events_of(WHOLE.encode("utf-16")[:-1])


def test_a_spool_gives_back_its_items_from_the_disk(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 10)
    kept, items = spool.Spool(), [(n, "x" * n) for n in range(20)]
    for item in items:
        kept.append(item)
    assert (list(kept), list(reversed(kept)), kept[-3]) == (items, items[::-1], items[-3])
