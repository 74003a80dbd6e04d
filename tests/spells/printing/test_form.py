from urllib.parse import unquote

import pytest
import typst
from django.utils import timezone

from campaign.web.attachments import file_name
from rulebook.cosmos import house
from spells.printing import engine, fonts
from tests.pdf_parsing import Printed, add_spell, squeezed

ROWS = [
    ("Spell Name", "Spell Level"),
    ("Spell Range", "Spell Unity"),
    ("Spell Power", "Spell Duration"),
    ("Spell Availability", "Spell Color"),
    (None, "Spell School"),
    ("Spell Timing", "Associated Skills"),
    ("Description of Spell", None),
    ("Results of Clean Usage", "Results of Critical Usage"),
    ("Results of Fumble", None),
    ("Spell Quantification", None),
]
STANDARD = ["Sense Force 1", "Damage 1", "Force Shield 1", "Counter Force", "Atomic Creation", "Time Shift"]
# Unassigned, so that no machine has a font for it.
NO_GLYPH = "\U000d0000"


def form(group, spell, person=None, query=""):
    return Printed(person or group.gm, f"/spells/{spell}/form.pdf{query}")


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_each_starting_spell_fits_one_page(group, paper, size):
    for name in (*STANDARD, *(written.spell.name for written in house.SPELLS)):
        printed = form(group, group.spell(name), group.player, f"?paper={paper}")
        [page] = printed.reader.pages
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert f"Spell Name {name}" in printed


def test_the_blank_form_has_the_canonical_layout(group):
    printed = Printed(group.player, f"{group.url}/blank-form.pdf?system=cosmos&paper=letter")
    assert len(printed.pages) == 1
    places = {text: (x, y) for text, x, y in printed.places()}
    for left, right in ROWS:
        assert not left or places[squeezed(left)][0] < 70
        assert not right or places[squeezed(right)][0] > 306
        assert not (left and right) or places[squeezed(left)][1] == places[squeezed(right)][1]
    heights = [places[squeezed(left or right)][1] for left, right in ROWS]
    line = (heights[0] - heights[-1]) / 30
    assert [round((heights[0] - height) / line) for height in heights] == [0, 1, 2, 3, 4, 6, 10, 22, 26, 30]


def test_a_form_shows_its_numbers_and_when_it_was_approved(group):
    printed, today = form(group, group.spell("Damage 1")), timezone.now()
    assert "Spell Range 3 m + 3 m per FOR" in printed
    assert "Spell Duration 1 round, fixed" in printed
    assert f"Approved {today.day} {today:%B %Y}" in printed
    assert "Draft" not in printed


def test_a_draft_says_so_and_is_its_authors_alone(group):
    draft = add_spell(group, by=group.player, name="Glow")
    assert "Draft: not yet approved" in form(group, draft, group.player)
    for person in (group.other, group.outsider):
        for path in (f"/spells/{draft}/form.pdf", f"/spells/{draft}/form.txt"):
            person.get(path, 404)
        person.get(f"{group.url}/spells.pdf?spell={draft}", 404)


@pytest.mark.slow
def test_the_end_of_every_long_field_is_printed_under_the_spells_name(group):
    long = ("description", "availability_note", "timing", "skills_note", "clean", "critical", "fumble")
    short = ("range_text", "power_text", "duration_text", "color", "school")
    fields = {key: f"{'many more words ' * 190}end-{key}" for key in (*long, "quantification")}
    fields |= {key: f"{'some words ' * 9}end-{key}" for key in short}
    printed = form(group, add_spell(group, name="Long Winded", **fields))
    assert [key for key in fields if f"end-{key}" not in printed] == []
    assert len(printed.pages) > 3
    assert all("LongWindedcontinued" in page for page in printed.pages[1:])
    assert "continued" not in printed.pages[0]
    assert min(y for page in range(len(printed.pages)) for _, _, y in printed.places(page)) > 20


@pytest.mark.parametrize("rows", range(0, 48, 6))
def test_short_fields_stay_on_the_paper_wherever_a_long_one_leaves_them(group, rows):
    """Words of 13 Ws go one to a line, which is the worst that a field counted as short can be."""
    wide = "WWWWWWWWWWWWW " * 31
    fields = {"description": "A line.\n" * rows, "critical": f"{wide}end-critical", "clean": "end-clean"}
    printed = form(group, add_spell(group, name="Edge", **fields), query="?paper=letter")
    assert "end-critical" in printed
    assert "end-clean" in printed
    places = [place for page in range(len(printed.pages)) for place in printed.places(page)]
    words = [(x, y) for text, x, y in places if "WWW" in text or text == "end-critical"]
    assert min(x for x, _ in words) > 306
    assert min(y for _, y in words) > 45  # the bottom margin is 16 mm


def test_in_a_book_only_a_spells_further_pages_say_continued(group):
    for name in ("Zeta", "Zulu"):
        add_spell(group, name=name, description="A line.\n" * 40)
    printed = Printed(group.gm, f"{group.url}/spells.pdf?system=cosmos&q=line z")
    assert ["continued" in page for page in printed.pages] == [False, False, True, False, True]


