"""Fights in and out of their tables. `Campaign.fight` names the running one, which spares other pages a query."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from itertools import groupby
from typing import Any, NamedTuple

from campaign.errors import Conflict, NotFound
from campaign.models import Campaign
from characters.engine import fighting
from characters.engine.play import Play
from characters.engine.sheet_rows import save_items
from characters.engine.stores import LogLine, Store
from characters.engine.world import World
from characters.models import Character
from gamenight.fights import models
from rulebook.fights import Fight, Fighter

COLUMNS = ("name", "status", "round", "current", "turn", "open_turn")
# The lookup for each of a fighter's fields, from the fight's table.
FIGHTER_LOOKUPS = {each.name: f"fighters__{each.name}" for each in fields(Fighter)} | {
    "id": "fighters__serial",
    "character": "fighters__character__key",
    "original": "fighters__original__key",
}


class Stored(NamedTuple):
    id: int
    fight: Fight


class Rows:
    """Loads fights with their ids, in one query."""

    kind = "stored fight"

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Stored]:
        fights = models.Fight.objects.filter(campaign_id=world.campaign.pk, key__in=keys)
        names = ("pk", "key", "spent", "departed", *COLUMNS, "fighters__in_lineup", *FIGHTER_LOOKUPS.values())
        rows = fights.order_by("pk", "fighters__pk").values(*names)
        found = {}
        for key, group in groupby(rows, lambda row: row["key"]):
            lists: dict[str, list[dict[str, Any]]] = {"fighters": [], "lineup": []}
            for row in group:
                if (in_lineup := row["fighters__in_lineup"]) is not None:
                    fighter = {name: row[lookup] for name, lookup in FIGHTER_LOOKUPS.items()}
                    lists["lineup" if in_lineup else "fighters"].append(fighter)
            found[key] = Stored(row["pk"], FIGHTS.json.validate_python(row | lists))
        # An ended fight's copies are archived, and would otherwise be loaded one by one.
        world.characters.among(key for stored in found.values() for key in stored.fight.characters)
        return found


ROWS = Rows()


class Fights(Store[Fight]):
    kind = fighting.KIND
    state = Fight
    gm_undoes = True

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, Fight]:
        return {key: stored.fight for key, stored in world.states(ROWS, keys).items()}

    def get(self, play: Play, key: str) -> Fight:
        """Returns the fight that an action is performed on, which must still exist under the lock."""
        fight = play.states(self, [key]).get(key)
        if fight is None or (fight.status == "prepared" and not play.by_gm):
            raise NotFound("fight")
        return fight

    def write(self, world: World, key: str, before: Fight | None, after: Fight | None) -> None:
        _mark_running(world, key, after)
        rows = models.Fight.objects.filter(campaign_id=world.campaign.pk, key=key)
        old, new = before or Fight(""), after or Fight("")
        columns = {name: getattr(new, name) for name in COLUMNS} | {"spent": sorted(new.spent)}
        columns["departed"] = [asdict(each) for each in new.departed]
        if after is None:
            rows.delete()
        elif before is None:
            rows.create(campaign=world.campaign, key=key, **columns)
        else:
            rows.update(**columns)
        if (old.status, old.fighters, old.lineup) == (new.status, new.fighters, new.lineup):
            return
        if after:
            row = rows.get()
            for in_lineup, was, now in ((False, old.fighters, new.fighters), (True, old.lineup, new.lineup)):
                owner = {"fight": row, "in_lineup": in_lineup}
                save_items(models.Fighter, owner, was, now, lambda each: _columns(world, each))
            _mark_presence(world, after)

    def preview(self, world: World, now: Fight | None, then: Fight | None) -> list[LogLine]:
        if now is None or then is None:
            return [LogLine("The fight is removed" if then is None else "The fight is brought back")]
        if then.status != "running":
            return [LogLine(f"{then.name} is {then.status}, as it was")]
        acting = then.acting
        whose = f", on {name_of(world, acting)}’s turn" if acting else ""
        return [LogLine(f"{then.name} is back in round {then.round}{whose}")]


FIGHTS = Fights()


def name_of(world: World, fighter: Fighter) -> str:
    return world.characters[fighter.character].name if fighter.character else fighter.name


def _columns(world: World, fighter: Fighter) -> dict[str, Any]:
    columns = asdict(fighter)
    columns["serial"] = columns.pop("id")
    return columns | {name: world.characters.get(columns[name] or "") for name in ("character", "original")}


def _mark_running(world: World, key: str, fight: Fight | None) -> None:
    campaign = world.campaign
    runs = fight is not None and fight.status == "running"
    if runs == (campaign.fight == key):
        return
    if runs and campaign.fight:
        raise Conflict("fight-running", "Another fight is running. End that one first.")
    campaign.fight = key if runs else ""
    Campaign.objects.filter(pk=campaign.pk).update(fight=campaign.fight)


def _mark_presence(world: World, fight: Fight) -> None:
    """Keeps a prepared fight's copies out of the scene, and a running fight's fighters in it.

    It follows from the fight, so it also holds after an undo or an import.
    """
    if fight.status == "running":
        moved = [each for each in world.characters.among(fight.characters).values() if not each.present]
    elif fight.status == "prepared":
        copies = world.characters.among(each.character or "" for each in fight.fighters if each.original)
        moved = [each for each in copies.values() if each.present and each.is_npc]
    else:
        return
    for each in moved:
        each.present = not each.present
    Character.objects.bulk_update(moved, ["present"])
