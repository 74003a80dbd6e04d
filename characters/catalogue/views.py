"""The catalogue's page, and the panels that act on the spells that are ticked there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pydantic
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.errors import BadInput, TooLarge
from campaign.membership import access
from campaign.models import Member
from campaign.text import folded
from campaign.web import responses, schemas
from campaign.web.responses import get_or_post, number
from characters.catalogue.browsing import Shelf, SpellFilters
from characters.engine.world import World
from rulebook import words
from spells import entries, shelving, sifting, updates, writing
from spells.kinds import kind_of
from spells.lists.layout import has_lists
from spells.models import Spell
from spells.printing import documents
from spells.printing.views import Choice, offer
from spells.sifting import Spells

PER_PAGE = 100
MOST_NAMED = 12
# A proxy may refuse an address of over 8 kB.
MOST_IN_AN_ADDRESS = 500


class Row(NamedTuple):
    """All that a spell's row shows, so that the list can be cached under its rows."""

    id: int
    name: str
    tags: list[tuple[str, str]]
    tagline: str
    color: str
    school: str
    known_by: str


class Select(NamedTuple):
    name: str
    label: str
    choices: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Browsing:
    """What the catalogue's form says: its filters, and what is ticked."""

    shelf: Shelf
    filters: SpellFilters
    query: QueryDict

    @classmethod
    def read(cls, member: Member, system: str, query: QueryDict) -> "Browsing":
        access.require_system(member, system)
        given = {name: value for name, value in query.dict().items() if value}
        try:
            filters = SpellFilters.model_validate({**given, "archived": "archived" in query})
        except pydantic.ValidationError as error:
            raise BadInput(schemas.reasons(error.errors())) from None
        return cls(Shelf(World(member), system), filters, query)

    @property
    def ticks(self) -> list[int]:
        return [pk for pk in map(number, self.query.getlist("spell")) if pk]

    def matching(self) -> Spells:
        return self.shelf.matching(self.filters)

    def chosen(self) -> Spells:
        """Returns the ticked spells, less any that have gone since. Ticking all chooses all that match."""
        if "all" in self.query:
            return self.matching()
        spells = entries.visible(self.shelf.world.member).filter(system=self.shelf.system, pk__in=self.ticks)
        return spells.order_by(*entries.ORDER)


