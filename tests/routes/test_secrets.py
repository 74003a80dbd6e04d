"""A marker is planted in every secret thing, and looked for everywhere that a player can reach."""

import io
import zipfile
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import pytest
from pypdf import PdfReader

from campaign.models import Event, Token
from characters.models import Character, Request
from gamenight.calls.models import Call
from gamenight.discord.models import Webhook
from gamenight.downtime.models import Downtime
from gamenight.fights.models import Fight
from gamenight.nights.models import Night
from gamenight.notes.models import Note
from gamenight.table_view.models import TableView
from rulebook.cosmos.standard import BATTLE
from spells.cosmos.models import School
from spells.models import Spell
from tests.characters.factories import at, blast, damage, hero
from tests.characters.sheets.portraits.factories import give_portrait
from tests.gamenight.discord.stand_in import ADDRESS, send_all
from tests.rolls import HIT, MISS
from tests.routes.discovery import api_routes, as_if_committed, page_routes, without_effect
from tests.routes.statuses import EXPECTED, IN
from tests.transfer.factories import open_pages

pytestmark = pytest.mark.slow

# Numbers that nothing else on a page would show.
VEILED_HP, GIVEN_FORCE = 7341, 6127
MARKERS = [
    *(
        "Xhidden",
        "Xnotes",
        "Xgmnote",
        "Xveiled",
        "Xsorcery",
        "Xcosmos",
        "Xbridge",
        "Xtext",
        "Xdraft",
        "Xroll",
        "Xwhy",
        "Xambush",
        "Xabsent",
        "Xtag",
        "Xcopy",
        "Xplot",
        "Xdiary",
        "Xrecap",
        "Xcall",
        "Xstudy",
        "Xskill",
        "Xpack",
        "Ximported",
    ),
    *(f" {number}" for number in (VEILED_HP, GIVEN_FORCE)),
]
QUERIES = ["", "?system=sorcery", "?system=cosmos", "?system=bridge"]
SEARCHES = [
    "q=x",
    "archived=true",
    "after=0",
    "npcs=true&spellbooks=true&secrets=true",
    "system=sorcery&secrets=true",
]
# These open only by a link or by the host's leave, and show nothing of what is played.
FOR_STRANGERS = {"/sign-up", "/join/*", "/first-account/*", "/reset/*", "/sign-in/*"}


