"""A whole spell to text and back.

Whatever the form's lines state is read from them, so that editing a line edits the spell. The rest, such as
its effect and what a critical changes, follows the form as JSON.
"""

import json
from collections.abc import Mapping, Set
from typing import Any

import pydantic

from campaign.errors import BadInput
from campaign.text import one_line
from campaign.web import schemas
from rulebook import limits, words
from rulebook.cosmos import wording
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.skill_notation import maybe_wrapped
from spells.cosmos.canonical import LABELS
from spells.cosmos.plain import effects, figures, mishaps, outcomes, parts, reader, unclear, writer
from spells.cosmos.plain.notation import NUMBERS, NUMBERS_LABEL
from spells.cosmos.scales import SCALES, Fields
from spells.cosmos.text import OUTCOMES, CosmosText
from spells.parts.wording import LABEL, fact
from spells.printing.pasted import Partings, Pasted, Question

LONGEST = 500_000
AFTERWORD = "What the numbers do in play:"
DEFAULTS = CosmosText(name="Unnamed").model_dump(mode="json")
ONE_LINE = ("name", "color", "school")
AS_WRITTEN = ("timing", "description", "clean", "critical", "fumble", "quantification")
# Left out unless a typed form states them, so that they follow whichever effect the player then chooses.
BY_EFFECT = ("dice", "resisted", "period", "grams", "kilograms", "radius", "permanent", "duration_step")
WORDED = {*AS_WRITTEN, "skills_note", *(f"{key}_text" for key in SCALES)}


def write(heading: str, text: CosmosText, afterword: str = "") -> str:
    """Returns the spell as text. The `afterword` is for people, and `read` passes over it."""
    boxes, wanted = text.lines(), text.model_dump(mode="json")
    boxes["quantification"] = parts.above(text.parts, text.quantification)
    brief = wanted | text.model_dump(mode="json", exclude_defaults=True)
    numbers = {"effect": wanted["effect"]}
    # The JSON holds only what reading the form back gets wrong. Numbers go in first, since most wording follows
    # from them, and then any wording that is still wrong.
    for held_back in (WORDED, set()):
        found = _understood(boxes, numbers).fields
        numbers |= {key: brief[key] for key in wanted if key not in held_back and found[key] != wanted[key]}
    last_box = json.dumps(numbers, ensure_ascii=False)
    if afterword:
        last_box += f"\n\n{AFTERWORD}\n{afterword}"
    return writer.write(heading, boxes | {NUMBERS: last_box})


def read(pasted: str, partings: Partings | None = None) -> Pasted:
    if len(pasted) > LONGEST:
        raise BadInput(f"That is more than {LONGEST:,} characters. Paste one spell at a time.")
    reading = reader.scan(pasted, partings)
    boxes, warnings, before = reading.boxes(), reading.warnings, reading.before
    if not any(boxes.values()):
        raise BadInput(
            "No filled-in form was found in that text. It needs labels, such as “Spell Name: Glow”.",
            "no-form",
        )
    if "name" not in boxes and before and len(before[-1]) <= limits.NAME:
        boxes["name"] = before.pop().strip("#*_ ")
        warnings.append(f"No line is labelled as the name, so “{boxes['name']}” was taken for it.")
    numbers = None
    if NUMBERS in boxes:
        try:
            numbers = schemas.read_json(_json_in(boxes[NUMBERS]))
        except BadInput:
            warnings.append(f"The part under “{NUMBERS_LABEL}” is damaged, and was left out.")
    if missing := [label for key, label in LABELS.items() if key not in boxes]:
        warnings.append(f"Not in the text: {words.listed(missing)}.")
    spell = _understood(boxes, numbers, reading.mixed)
    left_out = [("Left out, above the form", " ".join(before)[:500])] if before and numbers is None else []
    questions = [*reading.questions, *spell.questions]
    return Pasted(spell.fields, [*warnings[:20], *spell.notes], [*spell.understood, *left_out], questions)


def _json_in(box: str) -> bytes:
    """Returns a box's JSON, without a signature that follows it or a word processor's curled quotes."""
    box = box.partition(f"\n{AFTERWORD}")[0]
    if '"' not in box:
        box = box.replace("“", '"').replace("”", '"')
    return box[: box.rfind("}") + 1].replace("\n", " ").encode()


