"""A campaign with a bit of everything in it, and a visitor who opens all of a campaign's pages."""

import copy
import gzip
import re
from html import unescape
from pathlib import Path

from characters.approvals import authoring
from characters.engine import format_3
from tests.factories import id_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
HIT = {"rolls": {"cast": [5, 5]}}


def play(group):
    """Returns the addresses of Mika (Sorcery), Vex (Cosmos), Ash (the Bridge Hack) and the hidden Shade."""
    gm, player, other = group.gm, group.player, group.other
    authoring.remove_house_spells(gm.user.seats.get(campaign_id=group.id), "sorcery")
    group.options(manual_rolls=True, bridge_ace="high")
    numbers = {"Gold": 12, "Arrows": 3}
    mika = group.character(
        player, "Mika", sorcery={"pp_max": 30}, notes="Owes Rin ♠", gear="Staff", numbers=numbers
    )
    skills = {"Physics": 1, "Math": 0}
    owner = other.user.pk
    vex = group.character(
        gm, "Vex", owner=owner, cosmos={"profile": "777A98", "for_max": 12, "magic": 2, "skills": skills}
    )
    ash = group.character(player, "Ash", bridge={"attributes": {"int": "9C"}, "patron": "7C"})
    shade = group.character(
        gm, "Shade", visibility="hidden", gm_notes="The traitor", sorcery={}, cosmos={}, bridge={}
    )
    gm.patch(mika, {"sorcery": {"gp_total": 60}, "gm_notes": "Heir to the throne"})
    _sorcery(group, mika, shade)
    _cosmos(group, vex)
    _bridge(group, ash)
    gm.post(f"{group.url}/end-scene")
    player.post(f"{mika}/sorcery/cast", {"spell": group.spell("Natural Armor")})
    gm.post(f"{mika}/sorcery/cast", {"spell": group.spell("Lure"), "targets": [{"character": id_of(shade)}]})
    hydra = {"name": "Hydra", "willing": False}
    blast = {"spell": group.spell("Minor Blast"), "targets": [hydra], "drop_concentration": True}
    assert player.post(f"{mika}/sorcery/cast", blast)["event"]["status"] == "waiting"
    return mika, vex, ash, shade


def _sorcery(group, mika, shade):
    gm, player = group.gm, group.player
    player.post(f"{mika}/sorcery/buy-level", {"level": 3})
    secret = {"system": "sorcery", "name": "Moon Door", "gp": 1, "secret": True}
    gm.post(f"{group.url}/spells", secret)
    gm.post(f"{group.url}/spells", {**secret, "name": "Sun Door"})
    for name in ("Minor Blast", "Lure", "Natural Armor", "Moon Door"):
        gm.post(f"{mika}/sorcery/learn", {"spell": group.spell(name)})
    player.post(f"{mika}/sorcery/buy-metamagic", {"spell": group.spell("Minor Blast"), "kind": "range-boost"})
    player.post(f"{mika}/sorcery/buy-gimmick", {"name": "Wings", "gp": 2, "pp": 1})
    player.post(f"{mika}/sorcery/cast", {"spell": group.spell("Moon Door")})
    gm.patch(f"/spells/{group.spell('Minor Blast')}", {"description": "Sharper than it was."})
    gm.delete(f"/spells/{group.spell('Anime Leap')}")
    own = player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Star Net", "gp": 2})["id"]
    player.post(f"{mika}/sorcery/learn", {"spell": own})
    player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Private Musing"})
    asked = player.post(f"{mika}/requests", {"kind": "gp", "amount": 5, "reason": "The dragon"})
    gm.post(f"/requests/{asked['event']['result']['request']}/reject", {"note": "It got away."})
    gm.patch(shade, {"sorcery": {"hp": 1}})
    gm.post(f"/events/{group.events(gm)[-1]['id']}/undo")


def _cosmos(group, vex):
    gm, other = group.gm, group.other
    known = [group.spell(name) for name in ("Damage 1", "Force Shield 1")]
    for spell in known:
        gm.post(f"{vex}/cosmos/learn", {"spell": spell, "method": "known"})
    other.post(f"{vex}/cosmos/ready", {"spells": known})
    gm.post(f"{group.url}/advance", {"hours": 2})
    other.post(f"{vex}/cosmos/cast", {"spell": known[1], "duration": 2, **HIT})
    other.post(f"{vex}/cosmos/learn", {"spell": group.spell("Counter Force")})
    other.post(f"{vex}/requests", {"kind": "magic", "amount": 3})
    short = {"spell": known[0], "target": {"name": "Guard", "force": None}, "rolls": {"cast": [3, 2]}}
    assert other.post(f"{vex}/cosmos/cast", short)["event"]["status"] == "waiting"