def plant(group):
    gm, spells = group.gm, f"{group.url}/spells"
    gm.post(f"{group.url}/nights/start")
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    hidden = hero(group, gm, "Xhidden", visibility="hidden", notes="Xnotes")
    veiled = hero(group, gm, "Warden", visibility="name-only", notes="Xveiled")
    absent = hero(group, gm, "Xabsent", present=False)
    gm.post(f"{absent}/sorcery/damage", {"amount": 1})
    gm.patch(veiled, {"tags": ["Xtag"]})
    for each in (mika, hidden):
        give_portrait(gm, each)
    gm.patch(veiled, {"sorcery": {"hp_max": VEILED_HP, "hp": VEILED_HP}})
    gm.patch(mika, {"gm_notes": "Xgmnote", "gear": "Rope"})
    group.other.post(spells, {"system": "sorcery", "name": "Xdraft"})
    gm.post(f"{group.url}/roll", {"label": "Xroll", "secret": True})

    group.options(manual_rolls=True)
    asked = group.player.post(
        f"{mika}/cosmos/cast", {"spell": group.spell("Damage 1"), "target": {"name": "Imp"}, "rolls": HIT}
    )
    gm.post(f"/events/{asked['event']['id']}/answer", {"force": GIVEN_FORCE})
    damage(group, group.player, mika, target=at(veiled), rolls=HIT)

    def secret(system, **fields):
        body = {"system": system, "name": f"X{system}", "description": "Xtext", "secret": True, **fields}
        return gm.post(spells, body)["id"]

    curse = secret("sorcery", gp=1, pp=1, reach="others", range_m=9, duration="turns", turns=3, damage="1d6")
    ward = secret("cosmos", effect="shield", dice=1, school="Battle")
    plant_in_a_school(group, mika, hidden, veiled)
    saved = secret("bridge", verb="sense", noun="magic", needed=1)
    plant_downtimes(group, secret("cosmos", name="Xstudy", level=2), mika, rin, hidden, veiled)
    for caster in (hidden, veiled, rin):
        gm.post(f"{caster}/sorcery/learn", {"spell": curse, "pay": "gp", "reason": "Xwhy"})
        gm.post(f"{caster}/sorcery/cast", {"spell": curse, "targets": [at(mika)]})
        gm.post(f"{caster}/cosmos/learn", {"spell": ward, "method": "known"})
        gm.post(f"{caster}/cosmos/ready", {"spells": [ward, group.spell("Damage 1")]})
        gm.post(f"{caster}/cosmos/cast", {"spell": ward, "rolls": HIT})
        shield = gm.get(caster)["cosmos"]["shields"][0]["id"]
        gm.post(
            f"{caster}/cosmos/shelter",
            {"effect": shield, "inside": [at(each)["character"] for each in (mika, hidden)]},
        )
        gm.post(f"{caster}/bridge/cast", {"spell": saved})
    for route, planner in (("saved", mika), ("saved", hidden), ("submit", rin)):
        boost = {"action": "sorcery/buy-metamagic", "body": {"spell": curse, "kind": "duration-boost"}}
        gm.post(f"{planner}/plan/{route}", {"steps": [boost]})
    gm.post(f"{rin}/sorcery/buy-metamagic", {"spell": curse, "kind": "range-boost"})
    gm.post(f"{mika}/sorcery/cast", {"spell": group.spell("Minor Blast"), "targets": [at(hidden)]})
    blast(group, group.player, mika, targets=[{**at(veiled), "willing": False}])
    for foe in (hidden, veiled):
        gm.patch(foe, {"armor": VEILED_HP, "saved_rolls": [{"name": "Club", "damage": 1}, {"name": "Xclaw"}]})
        gm.post(f"{foe}/use-roll", {"name": "Club", "targets": [at(mika)]})
    gm.post(f"{hidden}/add-condition", {"name": "Xprone"})
    gm.patch(mika, {"saved_rolls": [{"name": "Knife", "damage": 1}]})
    for target in (hidden, veiled):
        gm.post(f"{mika}/use-roll", {"name": "Knife", "targets": [at(target)]})
    gm.post(f"{veiled}/sorcery/damage", {"amount": 1})
    gm.post(f"{veiled}/sorcery/heal", {"amount": 1})
    gm.post(
        f"{group.url}/award-gp",
        {"amount": 1, "characters": [at(each)["character"] for each in (mika, hidden, veiled)]},
    )
    group.player.post(f"{mika}/sorcery/end-turn")
    for action, body in (("end-scene", {}), ("advance", {"days": 1}), ("refill", {}), ("rest-decks", {})):
        gm.post(f"/events/{gm.post(f'{group.url}/{action}', body)['event']['id']}/undo")
    plant_calls(group, mika, hidden, veiled)
    plant_fights(group, mika, hidden, veiled)
    gm.post(
        f"{hidden}/bridge/cast", {"verb": "sense", "noun": "mind", "description": "Xtext", "by_hand": True}
    )
    plant_packs(group)
    plant_in_notes_and_recaps(group)
    return mika, [curse, ward, saved], [at(hidden), at(veiled)]


def plant_in_a_school(group, mika, hidden, veiled):
    """Makes the hidden foe a teacher and a member, and has the player's character study under them."""
    gm, school = group.gm, School.objects.get(campaign_id=group.id, name=BATTLE)
    gm.patch(hidden, {"cosmos": {"school": "Battle"}})
    teachers = [at(each)["character"] for each in (hidden, veiled)]
    gm.patch(f"{group.url}/schools/{school.pk}", {"teachers": teachers})
    gm.post(f"{mika}/cosmos/learn", {"spell": group.spell("Sense Force 1"), "teacher": teachers[0]})


def plant_downtimes(group, spell, mika, *others):
    """Resolves a downtime in which all but the player's character invent a secret spell, and opens another."""
    gm, everyone = group.gm, [at(each)["character"] for each in (mika, *others)]
    study = {"action": "cosmos/study", "body": {"spell": spell}, "repeat": True}
    skill = {"action": "cosmos/study-skill", "body": {"skill": "Xskill"}}
    for resolved in (True, False):
        downtime = gm.post(f"{group.url}/downtimes", {"days": 90, "characters": everyone})["id"]
        for student in others:
            gm.post(f"{student}/cosmos/learn", {"spell": spell, "method": "invention"})
            is_open = student == others[0]
            gm.post(f"{student}/downtime", {"steps": [study] if is_open and resolved else [skill, study]})
        if resolved:
            gm.post(f"/downtimes/{downtime}/resolve", {"rolls": {"study": [1, 1] * 2 + [6, 6] * 2}})


