"""What to do first, and what to send, for the routes that refuse every guess."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.core.files.base import ContentFile
from django.test import override_settings

from campaign.models import User
from tests.characters.factories import at, blast
from tests.characters.sheets.portraits.factories import plain
from tests.factories import PASSWORD, id_of
from tests.faults.factories import Scene
from tests.gamenight.discord.stand_in import ADDRESS, StandIn
from tests.html_parsing import filled_in
from tests.rolls import HIT
from tests.routes.discovery import Route

Fields = dict[str, Any]
NEW_PASSWORD = "a password for the sweep"
NEWCOMER = {"username": "Newt", "password": NEW_PASSWORD}
GIMMICK = {"name": "Claws", "gp": 1}
PLAN = {"steps": [{"action": "sorcery/buy-gimmick", "body": GIMMICK}]}
SPARK = {"description": "A spark"}


class Steps:
    """Each method brings about a state, and returns the fields that a request then needs."""

    def __init__(self, scene: Scene, blanks: Fields, route: Route, stack: ExitStack) -> None:
        self.scene, self.blanks, self.is_api, self.stack = scene, blanks, route.is_api, stack
        self.gm, self.player, self.url, self.kit = scene.gm, scene.player, scene.url, scene.kit
        self.nell = {"character": blanks["character_id"]}

    def after(self, path: str, /, **body: Any) -> Fields:
        """The GM posts to a path with blanks in it, and the request needs no fields."""
        self.gm.post(path.format(url=self.url, kit=self.kit, **self.blanks), body)
        return {}

    def result(self, action: str, /, **body: Any) -> Fields:
        return dict(self.gm.post(f"{self.kit}/{action}", body)["event"]["result"])

    def effect(self, spell: int) -> Fields:
        """Kit casts a spell that stays with Nell."""
        self.result("sorcery/cast", spell=spell, targets=[self.nell])
        [*_, effect] = self.gm.get(f"/characters/{self.nell['character']}")["sorcery"]["effects"]
        return {"character_id": self.nell["character"], "effect": effect["id"]}

    def held_spell(self) -> Fields:
        self.result("sorcery/learn", spell=self.scene.spell("Lure"))
        return self.effect(self.scene.spell("Lure"))

    def waiting_spell(self) -> Fields:
        leap = {"system": "sorcery", "name": "Leap", "gp": 1, "combat": True}
        spell = self.gm.post(f"{self.url}/spells", leap)["id"]
        self.result("sorcery/learn", spell=spell)
        self.result("sorcery/buy-metamagic", spell=spell, kind="affect-others")
        return self.effect(spell)

    def novice(self) -> Fields:
        self.gm.patch(self.kit, {"cosmos": {"magic": 0}})
        return SPARK

    def typed_spell(self) -> Fields:
        return {**filled_in(self.player.page(f"{self.url}/spells/cosmos/new")), "name": "Quill"}

    def hits(self) -> Fields:
        return {
            "hits": blast(self.scene, self.player, self.kit, targets=[self.nell])["event"]["result"]["hits"]
        }

    def saved_roll(self) -> Fields:
        for address in (self.kit, f"/characters/{self.blanks['character_id']}"):
            self.gm.patch(address, {"saved_rolls": [{"name": "Knife", "dice": "2d6", "damage": "1d6"}]})
        return {"name": "Knife"}

    def blows(self) -> Fields:
        return {"blows": self.result("use-roll", **self.saved_roll(), targets=[self.nell])["blows"]}

    def bridge_cast(self, person: Any, **ruling: int) -> int:
        cast = {"verb": "sense", "noun": "magic", **ruling}
        return int(person.post(f"{self.kit}/bridge/cast", cast)["event"]["id"])

    def prepared_fight(self) -> Fields:
        self.after("/fights/{fight_id}/end")
        foe = self.scene.character(self.gm, "Lurker", visibility="hidden", sorcery={})
        fighters = [at(self.kit), at(foe) | {"copies": 3}]
        return {"fight_id": self.gm.post(f"{self.url}/fights", {"fighters": fighters})["id"]}

    def attack(self) -> Fields:
        fight = self.gm.get(f"/fights/{self.blanks['fight_id']}")
        target = {"targets": [at(self.kit)]} if self.is_api else {"who": id_of(self.kit)}
        return self.saved_roll() | target | {"turn": fight["turn"]}

    def bare_fighter(self) -> Fields:
        return {"fighter_id": self.gm.get(f"/fights/{self.blanks['fight_id']}")["fighters"][-1]["id"]}

    def kept_plan(self) -> Fields:
        self.player.submit(f"{self.kit}/plan/gimmick", GIMMICK)
        return {"version": filled_in(self.player.page(f"{self.kit}/plan"))["version"]}

    def turned_away(self) -> Fields:
        self.scene.options(approve_characters=True)
        address = self.scene.character(self.player, "Newt", sorcery={})
        self.player.patch(address, {"archived": True})
        return {"character_id": id_of(address)}

    def no_host(self) -> Fields:
        User.objects.update(is_host=False)
        return NEWCOMER

    def discord(self) -> Fields:
        stand_in = self.stack.enter_context(StandIn())
        self.stack.callback(stand_in.shutdown)
        self.stack.enter_context(override_settings(DISCORD_API=stand_in.api))
        return {"url": ADDRESS}

    def elsewhere(self) -> int:
        """Returns another campaign of the GM's, which has a spell and an NPC."""
        campaign = self.gm.post("/campaigns", {"name": "Harbour", "house_spells": False})["id"]
        self.gm.post(f"/campaigns/{campaign}/spells", {"system": "sorcery", "name": "Frost Dart", "gp": 1})
        self.gm.post(f"/campaigns/{campaign}/characters", {"name": "Thug", "sorcery": {}})
        return int(campaign)

    def pack(self) -> Fields:
        return self.file(
            self.gm.post(f"/campaigns/{self.elsewhere()}/pack", {"name": "All", "everything": True})
        )

    def file(self, content: Fields) -> Fields:
        return content if self.is_api else {"file": ContentFile(json.dumps(content).encode(), "file.json")}

    def spell_list(self) -> Fields:
        rows = self.gm.call("get", f"{self.url}/spells/export.csv?system=cosmos").getvalue()
        return {"file": ContentFile(rows, "spells.csv")}


