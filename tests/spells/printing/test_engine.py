from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from unittest.mock import Mock

import typst
from pypdf import PdfReader

from spells.printing import engine
from spells.printing.layout import Document, Sheet


def printed(name):
    pdf = engine.prepare(Document(name, [Sheet("Sorcery", "#000000", name, "", [])])).pdf("a4")
    return PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_people_who_print_at_once_each_get_their_own_pages():
    names = [f"Wizard{number:02}" for number in range(24)]
    with ThreadPoolExecutor(4) as threads:
        pages = list(threads.map(printed, names))
    assert [[name for name in names if name in page] for page in pages] == [[name] for name in names]


def test_a_new_thread_prints_with_a_compiler_that_is_warm(monkeypatch):
    printed("Mika")
    monkeypatch.setattr(typst, "Compiler", Mock(side_effect=AssertionError("A second compiler")))
    with ThreadPoolExecutor(1) as thread:
        assert "Rin" in thread.submit(printed, "Rin").result()
