"""The spell browser's filters as queries, so that only the page that is shown is loaded.

The rules judge a spell that isn't on the sheet by its level, whether it is Sentai, and its PP. So they are asked once
about a stand-in for each of those that the catalogue has, and the database finds the spells that are like it.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Case, Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from rulebook.refusal import Refusal, first
from rulebook.sorcery.spell import PERMANENT_PP, TOP_LEVEL, Spell
from spells import models
from spells.sorcery.models import LEVEL, Details

# Added to an advanced spell's level, to sort it after the others.
LAST = 10**9
ADVANCED = Q(sentai=True) | Q(level__gt=TOP_LEVEL)
Spells = QuerySet[models.Spell]


def having(*conditions: Q, **columns: object) -> Q:
    """Returns the condition that a spell's numbers in force meet these. They have `level` and `base_pp` too."""
    return Q(Exists(_in_force().filter(*conditions, **columns)))


def allowed(spells: Spells, objections: Callable[[Spell], Iterable[Refusal]]) -> Q:
    """Returns the condition on numbers that is met by the spells to whose level there is no objection."""
    revisions = spells.order_by().values(in_force=Coalesce("current_id", "latest_id"))
    grades = _numbers().filter(pk__in=revisions).values_list("level", "sentai").distinct()
    levels: dict[bool, list[int]] = {False: [], True: []}
    for level, sentai in grades:
        if not first(objections(Spell("", "", gp=level, sentai=sentai))):
            levels[sentai].append(level)
    return Q(is_spell=True) & (
        Q(sentai=False, level__in=levels[False]) | Q(sentai=True, level__in=levels[True])
    )


def by_level(spells: Spells) -> Spells:
    """Sorts by level and then by name, with the advanced spells last."""
    place = _in_force().annotate(place=Case(When(ADVANCED, then=F("level") + LAST), default=F("level")))
    return spells.order_by(Subquery(place.values("place")), "sort_key", "pk")


def _in_force() -> QuerySet[Details]:
    return _numbers().filter(pk=Coalesce(OuterRef("current_id"), OuterRef("latest_id")))


def _numbers() -> QuerySet[Any]:
    """Returns the rows with `level` and `base_pp`, as `Spell` works them out."""
    return Details.objects.annotate(
        level=LEVEL,
        base_pp=Case(
            When(duration="permanent", then=PERMANENT_PP), default="pp", output_field=IntegerField()
        ),
    )