def plant_calls(group, *characters):
    """Leaves open a secret call, one for a hidden character alone and one for all, and makes the TV's link."""
    everyone = [at(each)["character"] for each in characters]
    for label, called, secret in (
        ("Xcall", everyone, True),
        ("Xcall", everyone[1:2], False),
        ("Luck", everyone, False),
    ):
        asked = {"action": "roll", "body": {"label": label}, "characters": called, "secret": secret}
        call = group.gm.post(f"{group.url}/calls", asked)
        for character in called[1:]:
            group.gm.post(f"/calls/{call['id']}/roll", {"character": character})
    group.gm.post(f"{group.url}/table-view")


def plant_fights(group, mika, hidden, veiled):
    """Prepares a fight with a copy of an open NPC, and runs another as far as a hidden fighter's turn."""
    gm, fights = group.gm, f"{group.url}/fights"
    guard = group.character(gm, "Guard", sorcery={})
    [copy] = gm.post(fights, {"name": "Xambush", "fighters": [{**at(guard), "copies": 1}]})["fighters"]
    gm.patch(f"/characters/{copy['character']}", {"name": "Xcopy"})
    gm.post(f"/characters/{copy['character']}/sorcery/damage", {"amount": 1})
    fighters = [{**at(mika), "initiative": 99}, {**at(veiled), "initiative": 0}, at(hidden)]
    running = f"/fights/{gm.post(fights, {'fighters': fighters})['id']}"
    gm.post(f"{running}/start")
    gm.post(f"{running}/fighters", {**at(hidden), "copies": 1})
    group.player.post(f"{running}/next")
    gm.post(f"{running}/next")


def plant_packs(group):
    """Imports a pack whose open NPC and school come with secrets, and undoes a newer copy of it."""
    spell = {"key": "spell", "system": "cosmos", "secret": True, "text": {"name": "Ximported"}}
    sheets = {"cosmos": {"magic": 1, "records": [{"spell": "spell", "standing": "ready"}]}}
    for edition in ("Ximported", "Ximported again"):
        pack = {
            "spellwright": "pack",
            "format": 1,
            "name": "Xpack",
            "spells": [spell],
            "characters": [
                {"key": "open", "name": "Ferryman", "gm_notes": edition, "tags": ["Xtag"], "sheets": sheets},
                {"key": "hidden", "name": edition, "visibility": "hidden", "sheets": sheets},
            ],
            "schools": [{"name": "Tide", "teachers": ["open", "hidden"]}],
            "notes": [{"title": "Ximported", "text": edition}],
        }
        event = group.gm.post(f"{group.url}/packs/import", pack)["event"]
    group.gm.post(f"/events/{event['id']}/undo")


def plant_in_notes_and_recaps(group):
    """Publishes the recap that is drafted from all that was planted, and keeps another back."""
    gm, notes = group.gm, f"{group.url}/notes"
    gm.post(f"{group.url}/nights/end", {"published": True})
    gm.post(f"{group.url}/nights/start")
    gm.post(f"{group.url}/nights/end", {"recap": "Xrecap"})
    gm.post(notes, {"title": "Rumours", "text": "A fox.", "audience": "everyone"})
    for author, marker, audience in ((gm, "Xplot", "gms"), (group.other, "Xdiary", "private")):
        written = {"title": marker, "text": marker}
        author.post(notes, written | {"audience": audience})
        author.delete(f"/notes/{author.post(notes, written | {'audience': audience})['id']}")
        slip = author.post(notes, written | {"audience": "everyone"})
        author.patch(f"/notes/{slip['id']}", {"audience": audience})


def give_the_player_business(group, mika):
    """Gives the player a shield, a gimmick, a request, a draft and a cast that waits, which some pages need."""
    gm, ward = group.gm, group.spell("Force Shield 1")
    in_the_fight = {"overrule": "There is time for both."}
    gm.post(f"{mika}/cosmos/learn", {"spell": ward, "method": "known"})
    gm.post(f"{mika}/cosmos/ready", {"spells": [ward, group.spell("Damage 1")], **in_the_fight})
    gm.post(f"{mika}/cosmos/cast", {"spell": ward, "rolls": HIT, **in_the_fight})
    gm.post(f"{mika}/sorcery/buy-gimmick", {"name": "Wings", "gp": 2, "pp": 1})
    group.player.post(f"{mika}/requests", {"kind": "gp"})
    group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Own"})
    damage(group, group.player, hero(group, group.player, "Ash"), rolls=MISS)


