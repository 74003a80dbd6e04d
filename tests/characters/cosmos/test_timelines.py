"""Who is when, and on which line, after shifts and the GM's hand."""

import pytest

from tests.characters.cosmos.factories import Medium
from tests.factories import id_of

EXACT = {"cast": [6, 5], "flux": [1, 1], "control": [6, 6]}
# Off by ten slots toward slot 1, which takes any of the first ten off the table.
SPLIT = {"cast": [6, 5], "flux": [6, 6], "control": [1, 1], "direction": [1]}


def traveller(group, **fields):
    return Medium(group, "Time Shift", **{"magic": 5, "for_max": 18, **fields})


def shift(medium, slot, rolls=EXACT, **body):
    return medium.cast("Time Shift", rolls, slot=slot, correct=0, **body)


def place(medium):
    return medium.sheet["timeline"], medium.sheet["days_ahead"]


def lines(group, person=None):
    return (person or group.gm).get(f"{group.url}/timelines")["items"]


def gm_does(group, action, status=None, **body):
    answer = group.gm.post(f"{group.url}/{action}", body, status)
    return answer.get("event", answer)


def branch(group, name, **body):
    return gm_does(group, "branch-timeline", name=name, **body)["result"]["timeline"]


@pytest.mark.slow
def test_a_shift_moves_whoever_is_carried(group):
    mika, rin = traveller(group), Medium(group, name="Rin", owner=group.other)
    [prime] = lines(group)
    assert (place(mika), prime["parent"]) == ((prime["id"], 0), None)
    forward = shift(mika, 6, carry=[rin.id, mika.id, rin.id])
    back = shift(mika, 4, toward="past")
    assert "carrying Rin" in forward["summary"]
    assert [place(mika), place(rin)] == [(prime["id"], 6), (prime["id"], 8)]
    assert group.campaign.rounds == 0
    group.gm.post(f"/events/{forward['id']}/undo", status=409)
    for event in (back, forward):
        group.gm.post(f"/events/{event['id']}/undo")
    assert place(mika) == place(rin) == (prime["id"], 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slot", "rolls", "days", "words"),
    [
        (1, {}, 1000 / 72_000, "1,000 seconds ahead"),
        (2, {}, 0.5, "10 hours ahead"),
        (20, {}, 2**17, "364 years ahead"),
        (35, {"distance": [6, 6]}, 2**67, "409.93 quadrillion years ahead"),
    ],
)
def test_distances_stay_exact_through_a_campaigns_file(group, slot, rolls, days, words):
    mika = traveller(group)
    shift(mika, slot, EXACT | rolls)
    assert mika.sheet["days_ahead"] == days
    assert words in group.player.page(f"{group.url}/timelines")
    away = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))["id"]
    [prime] = group.gm.get(f"/campaigns/{away}/timelines")["items"]
    assert [each["days_ahead"] for each in prime["travellers"]] == [days]


def test_a_failed_shift_moves_nobody_and_a_fumbled_one_travels(group):
    mika, rin = traveller(group), Medium(group, name="Rin")
    shift(mika, 6, {"cast": [1, 2]}, carry=[rin.id], shortfall="fail", modifier=-9)
    assert place(mika)[1] == place(rin)[1] == 0
    fumble = {"cast": [1, 1], "confirm": [1, 1], "fumble": [4, 4], "form": [1], "slot": [1, 5]}
    shift(mika, 6, fumble, carry=[rin.id], toward="past")
    assert place(mika)[1] == place(rin)[1] == -4


def test_a_split_starts_a_line_where_the_caster_is(group):
    mika, rin = traveller(group), Medium(group, name="Rin")
    shift(mika, 6)
    split = shift(mika, 3, SPLIT, carry=[rin.id])
    prime, new = lines(group, group.player)
    assert (new["parent"], new["starts"]) == (prime["id"], 8)
    assert [place(mika), place(rin)] == [(new["id"], 8), (new["id"], 0)]
    group.gm.post(f"/events/{split['id']}/undo")
    assert [each["id"] for each in lines(group)] == [prime["id"]]


@pytest.mark.slow
def test_the_page_appears_only_once_someone_has_shifted_in_the_open(group):
    link, shade = f'href="{group.url}/timelines"', traveller(group, name="Shade", visibility="hidden")
    assert link not in group.gm.page(f"{group.url}/log")
    shift(shade, 3, SPLIT)
    secret = lines(group)[1]["name"]
    assert link in group.gm.page(f"{group.url}/log")
    assert link not in group.player.page(f"{group.url}/log")
    assert [each["travellers"] for each in lines(group, group.player)] == [[]]
    assert secret not in group.player.page(f"{group.url}/timelines")
    shift(traveller(group), 6)
    assert link in group.player.page(f"{group.url}/log")
    assert secret not in group.player.page(f"{group.url}/timelines") + group.player.page(f"{group.url}/log")