def _bridge(group, ash):
    gm, player = group.gm, group.player
    gm.post(f"{ash}/bridge/cast", {"verb": "sense", "noun": "mind", "needed": 1})
    gm.post(f"{ash}/bridge/rest", {"long": True})
    player.post(f"{ash}/bridge/damage", {"amount": 7})
    withdrawn = player.post(f"{ash}/bridge/cast", {"verb": "control", "noun": "body"})["event"]
    gm.post(f"/events/{withdrawn['id']}/cancel", {"note": "Not now."})
    waiting = player.post(
        f"{ash}/bridge/cast", {"verb": "control", "noun": "matter", "description": "Lift it"}
    )
    assert waiting["event"]["status"] == "waiting"


def traveller(group):
    """A player's character who has come some way in all three games."""
    gm, owner = group.gm, group.player.user.pk
    sheets = {
        "sorcery": {"gp_total": 20},
        "cosmos": {"profile": "777A98", "magic": 2, "skills": {"Physics": 1}},
        "bridge": {"attributes": dict(zip(ATTRIBUTES, ("2C", "3D", "4H", "9C", "6S", "KD"), strict=True))},
    }
    kit = group.character(gm, "Kit", owner=owner, notes="Огонь 火", numbers={"Gold": 3}, **sheets)
    gm.post(f"{kit}/sorcery/buy-level", {"level": 3})
    for name in ("Lure", "Blast Attack", "Natural Armor"):
        gm.post(f"{kit}/sorcery/learn", {"spell": group.spell(name), "overrule": "A gift"})
    gm.post(f"{kit}/cosmos/learn", {"spell": group.spell("Damage 1"), "method": "known"})
    gm.post(f"{kit}/bridge/damage", {"amount": 7})
    return kit


def in_todays_places(file):
    """Returns an older file with what runs or waits where format 3 keeps it. `test_format_3` checks that move."""
    file = copy.deepcopy(file)
    unseen = [
        each for each in file.get("events", ()) if each.get("audience") == "gm" and each["kind"] == "cast"
    ]
    secret = {serial for each in unseen for serial in format_3.cast_in_secret(each.get("snapshots") or ())}
    for row in file.get("characters", ()):
        kit = file.get("features", {}).get("combat", {}).get("states", {}).get(row["key"], {})
        for kind, state in {"combat": kit, **row["sheets"]}.items():
            format_3.move_state(kind, row["key"], state, kit, secret)
        if kit:
            file.setdefault("features", {}).setdefault("combat", {"states": {}})["states"][row["key"]] = kit
    for kind, sheet in file.get("sheets", {}).items():
        format_3.move_state(kind, "", sheet, {}, ())
    for event in file.get("events", ()):
        if event.get("snapshots"):
            event["snapshots"] = format_3.snapshots(event["snapshots"], secret)
        if event.get("pause") and event["system"] == "cosmos":
            format_3.move_pins(event["pause"]["pins"], secret)
    return file


def holds(now, then):
    """Whether all that a file said is still there. Later versions may add fields."""
    if isinstance(then, dict):
        if "spellwright" in then:
            then = {name: part for name, part in in_todays_places(then).items() if name != "format"}
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def characters_of(person, campaign_id):
    return {each["name"]: each for each in person.get(f"/campaigns/{campaign_id}/characters")["items"]}


def open_pages(person, campaign_id, *, panels=False):
    """Opens the campaign's main pages and every sheet; with `panels`, also what they open. A crash raises."""
    url = f"/campaigns/{campaign_id}"
    paths = [url + page for page in ("", "/screen", "/queue", "/log", "/spells", "/options")]
    for character in person.get(f"{url}/characters")["items"]:
        paths += [f"/characters/{character['id']}/tab/{tab}" for tab in (*character["systems"], "notes")]
    html = "".join(person.page(path) for path in paths)
    for path in set(re.findall(r'<a [^>]*hx-get="([^"]+)"', html)) if panels else ():
        assert (
            person.browser.get(unescape(path), headers={"HX-Request": "true"}, follow=True).status_code == 200
        ), path
    for listing in ("requests", "spells"):
        person.get(f"{url}/{listing}")


def press_everything(gm, campaign_id):
    """Answers, approves and then undoes all that allows it. Returns how many events were undone."""
    url = f"/campaigns/{campaign_id}"
    for event in gm.get(f"{url}/events?limit=1000")["items"]:
        if question := event["question"]:
            values = [*(choice["value"] for choice in question["choices"]), *(question["span"] or ()), None]
            reply = {"by_hand": False} if question["call"] else {question["field"]: values[0]}
            gm.call("post", f"/events/{event['id']}/answer", reply)
    for asked in gm.get(f"{url}/requests?status=pending")["items"]:
        gm.call("post", f"/requests/{asked['id']}/approve", {})
    events = reversed(gm.get(f"{url}/events?limit=1000")["items"])
    return sum(gm.call("post", f"/events/{event['id']}/undo", {}).status_code == 200 for event in events)


def unpack(fixture, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.decompress((FIXTURES / fixture).read_bytes()))
