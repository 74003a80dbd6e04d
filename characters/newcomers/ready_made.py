"""The ready-made characters that a campaign offers: ours, and any NPC of the GM's. None waits for approval."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q
from pydantic import Field

from campaign import log
from campaign.errors import or_404
from campaign.membership import access
from campaign.models import Event, Member
from campaign.text import folded
from campaign.web.schemas import Body, Name
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.newcomers.guides import Recipe, all_guides, guides_of
from characters.sheets.actions import sheets
from rulebook import limits
from rulebook.names import sort_key
from rulebook.refusal import Refusal
from spells import entries, writing
from spells.entries import Entry
from spells.models import Spell


class Pick(Body):
    name: Name | None = Field(None, description="Left out, the character keeps its own.")


class Offering(Body):
    description: Name = Field(title="How does it play?", description="One line for whoever is choosing.")
    secrets: bool = Field(False, description="Whoever picks it also gets the secret spells that it has now.")


@dataclass(frozen=True)
class Offer:
    """A ready-made character as players see it. It is made from a `recipe` of ours or from an `npc`."""

    key: str
    system: str
    name: str
    description: str
    recipe: Recipe | None = None
    npc: Character | None = None
    spells: tuple[Entry, ...] = ()
    """Those of a recipe's spells that the catalogue has."""


def offers(world: World) -> list[Offer]:
    """Returns the GM's offers, and then those of ours that are legal in this campaign."""
    offered = world.characters.where(~Q(offered_as=""))  # An NPC is offered in the scene or out of it.
    found = [offer_of(world, each, each.offered_as) for each in offered if _can_be_offered(world, each)]
    if world.campaign.shared_options.ready_made_characters:
        found += [offer for system in guides_of(world) for offer in _ours(world, system)]
    return found


def offer_of(world: World, npc: Character, description: str) -> Offer:
    return Offer(f"npc-{npc.key}", world.systems_of(npc)[0], npc.name, description, npc=npc)


def secret_spells(world: World, npc: Character) -> list[Entry]:
    secret = (entry for entry in sheets.spells_of(world, npc) if entry.spell.secret)
    return sorted(secret, key=lambda entry: sort_key(entry.name))


def _can_be_offered(world: World, character: Character) -> bool:
    return (
        character.is_npc
        and not (character.archived or character.arriving)
        and bool(world.systems_of(character))
    )


def _ours(world: World, system: str) -> Iterator[Offer]:
    guide = all_guides()[system]
    names = {folded(name) for recipe in guide.recipes for name in recipe.spells}
    rows = entries.of_campaign(world.campaign.pk).filter(system=system, name_key__in=names)
    approved = entries.read(rows.filter(current__isnull=False))
    listed = {
        each.spell.name_key: each for each in approved if not (each.spell.secret or each.spell.archived)
    }
    addable = set(map(folded, guide.own_spells(world))) - {each.spell.name_key for each in approved}
    for recipe in guide.recipes:
        wanted = [folded(name) for name in recipe.spells]
        if not set(wanted) <= listed.keys() | addable:
            continue
        spells = tuple(listed[name] for name in wanted if name in listed)
        try:
            guide.try_out(world.options(system), {**recipe.choices, "spells": spells})
        except Refusal:
            continue
        yield Offer(recipe.key, system, recipe.name, recipe.description, recipe, spells=spells)


@action("ready-made", "Ready-made", group="other")
def pick(play: Play, body: Pick, key: str) -> Outcome:
    """Gives the member a character of their own. A GM's is an NPC."""
    offer = or_404(next((each for each in offers(play) if each.key == key), None), "ready-made character")
    name = body.name or _free_name(play, offer)
    sheets.introduce(play, sheets.NewCharacter.read({"name": name}))
    if offer.npc:
        _copy(play, offer.npc)
    elif offer.recipe:
        _follow(play, offer, offer.recipe)
    sheets.file_under_spells(play)
    first_spell = offer.recipe.spells[0] if offer.recipe else ""
    summary = f"{play.member.user.name} picks {name}, a ready-made character."
    return sheets.introduced(play, summary, first_spell=first_spell)


def _free_name(world: World, offer: Offer) -> str:
    """Returns the offer's name, with a number if the party already has someone so called."""
    taken = {folded(each.name) for each in world.party()}
    name, number = offer.name, 1
    while folded(name) in taken:
        number += 1
        name = f"{offer.name[: limits.NAME - 8]} {number}"
    return name


def _follow(play: Play, offer: Offer, recipe: Recipe) -> None:
    guide, system = all_guides()[offer.system], all_systems()[offer.system]
    had = {entry.spell.name_key for entry in offer.spells}
    if missing := [name for name in recipe.spells if folded(name) not in had]:
        own = guide.own_spells(play)
        texts = [own[name] for name in missing]
        writing.create(play.campaign, system.name, texts, approved=True, origin=Spell.Origin.HOUSE)
    give_sheet(play, system.name, {**recipe.choices, "spells": offer.spells})
    person = play.state(PEOPLE, play.actor_key)
    play.put(PEOPLE, play.actor_key, replace(person, gear=recipe.gear, notes=recipe.description))


def give_sheet(play: Play, system: str, choices: Mapping[str, Any]) -> None:
    """Builds the actor's sheet from these choices."""
    sheet = all_guides()[system].build(play.table, play.options(system), choices)
    play.put(all_systems()[system].store, play.actor_key, sheet)


def _copy(play: Play, npc: Character) -> None:
    original, person = play.state(PEOPLE, npc.key), play.state(PEOPLE, play.actor_key)
    copied = replace(person, gear=original.gear, notes=original.notes, numbers=original.numbers)
    play.put(PEOPLE, play.actor_key, copied)
    sheets.copy_sheets(play, npc)
    withheld = {entry.key for entry in secret_spells(play, npc)} - set(npc.offered_secrets)
    for system in (all_systems()[name] for name in npc.systems):
        sheet = system.without_spells(play.sheet(system.store), withheld)
        play.put(system.store, play.actor_key, system.whole(play.table, sheet))


def offer_npc(member: Member, character_id: int, description: str, *, secrets: bool = False) -> list[Entry]:
    """Offers copies of an NPC to the players or, with no description, stops offering them.

    Returns the secret spells that are left out. One that the NPC gets later is left out until it is offered again.
    """
    with log.locked(member):
        access.require_gm(member, "offer a character")
        world = World(member)
        npc = world.character(character_id)
        if description and not _can_be_offered(world, npc):
            raise Refusal("not-an-npc", "Only an NPC who is in play and has a sheet can be offered.")
        spells = secret_spells(world, npc)
        given = sorted(entry.key for entry in spells) if secrets else []
        if (description, given) != (npc.offered_as, npc.offered_secrets):
            Character.objects.filter(pk=npc.pk).update(offered_as=description, offered_secrets=given)
            deed = "offers" if description else "stops offering"
            summary = f"{member.user.name} {deed} {npc.name} as a ready-made character."
            log.record(member, "offer", summary, audience=Event.Audience.GM)
        return [] if secrets else spells