def panel_queries(group, mika, secret_spells):
    """Returns the query strings with which each of Mika's panels is opened."""
    sheets = group.gm.get(mika)
    spells = [group.spell("Minor Blast"), group.spell("Damage 1"), *secret_spells]
    own = f"?effect={sheets['cosmos']['shields'][0]['id']}&gimmick={sheets['sorcery']['gimmicks'][0]['id']}"
    return ["", own, *(f"?spell={spell}" for spell in spells)]


@cache
def text_of(content):
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            return " ".join(book.read(name).decode(errors="replace") for name in book.namelist())
    return content.decode(errors="replace")


def addresses(group, route, secret_spells, for_panels):
    values = {
        "campaign_id": [group.id],
        "character_id": Character.objects.order_by("pk").values_list("pk", flat=True),
        "event_id": Event.objects.values_list("pk", flat=True),
        "request_id": Request.objects.values_list("pk", flat=True),
        "spell_id": [*secret_spells, *Spell.objects.filter(current=None).values_list("pk", flat=True)],
        "fight_id": Fight.objects.values_list("pk", flat=True),
        "call_id": Call.objects.values_list("pk", flat=True),
        "downtime_id": Downtime.objects.values_list("pk", flat=True),
        "kind_of_step": ["study", "learn", "train", "awaken"],
        "tv_token": TableView.objects.values_list("token", flat=True),
        "night_id": Night.objects.values_list("pk", flat=True),
        "note_id": Note.objects.values_list("pk", flat=True),
        "school_id": School.objects.filter(name__in=[BATTLE, "Tide"]).values_list("pk", flat=True),
        "token_id": [Token.objects.get(user=group.player.user).pk],
        "account_id": [group.player.user.pk],
        "system": ["sorcery", "cosmos", "bridge"],
        "tab": ["sorcery", "cosmos", "bridge", "notes"],
        "extension": ["csv", "xlsx"],
    }
    whole_campaign = route.blanks == ["campaign_id"] and "/do/" not in route.pattern
    queries = [*QUERIES, *(f"?{search}" for search in SEARCHES)] if whole_campaign else [""]
    if "/do/" in route.pattern:
        queries = for_panels
        # The first is the player's own, whose panels open for them.
        values["character_id"] = values["character_id"][:1]
    if "blank-" in route.pattern or "reference" in route.pattern:
        queries = QUERIES[2:3]
    for filled in product(*(values.get(blank, ["x"]) for blank in route.blanks)):
        for query in queries:
            yield route.pattern.format(**dict(zip(route.blanks, filled, strict=True))) + query


@dataclass
class Search:
    sightings: set = field(default_factory=set)
    """Pairs of a marker and the address that showed it."""
    opened: set = field(default_factory=set)
    """The names of the routes that answered 200 at least once."""
    post_only: set = field(default_factory=set)

    @property
    def markers(self):
        return {marker for marker, _ in self.sightings}


def search(group, person, routes, secret_spells, for_panels=()):
    found = Search()
    for route in routes:
        client = person.api if route.is_api else person.browser
        for address in addresses(group, route, secret_spells, for_panels):
            with as_if_committed():
                response = client.get(address, follow=True)
            if response.status_code == 405:
                found.post_only.add(route.name)
                break
            if response.status_code == 200:
                found.opened.add(route.name)
            text = f"{text_of(response.getvalue())} {response.get('Content-Disposition', '')}"
            text = text.replace(",", "").replace(">", " ").replace('"', " ")
            found.sightings |= {(marker, address) for marker in MARKERS if marker in text}
    return found


def readable(routes):
    return [route for route in routes if route.method == "GET"]


def lets_the_owner_in(route):
    _gm, owner, *_others = EXPECTED[route.name]
    return owner == IN


@pytest.fixture
def planted(group):
    return plant(group)


@pytest.mark.parametrize("routes", [api_routes, page_routes])
def test_no_marker_is_anywhere_that_a_player_can_read(group, planted, routes):
    mika, secret_spells, _ = planted
    give_the_player_business(group, mika)
    # The GM looks first, so that whatever is cached holds every secret.
    with as_if_committed():
        open_pages(group.gm, group.id)
    queries = panel_queries(group, mika, secret_spells)
    found = search(group, group.player, readable(routes()), secret_spells, queries)
    assert sorted(found.sightings) == []
    # A page that never opened has not been searched.
    promised = {route.name for route in readable(routes()) if lets_the_owner_in(route)}
    assert sorted(promised - found.opened - found.post_only - FOR_STRANGERS) == []


