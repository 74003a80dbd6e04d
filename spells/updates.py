"""What an older campaign would gain by taking the starting spells as they are now."""

from dataclasses import dataclass

from campaign.text import folded
from spells import entries, writing
from spells.entries import Entry
from spells.kinds import SpellText, kind_of
from spells.models import Spell


@dataclass(frozen=True)
class Update:
    changed: list[tuple[Entry, SpellText]]
    """Each unedited starting spell that is behind, and its present text."""
    new: list[SpellText]


def offered(campaign_id: int, system: str) -> Update:
    """Returns the update. New spells come only along with changes, so one that is deleted isn't offered again."""
    changed = behind(campaign_id, system)
    house = entries.of_campaign(campaign_id).filter(system=system, origin=Spell.Origin.HOUSE)
    if not changed or not house.filter(archived=False).exists():
        return Update(changed, [])
    newer = set(map(folded, kind_of(system).newer)) - set(house.values_list("name_key", flat=True))
    missing = writing.missing_house_spells(campaign_id, system)
    return Update(changed, [text for text in missing if folded(text.name) in newer])


def behind(campaign_id: int, system: str) -> list[tuple[Entry, SpellText]]:
    """Returns the listed starting spells that lack their parts. One that was ever edited is left out."""
    kind = kind_of(system)
    texts = {folded(text.name): text for text in (*kind.game_spells, *kind.house_spells) if text.parts}
    unedited = writing.listed(campaign_id, system).filter(
        name_key__in=texts, current__number=1, current__parts=[]
    )
    found = entries.read(unedited.exclude(origin=Spell.Origin.TABLE).order_by("level", "sort_key"))
    pairs = [(entry, texts[entry.spell.name_key]) for entry in found]
    return [(entry, text) for entry, text in pairs if entry.text == text.model_copy(update={"parts": []})]
