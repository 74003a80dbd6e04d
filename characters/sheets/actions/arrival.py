"""Arriving whole, from paper or as a copy. Broken rules are warnings, and the GM approves it once."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from campaign.text import name_of_copy
from campaign.web.answers import Answer
from characters.approvals import requests
from characters.engine import journal
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE, REQUESTS, RequestState
from characters.engine.systems import System, all_systems
from characters.models import Character, Draft, Request
from characters.sheets.actions import sheets
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells import entries, writing
from spells.entries import Entry
from spells.kinds import SpellText, kind_of


class Arrived(Answer):
    character: int
    request: int | None = None
    note: str = ""
    warnings: list[str]


@action("create", "New character", group="other")
def create(play: Play, body: sheets.NewCharacter) -> Outcome:
    """Makes a new character. A player's goes to the GM if the campaign says so."""
    sheets.introduce(play, body, from_scratch=True)
    sheets.apply(play, body)
    outcome = sheets.introduced(play, f"{play.member.user.name} creates {body.name}.")
    return _held_back(play, outcome, one_form=True) if _all_wait(play) else outcome


def _all_wait(play: Play) -> bool:
    return not play.by_gm and play.campaign.shared_options.approve_characters


def _held_back(play: Play, outcome: Outcome, **made_with: Any) -> Outcome:
    return replace(present(play, **made_with), summary=f"{outcome.summary} It waits for the GM.")


@action("arrive", "Bring a character from paper", group="other", result=Arrived)
def arrive(play: Play, body: sheets.NewCharacter) -> Outcome:
    sheets.introduce(play, body, from_scratch=True)
    play.table.forcing = True
    for name, given in sheets.sheets_given(play, body).items():
        system = all_systems()[name]
        play.put(system.store, play.actor_key, system.arrive(play, given))
    return present(play)


def spell_named(play: Play, system: str, name: str, **fields: Any) -> Entry:
    """Returns the spell of that name, or else drafts it from `fields`, to be approved with the character.

    A new spell is secret if players can't read the character's sheet. A draft that a returned character brought
    takes the fields that are given now.
    """
    if entry := entries.named(entries.catalogue(play.member, system), name):
        last = last_request(play.actor) if entry.spell.is_draft else None
        if last and entry.key in last.terms["spells"] and entries.may_edit(play.member, entry.spell):
            corrected = _with_fields(entry.text, fields)
            entry = entry if corrected == entry.text else writing.revise(entry.spell, corrected)
        play.remember([entry])
        return entry
    text = kind_of(system).text.read({"name": name, **fields})
    secret = play.state(PEOPLE, play.actor_key).visibility != Character.Visibility.OPEN
    [spell] = writing.create(
        play.campaign, system, [text], approved=False, author=play.member.user, secret=secret
    )
    return play.spells([spell.key])[spell.key]


def _with_fields(text: SpellText, fields: dict[str, Any]) -> SpellText:
    """Returns a draft's text with these fields. One that has only a line of paper behind it is drafted afresh."""
    values = text.model_dump()
    only_a_line = text.read({name: values[name] for name in ("name", *fields)}) == text
    return text.read(({} if only_a_line else values) | fields | {"name": text.name})


def present(play: Play, earlier_warnings: Sequence[str] = (), **made_with: Any) -> Outcome:
    """Asks the GM to approve the actor and their draft spells, with each overruled refusal as a warning.

    `made_with` is `one_form` or the `guide`'s answers, for a returned character to go back to. Others go to paper.
    """
    character, drafts = play.actor, {}
    sheets.file_under_spells(play)
    for entry in sheets.spells_of(play, character):
        if entry.spell.is_draft:
            drafts[entry.key] = entry.revision.key
            requests.take_over(play, entry)
    warnings = list(dict.fromkeys([*earlier_warnings, *(each.message for each in play.table.overruled)]))
    play.put(PEOPLE, character.key, replace(play.state(PEOPLE, character.key), arriving=True))
    Character.objects.filter(pk=character.pk).update(unseen=False)  # The GM meets them in the queue.
    terms = {"spells": drafts, "warnings": warnings, **made_with}
    submitted = requests.submit(play, "", requests.ARRIVAL, "a place in the campaign", terms=terms)
    summary = f"{play.member.user.name} brings {character.name} into the campaign."
    return sheets.introduced(play, summary, warnings=warnings, request=submitted.result["request"])


