"""Finds what the catalogue says of the permanent gimmicks on a sheet."""

from django.db.models import Q

from characters.engine.world import World
from characters.models import Character
from rulebook.sorcery import gimmicks
from rulebook.sorcery.sheet import Sheet
from spells.models import Revision


def gimmicks_of(world: World, character: Character, sheet: Sheet) -> list[gimmicks.Permanent]:
    """Returns the gimmicks that are always on, secret ones too.

    A purchase keeps only a name, so it follows the entry that has or once had that name. An entry that is
    secret from the character's player does nothing for them.
    """
    bought = sheet.bought("gimmick")
    if not bought:
        return []
    revisions = Revision.objects.filter(
        spell__campaign_id=world.campaign.pk,
        spell__system="sorcery",
        spell__current__isnull=False,
        name__in=[each.name for each in bought],
    )
    if character.owner_id:
        revisions = revisions.filter(Q(spell__secret=False) | Q(spell__readers=character.owner_id))
    keys = dict(revisions.order_by("-spell__archived", "pk").values_list("name", "spell__key"))
    listed = world.spells(keys.values())
    found = (gimmicks.permanent(each, listed[keys[each.name]].rules) for each in bought if each.name in keys)
    return [each for each in found if each]
