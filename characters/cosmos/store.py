"""A Cosmos sheet in and out of its tables, and how its changes read in the log."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from characters.cosmos import models
from characters.engine.sheet_rows import reader, save_items
from characters.engine.stores import LogLine, Readout, SheetStore
from characters.engine.world import World
from characters.models import Character
from rulebook import words
from rulebook.cosmos import body, units
from rulebook.cosmos.scores import Profile, Skill
from rulebook.cosmos.sheet import Blast, Effect, Note, Record, Sheet, Wounds
from rulebook.dice import Dice
from spells.cosmos import schools

SCORES = [field.name for field in fields(Profile)]
LOSSES = [f"lost_{field.name}" for field in fields(Wounds)]
NESTED = ("profile", "wounds", "species", "skills", "notebook", "records", "effects", "blasts")
PLAIN = [field.name for field in fields(Sheet) if field.name not in NESTED]
RECORD = [field.name for field in fields(Record) if field.name != "spell"]
EFFECT = [field.name for field in fields(Effect) if field.name not in ("id", "spell")]
LISTS = {"forget", "waived", "inside"}


def _same(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


_read = reader(
    {
        "medium": (models.Medium, "pk", _same(["species", *SCORES, *LOSSES, *PLAIN])),
        "lines": (models.Line, "medium_id", _same(["text", "level"]) | {"id": "serial"}),
        "records": (models.Record, "medium_id", _same(RECORD) | {"spell": "spell__key"}),
        "effects": (models.Effect, "medium_id", _same(EFFECT) | {"id": "serial", "spell": "spell__key"}),
        "blasts": (models.Blast, "medium_id", _same(["damage", "radius_m"]) | {"id": "serial"}),
    }
)


class CosmosStore(SheetStore[Sheet]):
    kind = "cosmos"
    state = Sheet

    def load(self, characters: Sequence[Character]) -> Mapping[str, Sheet]:
        keys = {character.pk: character.key for character in characters}
        found: defaultdict[int, defaultdict[str, Any]] = defaultdict(lambda: defaultdict(list))
        for owner, part, row in _read(list(keys)):
            sheet = found[owner]
            if part == "medium":
                sheet.update(row, profile=row, species=Dice.parse(row["species"]))
                sheet["wounds"] = Wounds(*(row[name] for name in LOSSES))
            elif part != "lines":
                sheet[part].append(row | {name: _list(row[name]) for name in LISTS & row.keys()})
            elif row["id"] is None:
                sheet["skills"].append(Skill(row["text"], row["level"]))
            else:
                sheet["notebook"].append(row)
        return {keys[owner]: self.json.validate_python(dict(sheet)) for owner, sheet in found.items()}

    def save(self, world: World, character: Character, before: Sheet | None, after: Sheet) -> None:
        if before is None:
            models.Medium.objects.create(character=character, **_columns(after))
        elif changed := dict(_columns(after).items() - _columns(before).items()):
            models.Medium.objects.filter(pk=character.pk).update(**changed)
        before, owner = before or Sheet(), {"medium_id": character.pk}
        spells = world.spells(spell_keys(after))

        def line(item: Skill | Note) -> dict[str, Any]:
            if isinstance(item, Skill):
                return {"text": item.name, "level": item.level}
            return {"serial": item.id, "text": item.text, "level": item.level}

        def record(item: Record) -> dict[str, Any]:
            return {"spell_id": spells[item.spell].id, **{name: getattr(item, name) for name in RECORD}}

        def effect(item: Effect) -> dict[str, Any]:
            columns = {name: getattr(item, name) for name in EFFECT}
            return {"serial": item.id, "spell_id": spells[item.spell].id, **columns}

        def blast(item: Blast) -> dict[str, Any]:
            return {"serial": item.id, "damage": item.damage, "radius_m": item.radius_m}

        lines: list[tuple[Skill | Note, ...]] = [each.skills + each.notebook for each in (before, after)]
        save_items(models.Line, owner, lines[0], lines[1], line)
        save_items(models.Record, owner, before.records, after.records, record)
        save_items(models.Effect, owner, before.effects, after.effects, effect)
        save_items(models.Blast, owner, before.blasts, after.blasts, blast)
        # The school follows the sheet, so that undoing its founding takes it off the list.
        if after.founded and not before.founded:
            schools.enter(character.campaign_id, after.founded, after.color, character.key)
        elif before.founded and not after.founded:
            schools.of_campaign(character.campaign_id).filter(founder=character.key).delete()

    def delete(self, character: Character) -> None:
        models.Medium.objects.filter(pk=character.pk).delete()

    def readout(self, world: World, state: Sheet) -> Readout:
        spells = world.spells(spell_keys(state))

        def said(key: str, detail: str = "") -> LogLine:
            return LogLine(spells[key].name + detail, (key,))

        return {
            **state.current,
            "Profile": str(state.profile),
            "Maximum FOR": state.for_max,
            "MAGIC": "none" if state.magic is None else state.magic,
            "Condition:": body.condition(state),
            "Species’ dice": str(state.species),
            "School": state.school,
            "Color": state.color,
            "Downtime days": state.downtime,
            "Failures at raising FOR": state.training_failures,
            "Skills": [str(skill) for skill in state.skills],
            "Known": [said(key) for key in state.known],
            "Ready": [said(key) for key in state.ready],
            "Studying": [said(record.spell) for record in state.studying],
            "Locked": [said(record.spell) for record in state.records if record.locked],
            "Failures": [said(each.spell, f" ({each.failures})") for each in state.records if each.failures],
            "Waived": [said(each.spell, f": {skill}") for each in state.records for skill in each.waived],
            "Running": [said(effect.spell, f" ({might(effect)})") for effect in state.effects],
            "Notebook": [note.text for note in state.notebook],
        }


def spell_keys(sheet: Sheet) -> list[str]:
    return [*(record.spell for record in sheet.records), *(effect.spell for effect in sheet.effects)]


def might(effect: Effect) -> str:
    return f"power {words.figure(effect.power)}" + (f", strength {effect.strength}" if effect.shield else "")


def time_left(effect: Effect) -> str:
    if effect.rounds is None:
        return "permanent"
    return "ends with this round" if effect.rounds == 1 else f"{units.span(effect.rounds)} left"


def _list(column: str | list[str]) -> Any:
    """Inside a JSON object, SQLite gives a JSON column as text."""
    return json.loads(column) if isinstance(column, str) else column


def _columns(sheet: Sheet) -> dict[str, Any]:
    return {
        **vars(sheet.profile),
        **{f"lost_{name}": lost for name, lost in vars(sheet.wounds).items()},
        **{name: getattr(sheet, name) for name in PLAIN},
        "species": str(sheet.species),
    }


SHEETS = CosmosStore()