def test_a_120_letter_word_breaks_inside_the_page(group):
    printed = form(group, add_spell(group, name="Wide", school="W" * 120))
    assert "W" * 120 in printed
    lines = {y for text, x, y in printed.places() if "WW" in text or text == "W"}
    assert len(lines) >= 5


@pytest.mark.parametrize("system", ["cosmos", "sorcery", "bridge"])
def test_markup_and_other_alphabets_print_as_typed(group, system):
    typed = '#panic("x") $a$ \\n <b>x</b> {{ y }} *z* // @r -- "q" Éclair Ωμέγα Огонь ♠♥♦♣ ≥'
    printed = form(group, add_spell(group, system, name="#1 $ <b>", description=typed))
    assert typed in printed
    assert "#1 $ <b>" in printed
    assert "Undrawable-Characters" not in printed.response


def test_our_own_fonts_cover_accents_greek_cyrillic_and_suits():
    assert fonts.coverage("Éçñøłő ἀΩμέγα ЁЖїџ ♠♥♦♣ ≥ × − ♥\ufe0f") == fonts.Coverage(False, ())


def test_the_machines_fonts_are_used_only_for_what_ours_lack(monkeypatch):
    """Here "ours" are the heading face alone, and typst's own stand for the machine's."""
    folder = str(fonts.files("fontpkg_dm_serif_display") / "files")
    monkeypatch.setattr(fonts, "library", lambda system: typst.Fonts(False, system, [folder]))
    monkeypatch.setattr(fonts, "_drawable", {False: {}, True: {}})
    assert fonts.coverage("é") == fonts.Coverage(False, ())
    assert fonts.coverage("éЖ") == fonts.Coverage(True, ())
    assert fonts.coverage(f"Ж{NO_GLYPH}") == fonts.Coverage(True, (NO_GLYPH,))


def test_what_no_font_has_is_named_before_the_download(group):
    spell = add_spell(group, name=f"Огонь {NO_GLYPH}")
    path = f"/spells/{spell}/form.pdf"
    assert group.gm.get(f"{path}?check=true")["undrawable"] == [NO_GLYPH]
    assert form(group, spell).response["Undrawable-Characters"] == "U+D0000"
    assert f"{NO_GLYPH} (U+D0000)" in group.gm.page(f"/spells/{spell}/print")
    assert f"{NO_GLYPH} (U+D0000)" in group.gm.page(path)
    assert group.gm.browser.get(f"{path}?anyway=1").content.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('A/B: "C"?', "A B C.pdf"),
        ("Иван", "Иван.pdf"),
        ("../..", "Spellwright.pdf"),
        ("con", "_con.pdf"),
        ("evil\u202efdp.exe", "evilfdp.exe.pdf"),
        ("火" * 120, "火" * 60 + ".pdf"),
    ],
)
def test_any_title_gives_a_sound_file_name(title, name):
    assert file_name(title, "pdf") == name


def test_the_download_is_named_after_the_spell(group):
    header = form(group, add_spell(group, name='Иван: "A/B"')).response["Content-Disposition"]
    assert unquote(header) == "attachment; filename*=utf-8''Иван A B.pdf"


def test_a_browser_gets_its_countrys_paper_until_it_chooses(group):
    spell, american = group.spell("Damage 1"), {"Accept-Language": "en-US,en"}

    def offered():
        return group.gm.browser.get(f"/spells/{spell}/print", headers=american).context["paper"]

    assert offered() == "letter"
    group.gm.browser.get(f"/spells/{spell}/form.pdf?paper=a4")
    assert offered() == "a4"


def test_an_unknown_paper_is_refused(group):
    path = f"/spells/{group.spell('Damage 1')}/form.pdf?paper=a3"
    assert "paper" in group.gm.get(path, 422)["message"]
    assert "letter" in group.gm.page(path, 422)


def test_too_much_text_for_one_file_is_refused(group, monkeypatch):
    monkeypatch.setattr(engine, "MOST_CHARACTERS", 5_000)
    assert "5,000 characters" in group.gm.get(f"{group.url}/spells.pdf", 413)["message"]


@pytest.mark.parametrize(
    ("system", "fields", "line"),
    [
        ("sorcery", {"gp": 3, "pp": 2, "reach": "others", "range_m": 15}, "Range: 15 m"),
        ("bridge", {"verb": "control", "needed": 3}, "Needs: 3 successes"),
    ],
)
def test_the_other_games_have_a_page_and_a_text_too(group, system, fields, line):
    spell = add_spell(group, system, name="Tug", description="Pulls hard. " * 30, **fields)
    assert line.replace(":", "") in form(group, spell)
    rows = group.player.call("get", f"/spells/{spell}/form.txt").content.decode().split("\n")
    assert line in rows
    assert max(map(len, rows)) == 80
