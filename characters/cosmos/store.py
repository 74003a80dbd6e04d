"""A Cosmos sheet in and out of the database, and how its changes read in the log."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from characters.cosmos import models
from characters.cosmos.schemas import METHODS
from characters.engine.sheet_rows import SheetStore, load_items, save_items
from characters.engine.stores import LogLine, Readout
from characters.engine.world import World
from characters.models import Character
from rulebook import sheet_fields
from rulebook.cosmos import body, labels
from rulebook.cosmos.scores import Skill
from rulebook.cosmos.sheet import Blast, Note, Record, Sheet, Wounds
from rulebook.dice import Dice
from spells.cosmos import schools

LOSSES = [f"lost_{field.name}" for field in fields(Wounds)]
NESTED = ("profile", "wounds", "species", "skills", "notebook", "records", "blasts")
PLAIN = [field.name for field in fields(Sheet) if field.name not in NESTED]


class CosmosStore(SheetStore[Sheet]):
    kind = "cosmos"
    state = Sheet
    model = models.Medium
    owner = "medium_id"
    parts = {"records": (models.Record, Record), "blasts": (models.Blast, Blast)}

    def columns(self, sheet: Sheet) -> dict[str, Any]:
        return {
            **vars(sheet.profile),
            **{f"lost_{name}": lost for name, lost in vars(sheet.wounds).items()},
            **{name: getattr(sheet, name) for name in PLAIN},
            "species": str(sheet.species),
        }

    def read(self, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
        lines = load_items(models.Line, self.owner, ids, ("serial", "text", "level"))
        return {
            pk: {
                **row,
                "profile": row,
                "species": Dice.parse(row["species"]),
                "wounds": Wounds(*(row[name] for name in LOSSES)),
                "skills": [Skill(line["text"], line["level"]) for line in lines[pk] if line["id"] is None],
                "notebook": [line for line in lines[pk] if line["id"] is not None],
            }
            for pk, row in super().read(ids).items()
        }

    def save(self, world: World, character: Character, before: Sheet | None, after: Sheet) -> None:
        super().save(world, character, before, after)
        before, owner = before or Sheet(), {self.owner: character.pk}
        save_items(models.Line, owner, before.skills + before.notebook, after.skills + after.notebook, _line)
        # The school follows the sheet, so that undoing its founding takes it off the list.
        if after.founded and not before.founded:
            schools.found(character.campaign_id, after.founded, after.color, character.key)
        elif before.founded and not after.founded:
            schools.of_campaign(character.campaign_id).filter(founder=character.key).delete()

    def readout(self, world: World, state: Sheet) -> Readout:
        spells = world.spells(spell_keys(state))

        def named(key: str, detail: str = "") -> LogLine:
            return LogLine(spells[key].name + detail, (key,))

        return {
            **state.current,
            labels.PROFILE: str(state.profile),
            "Maximum FOR": state.for_max,
            "MAGIC": "none" if state.magic is None else state.magic,
            "Condition:": body.condition(state),
            labels.SPECIES_DICE: str(state.species),
            **sheet_fields.worded(state),
            labels.DOWNTIME_DAYS: state.downtime,
            "Failures at raising FOR": state.training_failures,
            labels.SKILLS: [str(skill) for skill in state.skills],
            "Known": [named(key) for key in state.known],
            "Ready": [named(key) for key in state.ready],
            "Studying": [named(record.spell) for record in state.studying],
            "Locked": [named(record.spell) for record in state.records if record.locked],
            "Failures": [named(each.spell, f" ({each.failures})") for each in state.records if each.failures],
            "Waived": [named(each.spell, f": {skill}") for each in state.records for skill in each.waived],
            labels.NOTEBOOK: [note.text for note in state.notebook],
        }

    def inventory(self, world: World, state: Sheet) -> Readout:
        """Has the terms of each study too, and each score's full value in place of the profile."""
        wounded = {
            name: f"{state.current[name]} of {full} (wounded)"
            for name, full in state.profile.scores.items()
            if state.current[name] != full
        }
        studies = [
            f"{world.spell_name(each.spell)}: {METHODS[each.method].lower()}"
            + (f", with Instructor-{each.instructor}" if each.instructor else "")
            for each in state.studying
        ]
        return {
            **self.readout(world, state),
            **wounded,
            **({"MAGIC": "0 (awakened)"} if state.magic == 0 else {}),
            labels.PROFILE: "",
            "Studying": studies,
            "FOR when last trained": state.training_for,
        }


def spell_keys(sheet: Sheet) -> list[str]:
    return [record.spell for record in sheet.records]


def _line(item: Skill | Note) -> dict[str, Any]:
    if isinstance(item, Skill):
        return {"text": item.name, "level": item.level}
    return {"serial": item.id, "text": item.text, "level": item.level}


SHEETS = CosmosStore()
