"""Making, editing and copying a character."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from campaign.errors import BadInput, Conflict
from campaign.membership import access
from campaign.models import Event, Member
from campaign.text import folded
from campaign.web.schemas import Amount, Body, Id, Name, Text, labelled
from characters.approvals import raises, requests
from characters.engine import fighting
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.kits import KITS
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems, with_sheets
from characters.engine.world import World
from characters.models import Character, Portrait
from characters.sheets.combat.schemas import KitBody
from characters.sheets.effects import running
from rulebook import limits, words
from rulebook.refusal import Refusal
from spells.entries import Entry
from spells.models import Spell

GM_FIELDS = {
    "visibility": "hide a character",
    "gm_notes": "write the GM’s notes",
    "owner": "say whose it is",
    "present": "send a character away",
    "tags": "tag a character",
}
MOST_TAGS, LONGEST_TAG = 20, 40


def _checked_tags(tags: list[str]) -> list[str]:
    """Returns each tag once, as it was first spelled."""
    distinct: dict[str, str] = {}
    for tag in tags:
        if "," in tag or len(tag) > LONGEST_TAG:
            raise ValueError(f"A tag has at most {LONGEST_TAG} characters, and no comma")
        distinct.setdefault(folded(tag), tag)
    return list(distinct.values())


Tags = Annotated[list[Name], Field(max_length=MOST_TAGS, strict=False), AfterValidator(_checked_tags)]


class PersonBody(Body):
    name: Name = "Nameless"
    visibility: Literal["open", "name-only", "hidden"] = Field(
        "open", title="What players see", json_schema_extra=labelled(dict(Character.Visibility.choices))
    )
    numbers: Annotated[dict[Name, Amount], Field(max_length=100)] = Field(default_factory=dict)
    gear: Text = ""
    notes: Text = ""
    gm_notes: Text = Field("", title="GM’s notes", description="Only GMs see these.")
    present: bool = Field(True, title="In the scene", description="Players get no NPC who is absent.")
    tags: Tags = Field(default_factory=list, description="For finding an NPC. Only GMs see these.")


class NewCharacter(PersonBody, KitBody, ActionBody):
    name: Name
    owner: Id | None = Field(None, description="The account of the player whom a GM makes it for.")


class CharacterPatch(PersonBody, KitBody, ActionBody):
    archived: bool = False
    version: Id | None = None


@cache
def new_body() -> type[ActionBody]:
    return with_sheets("NewCharacter", NewCharacter, "sheet_body")


@cache
def veteran_body() -> type[ActionBody]:
    return with_sheets("Veteran", NewCharacter, "veteran_body")


@cache
def patch_body() -> type[ActionBody]:
    return with_sheets("CharacterPatch", CharacterPatch, "sheet_body")


@action("edit", "Edit", group="other")
def edit(play: Play, body: CharacterPatch) -> Outcome:
    character = play.actor
    if body.version is not None and body.version != character.version:
        raise Conflict("stale", f"{character.name}’s sheet has changed since you opened it.")
    was_archived = character.archived
    added = [all_systems()[name].title for name in sheets_given(play, body) if name not in character.systems]
    apply(play, body)
    person = play.state(PEOPLE, character.key)
    verb = f"adds a sheet for {words.listed(added)} to" if added else "edits"
    if person.archived != was_archived:
        verb = "archives" if person.archived else "brings back"
    if person.archived and not was_archived:
        running.leave_play(play, character)
        requests.withdraw_for_actor(play)
    edited = body.given().keys() - {"version", *ActionBody.model_fields}
    if person.present != character.present:
        fighting.require_fighters_present(play)
        if edited == {"present"}:
            move = f"brings {person.name} into the scene" if person.present else f"sends {person.name} away"
            return Outcome(f"{play.member.user.name} {move}.", for_gm=True)
    only_gm_fields = edited <= GM_FIELDS.keys()
    for_gm = play.by_gm and (only_gm_fields or character.seen_as != Character.Visibility.OPEN)
    return Outcome(f"{play.member.user.name} {verb} {person.name}.", for_gm=for_gm)


def require_room(play: Play) -> None:
    """Refuses a player one more character in play, once they have as many as they can."""
    own = [each for each in play.characters.active if each.owner_id == play.member.user_id]
    if not play.by_gm and len(own) >= limits.PLAYERS_CHARACTERS:
        message = (
            f"A player can have at most {limits.PLAYERS_CHARACTERS} characters in play. Archive one first."
        )
        raise Refusal("too-many-characters", message)


def introduce(play: Play, body: NewCharacter, *, from_scratch: bool = False) -> None:
    """Creates the row of a new character, and makes them the actor. A copy or an import isn't `from_scratch`."""
    _check_gm_fields(play, body)
    require_room(play)
    owner_id = body.owner if play.by_gm else play.member.user_id
    if owner_id is not None:
        find_owner(play.member, owner_id)
    character = Character.objects.create(
        campaign=play.campaign,
        name=body.name,
        owner_id=owner_id,
        unseen=not play.by_gm,
        being_made=from_scratch and not play.by_gm,
    )
    play.characters[character.key] = character
    play.actor_key = character.key
    apply_person(play, body)


