"""What a member can do, as a search offers it."""

from collections.abc import Iterable, Iterator
from typing import get_origin

from django.http import HttpRequest
from django.urls import reverse

from campaign.text import searchable
from characters.engine import fighting
from characters.engine.action import Action
from characters.engine.kits import KITS
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from gamenight.search import menus
from gamenight.search.hits import Hit
from spells.kinds import kind_of

MOST_ACTORS = 4


def actors(world: World, wanted: list[str], open_sheet: int | None) -> list[Character]:
    """Returns the characters to offer actions for, the likeliest first.

    They are the one whose sheet is open, the one whose turn it is, the member's own, and any whom the search names.
    """

    def reasons(character: Character) -> tuple[bool, ...]:
        is_named = any(word in searchable(character.name).split() for word in wanted)
        is_own = character.owner_id == world.member.user_id
        return is_named, character.pk == open_sheet, fighting.has_turn(world, character), is_own

    if open_sheet:
        world.characters.with_id(open_sheet)  # An absent NPC is loaded only when asked for.
    able = [each for each in world.characters.active if world.may_act(each) and any(reasons(each))]
    return sorted(able, key=reasons, reverse=True)[:MOST_ACTORS]


def on_a_turn(world: World, character: Character) -> Iterator[Hit]:
    """Yields a character's spells and saved rolls."""
    for name in world.systems_of(character):
        system = all_systems()[name]
        for each in system.shortcuts(world, character, world.state(system.store, character.key)):
            url = reverse("act", args=[character.pk, name, each.action])
            if each.spell:
                url = reverse("act", args=[character.pk, name, each.action], query={"spell": each.spell})
            yield _for(world, character, f"Cast {each.label}" if each.spell else each.label, url, name)
    for saved in world.state(KITS, character.key).saved_rolls:
        url = reverse("use-roll", args=[character.pk], query={"name": saved.name})
        yield _for(world, character, f"Roll {saved.name}", url)


def saved_spells(world: World, character: Character, spells: Iterable[Hit]) -> Iterator[Hit]:
    """Yields a cast of each Bridge spell among these. They are on no sheet, since anyone can cast them."""
    for spell in spells:
        if spell.system == "bridge" and "bridge" in character.systems:
            url = reverse("act", args=[character.pk, "bridge", "cast"], query={"spell": str(spell.id)})
            yield _for(world, character, f"Cast {spell.title}", url, "bridge")


def of_character(request: HttpRequest, world: World, character: Character) -> Iterator[Hit]:
    """Yields the rest of what a character's games and their sheet's menu offer."""
    systems = world.systems_of(character)
    for name in systems:
        for action in all_systems()[name].actions:
            if _stands_alone(world, action) or (name, action.name) == ("cosmos", "learn"):
                url = reverse("act", args=[character.pk, name, action.name])
                yield _for(world, character, action.title, url, name)
    if "sorcery" in systems:
        url = reverse("sorcery-spells", args=[character.pk])
        yield _for(world, character, "Learn a spell", url, "sorcery", in_panel=False)
    current = next(iter(systems), "notes")
    context = {"member": world.member, "character": character, "can_act": True, "current": current}
    for link in menus.links(request, "characters/sheets/_sheet_menu.html", context):
        yield _for(world, character, link.text, link.url, in_panel=link.in_panel)


def of_campaign(world: World) -> Iterator[Hit]:
    campaign, is_gm = world.campaign, world.member.is_gm
    yield Hit("action", "New note", reverse("new-note", args=[campaign.pk]))
    yield Hit("action", "New character", reverse("start", args=[campaign.pk]))
    if is_gm:
        yield Hit("action", "New fight", reverse("new-fight", args=[campaign.pk]), in_panel=True)
        yield Hit("action", "New NPC", reverse("new-npc", args=[campaign.pk]))
    for name, title in campaign.games.items():
        game = title if len(campaign.games) > 1 else ""
        if is_gm or kind_of(name).players_draft:
            yield Hit(
                "action", "New spell", reverse("new-spell", args=[campaign.pk, name]), game, system=name
            )
        for action in all_systems()[name].campaign_actions:
            if _stands_alone(world, action):
                url = reverse("act-on-campaign", args=[campaign.pk, name, action.name])
                yield Hit("action", action.title, url, game, system=name, in_panel=True)


def _stands_alone(world: World, action: Action) -> bool:
    """Returns whether the member may open its panel with nothing chosen, such as a spell or an effect."""
    required = [field.annotation for field in action.body.model_fields.values() if field.is_required()]
    needs_an_id = any(shape is int or get_origin(shape) is list for shape in required)
    return not needs_an_id and (world.member.is_gm or not action.gm_only)


def _for(
    world: World, character: Character, title: str, url: str, system: str = "", *, in_panel: bool = True
) -> Hit:
    detail = character.name
    if system and len(world.systems_of(character)) > 1:
        detail += f" · {world.campaign.games[system]}"
    return Hit("action", title, url, detail, system=system, in_panel=in_panel)
