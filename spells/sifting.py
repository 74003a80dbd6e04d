"""Filtering and sorting one game's spells by what their revision in force says, all in the database."""

from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, TextField, When
from django.db.models.expressions import Value
from django.db.models.functions import Cast, Coalesce, Lower, NullIf

from campaign.text import folded, search_words
from rulebook import names
from rulebook.parts.kinds import KINDS
from spells.kinds import kind_of
from spells.models import Spell

Spells = QuerySet[Spell]


def effects(system: str) -> dict[str, tuple[str, Q]]:
    """Returns what a game's spells can do, by name: a label, and a condition for `having`."""
    # Both databases write JSON this way, and would escape the quotes in anyone's own words.
    found = {name: (kind.label, Q(parts_json__contains=f'"kind": "{name}"')) for name, kind in KINDS.items()}
    for name, (label, condition) in kind_of(system).effects().items():
        found[name] = (found[name][0], condition | found[name][1]) if name in found else (label, condition)
    return found


def having(system: str, condition: Q) -> Q:
    """Returns the condition that a spell's details meet this one. They also have `rank`, which is its level."""
    return Q(Exists(_in_force(system).filter(condition)))


def levels(system: str, spells: Spells) -> list[int]:
    level = kind_of(system).level_column()
    return sorted(_details_of(system, spells).values_list(level, flat=True).distinct())


def schools(campaign_id: int, system: str, spells: Spells, asked: str) -> dict[str, str]:
    """Returns the school that is meant by `asked`, and by each spelling that these spells have."""
    kind, written = kind_of(system), [asked] if asked else []
    if kind.has_schools:
        written += _details_of(system, spells).exclude(school="").values_list("school", flat=True).distinct()
    return kind.school_names(campaign_id, sorted(written, key=names.sort_key))


def in_school(campaign_id: int, system: str, spells: Spells, name: str) -> Q:
    if not kind_of(system).has_schools:
        return Q(pk__in=[])
    meant = schools(campaign_id, system, spells, name)
    return Q(school__in=[each for each in meant if folded(meant[each]) == folded(meant[name])])


def names_first(search: str) -> Case:
    """Returns an order for a search's results: names that begin with it, names that have it, and then the rest."""
    wanted = search_words(search)
    return Case(
        When(search__startswith=" ".join(wanted), then=0),
        When(Q(*(Q(name_key__contains=word) for word in wanted)), then=1),
        default=2,
    )


def sort_column(system: str, name: str) -> Subquery:
    """Returns a spell's `level` or the first thing that it `does`. It is null if it has none."""
    columns = {
        "level": F("rank"),
        "does": Case(*(When(met, then=place) for place, (_, met) in enumerate(effects(system).values()))),
    }
    return Subquery(_in_force(system).annotate(place=columns[name]).values("place"))


def school_column(campaign_id: int, system: str, spells: Spells) -> Subquery:
    """Returns the name that a spell's school has now, in lower case. It is null if it has none."""
    meant = schools(campaign_id, system, spells, "")
    renamed = (When(school=each, then=Value(name)) for each, name in meant.items() if each != name)
    now = Lower(Case(*renamed, default="school", output_field=TextField()))
    return Subquery(_in_force(system).annotate(place=NullIf(now, Value("", TextField()))).values("place"))


def _details_of(system: str, spells: Spells) -> QuerySet[Any]:
    revisions = spells.order_by().values(in_force=Coalesce("current_id", "latest_id"))
    return kind_of(system).details._default_manager.filter(pk__in=revisions)


def _in_force(system: str) -> QuerySet[Any]:
    kind = kind_of(system)
    rows = kind.details._default_manager.filter(pk=Coalesce(OuterRef("current_id"), OuterRef("latest_id")))
    found: QuerySet[Any] = rows.alias(
        rank=kind.level_column(), parts_json=Cast("revision__parts", TextField())
    )
    return found
