"""Built-in tags and filters for requests, rolls and odds."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import template
from django.urls import reverse

from campaign.models import Event, Member
from campaign.templatetags.ui import SUITS
from characters.approvals import requests
from characters.engine import timelines
from characters.engine.history import VisibleEvent
from characters.engine.kits import KITS, Kit
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Request
from characters.newcomers import welcome
from characters.sheets import counting, queue
from characters.sheets.effects import waiting as waiting_damage
from characters.workshop.bench import brought_by
from characters.workshop.games import has_workshop
from characters.workshop.views import review_context
from rulebook import words
from spells import colors, entries
from spells.entries import Entry

NEWCOMERS_ON_SCREEN = 10
register = template.Library()
register.filter("percent", words.percent)
register.filter("decimal", words.decimal)
register.filter("has_workshop", has_workshop)
register.simple_tag(review_context, name="appraisal_in_review")
register.simple_tag(brought_by)
register.simple_tag(timelines.whereabouts)
register.filter("has_timelines", timelines.have_begun)
RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")


@register.simple_tag(takes_context=True)
def page_world(context: template.Context) -> World | None:
    """Returns the view's `world`, or else a new one, so that all parts of a page share what it loads."""
    member = context.get("member")
    return context.get("world") or (World(member) if member else None)


@register.simple_tag
def count_waiting(member: Member | None) -> int:
    return counting.count(member) if member else 0


@register.simple_tag
def proposals(member: Member, entry: Entry) -> list[queue.Item]:
    """Returns the latest requests that put this spell's text before the GM."""
    rows = requests.visible(member).filter(spell=entry.spell).order_by("-pk")
    if not entry.spell.is_draft:
        rows = rows.filter(kind=requests.PROPOSAL)
    return queue.items(World(member), rows[:3])


def _learners(member: Member, system: str) -> list[Character]:
    """Returns this member's own characters who could ask to learn a spell of that game."""
    if not any(action.name == "learn" for action in all_systems()[system].actions):
        return []
    return [each for each in World(member).approved(system) if each.owner_id == member.user_id]


@register.simple_tag
def yet_to_learn(member: Member, entry: Entry) -> list[Character]:
    """Returns a player's own characters who could ask for this spell, and neither have it nor have asked."""
    system, world = all_systems()[entry.spell.system], World(member)
    own = [] if member.is_gm or entry.spell.archived else _learners(member, system.name)
    sheets = world.states(system.store, [each.key for each in own])
    waiting = Request.objects.filter(spell=entry.spell, status=Request.Status.PENDING)
    asking = set(waiting.values_list("character_id", flat=True)) if own else set()
    return [
        each for each in own if each.pk not in asking and not system.has_spell(sheets[each.key], entry.key)
    ]


@register.simple_tag
def unseen_characters(world: World) -> list[welcome.Newcomer]:
    """Returns the new characters that have an unusual number. The others need no look."""
    return [each for each in welcome.unseen(world) if each.unusual][:NEWCOMERS_ON_SCREEN]


@register.simple_tag
def first_spell(world: World, picked: Event, system: str) -> Entry | None:
    """Returns the spell that a ready-made character's player is invited to try, from the event that picked them."""
    name = picked.result.get("first_spell")
    if not name or picked.user_id != world.member.user_id:
        return None
    return entries.named(entries.catalogue(world.member, system), name)


@register.simple_tag
def has_asked(items: Iterable[queue.Item], kind: str, reason: str = "") -> bool:
    """Returns whether a request of this kind waits among a sheet's, with this reason if one is given."""
    waiting = (item.asked for item in items if item.asked.status == Request.Status.PENDING)
    return any(asked.kind == kind and reason in asked.reason for asked in waiting)


@register.simple_tag
def blows_of(seen: VisibleEvent) -> list[waiting_damage.WaitingBlow]:
    """Returns what this roll or cast has left that still waits to land."""
    lists = (seen.result.get("blows"), seen.result.get("hits") if seen.event.system == "sorcery" else None)
    rolled = [blow for ids in lists if isinstance(ids, list) for blow in ids]
    if not (rolled and isinstance(seen.member, Member)):
        return []
    return [each for each in waiting_damage.blows(World(seen.member)) if each.blow.id in rolled]


@register.simple_tag
def rule_url(campaign_id: int, rule: str) -> str:
    system, _, anchor = rule.partition("#")
    return f"{reverse('rules', args=[campaign_id])}?system={system}#{system}-{anchor}"


@register.simple_tag
def deck() -> list[list[str]]:
    return [[rank + suit for rank in RANKS] for suit in SUITS]


@register.filter
def folded(events: Iterable[VisibleEvent]) -> list[tuple[VisibleEvent | None, list[VisibleEvent]]]:
    """Returns a pair for each line of a log: an event and nothing, or None and a run of bare turn changes."""
    lines: list[tuple[VisibleEvent | None, list[VisibleEvent]]] = []
    for bare, run in groupby(events, key=lambda seen: seen.is_bare_turn):
        entries = list(run)
        lines += [(None, entries)] if bare else [(seen, []) for seen in entries]
    return lines


@register.filter
def for_the_gm(blows: Iterable[waiting_damage.WaitingBlow]) -> list[waiting_damage.WaitingBlow]:
    return [each for each in blows if not each.blow.at_round_end]


@register.filter
def tint(color: str | None) -> str:
    """Returns the classes that give an element the colour that these words name, if they name one."""
    name = colors.tint_name(color or "")
    return f"tint tint-{name}" if name else ""


@register.filter
def kit(character: Character) -> Kit:
    return KITS.of(character)


@register.filter
def up_to(last: int) -> range:
    return range(1, last + 1)


@register.filter
def as_json(value: Any) -> str:
    return json.dumps(value)


@register.filter
def faces(rolls: list[dict[str, Any]]) -> list[tuple[int | str, int | None]]:
    """Returns every die or card of these rolls in one list, each with its number of sides."""
    return [(value, roll["sides"]) for roll in rolls for value in roll["values"]]