def introduced(play: Play, summary: str, **result: Any) -> Outcome:
    """Returns the outcome of making a character. An NPC's is for the GM alone, who may be about to hide it."""
    is_npc = not play.actor.owner_id
    return Outcome(summary, {"character": play.actor_key, **result}, undoable=False, for_gm=is_npc)


def sheets_given(play: Play, body: Body) -> dict[str, Any]:
    given = {name: getattr(body, name) for name in all_systems() if getattr(body, name) is not None}
    if unplayed := [name for name in given if name not in play.campaign.games]:
        raise Refusal("system-not-used", f"{unplayed[0]}: This campaign doesn’t play that game.")
    return given


def apply(play: Play, body: Any) -> None:
    _check_gm_fields(play, body)
    apply_person(play, body)
    for name, given in sheets_given(play, body).items():
        system = all_systems()[name]
        if name in play.actor.systems:
            raises.require_none(play, system, given)
            sheet = system.edit(play, play.sheet(system.store), given)
        else:
            sheet = system.create(play, given)
            if not (play.by_gm or play.actor.unseen or play.actor.arriving):
                # The GM meets a new sheet as they meet a new character.
                Character.objects.filter(pk=play.actor.pk).update(unseen=True)
        play.put(system.store, play.actor_key, sheet)


def apply_person(play: Play, body: KitBody) -> None:
    person_fields = {*PersonBody.model_fields, "archived"}
    given = {name: value for name, value in body.given().items() if name in person_fields}
    if "numbers" in given:
        given["numbers"] = tuple(given["numbers"].items())
    if "tags" in given:
        given["tags"] = tuple(given["tags"])
    if given.get("present") is False and not play.actor.is_npc:
        raise Refusal(
            "not-an-npc", f"{play.actor.name} is a player’s character. Only an NPC can be sent away."
        )
    person = play.state(PEOPLE, play.actor_key)
    if person.arriving and person.archived and given.get("archived") is False:
        access.require_gm(play.member, "bring back a character who was never approved")
        given["arriving"] = False
        play.actor.settle()
    if person.archived and given.get("archived") is False:
        require_room(play)
    play.put(PEOPLE, play.actor_key, replace(person, **given))
    body.put_on(play)


def _check_gm_fields(play: Play, body: Body) -> None:
    for name in GM_FIELDS.keys() & body.given().keys():
        access.require_gm(play.member, GM_FIELDS[name])


def copy_sheets(play: Play, original: Character) -> None:
    """Gives the actor a copy of another character's sheets, armour, saved rolls and portrait."""
    Portrait.share(original, [play.actor])
    play.put(KITS, play.actor_key, play.state(KITS, original.key).copied())
    for system in (all_systems()[name] for name in original.systems):
        play.put(system.store, play.actor_key, system.copy(play, play.sheet(system.store, original.key)))


def spells_of(world: World, character: Character) -> list[Entry]:
    """Returns the spells on all of a character's sheets, secret ones too."""
    keys: list[str] = []
    for system in all_systems().values():
        for sheet in world.states(system.store, [character.key]).values():
            keys += system.spell_keys(sheet)
    return list(world.spells(keys).values())


def file_under_spells(play: Play) -> None:
    """Files the event under the actor's spells, and lets their player read each, even if it is secret."""
    spells = spells_of(play, play.actor)
    play.named.update(entry.key for entry in spells)
    if play.actor.owner_id:
        let_read(play.actor.owner_id, spells)


def let_read(user_id: int, spells: list[Entry]) -> None:
    """Lets a player read these spells, even those that are secret."""
    reader = Spell.readers.through
    rows = (reader(spell_id=entry.id, user_id=user_id) for entry in spells)
    reader.objects.bulk_create(rows, ignore_conflicts=True)


def made_by(event: Event) -> int:
    """Returns the id of the character that an event created."""
    ids = Character.objects.values_list("pk", flat=True)
    return ids.get(campaign_id=event.campaign_id, key=event.subject)


def find_owner(member: Member, user_id: int) -> Member:
    members = member.campaign.members.select_related("user")
    if owner := members.filter(user_id=user_id).first():
        return owner
    known = words.listed(f"{other.user.name} ({other.user_id})" for other in members)
    raise BadInput(f"owner: That account isn’t in this campaign, which has {known}.")
