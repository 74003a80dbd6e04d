"""The campaign's list of schools, and the spells that each teaches."""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from campaign import name_keys
from campaign.errors import or_404
from campaign.models import Member
from rulebook import names
from rulebook.refusal import Refusal
from spells import entries
from spells.cosmos.models import Form, School
from spells.models import Spell


def of_campaign(campaign_id: int) -> QuerySet[School]:
    return School.objects.filter(campaign_id=campaign_id)


def find(member: Member, school_id: int) -> School:
    return or_404(of_campaign(member.campaign_id).filter(pk=school_id).first(), "school")


def named(schools: list[School], name: str) -> School | None:
    """Returns the school that a sheet or a spell means by this name.

    It may be a name that the school had earlier, or one of several, as "Healing" is of "Life / Healing".
    """
    wanted = names.identity(name)
    if not wanted:
        return None
    now = (each for each in schools if names.identity(each.name) == wanted)
    others = (each for each in schools if wanted in _other_names(each))
    exactly = (each for each in schools if names.spelling(each.name) == names.spelling(name))
    return next(exactly, None) or next(now, None) or next(others, None)


def _other_names(school: School) -> set[str]:
    whole = [school.name, *school.former_names]
    return {names.identity(each) for name in whole for each in (name, *name.split("/"))}


def syllabus(member: Member, school: School) -> QuerySet[Spell]:
    """Returns the school's approved spells and then the common ones, as far as this member sees them."""
    listed = list(of_campaign(member.campaign_id))
    approved = entries.catalogue(member, "cosmos").filter(current__isnull=False)
    forms = Form.objects.filter(revision__in=approved.values("current"))
    written = forms.exclude(school="").values_list("school", flat=True).distinct()
    its_own = [name for name in written if named(listed, name) == school]
    is_its_own = Q(school__in=its_own)
    taught = Form.objects.filter(is_its_own | Q(availability="common"), revision=OuterRef("current"))
    own_first = Case(When(Exists(taught.filter(is_its_own)), then=0), default=1)
    return approved.filter(Exists(taught)).order_by(own_first, *entries.ORDER)


def require_free_name(campaign_id: int, name: str, *, but: str = "") -> None:
    """Refuses a name that a school has, unless that is the one whose key is `but`."""
    schools = of_campaign(campaign_id)
    held = schools.filter(key=but).values_list("name_key", flat=True).first() if but else ""
    if schools.filter(name_keys.clashing(name, held or "")).exclude(key=but).exists():
        raise Refusal("duplicate-name", f"There is already a school called {name}. Choose another name.")


def free_name_key(campaign_id: int, name: str) -> str:
    """Returns the `name_key` for a school that is to be listed. The caller holds the campaign's lock.

    A name that only looks like a listed one is allowed, since an imported campaign may have a founder of each.
    """
    taken = of_campaign(campaign_id).filter(name_keys.called(name))
    if taken and all(names.spelling(school.name) != names.spelling(name) for school in taken):
        return name_keys.twin_key(name)
    require_free_name(campaign_id, name)
    return name_keys.key_for(name)


def found(campaign_id: int, name: str, color: str, founder: str) -> None:
    """Lists the school that a medium has founded, unless it is listed already."""
    if not of_campaign(campaign_id).filter(founder=founder).exists():
        name_key = free_name_key(campaign_id, name)
        School.objects.create(
            campaign_id=campaign_id, name=name, name_key=name_key, color=color, founder=founder
        )
