"""The GM's direct edits of what rules otherwise change: wounds, locks, waivers and running spells."""

from dataclasses import replace
from functools import partial
from typing import Any

from characters.cosmos import reading, schemas
from characters.cosmos.forms import direct
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play
from rulebook import words
from rulebook.cosmos import career, learning
from rulebook.cosmos.sheet import Wounds
from rulebook.refusal import Refusal

_edit = partial(
    action,
    title="GM’s edit",
    button="Save",
    gm_only=True,
    direct=True,
    while_waiting=True,
    template="characters/cosmos/_pairs.html",
)


def _changes(play: Play, body: ActionBody, current: dict[str, Any], *about: str) -> dict[str, Any]:
    """Returns `current` updated from the body, and logs a line of working for each difference."""
    values = {name: body.given().get(name, value) for name, value in current.items()}
    for name, was in current.items():
        if values[name] != was and not isinstance(was, list):
            label = type(body).model_fields[name].title or name.capitalize()
            line = f"{label}: {_worded(was)} → {_worded(values[name])}."
            play.table.say(line, about=[play.actor_key, *about])
    return values


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return words.yes_or_no(value)
    return "permanent" if value is None else str(value)


def _done(play: Play, what: str) -> Outcome:
    return Outcome(f"{play.member.user.name}, as GM, edits {play.actor.name}’s {what} directly.")


@_edit("adjust", group="other", form=direct.AdjustForm)
def adjust(play: Play, body: schemas.AdjustBody) -> Outcome:
    sheet = reading.actor(play).sheet
    values = _changes(play, body, direct.of_sheet(sheet))
    wounds = Wounds(*(values.pop(name) for name in ("lost_end", "lost_dex", "lost_str")))
    edited = career.settled(sheet, replace(sheet, wounds=wounds, training_for=sheet.for_max, **values))
    if edited.wounds != wounds:
        raise Refusal("too-many-wounds", f"No more can be lost than the profile, {sheet.profile}, has.")
    reading.keep(play, edited)
    return _done(play, "sheet")


@_edit("adjust-spell", group="other", form=direct.AdjustSpellForm)
def adjust_spell(play: Play, body: schemas.AdjustSpellBody) -> Outcome:
    entry, sheet = play.spell(body.spell, reading.SYSTEM), reading.actor(play).sheet
    record = sheet.record(entry.key)
    if record.standing == "unknown":
        raise Refusal("not-known", f"{play.actor.name} neither knows nor studies {entry.name}.")
    values = _changes(play, body, direct.of_record(record), entry.key)
    sheet = sheet.with_record(replace(record, locked=values["locked"], failures=values["failures"]))
    reading.keep(play, learning.waive(sheet, entry.rules, body.waived) if "waived" in body.given() else sheet)
    return _done(play, entry.name)


@_edit("adjust-effect", group="spells", form=direct.AdjustEffectForm)
def adjust_effect(play: Play, body: schemas.AdjustEffectBody) -> Outcome:
    party, effect, name = reading.own_effect(play, body.effect)
    if body.strength and not effect.shield:
        raise Refusal("not-a-shield", f"{effect.name} isn’t a shield, so it has no strength.")
    values = _changes(play, body, direct.of_effect(effect), effect.about)
    party.revise(play.actor_key, replace(effect, **values))
    reading.store(play, party)
    return _done(play, name)
