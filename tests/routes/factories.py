"""A campaign with one of everything, so that each route has something to show."""

from campaign.accounts import hosting, one_time_links
from campaign.models import Token
from tests.characters.factories import damage, hero
from tests.characters.sheets.portraits.factories import give_portrait
from tests.factories import id_of
from tests.rolls import HIT, MISS


def furnish(group, name="Mika"):
    """Something of the owner's for each blank in an address, and each field that a body must have."""
    gm, owner, url = group.gm, group.player, group.url
    group.options(manual_rolls=True)
    hosting.allow_sign_up(True)
    mika, waiter = hero(group, owner, name), hero(group, owner, "Rin")
    give_portrait(owner, mika)
    spell = owner.post(f"{url}/spells", {"system": "cosmos", "name": name})["id"]
    gm.post(f"/requests/{owner.post(f'/spells/{spell}/submit')['event']['result']['request']}/approve")
    ward = group.spell("Force Shield 1")
    gm.post(f"{mika}/cosmos/learn", {"spell": ward, "method": "known"})
    gm.post(f"{mika}/cosmos/ready", {"spells": [ward]})
    [shield] = gm.post(f"{mika}/cosmos/cast", {"spell": ward, "rolls": HIT})["character"]["cosmos"]["shields"]
    fighters = [{"character": id_of(mika), "initiative": 9}, {"name": name, "initiative": 1}]
    fight = gm.post(f"{url}/fights", {"name": name, "fighters": fighters})
    gm.post(f"/fights/{fight['id']}/start")
    asked = owner.post(f"{mika}/requests", {"kind": "gp"})
    invite = gm.post(f"{url}/invites")
    written = {"title": name, "text": f"# {name}\n- {name}", "audience": "everyone"}
    night = {"title": name, "recap": written["text"], "published": True}
    already_open = [each for each in gm.get(f"{url}/downtimes")["items"] if each["status"] == "open"]
    downtime = already_open[0] if already_open else gm.post(f"{url}/downtimes")
    blanks = {
        "campaign_id": group.id,
        "character_id": id_of(mika),
        "spell_id": spell,
        "request_id": asked["id"],
        "event_id": asked["event"]["id"],
        "waiting_id": damage(group, owner, waiter, rolls=MISS)["event"]["id"],
        "note_id": owner.post(f"{url}/notes", written)["id"],
        "night_id": gm.post(f"{url}/nights/start", night)["id"],
        "downtime_id": downtime["id"],
        "kind_of_step": "train",
        "account_id": owner.user.pk,
        "token_id": Token.objects.get(user=owner.user).pk,
        "fight_id": fight["id"],
        "fighter_id": fight["fighters"][0]["id"],
        "call_id": gm.post(f"{url}/calls", {"action": "roll", "body": {"label": name}})["id"],
        "tv_token": gm.post(f"{url}/table-view")["url"].rsplit("/", 1)[1],
        "invite_id": invite["id"],
        "token": invite["token"],
        "school_id": gm.get(f"{url}/schools")["items"][0]["id"],
        "system": "cosmos",
        "tab": "cosmos",
        "extension": "csv",
        "card": "7C",
        "slug": "gods",
        "key": "dessa",
        "presets": f"?spell={ward}&effect={shield['id']}",
    }
    fields = dict.fromkeys(("purchase", "gimmick", "effect", "notebook", "timeline"), 1) | {
        "spell": spell,
        "spells": [spell],
        "name": "Ash",
        "role": "player",
        "description": "Bold",
        "attribute": "int",
        "system": "cosmos",
        "text": "Spell Name: Ash",
        "hits": [1],
        "blows": [1],
        "requests": [asked["id"]],
        "action": "roll",
        "character": id_of(mika),
        "verdict": "approve",
        "from": group.id,
        "current_password": "not the password",
        "new_password": "a new password",
    }
    return blanks, fields


def address_of(group, route, blanks):
    blanks = dict(blanks)
    if route.pattern.endswith(("/answer", "/cancel")):
        blanks["event_id"] = blanks["waiting_id"]
    if route.pattern.startswith("/first-account"):
        return one_time_links.first_account_path()
    if "secret" in route.blanks:
        make = one_time_links.reset_path if "reset" in route.pattern else one_time_links.sign_in_path
        return make(group.outsider.user)
    query = "?system=cosmos" if route.blanks == ["campaign_id"] else ""
    query = blanks["presets"] if "/do/cosmos/" in route.pattern else query
    query = blanks["presets"] if route.pattern.endswith("/best-way") else query
    return route.pattern.format(**blanks) + query
