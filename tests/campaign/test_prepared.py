import pytest
from django.db.models import F, Value

from campaign.models import Member, User
from campaign.prepared import prepared


@prepared
def named(names, *, backwards=False):
    return (
        User.objects.filter(name__in=names)
        .order_by("-name" if backwards else "name")
        .values_list("name", flat=True)
    )


@prepared
def seats_seen_by(member):
    seats = (
        Member.objects.filter(campaign_id=member.campaign_id)
        .select_related("user", "campaign")
        .order_by("pk")
    )
    return seats if member.is_gm else seats.filter(user_id=member.user_id)


@pytest.mark.parametrize("spare", [0, 1, 2, 300])
def test_each_call_has_its_own_arguments_however_many(table, spare):
    nobody = [f"nobody {n}" for n in range(spare)]
    assert named([*nobody, "player", "gm"]) == ["gm", "player"]
    assert named([*nobody, "other", "it’s ' %s"]) == ["other"]
    assert named(["player", "gm", *nobody], backwards=True) == ["player", "gm"]
    assert named([]) == []


def test_one_members_query_never_answers_for_another(table, django_assert_num_queries):
    gm, player, other = Member.objects.select_related("campaign").order_by("pk")
    for member, names in ((player, ["player"]), (gm, ["gm", "player", "other"]), (other, ["other"])):
        with django_assert_num_queries(1):
            seats = seats_seen_by(member)
            assert [seat.user.name for seat in seats] == names
            assert seats[0].campaign.systems == ["sorcery", "cosmos", "bridge"]


def test_a_row_is_the_model_that_django_would_make(table):
    def seats(campaign_id):
        rows = Member.objects.filter(campaign_id=campaign_id).order_by("pk")
        return rows.annotate(name=F("user__name"), systems=F("campaign__systems")).defer("role")

    def insides(seat):
        return vars(seat) | {"_state": (seat._state.db, seat._state.adding, seat._state.fields_cache)}

    campaign_id = Member.objects.first().campaign_id
    ours, djangos = prepared(seats)(campaign_id), list(seats(campaign_id))
    assert list(map(insides, ours)) == list(map(insides, djangos))
    assert (ours[0].role, ours[0].user.name) == ("gm", "gm")


def test_a_constant_may_hold_quotes_and_percent_signs(table):
    @prepared
    def titled(name):
        return User.objects.filter(name=name, name__contains="la").values_list(Value("it's 5% %s \\"), "name")

    assert titled("player") == [("it's 5% %s \\", "player")]
    assert titled("gm") == []
