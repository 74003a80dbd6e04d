"""Arriving from paper: a whole veteran at once. Broken rules are warnings, and the GM approves it once."""

from dataclasses import replace
from functools import cache
from typing import Any

from characters.actions import sheets
from characters.approvals import requests
from characters.engine.action import Action, Outcome
from characters.engine.play import Play
from characters.engine.shared_stores import LISTINGS, PEOPLE, Listing
from characters.engine.systems import all_systems
from spells import entries, writing
from spells.entries import Entry
from spells.kinds import kind_of


@cache
def arriving() -> Action:
    def run(play: Play, body: Any) -> Outcome:
        sheets.introduce(play, body)
        play.table.forcing = True
        for name, given in sheets.sheets_given(play, body).items():
            system = all_systems()[name]
            play.put(system.store, play.actor_key, system.arrive(play, given))
        return present(play)

    body = sheets.with_sheets("Veteran", sheets.NewCharacter, "veteran_body")
    return Action("arrive", "Bring a character from paper", body, run)


def spell_named(play: Play, system: str, name: str, **fields: Any) -> Entry:
    """Returns the spell of that name, or else drafts it from `fields`, to be approved with the character."""
    if entry := entries.named(entries.catalogue(play.member, system), name):
        play.remember([entry])
        return entry
    text = kind_of(system).text.read({"name": name, **fields})
    [spell] = writing.create(play.campaign, system, [text], approved=False, author=play.member.user)
    return play.spells([spell.key])[spell.key]


def present(play: Play) -> Outcome:
    """Asks the GM to approve the actor and their draft spells, with each overruled refusal as a warning."""
    character, drafts = play.actor, {}
    for system in all_systems().values():
        for sheet in play.states(system.store, [character.key]).values():
            for entry in play.spells(system.spell_keys(sheet)).values():
                play.named.add(entry.key)
                if character.owner_id:
                    entry.spell.readers.add(character.owner_id)
                if entry.spell.is_draft:
                    drafts[entry.key] = entry.revision.key
                    play.put(LISTINGS, entry.key, Listing(submitted=True, current=None))
    warnings = list(dict.fromkeys(refusal.message for refusal in play.table.overruled))
    play.put(PEOPLE, character.key, replace(play.state(PEOPLE, character.key), arriving=True))
    terms = {"spells": drafts, "warnings": warnings}
    submitted = requests.submit(play, "", requests.ARRIVAL, "a place in the campaign", terms=terms)
    summary = f"{play.member.user.name} brings {character.name} into the campaign."
    return sheets.introduced(play, summary, warnings=warnings, request=submitted.result["request"])