def _understood(boxes: Mapping[str, str], numbers: Fields | None, mixed: Set[str] = frozenset()) -> Pasted:
    """Reads a spell from its boxes. A form that we wrote also has `numbers`, whose values override the boxes'."""
    given = numbers or {}
    stated, warnings, questions = _stated(boxes, given)
    stated_parts = stated.get("parts")
    if numbers is None:
        from_prose, asked = _in_prose(
            {key: boxes[key] for key in boxes.keys() - mixed}, stated.get("level", 1)
        )
        stated, questions = stated | from_prose, questions + asked
    unstated = set(BY_EFFECT) - stated.keys() if numbers is None else set()
    fields = {key: value for key, value in DEFAULTS.items() if key not in unstated} | stated
    text, too_long = _checked(fields | given, warnings)
    fields = text.model_dump(mode="json") | too_long
    if not text.parts and "quantification" not in given and stated_parts:
        fields["quantification"] = boxes["quantification"]
    if "skills" in given and "skills_note" not in given:
        listed = wording.skills_line(text.as_spell())
        fields["skills_note"] = boxes.get("skills", "").removeprefix(listed).strip()
    for key, line in text.written_by_numbers().items():
        if fields[key] == line and key not in given:
            fields[key] = ""
    fields = {key: value for key, value in fields.items() if key not in unstated}
    return Pasted(fields, warnings, _summary(text, {each.key for each in questions}), questions)


def _in_prose(boxes: Mapping[str, str], level: int) -> tuple[Fields, list[Question]]:
    """What the description and the three results say for certain, and a question for all else that they may mean."""
    fields, questions = effects.read(boxes.get("description", ""), max(1, level))
    effect = fields.get("effect")
    for outcome in OUTCOMES:
        changes, asked = outcomes.read(
            outcome, boxes.get(outcome, ""), effect, fields.get("clean_changes", {})
        )
        fields[f"{outcome}_changes"] = changes
        questions += asked
    fields["fumble_table"], asked = mishaps.read(boxes.get("fumble", ""), effect)
    if wrapped := maybe_wrapped(boxes.get("skills", "")):
        asked.append(unclear.one_skill_or_two(wrapped, boxes["skills"]))
    return fields, questions + asked


def _summary(text: CosmosText, asked: Set[str]) -> list[tuple[str, str]]:
    """Returns the numbers that a cast would go by, in the app's own words, without those that are `asked` about."""
    spell = text.as_spell()
    lines = wording.in_brief(spell, "Level", "Unity", "Range", "Power", "Duration", "Skills", "Effect")
    if "dice" in asked:
        lines["Effect"] = KINDS[text.effect].label
    results = {
        "Clean": wording.boon_line(spell, spell.clean),
        "Critical": wording.boon_line(spell, spell.critical),
        "Fumble": "" if any(key.startswith("row") for key in asked) else wording.fumble_lines(spell),
    }
    summary = [(label, line or "None") for label, line in lines.items() if label.lower() not in asked]
    summary += [(label, line) for label, line in results.items() if line]
    return [*summary, fact(text.parts, "cosmos")] if text.parts else summary


def _stated(boxes: Mapping[str, str], given: Fields) -> tuple[Fields, list[str], list[Question]]:
    """What the form's lines say, a note on each that took some reading, and a question for each that is unclear."""
    fields: Fields = {key: boxes[key] for key in AS_WRITTEN if key in boxes}
    fields |= {key: one_line(boxes.get(key, "")) for key in ONE_LINE}
    fields |= figures.skills_of(boxes.get("skills", ""))
    listed, notes = parts.taken_from(boxes.get("quantification", ""))
    fields |= listed
    unread = []
    for key in ("level", "unity"):
        line = one_line(boxes.get(key, ""))
        if (number := figures.only_number(line)) is not None:
            fields[key] = number
        elif key in boxes:
            unread.append(key)
        if line and figures.whole(line) is None:
            # These two boxes hold only a number, so their words go where there is room for them.
            fields["quantification"] = f"{fields.get('quantification', '')}\n{LABELS[key]}: {line}".strip()
            read_as = "" if number is None else f"“{line[:60]}” was read as {number}. "
            notes.append(f"{LABELS[key]}: {read_as}Its words are kept under Quantification.")
    for key, read_scale in SCALES.items():
        line = fields[f"{key}_text"] = one_line(boxes.get(key, ""))
        if scale := read_scale(line):
            fields |= scale
        elif key in boxes and not given:
            unread.append(key)
    note = boxes.get("availability", "")
    availability = figures.availability_of(note)
    if not availability and "availability" in boxes:
        unread.append("availability")
    questions = [unclear.question(key, one_line(boxes[key])) for key in unread]
    return fields | (availability or {"availability_note": note}), notes, questions


def _checked(fields: Fields, warnings: list[str]) -> tuple[CosmosText, Fields]:
    """Returns the spell with defaults for invalid values, and any text of the wrong length, for the editor."""
    kept: dict[str, Any] = {}
    while True:
        try:
            return CosmosText.model_validate(fields), kept
        except pydantic.ValidationError as error:
            faults = {str(fault["loc"][0]): fault for fault in error.errors()}
        for key, fault in faults.items():
            value = fields.pop(key, None)
            if isinstance(value, str) and fault["type"].removeprefix("string_") in ("too_long", "too_short"):
                kept[key] = value
            if key in DEFAULTS:
                fields[key] = DEFAULTS[key]
            label = LABEL if key == "parts" else LABELS.get(key.removesuffix("_text"), key[:40])
            warnings.append(f"{label}: {'It needs one.' if value == '' else schemas.reason(fault)}")