def test_the_same_search_finds_every_marker_for_those_who_may_see_it(group, planted):
    _, secret_spells, _ = planted
    lists = [
        route
        for route in readable(api_routes())
        if route.name.endswith(("/events", "/spells", "/characters", "/requests", "/nights", "/notes"))
    ]
    gms, authors = (search(group, person, lists, []) for person in (group.gm, group.other))
    assert gms.markers | authors.markers == set(MARKERS)

    for name, marker in (
        ("/characters/*", "Xhidden"),
        ("/characters/*", f" {VEILED_HP}"),
        ("/spells/*/form.pdf", "Xtext"),
    ):
        routes = [route for route in readable(page_routes()) if route.name == name]
        assert marker in search(group, group.gm, routes, secret_spells).markers, name
    workbook = group.gm.call("get", f"{group.url}/spells/export.xlsx?system=sorcery&secrets=true")
    assert "Xtext" in text_of(workbook.getvalue())


def test_searching_for_a_marker_finds_it_only_for_those_who_may_see_it(group, planted):
    def found(person, marker):
        return person.get(f"{group.url}/search?q={marker}&character={planted[2][0]['character']}")["items"]

    for marker in (
        "Xhidden",
        "Xcopy",
        "Xsorcery",
        "Xcosmos",
        "Xbridge",
        "Xtext",
        "Xclaw",
        "Xplot",
        "Xdiary",
        "Xrecap",
    ):
        assert found(group.gm, marker), marker
    assert found(group.other, "Xdraft")
    assert [marker for marker in MARKERS if found(group.player, marker)] == []


def test_no_marker_reaches_the_tv_at_any_moment_though_the_gm_is_signed_in(group, monkeypatch):
    address = "/tv/" + group.gm.post(f"{group.url}/table-view")["url"].rsplit("/", 1)[1]
    frames, post = [], group.gm.post

    def post_and_watch(path, *args):
        if not path.endswith("/table-view"):
            answer = post(path, *args)
            frames.append(group.gm.page(address))
            return answer
        return None

    monkeypatch.setattr(group.gm, "post", post_and_watch)
    plant(group)
    text = " ".join(frames).replace(",", "").replace(">", " ")
    assert all(words in text for words in ("Mika casts", "Warden", "Luck", "A secret spell", "The GM’s turn"))
    assert [marker for marker in MARKERS if marker in text] == []


def test_no_marker_reaches_discord(group, planted, discord):
    give_the_player_business(group, planted[0])
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS})
    Webhook.objects.update(sent_seq=0)
    send_all()
    text = discord.text.replace(",", "")
    assert all(words in text for words in ("Mika casts", "Warden", "Mika asks"))
    assert [marker for marker in MARKERS if marker in text] == []


def test_no_refusal_or_odds_gives_a_secret_away(group, planted):
    mika, secret_spells, (hidden, veiled) = planted
    blast_id, damage_id = group.spell("Minor Blast"), group.spell("Damage 1")

    def ask(path, body):
        with without_effect():
            response = group.player.call("post", f"{mika}/{path}", body)
        return response.status_code, response.content.decode()

    for suffix in ("", "/odds"):
        for spell, system in zip(secret_spells, ("sorcery", "cosmos", "bridge"), strict=True):
            assert ask(f"{system}/cast{suffix}", {"spell": spell}) == ask(
                f"{system}/cast{suffix}", {"spell": 10**9}
            )
        nobody = {"character": 10**9}
        for path, body in (
            ("sorcery/cast", lambda t: {"spell": blast_id, "targets": [t]}),
            ("cosmos/cast", lambda t: {"spell": damage_id, "target": t}),
        ):
            assert ask(path + suffix, body(hidden)) == ask(path + suffix, body(nobody))

    def odds(person):
        contest = {"spell": blast_id, "targets": [{**veiled, "willing": False}]}
        return [
            person.call("post", f"{mika}/sorcery/cast/odds", contest).json(),
            person.post(f"{mika}/cosmos/cast/odds", {"spell": damage_id, "target": veiled}),
        ]

    group.gm.post(f"{group.url}/advance", {"days": 1})
    players, gms = odds(group.player), odds(group.gm)
    group.gm.patch(
        f"/characters/{veiled['character']}",
        {"sorcery": {"resolve": 12}, "cosmos": {"for_max": 20, "for_now": 20}},
    )
    assert odds(group.player) == players
    assert all(before != after for before, after in zip(gms, odds(group.gm), strict=True))
