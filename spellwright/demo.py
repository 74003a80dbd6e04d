"""A campaign part-way through an evening, for `serve --demo`. It is played out through the real actions."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from campaign.membership import invites
from campaign.models import Event, Member, User, new_key
from campaign.text import folded
from characters.approvals import authoring, requests
from characters.engine import journal
from characters.engine.systems import find_action
from characters.models import Character
from characters.sheets.actions import arrival, sheets
from characters.sheets.combat import blows
from gamenight.campaigns import campaigns
from gamenight.fights import actions as fights
from gamenight.fights import stages, turns
from gamenight.fights.schemas import Attack, FightAction, NewFight, NextTurn
from spells.kinds import kind_of
from spells.models import Spell

INVENTION: dict[str, Any] = {
    "name": "Starlight Lens",
    "level": 2,
    "color": "Violet",
    "effect": "damage",
    "dice": 1,
    "range_base": 6,
    "duration_base": 3,
    "parts": [
        {"kind": "damage", "dice": 1, "repeats": True},
        {"kind": "modify", "stat": "attack", "by": -2},
    ],
    "description": "Dr Vale bends the air into a lens, and a dead star’s light burns on wherever it falls.",
    "critical": "The star is seen by everyone, even through the roof.",
}
SAVED = (
    {"name": "Lamp Flare", "verb": "enhance", "noun": "energy", "needed": 1},
    {"name": "Read the Water", "verb": "sense", "noun": "matter", "needed": 1},
    {"name": "Still the Blood", "verb": "diminish", "noun": "body", "needed": 2},
)
EEL = {
    "name": "Lantern eel",
    "visibility": "name-only",
    "present": False,
    "cosmos": {"profile": "8A9211", "for_max": 3, "magic": None},
    "saved_rolls": [{"name": "Bite", "dice": "2d6+1", "damage": "1d6"}],
}


@dataclass(frozen=True)
class Hero:
    player: Member
    gm: Member
    system: str
    character: Character

    @property
    def target(self) -> dict[str, int]:
        return {"character": self.character.pk}

    def does(self, name: str, **fields: Any) -> Event:
        action = find_action(self.system, name)
        body = action.body.read(fields)
        return journal.perform(self.player, action, body, system=self.system, actor=self.character)

    def spell(self, name: str) -> int:
        return Spell.objects.get(campaign=self.gm.campaign, system=self.system, name_key=folded(name)).pk

    def learns(self, name: str, **terms: Any) -> int:
        event = self.does("learn", spell=self.spell(name), **terms)
        requests.decide(self.gm, event.result["request"], "approve", requests.approval_body()())
        return self.spell(name)


@transaction.atomic
def build() -> tuple[User, User]:
    """Builds the demo, and returns the GM's account and a player's. Neither has a password."""
    body = {"name": "The Drowned Observatory", "options": {"manual_rolls": True, "cosmos_starting_magic": 2}}
    gm = campaigns.create(_account("Game Master", is_host=True), campaigns.NewCampaign.read(body))
    player = invites.accept(_account("Player"), invites.create(gm, invites.NewInvite()).token)

    def hero(system: str, name: str, sheet: dict[str, Any], **fields: Any) -> Hero:
        made = sheets.made_by(
            journal.perform(
                player, arrival.create, sheets.new_body().read({"name": name, system: sheet, **fields})
            )
        )
        return Hero(player, gm, system, Character.objects.get(pk=made))

    oren = hero(
        "cosmos",
        "Dr Oren Vale",
        {"profile": "777A98", "for_max": 9, "magic": 2, "skills": {"Math": 1, "Physics": 1}},
        gear="Slide rule, the last director’s notebook",
        numbers={"Credits": 340},
    )
    mika = hero(
        "sorcery",
        "Mika Hoshino",
        {"gp_total": 30, "pp_max": 14, "hp_max": 24, "resolve": 3},
        gear="Paper charms, a torch with a weak battery",
        notes="Owes the ferryman a favour.",
    )
    thessaly = hero(
        "bridge",
        "Thessaly",
        {
            "attributes": {"str": "6S", "dex": "10D", "con": "8H", "int": "9C", "wis": "JH", "cha": "7D"},
            "temple": "gods",
            "patron": "7C",
        },
        gear="A bronze lamp, forty feet of rope",
    )
    _prepare(mika, oren)
    _fight_the_eels(mika, oren, thessaly)
    mika.does("learn", spell=mika.spell("Lure"), pay="pick")
    return gm.user, player.user


def _account(name: str, *, is_host: bool = False) -> User:
    user = User(name=name, is_host=is_host)
    user.set_unusable_password()
    user.save()
    return user


def _prepare(mika: Hero, oren: Hero) -> None:
    mika.does("buy-level", level=3)
    for name in ("Minor Blast", "Anime Leap", "Natural Armor", "Foxfire Lantern", "Petal Fall"):
        mika.learns(name, pay="pick")
    for spell in SAVED:
        authoring.create(mika.gm, "bridge", kind_of("bridge").text.read(spell))
    authoring.create(oren.player, "cosmos", kind_of("cosmos").text.read(INVENTION))
    lens = oren.learns(INVENTION["name"], method="invention")
    oren.does("study", spell=lens, rolls={"study": [5, 4]})
    known = [oren.learns(name, method="known") for name in ("Force Shield 1", "Knit Flesh")]
    oren.does("ready", spells=[lens, *known])


def _fight_the_eels(mika: Hero, oren: Hero, thessaly: Hero) -> None:
    """Plays a fight's first round. Its dice and cards are entered by hand, so that every demo tells the same story."""
    gm, key = mika.gm, new_key()
    eel = sheets.made_by(journal.perform(gm, arrival.create, sheets.new_body().read(EEL)))
    fighters = [
        {**oren.target, "initiative": 11},
        {**mika.target, "initiative": 9},
        {**thessaly.target, "initiative": 7},
        {"character": eel, "copies": 2, "initiative": 5},
    ]
    journal.perform(
        gm, stages.prepare, NewFight.read({"name": "The flooded stair", "fighters": fighters}), key=key
    )
    journal.perform(gm, stages.start, FightAction(), key=key)
    eels = Character.objects.filter(campaign=gm.campaign, name__startswith=f"{EEL['name']} ").order_by("pk")
    first = {"character": eels[0].pk}

    def next_turn() -> None:
        journal.perform(gm, turns.next_turn, NextTurn(), key=key)

    critical = {"cast": [6, 6], "confirm": [5, 5], "critical": [3, 4], "matrix": [2, 3], "damage": [4]}
    cast = oren.does("cast", spell=oren.spell(INVENTION["name"]), target=first, rolls=critical)
    if cast.result["blows"]:
        journal.perform(gm, blows.apply, blows.apply.body.read({"blows": cast.result["blows"]}))
    next_turn()
    mika.does("cast", spell=mika.spell("Natural Armor"))
    next_turn()
    light = thessaly.does(
        "cast",
        verb="enhance",
        noun="matter",
        description="The lamp flares, and the eels shrink from the stairs.",
        rolls={"draw": ["3H", "JC", "5D", "KS"]},
    )
    journal.answer(gm, light.pk, {"needed": 1})
    next_turn()
    for bitten, rolls in ((mika, {"roll": [2, 3], "damage": [2]}), (oren, {"roll": [6, 4], "damage": [3]})):
        fights.attack(gm, key, Attack.read({"name": "Bite", "targets": [bitten.target], "rolls": rolls}))
