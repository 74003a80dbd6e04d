"""The catalogue's printouts: forms, books, cards and each game's one-page reference."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.utils import dateformat

from campaign import options
from campaign.errors import BadInput, TooLarge
from campaign.models import Campaign
from spells import entries
from spells.entries import Entry
from spells.models import Spell
from spells.parts import wording
from spells.printing import layout
from spells.printing.layout import Blank, Block, Brief, Document, Form, Grid, Pair
from spells.printing.printers import SpellPrinter, printer_of

MOST_SPELLS = 1_000
NO_GAME = "#4d3a9e"
DRAFT = "Draft: not yet approved"
# A chart whose widest cells add up to more characters than this needs the whole width of the page.
HALF_PAGE = 62
Personal = Mapping[str, Sequence[Pair]]
"""By a spell's key, what one character has made of it, such as their metamagic."""


def status(entry: Entry) -> str:
    spell = entry.spell
    if spell.current_id != entry.revision.id:
        return DRAFT
    return f"Approved {dateformat.format(spell.approved_at, 'j F Y')}" if spell.approved_at else "Approved"


def tags(entry: Entry) -> list[str]:
    """Returns the tags of the spell's page, apart from a draft's, which is its `status`."""
    spell = entry.spell
    tagged = {"Secret": spell.secret, "Archived": spell.archived, "House": spell.origin == Spell.Origin.HOUSE}
    return [tag for tag, applies in tagged.items() if applies]


def form_of(printer: SpellPrinter[Any], text: Any, standing: str) -> Form:
    name = text.name if text else "Spell form"
    tint = printer.tint(text)
    return Form(printer.game, tint.ink, name, standing, printer.bands(text), flash=tint.flash)


def plain_form_of(printer: SpellPrinter[Any], text: Any, standing: str) -> str:
    return printer.plain_text(text, f"{printer.game} spell form" + (f" ({standing})" if standing else ""))


def form(entry: Entry) -> Document:
    return Document(entry.name, [_form(_printer(entry), entry)])


def plain_form(entry: Entry) -> str:
    return plain_form_of(_printer(entry), entry.text, _tagged(entry, status(entry)))


def blank_form(printer: SpellPrinter[Any]) -> Document:
    return Document(f"{printer.game} spell form", [form_of(printer, None, "")])


def book(title: str, spells: Sequence[Entry], personal: Personal | None = None) -> Document:
    """A contents page and then the spells, which come sorted by system."""
    personal = personal or {}
    games = _by_game(spells)
    printers = [printer for printer, _ in games]
    accent = printers[0].accent if len(printers) == 1 else NO_GAME
    lines = [line for printer, of_game in games for line in _contents(printer, of_game)]
    names = " · ".join(printer.game for printer in printers)
    flashes = [printer.tint(entry.text).flash for printer, of_game in games for entry in of_game]
    parts: list[layout.Part] = [layout.Contents(names, accent, title, lines, flashes=flashes)]
    for printer, of_game in games:
        if printer.page_each:
            parts += [_form(printer, entry, personal.get(entry.key, ())) for entry in of_game]
        else:
            parts.append(
                layout.Listing(printer.game, printer.accent, title, _briefs(printer, of_game, personal))
            )
    return Document(title, parts)


def cards(title: str, spells: Sequence[Entry], personal: Personal | None = None) -> Document:
    if not spells:
        raise BadInput("There are no spells to make cards of.", "no-spells")
    briefs = []
    for printer, of_game in _by_game(spells):
        briefs += _briefs(printer, of_game, personal or {})
    return Document(title, [layout.Cards(briefs)])


def pocket_spells(spells: Sequence[Entry], personal: Personal) -> list[layout.PocketListing]:
    """Returns each game's spells in full, for a phone."""
    return [
        layout.PocketListing(printer.game, printer.accent, "Spells", _briefs(printer, of_game, personal))
        for printer, of_game in _by_game(spells)
    ]


def reference(campaign: Campaign, printer: SpellPrinter[Any]) -> Document:
    """Lays out the game's handout charts, narrow ones in two columns, and the campaign's changed options."""
    blocks: list[Block] = []
    narrow = []
    for chart in printer.handouts(campaign.options_for(printer.system)):
        columns = zip(chart.header, *chart.rows, strict=True)
        shares = [max(map(len, (*head.split(), *cells))) + 3 for head, *cells in columns]
        grid = Grid(chart.title, chart.header, chart.rows, shares)
        if sum(shares) > HALF_PAGE or len(chart.header) > 6:
            blocks.append(grid)
        else:
            narrow.append(grid)
    left: list[Grid] = []
    right: list[Grid] = []
    for grid in sorted(narrow, key=lambda grid: -len(grid.rows)):
        shorter = min(left, right, key=lambda side: sum(len(each.rows) + 3 for each in side))
        shorter.append(grid)
    if narrow:
        blocks.append(layout.Beside(left, right))
    changed = [
        f"{option.label}: {option.worded(campaign.options[name])}."
        for name, option in options.offered([printer.system]).items()
        if campaign.options.get(name, option.default) != option.default
    ]
    if changed:
        blocks.append(layout.Passage("At this table", " ".join(changed)))
    sheet = layout.Sheet(printer.game, printer.accent, "Table reference", "", blocks, one_page=True)
    return Document(f"{printer.game} reference", [sheet])


def _contents(printer: SpellPrinter[Any], spells: Sequence[Entry]) -> Iterable[Pair]:
    taglines = entries.taglines(printer.campaign_id, printer.system, spells)
    return [(entry.name, _tagged(entry, tagline)) for entry, tagline in zip(spells, taglines, strict=True)]


def _tagged(entry: Entry, words: str) -> str:
    return " · ".join([*tags(entry), words])


def _form(printer: SpellPrinter[Any], entry: Entry, personal: Sequence[Pair] = ()) -> Form:
    drawn = form_of(printer, entry.text, _tagged(entry, status(entry)))
    *bands, last = drawn.bands
    bands += [[[Blank(label, words)]] for label, words in personal if words]
    return replace(drawn, bands=[*bands, last])


def _briefs(printer: SpellPrinter[Any], spells: Sequence[Entry], personal: Personal) -> list[Brief]:
    briefs = []
    for entry in spells:
        badge = _tagged(entry, printer.badge(entry.text))
        own = [fact for fact in printer.facts(entry.text) if fact[0] != wording.LABEL]
        facts = _filled([*own, *personal.get(entry.key, ())])
        passages = _filled([("", printer.parts(entry.text)), *printer.passages(entry.text)])
        tint = printer.tint(entry.text)
        brief = Brief(printer.game, tint.ink, entry.name, badge, status(entry), facts, passages)
        briefs.append(replace(brief, flash=tint.flash))
    return briefs


def _filled(pairs: Sequence[Pair]) -> list[Pair]:
    return [(label, words) for label, words in pairs if words]


def _printer(entry: Entry) -> SpellPrinter[Any]:
    return printer_of(entry.spell.campaign_id, entry.spell.system)


def _by_game(spells: Sequence[Entry]) -> list[tuple[SpellPrinter[Any], list[Entry]]]:
    if len(spells) > MOST_SPELLS:
        raise TooLarge(f"One file holds {MOST_SPELLS:,} spells at most. Search for some, or choose fewer.")
    runs = [list(run) for _, run in groupby(spells, lambda entry: entry.spell.system)]
    return [(_printer(run[0]), run) for run in runs]
