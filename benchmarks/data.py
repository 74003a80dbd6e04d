"""The campaigns that are measured, played out through the real actions."""

from collections.abc import Callable, Collection
from itertools import cycle, islice
from typing import Any

from django.db import transaction
from django.test import Client

from campaign import log
from campaign.models import Event, Member, Mention, Token, User, new_key
from characters.engine import journal
from characters.engine.systems import find_action
from characters.models import Character
from characters.sheets.actions import arrival, sheets
from gamenight.campaigns import campaigns
from gamenight.fights import stages
from spells import entries, writing
from spells.kinds import kind_of

CHARACTERS, SPELLS, EVENTS, KNOWN, TABLES = 8, 200, 10_000, 30, 40
SHEETS: dict[str, dict[str, Any]] = {
    "sorcery": {"gp_total": 200, "pp_max": 9_999},
    "cosmos": {"profile": "777L98", "for_max": 12, "magic": 5},
    "bridge": {"attributes": {"int": "9C"}},
}
LEARNING: dict[str, dict[str, Any]] = {"sorcery": {"pay": "gp"}, "cosmos": {"method": "known"}}
STAPLES = {"sorcery": "minor blast", "cosmos": "damage 1"}


class Group:
    def __init__(self, gm: User, player: User, systems: list[str], spells: int) -> None:
        """Sorcery and Cosmos each have half of the `spells`, counting those that a campaign starts with."""
        body = {"name": "Benchmark", "systems": systems, "options": {"bridge_spoken_rulings": True}}
        self.gm = campaigns.create(gm, campaigns.NewCampaign.read(body))
        self.player = Member.objects.create(campaign=self.gm.campaign, user=player)
        for system in sorted(STAPLES.keys() & systems):
            count = spells // 2 - entries.catalogue(self.gm, system).count()
            fields = {"description": "Light gathers, turns once, and is gone. " * 5}
            texts = [kind_of(system).text.read({"name": f"Spell {n}", **fields}) for n in range(count)]
            writing.create(self.gm.campaign, system, texts, approved=True)

    def act(self, character: Character, system: str, name: str, **fields: Any) -> None:
        action = find_action(system, name)
        journal.perform(self.gm, action, action.body.read(fields), system=system, actor=character)

    def staple(self, system: str) -> int:
        return entries.catalogue(self.gm, system).get(name_key=STAPLES[system]).pk

    def character(self, system: str, known: int) -> Character:
        body = {"name": f"{system.title()} hero", system: SHEETS[system], "owner": self.player.user_id}
        event = journal.perform(self.gm, arrival.create, sheets.new_body().read(body))
        made = Character.objects.get(pk=sheets.made_by(event))
        if system == "sorcery":
            self.act(made, system, "buy-level", level=10)
        if system in LEARNING:
            others = entries.catalogue(self.gm, system, "spell light gathers")[: known - 1]
            spells = [self.staple(system), *(spell.pk for spell in others)]
            for spell in spells:
                self.act(made, system, "learn", spell=spell, **LEARNING[system])
            if system == "cosmos":
                self.act(made, system, "ready", spells=spells[:10])
        return made

    def copy(self, party: list[Character], count: int, *, archived: bool) -> None:
        for original in islice(cycle(party), count):
            event = journal.perform(self.gm, arrival.duplicate, arrival.duplicate.body(), actor=original)
            Character.objects.filter(pk=sheets.made_by(event)).update(archived=archived)

    def play_until(self, party: dict[str, Character], length: int) -> None:
        """One real cast in each system, and then copies of those events."""
        stranger = {"name": "Imp", "force": 7}
        self.act(party["sorcery"], "sorcery", "cast", spell=self.staple("sorcery"), targets=[{"name": "Imp"}])
        self.act(
            party["cosmos"],
            "cosmos",
            "cast",
            spell=self.staple("cosmos"),
            target=stranger,
            rolls={"cast": [5, 6]},
        )
        self.act(party["bridge"], "bridge", "cast", verb="sense", noun="magic", needed=1)
        with log.locked(self.gm) as campaign:
            casts = list(campaign.events.filter(kind="cast").values())
            numbers = range(campaign.seq + 1, campaign.seq + 1 + length - campaign.events.count())
            for start in range(0, len(numbers), 2_000):
                batch = zip(cycle(casts), numbers[start : start + 2_000], strict=False)
                copies = Event.objects.bulk_create(
                    Event(**cast | {"id": None, "seq": seq, "snapshots": None}) for cast, seq in batch
                )
                Mention.objects.bulk_create(
                    Mention(
                        event=event, campaign=campaign, subject=event.subject, seq=event.seq, touched=True
                    )
                    for event in copies
                )
            campaign.seq = numbers[-1]
            log.tick(campaign)


def _campaign(gm: User, player: User, scale: int, *, crowded: bool = False) -> dict[str, Any]:
    """Unless it is `crowded`, all but eight characters are archived, as years of play leave them."""
    group = Group(gm, player, list(SHEETS), SPELLS * scale)
    party = [group.character(system, KNOWN) for system in islice(cycle(SHEETS), CHARACTERS)]
    group.copy(party, CHARACTERS * (scale - 1), archived=not crowded)
    first = dict(zip(SHEETS, party, strict=False))
    group.play_until(first, EVENTS * scale)
    return {
        "id": group.gm.campaign_id,
        "characters": {system: character.pk for system, character in first.items()},
        "spells": {system: group.staple(system) for system in STAPLES},
    }


def _fight(gm: User, player: User) -> dict[str, Any]:
    """A running fight in which a hero of each game has nine copies."""
    group, key = Group(gm, player, list(SHEETS), SPELLS), new_key()
    party = {system: group.character(system, KNOWN) for system in SHEETS}
    fighters = [{"character": each.pk, **more} for each in party.values() for more in ({}, {"copies": 9})]
    journal.perform(group.gm, stages.prepare, stages.prepare.body.read({"fighters": fighters}), key=key)
    journal.perform(group.gm, stages.start, stages.start.body(), key=key)
    return {"id": group.gm.campaign_id}


def _small_group(gm: User, player: User) -> dict[str, int]:
    group = Group(gm, player, ["sorcery"], 100)
    return {
        "id": group.gm.campaign_id,
        "character": group.character("sorcery", 6).pk,
        "spell": group.staple("sorcery"),
    }


def _credentials(user: User) -> dict[str, str]:
    browser = Client()
    browser.force_login(user)
    return {"session": browser.cookies["sessionid"].value, "token": Token.issue(user)}


@transaction.atomic
def build(names: Collection[str]) -> dict[str, Any]:
    """Makes these campaigns, and returns what a client needs in order to find them."""
    gm, player = User.objects.create(name="GM", is_host=True), User.objects.create(name="Player")
    makers: dict[str, Callable[[], Any]] = {
        "usual": lambda: _campaign(gm, player, 1),
        "tenfold": lambda: _campaign(gm, player, 10),
        "crowded": lambda: _campaign(gm, player, 10, crowded=True),
        "fight": lambda: _fight(gm, player),
        "tables": lambda: [_small_group(gm, player) for _ in range(TABLES)],
    }
    made = {name: make() for name, make in makers.items() if name in names}
    return {"gm": _credentials(gm), "player": _credentials(player), **made}
