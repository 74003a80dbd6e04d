"""Who may see an event, and which of its lines.

An event is sealed when it is written, by what was secret then. Revealing a character later doesn't reveal
what they did in hiding, while hiding one takes their earlier actions out of the players' log too.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from campaign.errors import NotFound
from campaign.models import Event, Viewer
from characters.engine.play import Change, Play
from characters.engine.shared_stores import PEOPLE
from characters.models import Character
from rulebook.tape import Question

OPEN = Character.Visibility.OPEN
NAME_ONLY = Character.Visibility.NAME_ONLY
HIDDEN = Character.Visibility.HIDDEN


def visible_events(member: Viewer) -> QuerySet[Event]:
    events = Event.objects.filter(campaign_id=member.campaign_id)
    if member.is_gm:
        return events
    hidden = Character.objects.filter(campaign_id=member.campaign_id, visibility=HIDDEN).values("key")
    in_the_open = ~Q(audience=Event.Audience.GM) & ~Q(subject__in=hidden)
    return events.filter(in_the_open | Q(insider_id=member.user_id))


def visible_event(member: Viewer, event_id: int) -> Event:
    if found := visible_events(member).filter(pk=event_id).first():
        return found
    raise NotFound("event")


def sees_working(member: Viewer, event: Event) -> bool:
    """Returns whether this viewer may read more of the event than its summary."""
    return member.is_gm or event.audience == Event.Audience.TABLE or event.insider_id == member.user_id


def asked_of(event: Event, question: Question) -> str:
    """Returns whom a question waits on: "player" or "gm". What no player can see waits on the GM."""
    return "gm" if event.audience == Event.Audience.GM and event.insider_id is None else question.who


def waiting_on_gm(campaign_id: int) -> QuerySet[Event]:
    """Returns the events whose question is `asked_of` the GM."""
    for_gm = Q(pause__question__who="gm") | Q(audience=Event.Audience.GM, insider=None)
    return Event.objects.filter(for_gm, campaign_id=campaign_id, status=Event.Status.WAITING)


def seal(play: Play, event: Event, *, for_gm: bool) -> None:
    """Sets the event's audience, and marks the lines and rolls that players are not to see."""
    actor = play.actor if play.actor_key else None
    others = [play.characters[key] for key in play.used - {play.actor_key} if key in play.characters]
    for_gm = for_gm or (actor is not None and any(each.seen_as == HIDDEN for each in others))
    if actor:
        event.insider_id = None if for_gm else actor.owner_id
    elif not (for_gm or play.member.is_gm):
        event.insider_id = play.member.user_id
    if for_gm or _has_secret_spell(play, play.used) or (actor and actor.seen_as == HIDDEN):
        event.audience = Event.Audience.GM
    elif actor and actor.visibility == NAME_ONLY and event.audience == Event.Audience.TABLE:
        event.audience = Event.Audience.OUTLINE

    _seal_working(play, event)


def _seal_working(play: Play, event: Event) -> None:
    event.tape = [dict(vars(roll)) for roll in play.table.tape]
    play.spells({key for step in play.table.steps for key in step.about} - play.characters.keys())
    event.steps = []
    for step in play.table.steps:
        visibility = _visibility(play, step.about)
        secret = step.secret or visibility != OPEN
        plain = "" if visibility == HIDDEN else step.plain
        event.steps.append(
            {"text": step.text, "rule": step.rule, "rolls": step.rolls, "secret": secret, "plain": plain}
        )
        if secret and not plain:  # Players don't get the line, so they don't get its dice.
            for roll in (event.tape[place] for place in step.rolls):
                if roll["seen"] == "all":
                    roll["seen"] = "gm"


def described(play: Play, changes: Iterable[Change]) -> list[dict[str, Any]]:
    """Returns what changed as lines for the log, each marked if it is secret."""
    lines = []
    for change in changes:
        character = play.characters.get(change.key)
        # What a character was called in hiding stays hidden, though this change may reveal them.
        was_hidden = change.store is PEOPLE and change.before.visibility != OPEN
        for line in change.store.describe(play, change.before, change.after):
            about = (*line.about, character.key) if character else line.about
            secret = line.secret or was_hidden or _visibility(play, about) != OPEN
            lines.append({"who": character.name if character else "", "text": line.text, "secret": secret})
    return lines


def _visibility(play: Play, about: Iterable[str]) -> str:
    """Returns the visibility of the most secret of these keys, leaving out what the whole event is about."""
    keys = set(about) - {play.actor_key}
    seen_as = {play.characters[key].seen_as for key in keys if key in play.characters}
    if HIDDEN in seen_as or _has_secret_spell(play, keys - play.used):
        return HIDDEN
    return NAME_ONLY if NAME_ONLY in seen_as else OPEN


def _has_secret_spell(play: Play, keys: set[str]) -> bool:
    return any(entry.spell.secret for entry in play.spells(keys - play.characters.keys()).values())
