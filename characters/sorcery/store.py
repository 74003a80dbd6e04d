"""Sorcery sheets in and out of their tables, and what the log says when one changes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from django.db.models import Model

from characters.engine.sheet_rows import reader, save_items
from characters.engine.stores import LogLine, Readout, SheetStore
from characters.engine.world import World
from characters.models import Character
from characters.sorcery import models
from rulebook.sorcery import effects, spellbook
from rulebook.sorcery.sheet import Award, Concentration, Effect, Hit, Purchase, Sheet

# Each part of a sheet that has a table of its own, with the rules' dataclass for a row.
PARTS: dict[str, tuple[type[Model], type]] = {
    "awards": (models.Award, Award),
    "purchases": (models.Purchase, Purchase),
    "effects": (models.Effect, Effect),
    "hits": (models.Hit, Hit),
    "concentration": (models.Concentration, Concentration),
}
NUMBERS = tuple(each.name for each in fields(Sheet) if each.name not in PARTS)
SOURCES = {"id": "serial", "spell": "spell__key", "caster": "caster__key", "target": "target__key"}
_read = reader(
    {
        "numbers": (models.Sheet, "character_id", {name: name for name in NUMBERS}),
        **{
            part: (model, "sheet_id", {each.name: SOURCES.get(each.name, each.name) for each in fields(item)})
            for part, (model, item) in PARTS.items()
        },
    }
)


class SorceryStore(SheetStore[Sheet]):
    kind = "sorcery"
    state = Sheet

    def load(self, characters: Sequence[Character]) -> Mapping[str, Sheet]:
        keys = {character.pk: character.key for character in characters}
        found: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        for owner, part, row in _read(list(keys)):
            if part == "numbers":
                found[owner].update(row)
            elif part == "concentration":
                found[owner][part] = row
            else:
                found[owner].setdefault(part, []).append(row)
        return {keys[owner]: self.json.validate_python(sheet) for owner, sheet in found.items()}

    def save(self, world: World, character: Character, before: Sheet | None, after: Sheet) -> None:
        numbers = {name: getattr(after, name) for name in NUMBERS}
        if before is None:
            models.Sheet.objects.create(character=character, **numbers)
        elif any(getattr(before, name) != value for name, value in numbers.items()):
            models.Sheet.objects.filter(pk=character.pk).update(**numbers)
        for part, (model, _) in PARTS.items():
            old, new = _items(before or Sheet(), part), _items(after, part)
            if old != new:
                world.spells(key for item in new if (key := getattr(item, "spell", None)))
                save_items(model, {"sheet_id": character.pk}, old, new, lambda item: _columns(world, item))

    def delete(self, character: Character) -> None:
        models.Sheet.objects.filter(pk=character.pk).delete()

    def readout(self, world: World, state: Sheet) -> Readout:
        held = state.concentration
        return {
            "Body": state.body.replace("t-mecha", "t mecha"),
            "Sorcery Level": state.level,
            "GP earned": state.gp_total,
            "GP free": state.gp_free,
            "PP": state.pp,
            "Maximum PP": state.pp_max,
            "HP": state.hp,
            "Maximum HP": state.hp_max,
            "Resolve": state.resolve,
            "Mecha Strength": state.mecha_strength,
            "Mecha Resolve": state.mecha_resolve,
            "Reserved": [_purchase(each) for each in state.purchases if each.request],
            "Bought": [
                _purchase(each) for each in state.purchases if not each.request and each.kind != "level"
            ],
            "Concentrating on": LogLine(held.name, (held.spell,)) if held else "nothing",
            "Effects": [
                LogLine(f"{each.name} ({effects.remaining(each)})", (each.spell,)) for each in state.effects
            ],
        }


def _items(sheet: Sheet, part: str) -> tuple[Any, ...]:
    value = getattr(sheet, part)
    return value if isinstance(value, tuple) else (value,) if value else ()


def _columns(world: World, item: Any) -> dict[str, Any]:
    columns = {"serial" if name == "id" else name: value for name, value in vars(item).items()}
    if key := columns.get("spell"):
        columns["spell"] = world.spells([key])[key].spell
    for name in columns.keys() & {"caster", "target"}:
        columns[name] = world.characters[columns[name]]
    return columns


def _purchase(purchase: Purchase) -> LogLine:
    text = f"{purchase.name} for {spellbook.paid(purchase)}"
    return LogLine(text, (purchase.spell,) if purchase.spell else ())


SHEETS = SorceryStore()
