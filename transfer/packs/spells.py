"""A pack's spells. They match approved ones by game and name, so a player's draft is never touched."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from campaign import name_keys
from campaign.models import Campaign
from campaign.text import folded
from rulebook import limits
from spells import entries
from spells.entries import Entry
from spells.importing import Staged
from spells.kinds import SpellText, kind_of
from spells.models import Spell
from transfer.packs.contents import Pack
from transfer.packs.things import Thing
from transfer.reading import Json


def packed(found: Iterable[Entry]) -> dict[str, Json]:
    """Returns the spells for a pack, by their keys in the campaign. A second of one name becomes "Bolt (2)"."""
    spells: dict[str, Json] = {}
    taken = set()
    for entry in sorted(found, key=lambda entry: entry.spell.archived):
        system, name, number = entry.spell.system, entry.name, 1
        while (system, folded(name)) in taken:
            number += 1
            name = f"{entry.name[: limits.NAME - 8]} ({number})"
        taken.add((system, folded(name)))
        spells[entry.key] = {
            "key": f"spell-{len(spells) + 1}",
            "system": system,
            "secret": entry.spell.secret,
            "text": entry.text.model_dump(mode="json") | {"name": name},
        }
    return spells


def things(campaign: Campaign, pack: Pack, origin: str) -> Iterator[Thing]:
    """A house spell doesn't match an archived spell of the table's own, since nobody is asked about those."""
    brought = [spell for spell in pack.file.spells if spell.system in campaign.systems]
    held = _namesakes(campaign, {(spell.system, folded(pack.texts[spell.key].name)) for spell in brought})
    for spell in brought:
        text = pack.texts[spell.key]
        thing = Thing(f"spell:{spell.system}:{folded(text.name)}", text.name, spell, _compared(text))
        thing.secret, thing.worded = spell.secret, partial(_worded, spell.system)
        namesakes = held.get((spell.system, folded(text.name)), [])
        if origin == Spell.Origin.HOUSE:
            namesakes = [each for each in namesakes if each.spell.origin == origin or not each.spell.archived]
        if namesakes:
            exact = name_keys.twin_key(text.name)
            entry = min(namesakes, key=lambda each: (each.spell.archived, each.spell.name_key != exact))
            thing.row, thing.ours, thing.archived = entry.spell, _compared(entry.text), entry.spell.archived
            thing.name = entry.name
        yield thing


def clashing_drafts(campaign: Campaign, new: Sequence[Thing]) -> list[str]:
    """Returns the names of these spells that a player has submitted a draft of. Other drafts are private."""
    drafts = Spell.objects.filter(campaign=campaign, current=None, submitted=True, archived=False)
    names = set(drafts.values_list("system", "name_key"))
    return [thing.name for thing in new if (thing.item.system, folded(thing.name)) in names]


def stage(
    campaign: Campaign, pack: Pack, spells: Sequence[Thing], origin: str
) -> tuple[list[Staged], dict[str, str]]:
    """Returns the rows to write, and the campaign's key for each of the pack's. No secret spell is made known."""
    staged = {system: Staged(campaign, system, origin) for system in campaign.systems}
    keys = {}
    for thing in spells:
        spell, old, text = thing.item, thing.row, pack.texts[thing.item.key]
        keys[spell.key] = old.key if old else staged[spell.system].add(text, secret=spell.secret)
        if old and thing.is_written:
            reworded = text.model_copy(update={"name": thing.name}) if thing.differing else None
            staged[spell.system].change(old, reworded, secret=old.secret or spell.secret)
    return [each for each in staged.values() if each.keys], keys


def _namesakes(campaign: Campaign, names: set[tuple[str, str]]) -> dict[tuple[str, str], list[Entry]]:
    """Returns the approved spells, newest first, that have each of these games and folded names."""
    approved = entries.of_campaign(campaign.pk).filter(current__isnull=False).order_by("-pk")
    rows = approved.values_list("pk", "system", "name_key") if names else ()
    wanted = {pk: name for pk, system, key in rows if (name := (system, key.partition("\n")[0])) in names}
    found: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries.read(approved.filter(pk__in=wanted)):
        found.setdefault(wanted[entry.id], []).append(entry)
    return found


def _compared(text: SpellText) -> Json:
    # Without the defaults, so that a field which a later version adds doesn't look like an edit.
    return {"text": text.model_dump(mode="json", exclude={"name"}, exclude_defaults=True)}


def _worded(system: str, fields: Json) -> dict[str, object]:
    kind = kind_of(system)
    text = kind.text.model_validate({"name": "Spell", **fields["text"]})
    return {**dict(kind.facts(text)), "Description": text.description}
