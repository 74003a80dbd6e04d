"""Making spells secret or known, and archiving or restoring them."""

from collections import Counter
from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from campaign import log
from campaign.errors import NotFound, TooLarge
from campaign.membership import access
from campaign.models import Member
from rulebook import words
from spells import entries, writing
from spells.models import Spell

MOST_CHANGED = 25_000
# The log counts more spells than this, and doesn't name them.
MOST_NAMED = 5


def change(
    member: Member, ids: Collection[int], *, secret: bool | None = None, archived: bool | None = None
) -> int:
    """Changes all of these spells or none, as one event. Returns how many weren't so already."""
    if len(ids) > MOST_CHANGED:
        raise TooLarge(f"At most {MOST_CHANGED:,} spells can be changed at once.")
    with log.locked(member):
        rows = entries.visible(member).filter(pk__in=ids).order_by("sort_key")
        spells = list(rows.only("key", "system", "secret", "archived", "submitted", "current_id", "name_key"))
        if len(spells) < len(set(ids)):
            raise NotFound("spell")
        hiding = [spell for spell in spells if secret not in (None, spell.secret)]
        moving = [spell for spell in spells if archived not in (None, spell.archived)]
        deeds = []
        if hiding:
            access.require_gm(member, "keep a spell secret")
            _rows(hiding).update(secret=secret)
            deeds.append(f"makes {_named(hiding)} {'secret' if secret else 'known'}")
        if moving:
            access.require_gm(member, "archive or restore a spell")
            if not archived:
                _restore_namesakes(member, moving)
            _rows(moving).update(archived=archived)
            deeds.append(f"{'archives' if archived else 'restores'} {_named(moving)}")
        changed = {*hiding, *moving}
        if changed:
            systems = {spell.system for spell in changed}
            system = systems.pop() if len(systems) == 1 else ""
            # This is no use of a spell, so its import can still be undone. A proposal's approval can't.
            proposed = [spell for spell in changed if spell.submitted]
            writing.note(member, system, ", and ".join(deeds), *proposed, named=changed)
        return len(changed)


def _restore_namesakes(member: Member, spells: Sequence[Spell]) -> None:
    """Restores, one at a time, those whose name another spell may have, so that a clash is refused by name."""
    listed = Spell.objects.filter(campaign_id=member.campaign_id, current__isnull=False, archived=False)
    names = [*listed.values_list("system", "name_key"), *((each.system, each.name_key) for each in spells)]
    uses = Counter((system, key.partition("\n")[0]) for system, key in names)
    for spell in spells:
        if uses[spell.system, spell.name_key.partition("\n")[0]] > 1:
            writing.require_free_name(
                writing.listed(member.campaign_id, spell.system), _named([spell]), spell
            )
            _rows([spell]).update(archived=False)


def _rows(spells: Sequence[Spell]) -> QuerySet[Spell]:
    return Spell.objects.filter(pk__in=[spell.pk for spell in spells])


def _named(spells: Sequence[Spell]) -> str:
    if len(spells) > MOST_NAMED:
        return words.count(len(spells), "spell")
    return words.listed(entries.names_of(_rows(spells).order_by("sort_key")))
