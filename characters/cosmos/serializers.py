"""A Cosmos sheet in the API."""

from collections.abc import Iterable
from typing import Any

from characters.cosmos import reading, sheets
from characters.cosmos.store import spell_keys
from characters.engine.world import World
from rulebook.cosmos import career, clock, training, units
from rulebook.cosmos.sheet import Effect, Sheet, levels


def show(world: World, sheet: Sheet) -> dict[str, Any]:
    book, wounds = reading.book(world, sheet), sheet.wounds
    seen = {key: entry.id for key, entry in world.spells(spell_keys(sheet)).items() if world.sees_spell(key)}

    def ids(keys: Iterable[str]) -> list[int]:
        return [seen[key] for key in keys if key in seen]

    def effect(each: Effect) -> dict[str, Any]:
        inside = (world.characters[key] for key in each.inside)
        return {
            **vars(each),
            "spell": seen.get(each.spell),
            "name": world.spell_name(each.spell),
            "inside": [character.pk for character in inside if world.knows_of(character)],
        }

    return {
        **sheets.editable(sheet),
        "known": ids(sheet.known),
        "ready": ids(sheet.ready),
        "known_levels": levels(sheet.known, book),
        "known_limit": sheet.known_limit,
        "ready_levels": levels(sheet.ready, book),
        "ready_limit": sheet.ready_limit,
        "wounds": {"end": wounds.endurance, "dex": wounds.dexterity, "str": wounds.strength},
        "conscious": sheet.conscious,
        "dead": sheet.dead,
        "out_cold": sheet.out_cold,
        "hours_until_full": units.plain(clock.hours_until_full(sheet)),
        "shields": [effect(each) for each in sheet.shields],
        "effects": [effect(each) for each in sheet.effects if not each.shield],
        "spells": [
            {**vars(record), "spell": seen[record.spell], "forget": ids(record.forget)}
            for record in sheet.records
            if record.spell in seen
        ],
        "notebook": [vars(note) for note in sheet.notebook],
        "blasts": [vars(blast) for blast in sheet.blasts if world.member.is_gm],
        "downtime": sheet.downtime,
        "days_studied": sheet.days_studied,
        "uses": sheet.uses,
        "training_failures": training.failures(sheet),
        "next": [advice.action for advice in career.next_steps(sheet, book)],
    }