@require_safe
def catalogue(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.member(request, campaign_id)
    system = request.GET.get("system") or next(iter(member.campaign.games))
    browsing = Browsing.read(member, system, request.GET)
    shelf, filters = browsing.shelf, browsing.filters
    ids = list(browsing.matching().values_list("pk", flat=True))
    page = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    ticks = browsing.ticks
    context = {
        "section": "spells",
        "system": system,
        "filters": filters,
        "archived": filters.archived,
        "page": page,
        "rows": _rows(shelf, list(page)),
        "ticks": ticks,
        "ticked_elsewhere": _rows(shelf, [pk for pk in dict.fromkeys(ticks) if pk not in page]),
        "may_write": member.is_gm or kind_of(system).players_draft,
        "examples": len(kind_of(system).examples) if member.is_gm else 0,
    }
    if responses.is_htmx(request):
        return responses.page(request, member, "spells/_found.html", context)
    context |= {
        "world": shelf.world,
        "selects": _selects(shelf, filters),
        "has_lists": has_lists(system),
        **_for_gms(member, system),
    }
    return responses.page(request, member, "spells/catalogue.html", context)


@require_safe
def print_spells(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    """Offers to print the ticked spells, or else all that match."""
    member = access.member(request, campaign_id)
    browsing, url = Browsing.read(member, system, request.GET), reverse("spells-pdf", args=[campaign_id])
    filters, is_ticked = browsing.filters, bool(browsing.ticks) and "all" not in request.GET
    found = browsing.chosen() if is_ticked else browsing.matching()
    printed = entries.to_hand_out(member, found, secrets=is_ticked)
    count = printed.count()
    left_out = found.count() - count
    context: dict[str, Any] = {"eyebrow": member.campaign.games[system], "system": system, "count": count}
    if is_ticked or filters.is_sifted or filters.archived:
        if count > documents.MOST_SPELLS:
            raise TooLarge(f"One file holds {documents.MOST_SPELLS:,} spells at most. Choose fewer.")
        context |= {"spells": printed.values_list("pk", flat=True), "left_out": left_out}
    else:
        context |= {"given": {"q": filters.q}, "search": filters.q, "secret_spells": left_out}
    choices = [
        Choice("Book", "PDF with a contents page", url, "layout", "book"),
        Choice("Cards", "PDF, nine to a page", url, "layout", "cards"),
        Choice("Blank form", "PDF to fill in by hand", reverse("blank-form-pdf", args=[campaign_id])),
    ]
    context["given"] = {"system": system, **context.get("given", {})}
    context["choices"] = choices if count or context.get("secret_spells") else choices[-1:]
    return offer(request, member, context)


@require_safe
def pack_spells(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    """Opens the page that makes a pack, with the ticked spells ticked there."""
    browsing = Browsing.read(access.gm(request, campaign_id), system, request.GET)
    ids = list(browsing.chosen().values_list("pk", flat=True))
    if len(ids) > MOST_IN_AN_ADDRESS:
        raise TooLarge(
            f"Tick at most {MOST_IN_AN_ADDRESS} spells here. Under Packs, you can tick all of a game’s."
        )
    return responses.go(request, reverse("pack", args=[campaign_id], query={"spells": ids}))


@get_or_post
def change_spells(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    """Asks about the ticked spells, and then changes those that it asked about."""
    member = access.gm(request, campaign_id)
    browsing = Browsing.read(member, system, request.GET)
    if request.method == "POST":
        return _change(request, member, system)
    chosen = browsing.chosen()
    flags = list(chosen.values_list("pk", "secret", "archived"))
    context = {
        "title": words.count(len(flags), "spell"),
        "system": system,
        "ids": " ".join(str(pk) for pk, _, _ in flags),
        "names": entries.names_of(chosen[:MOST_NAMED]),
        "more": max(0, len(flags) - MOST_NAMED),
        "is_about_secrecy": request.GET.get("about") == "secrecy",
        "secret": {secret for _, secret, _ in flags},
        "archived": {archived for _, _, archived in flags},
        "back": _without(request.GET, "spell", "all", "about", "page").urlencode(),
    }
    return responses.panel(request, member, "spells/_change.html", context)


def _change(request: HttpRequest, member: Member, system: str) -> HttpResponse:
    ids = [pk for pk in map(number, request.POST.get("spells", "").split()) if pk]
    secret, archived = (
        {"true": True, "false": False}.get(request.POST.get(name, "")) for name in ("secret", "archived")
    )
    changed = shelving.change(member, ids, secret=secret, archived=archived)
    back = reverse("catalogue", args=[member.campaign_id], query={**request.GET.dict(), "system": system})
    now = "archived" if archived else "in the catalogue"
    if secret is not None:
        now = "secret" if secret else "known"
    verb = "is" if changed == 1 else "are"
    return responses.go(request, back, f"{words.count(changed, 'spell')} {verb} now {now}.")


def _without(query: QueryDict, *names: str) -> QueryDict:
    kept = query.copy()
    for name in names:
        kept.pop(name, None)
    return kept


def _rows(shelf: Shelf, ids: list[int]) -> list[Row]:
    if not ids:
        return []
    found = shelf.with_knowers(ids)
    taglines = entries.taglines(shelf.world.campaign.pk, shelf.system, [entry for entry, _ in found])
    return [
        Row(
            entry.id,
            entry.name,
            entry.tags,
            tagline,
            color=getattr(entry.text, "color", ""),
            school=getattr(entry.text, "school", ""),
            known_by=words.listed(each.name for each in knowers),
        )
        for (entry, knowers), tagline in zip(found, taglines, strict=True)
    ]


def _selects(shelf: Shelf, filters: SpellFilters) -> list[Select]:
    """Returns the filters that have something to choose from."""
    system, kind = shelf.system, kind_of(shelf.system)
    spells = entries.catalogue(shelf.world.member, system, archived=filters.archived)
    level = kind.level_label
    levels = {each for each in [*sifting.levels(system, spells), filters.level] if each is not None}
    meant = sifting.schools(shelf.world.campaign.pk, system, spells, filters.school)
    schools = {folded(name): (name, name) for name in sorted(meant.values(), key=folded)}
    if chosen := meant.get(filters.school):
        schools[folded(chosen)] = (filters.school, chosen)
    people = (
        [("party", "The party"), *((str(each.pk), each.name) for each in shelf.party)] if shelf.party else []
    )
    orders = [("name", "By name"), ("newest", "Newest first"), ("does", "By what it does")]
    if schools:
        orders.append(("school", "By school"))
    if people:
        orders += [("known", "Most known first"), ("learnable", "Most learnable first")]
    selects = [
        Select("level", level, [(str(each), f"{level} {each}") for each in sorted(levels)]),
        Select("does", "Effect", [(name, label) for name, (label, _) in sifting.effects(system).items()]),
        Select("school", "School", list(schools.values())),
        Select("known_by", "Known by", [(value, f"{name} knows") for value, name in people]),
        Select("learnable_by", "Learnable", [(value, f"{name} could learn") for value, name in people]),
        Select("sort", "Sort", orders),
    ]
    return [select for select in selects if select.choices]


def _for_gms(member: Member, system: str) -> dict[str, Any]:
    if not member.is_gm:
        return {}
    counts = entries.catalogue(member, system).aggregate(
        secret_spells=Count("pk", filter=Q(secret=True, current__isnull=False)),
        has_house_spells=Count("pk", filter=Q(origin=Spell.Origin.HOUSE)),
    )
    return counts | {
        "lacks_house_spells": bool(writing.missing_house_spells(member.campaign_id, system)),
        "behind": len(updates.behind(member.campaign_id, system)),
    }