# Each is for the page and the API operation whose address ends this way. A field that is named as a blank of the
# address goes there, and a page also gets the other fields of its form.
EXAMPLES: dict[str, Callable[[Steps], Fields]] = {
    "/login": lambda do: {"username": User.objects.get(pk=do.gm.user.pk).name, "password": PASSWORD},
    "/sign-up": lambda do: NEWCOMER,
    "/first-account/*": Steps.no_host,
    "/reset/*": lambda do: {"password": NEW_PASSWORD},
    "/account": lambda do: {"current_password": PASSWORD, "new_password": NEW_PASSWORD},
    "/account/password": lambda do: {"current_password": PASSWORD, "new_password": NEW_PASSWORD},
    "/queue": lambda do: {"requests": [do.blanks["request_id"]], "verdict": "approve"},
    "/discord": Steps.discord,
    "/nights/start": lambda do: do.after("{url}/nights/end"),
    "/downtime/open": lambda do: do.after("/downtimes/{downtime_id}/cancel"),
    "/downtimes": lambda do: do.after("/downtimes/{downtime_id}/cancel"),
    "/downtimes/*/resolve": lambda do: do.after("/fights/{fight_id}/end"),
    # Spells
    "/campaigns/*/spells": lambda do: {"system": "cosmos", "name": "Quill"},
    "/spells/remove-house": lambda do: {"system": "cosmos"},
    "/spells/add-house": lambda do: {"system": "sorcery"},
    "/spells/update-starting": lambda do: {"system": "cosmos"},
    "/spells/*/submit": lambda do: {
        "spell_id": do.player.post(f"{do.url}/spells", {"system": "cosmos", "name": "Quill"})["id"]
    },
    "/spells/*/try": Steps.typed_spell,
    # Characters
    "/portrait": lambda do: {"file": ContentFile(plain(size=(1600, 1200)), "photo.jpg")},
    "/ask-again": Steps.turned_away,
    "/offer": lambda do: {
        "character_id": id_of(do.scene.character(do.gm, "Guard", sorcery={})),
        "description": "Stands firm.",
    },
    "/health": lambda do: {"system": "sorcery", "amount": 1},
    "/remove-condition": lambda do: do.after("{kit}/add-condition", name="Prone") | {"name": "Prone"},
    "/use-roll": Steps.saved_roll,
    "/apply-blows": Steps.blows,
    "/plan/gimmick": lambda do: GIMMICK,
    "/plan/submit": lambda do: PLAN,
    "/plan/send": Steps.kept_plan,
    "/plan/remove": lambda do: do.kept_plan() | {"step": 1},
    "/plan/take-back": lambda do: {
        "plan": do.player.post(f"{do.kit}/plan/submit", PLAN)["event"]["result"]["request"]
    },
    # Sorcery
    "/buy-gimmick": lambda do: GIMMICK,
    "/use-gimmick": lambda do: {"gimmick": do.result("sorcery/buy-gimmick", **GIMMICK)["purchase"]},
    "/stop-concentrating": lambda do: do.held_spell() and {},
    "/leave-range": Steps.held_spell,
    "/dismiss-effect": Steps.held_spell,
    "/use-effect": Steps.waiting_spell,
    "/apply-hits": Steps.hits,
    # Cosmos
    "/improvise": Steps.novice,
    "/drop-note": lambda do: {
        "notebook": do.result("cosmos/improvise", **do.novice(), rolls=HIT)["notebook"]
    },
    "/explosion": lambda do: {"amount": 2, "characters": [id_of(do.kit)]},
    "/move-in-time": lambda do: {"characters": [id_of(do.kit)], "days_ahead" if do.is_api else "when": 8},
    "/join-timelines": lambda do: {"timeline": do.scene.line},
    # The Bridge Hack
    "/events/*/answer": lambda do: {"event_id": do.bridge_cast(do.player), "needed": 1},
    "/save-spell": lambda do: {"event_id": do.bridge_cast(do.gm, needed=1), "name": "Wardsight"},
    # Fights
    "/fights/*": Steps.prepared_fight,
    "/fights/*/start": Steps.prepared_fight,
    "/fights/*/remove": Steps.prepared_fight,
    "/fights/*/reveal": Steps.prepared_fight,
    "/fights/*/attack": Steps.attack,
    "/fights/*/fighters": lambda do: {"others": "3 x Rat"},
    "/fighters/*/condition": lambda do: do.bare_fighter() | {"name": "Prone"},
    # Files
    "/campaigns/import": lambda do: do.file(do.gm.get(f"{do.url}/export")),
    "/characters/import": lambda do: do.file(do.gm.get(f"{do.kit}/export")),
    "/spells/import": Steps.spell_list,
    "/lists/*/import": Steps.spell_list,
    "/pack": lambda do: {"name": "All", "everything": True},
    "/packs/import": Steps.pack,
    "/copy": lambda do: {"from": do.elsewhere(), "everything": True},
}


def example_for(route: Route) -> Callable[[Steps], Fields] | None:
    return next((example for ending, example in EXAMPLES.items() if route.name.endswith(ending)), None)