def last_request(character: Character) -> RequestState | None:
    """Returns the latest request for a character's place in the campaign."""
    rows = character.requests.filter(kind=requests.ARRIVAL).order_by("-pk")[:1]
    return next((asked for _, asked in REQUESTS.read(rows)), None)


def is_turned_away(character: Character) -> bool:
    return character.arriving and character.archived


def take_back(play: Play) -> RequestState | None:
    """Takes an actor who was returned or withdrawn out of the archive, and returns their last request."""
    character = play.actor
    if not is_turned_away(character):
        raise Refusal("not-turned-away", f"{character.name} is in play, or already waits for the GM.")
    sheets.require_room(play)
    last = last_request(character)
    if last and last.status == Request.Status.PENDING:
        requests.close(play, last, "withdraw", "A later request takes its place.")
    elif last and last.unread:
        play.put(REQUESTS, last.key, replace(last, unread=False))
    play.put(PEOPLE, character.key, replace(play.state(PEOPLE, character.key), archived=False))
    Draft.objects.filter(character=character).delete()
    return last


def present_again(play: Play, earlier_warnings: Sequence[str] = (), **made_with: Any) -> Outcome:
    present(play, earlier_warnings, **made_with)
    name = play.state(PEOPLE, play.actor_key).name
    return Outcome(f"{play.member.user.name} asks again for a place for {name}.")


def _present_as_before(play: Play, last: RequestState | None) -> Outcome:
    terms = last.terms if last else {}
    made_with = {name: terms[name] for name in ("one_form", "guide") if name in terms}
    return present_again(play, terms.get("warnings", ()), **made_with)


@action("ask-again", "Ask the GM again", group="growth")
def ask_again(play: Play, body: ActionBody) -> Outcome:
    """Sends a character who was rejected or withdrawn back to the GM, as they are by now."""
    return _present_as_before(play, take_back(play))


@action("correct", "Correct a character", group="growth")
def correct(play: Play, body: sheets.NewCharacter, untouched: Container[str]) -> Outcome:
    """Makes a returned character's sheets again from their form. One whose fields are `untouched` stays as it is."""
    last, character = take_back(play), play.actor
    one_form = bool(last and last.terms.get("one_form"))
    sheets.apply_person(play, body)
    given = sheets.sheets_given(play, body)
    dropped = [name for name in play.systems_of(character) if name not in given]
    if not dropped and all(name in untouched for name in given):
        return _present_as_before(play, last)
    play.table.forcing = not one_form
    for name, typed in given.items():
        system = all_systems()[name]
        sheet = system.create(play, typed) if one_form else system.arrive(play, typed)
        if name not in untouched:  # It was made again only for its warnings.
            play.put(system.store, character.key, sheet)
    for name in dropped:
        play.put(all_systems()[name].store, character.key, None)
    return present_again(play, one_form=one_form)


@action("duplicate", "Duplicate", group="other")
def duplicate(play: Play, body: ActionBody) -> Outcome:
    """Copies a character. A player's copy goes to the GM, unless it has no more than a new character could."""
    original, person = play.actor, play.state(PEOPLE, play.actor_key)
    if original.arriving:
        raise Refusal("not-approved", f"{original.name} can be copied once the GM has approved them.")
    name = name_of_copy(original.name)
    owner = {"owner": original.owner_id} if play.by_gm else {}
    sheets.introduce(play, sheets.NewCharacter.read({"name": name, **owner}))
    play.put(PEOPLE, play.actor_key, replace(person, name=name, archived=False))
    sheets.copy_sheets(play, original)
    outcome = sheets.introduced(play, f"{play.member.user.name} makes a copy of {original.name}.")
    systems = [all_systems()[game] for game in original.systems]
    if play.by_gm or (not _all_wait(play) and all(_could_start_as(play, system) for system in systems)):
        return outcome
    return _held_back(play, outcome)


def _could_start_as(play: Play, system: System[Any]) -> bool:
    """Returns whether the actor's sheet is within a new character's limits, and has nothing that a GM gave."""
    sheet = play.sheet(system.store)
    trial = Play(play.member, Table(journal.CHANCE), play.actor_key)
    try:
        system.create(trial, system.sheet_body.read(system.editable(sheet)))
    except Refusal:
        return False
    return not system.has_gains(sheet)
