from io import BytesIO

import pytest
from pypdf import PdfReader

from spells.printing import engine
from spells.printing.layout import Beside, Document, Grid, Passage, Score, Scores, Sheet, Track

TABLE = Grid("Title", ("Column",), [("words",)] * 2, (1,), 5)
BLOCKS = {
    "table": TABLE,
    "passage": Passage("Title", "words", 5),
    "long passage": Passage("Title", "words\n" * 12),
    "scores": Scores([Score("words", "words", "words")], "Title"),
    "tables side by side": Beside([TABLE], [TABLE]),
    "passages side by side": Beside([Passage("Title", "words", 5)], [Passage("Title", "words\n" * 9, 5)]),
}
RULED = {
    "passage": Passage("Title", least=5),
    "track": Track("Title", 52),
    "side by side": Beside([Passage("Title", least=5)], [Grid("Title", ("Column",), [], (1,), 5)]),
}


def pages_with(block):
    """Prints the block lower and lower on a page, until it has gone over to the next."""
    fillers = [Passage("", "filler\n" * lines + "filler") for lines in range(40, 58)]
    sheets = [Sheet("Game", "#000000", "Mika", "", [filler, block]) for filler in fillers]
    pages = PdfReader(BytesIO(engine.prepare(Document("Sheets", sheets)).pdf("a4"))).pages
    assert len(sheets) < len(pages) < 2 * len(sheets)
    return pages


@pytest.mark.slow
@pytest.mark.parametrize("name", BLOCKS)
def test_a_title_is_on_the_page_where_its_words_begin(name):
    texts = [page.extract_text() for page in pages_with(BLOCKS[name])]
    assert [text for text in texts if text.count("Title") > text.count("words")] == []


@pytest.mark.parametrize("name", RULED)
def test_a_title_has_room_to_write_under_it(name):
    heights = []

    def note(text, frame, matrix, *_):
        if "Title" in text:
            heights.append(matrix[5] * frame[3] + frame[5])

    for page in pages_with(RULED[name]):
        page.extract_text(visitor_text=note)
    assert min(heights) > 45 + 17  # the bottom margin, and one ruled line
