"""Finds what the catalogue says of the gimmicks on a sheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from characters.engine.play import Play
from characters.engine.world import World
from characters.models import Character
from characters.sorcery.store import SHEETS
from rulebook.running import Running
from rulebook.sorcery import gimmicks
from rulebook.sorcery.party import SYSTEM
from rulebook.sorcery.sheet import Purchase, Sheet
from spells.entries import Entry
from spells.models import Revision

SECRET_GIMMICK = "a secret gimmick"


class Listed(NamedTuple):
    """An approved entry, once for each player who has been let in on it."""

    key: str
    secret: bool
    reader: int | None


class Listings:
    """The entries that have or once had each name, with the one in force last."""

    kind = "gimmick-listings"

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, list[Listed]]:
        revisions = Revision.objects.filter(
            spell__campaign_id=world.campaign.pk,
            spell__system=SYSTEM,
            spell__current__isnull=False,
            name__in=keys,
        )
        rows = revisions.order_by("-spell__archived", "pk")
        found = defaultdict(list)
        for name, key, secret, reader in rows.values_list(
            "name", "spell__key", "spell__secret", "spell__readers"
        ):
            found[name].append(Listed(key, secret, reader))
        world.spells(each.key for listed in found.values() for each in listed)
        return found


LISTINGS = Listings()


def entries_of(world: World, character: Character, sheet: Sheet) -> dict[Purchase, Entry]:
    """Returns the catalogue's entry for each gimmick that has one, secret ones too.

    A purchase keeps only a name, so it follows the entry that has or once had that name. An entry that is
    secret from the character's player does nothing for them.
    """
    bought, owner = sheet.bought("gimmick"), character.owner_id
    listings = world.states(LISTINGS, dict.fromkeys(each.name for each in bought))
    keys = {
        name: each.key
        for name, listed in listings.items()
        for each in listed
        if not owner or not each.secret or each.reader == owner
    }
    entries = world.spells(keys.values())
    return {each: entries[keys[each.name]] for each in bought if each.name in keys}


def as_seen(world: World, character: Character, sheet: Sheet) -> Sheet:
    """Returns the sheet without the names of the gimmicks that are secret from the member."""
    listed = entries_of(world, character, sheet)
    secret = {bought for bought, entry in listed.items() if not world.sees_spell(entry.key)}
    if not secret:
        return sheet
    shown = (
        replace(each, name=SECRET_GIMMICK, exception="") if each in secret else each
        for each in sheet.purchases
    )
    return replace(sheet, purchases=tuple(shown))


def use_entry(play: Play, sheet: Sheet, purchase: Purchase) -> None:
    """Makes an action on a gimmick as secret as its entry in the catalogue is."""
    if entry := entries_of(play, play.actor, sheet).get(purchase):
        play.used.add(entry.key)


def gimmicks_of(world: World, character: Character, sheet: Sheet) -> list[Running]:
    """Returns the gimmicks that are always on."""
    listed = entries_of(world, character, sheet)
    found = (gimmicks.permanent(character.key, bought, entry.rules) for bought, entry in listed.items())
    return [each for each in found if each]


def always_on(world: World, characters: Sequence[Character]) -> list[Running]:
    sheets = world.states(SHEETS, (each.key for each in characters))
    world.states(LISTINGS, {each.name for sheet in sheets.values() for each in sheet.bought("gimmick")})
    found = (gimmicks_of(world, world.characters[key], sheet) for key, sheet in sheets.items())
    return [each for permanent in found for each in permanent if each.parts]