def test_a_known_line_hangs_from_its_nearest_known_ancestor(group):
    mika, hidden = Medium(group), branch(group, "Xeno", secret=True)
    child = branch(group, "Ashen", timeline=hidden)
    assert len(lines(group, group.player)) == 1
    gm_does(group, "move-in-time", characters=[mika.id], timeline=child)
    prime, known = lines(group, group.player)
    assert (known["name"], known["parent"]) == ("Ashen", prime["id"])
    assert "Xeno" not in str(group.events(group.player))


def test_the_gm_names_branches_joins_and_moves(group):
    mika, kit = Medium(group), id_of(group.character(group.player, "Kit", sorcery={}))
    line = branch(group, "Grey", days_ahead=-10)
    gm_does(group, "name-timeline", timeline=line, name="Ashen")
    assert gm_does(group, "branch-timeline", 422, name="the ashen line")["code"] == "duplicate-name"
    gm_does(group, "move-in-time", characters=[mika.id, kit], timeline=line, days_ahead=364 * 360)
    for page in (mika.url, f"/characters/{kit}", group.url):
        assert "364 years ahead, on the Ashen line" in group.other.page(page)
    assert gm_does(group, "join-timelines", 422, timeline=line, days_ahead=-11)["code"] == "too-early"
    gm_does(group, "join-timelines", timeline=line)
    prime, ashen = lines(group, group.player)
    assert (ashen["joins"], place(mika)) == (prime["id"], (prime["id"], 364 * 360))
    assert gm_does(group, "join-timelines", 422, timeline=line)["code"] == "already-joined"
    assert gm_does(group, "join-timelines", 422, timeline=prime["id"], into=line)["code"] == "prime-line"
    page = group.player.page(f"{group.url}/timelines")
    assert "10 days back, the Ashen line branches from the prime line." in page
    assert "Now, the Ashen line runs into the prime line." in page


def test_a_branch_starts_from_the_prime_line_and_no_sooner_than_its_parent_unless_told(group):
    group.gm.post(f"{group.url}/advance", {"days": 3})
    late, early = branch(group, "Ashen", days_ahead=400), branch(group, "Grey", days_ahead=-10)
    branch(group, "Jade", timeline=late)
    branch(group, "Amber", timeline=early)
    branch(group, "Rose", timeline=late, days_ahead=0)
    prime, *others = lines(group)
    assert [each["starts"] for each in others] == [400, -10, 400, 0, 0]
    panel = f"{group.url}/do/cosmos/branch-timeline"
    assert f'<option value="{prime["id"]}" selected' in group.gm.page(panel)
    assert f'<option value="{late}" selected' in group.gm.page(f"{panel}?timeline={late}")


def test_the_gms_panel_takes_years(group):
    mika = Medium(group)
    typed = {"characters": [mika.id], "when": "1.5", "unit": "years back"}
    group.gm.submit(f"{group.url}/do/cosmos/move-in-time", typed)
    assert place(mika)[1] == -540


def test_being_apart_is_noted_and_refuses_nothing(group):
    mika, rin = Medium(group, "Damage 1"), Medium(group, name="Rin")
    gm_does(group, "move-in-time", characters=[rin.id], days_ahead=8)
    panel = group.player.page(f"{mika.panel('cast')}?spell={mika.spells['Damage 1']}&aim={rin.id}")
    assert "Rin is 8 days ahead, on the prime line" in panel
    assert mika.cast("Damage 1", {"cast": [6, 5], "matrix": [1, 1]}, target=rin.target)["result"]["damage"]


def test_lines_are_limited_and_a_split_past_the_limit_stays_put(group, monkeypatch):
    monkeypatch.setattr("rulebook.cosmos.timelines.MOST_LINES", 2)
    mika, _ = traveller(group), branch(group, "")
    assert gm_does(group, "branch-timeline", 422)["code"] == "too-many-lines"
    shift(mika, 3, SPLIT)
    assert place(mika) == (lines(group)[0]["id"], 0)


@pytest.mark.parametrize(("field", "value"), [("parent", 77), ("joins", 77), ("name", " "), ("id", 10**9)])
def test_a_file_with_an_impossible_line_is_refused(group, field, value):
    branch(group, "Ashen")
    file = group.gm.get(f"{group.url}/export")
    file["features"]["timelines"]["states"]["timelines"]["lines"][1][field] = value
    assert "timelines" in group.gm.post("/campaigns/import", file, status=422)["message"]
