"""One search over all that a member may see. Each kind of thing is asked of the code that keeps its secrets."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator

from campaign import markdown
from campaign.models import Member
from campaign.text import search_words
from characters.engine.world import World
from characters.models import Character
from gamenight.nights.queries import nights
from gamenight.notes.passages import passages
from gamenight.notes.queries import notes
from gamenight.search import actions, menus
from gamenight.search.hits import ELSEWHERE, WORDS_BEGIN, Hit, Kind, fit
from rulebook.reference import Text
from spells import entries, sifting

# The most hits of one kind. A spell's, a note's and a rule's own page has the rest.
MOST = 8
DETAIL = 90
MENUS = ("characters/sheets/_navigation.html", "characters/sheets/_menu.html", "campaign/_menu.html")


def find(request: HttpRequest, member: Member, search: str, open_sheet: int | None = None) -> list[Hit]:
    """Returns the best hits first. With nothing to search for, it returns what a turn can be spent on."""
    world, wanted = World(member), search_words(search)
    actors = actions.actors(world, wanted, open_sheet)
    on_a_turn = [hit for each in actors for hit in actions.on_a_turn(world, each)]
    if not wanted:
        return on_a_turn[: 2 * MOST] or list(islice(_pages(request, member), MOST))

    def place(hit: Hit) -> int:
        if hit.kind != "action":
            return fit(hit.title, wanted)
        # "minor" should cast Minor Blast, and "mika heal" should heal Mika.
        as_titled = min(fit(hit.title, wanted), fit(hit.title.partition(" ")[2], wanted))
        if as_titled == ELSEWHERE and fit(f"{hit.title} {hit.detail}", wanted) <= WORDS_BEGIN:
            return WORDS_BEGIN if fit(hit.detail, wanted) == ELSEWHERE else ELSEWHERE
        return as_titled

    def named(hits: Iterable[Hit]) -> list[Hit]:
        return [hit for hit in hits if place(hit) < ELSEWHERE]

    others = (hit for each in actors for hit in actions.of_character(request, world, each))
    spells = list(_spells(member, search))
    saved = (hit for each in actors for hit in actions.saved_spells(world, each, spells))
    kinds = [
        named(_pages(request, member)),
        islice(_characters(member, wanted), MOST),
        named(chain(on_a_turn, saved, others, actions.of_campaign(world))),
        spells,
        _notes(member, search),
        _rules(member, search),
    ]
    best: dict[str, Hit] = {}
    for hits in kinds:
        for hit in sorted(hits, key=place)[:MOST]:
            best.setdefault(hit.url, hit)
    return sorted(best.values(), key=place)


def _pages(request: HttpRequest, member: Member) -> Iterator[Hit]:
    for template in MENUS:
        for link in menus.links(request, template, {"member": member, "campaign": member.campaign}):
            yield Hit("page", link.text, link.url, in_panel=link.in_panel)


def _characters(member: Member, wanted: list[str]) -> Iterator[Hit]:
    """Yields those whom the member knows of, and the archived ones that they could bring back."""
    known = Character.objects.filter(campaign_id=member.campaign_id).exclude(Character.hidden_from(member))
    if not member.is_gm:
        known = known.filter(Q(archived=False) | Q(owner_id=member.user_id))
    rows = known.values_list("archived", "name", "pk", "owner__name")
    fits = sorted((archived, fit(name, wanted), pk, name, player) for archived, name, pk, player in rows)
    for archived, place, pk, name, player in fits:
        if place < ELSEWHERE:
            detail = "Archived" if archived else player or "NPC"
            yield Hit("character", name, reverse("sheet", args=[pk]), detail, pk)


def _spells(member: Member, search: str) -> Iterator[Hit]:
    for system in member.campaign.games:
        matches = entries.catalogue(member, system, search).order_by(
            sifting.names_first(search), "sort_key", "pk"
        )
        ids = list(matches.values_list("pk", flat=True)[:MOST])
        found = entries.read(entries.visible(member).filter(pk__in=ids).order_by("sort_key"))
        taglines = entries.taglines(member.campaign_id, system, found)
        for entry, tagline in zip(found, taglines, strict=True):
            yield Hit("spell", entry.name, reverse("spell", args=[entry.id]), tagline, entry.id, system)


def _notes(member: Member, search: str) -> Iterator[Hit]:
    """Yields notes, of which a pinned one is a rule, and then recaps."""
    wanted, matches = search_words(search), notes(member, search)
    titles = matches.order_by("-edited").values_list("pk", "title")
    ids = [pk for pk, _ in sorted(titles, key=lambda row: fit(row[1], wanted))[:MOST]]
    for note in matches.filter(pk__in=ids).order_by("-edited"):
        opening = _short(markdown.plain(note.text[: 3 * DETAIL]))
        kind: Kind = "rule" if note.is_house_rule else "note"
        yield Hit(kind, note.title, reverse("note", args=[note.pk]), opening, note.pk)
    for night in nights(member, search).defer("recap").reverse()[:MOST]:
        yield Hit("note", night.heading, reverse("night", args=[night.pk]), "Recap")


def _rules(member: Member, search: str) -> Iterator[Hit]:
    for system, section, parts in passages(member.campaign, member.campaign.games, search):
        url = reverse(
            "rules",
            args=[member.campaign_id],
            query={"system": system},
            fragment=f"{system}-{section.anchor}",
        )
        opening = parts[0].text if isinstance(parts[0], Text) else parts[0].title
        yield Hit("rule", section.title, url, _short(opening), system=system)


def _short(text: str) -> str:
    return Truncator(" ".join(text.split())).chars(DETAIL)
