"""A campaign whose starting spells are out of date."""

from spells.kinds import kind_of
from spells.models import Revision, Spell


def as_before_parts(group):
    newer = [name for system in ("sorcery", "cosmos") for name in kind_of(system).newer]
    Spell.objects.filter(campaign_id=group.id, current__name__in=newer).delete()
    Revision.objects.filter(spell__campaign_id=group.id).update(parts=[])
    return group
