"""Who may see an event, and which of its lines.

An event is sealed when it is written, by what was secret then. Revealing a character later doesn't reveal
what they did in hiding, while hiding one takes their earlier actions out of the players' log too.
"""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db.models import Q, QuerySet

from campaign.errors import NotFound
from campaign.models import Event, Member
from characters.engine.play import Change, Play
from characters.engine.shared_stores import PEOPLE
from characters.models import Character
from rulebook.tape import Question

OPEN, NAME_ONLY, HIDDEN = (
    Character.Visibility.OPEN,
    Character.Visibility.NAME_ONLY,
    Character.Visibility.HIDDEN,
)


def visible_events(member: Member) -> QuerySet[Event]:
    events = Event.objects.filter(campaign_id=member.campaign_id)
    if member.is_gm:
        return events
    hidden = Character.objects.filter(campaign_id=member.campaign_id, visibility=HIDDEN).values("key")
    in_the_open = ~Q(audience=Event.Audience.GM) & ~Q(subject__in=hidden)
    return events.filter(in_the_open | Q(insider_id=member.user_id))


def visible_event(member: Member, event_id: int) -> Event:
    if found := visible_events(member).filter(pk=event_id).first():
        return found
    raise NotFound("event")


def sees_working(member: Member, event: Event) -> bool:
    return member.is_gm or event.audience == Event.Audience.TABLE or event.insider_id == member.user_id


def may_answer(member: Member, event: Event, question: Question) -> bool:
    return member.is_gm or (question.who == "player" and event.insider_id == member.user_id)


def may_cancel(member: Member, event: Event) -> bool:
    return member.is_gm or (event.user_id == event.insider_id == member.user_id and not event.tape)


def may_undo(member: Member, event: Event) -> bool:
    own = event.user_id == member.user_id and (not event.subject or event.insider_id == member.user_id)
    return member.is_gm or (own and not event.tape)


def seal(play: Play, event: Event, *, for_gm: bool) -> None:
    """Sets the event's audience, and marks the lines and rolls that players are not to see."""
    actor = play.actor if play.actor_key else None
    others = [play.characters[key] for key in play.used - {play.actor_key} if key in play.characters]
    for_gm = for_gm or (actor is not None and any(each.visibility == HIDDEN for each in others))
    if actor:
        event.insider_id = None if for_gm else actor.owner_id
    elif not (for_gm or play.member.is_gm):
        event.insider_id = play.member.user_id
    if for_gm or _secret_spells(play, play.used) or (actor and actor.visibility == HIDDEN):
        event.audience = Event.Audience.GM
    elif actor and actor.visibility == NAME_ONLY and event.audience == Event.Audience.TABLE:
        event.audience = Event.Audience.OUTLINE

    event.tape = [dict(vars(roll)) for roll in play.table.tape]
    play.spells({key for step in play.table.steps for key in step.about} - play.characters.keys())
    event.steps = []
    for step in play.table.steps:
        kept = _kept(play, step.about)
        line = {**asdict(step), "secret": step.secret or kept != OPEN}
        line["plain"] = "" if kept == HIDDEN else step.plain
        if line["secret"] and not line["plain"]:
            for roll in (event.tape[place] for place in step.rolls):
                roll["seen"] = "gm" if roll["seen"] == "all" else roll["seen"]
        del line["about"]
        event.steps.append(line)


def described(play: Play, changes: Iterable[Change]) -> list[dict[str, Any]]:
    """What changed, as lines for the log."""
    lines = []
    for change in changes:
        character = play.characters.get(change.key)
        # What a character was called in hiding stays hidden, though this change may reveal them.
        unveiled = change.store is PEOPLE and change.before.visibility != OPEN
        for said in change.store.describe(play, change.before, change.after):
            about = (*said.about, character.key) if character else said.about
            secret = said.secret or unveiled or _kept(play, about) != OPEN
            lines.append({"who": character.name if character else "", "text": said.text, "secret": secret})
    return lines


def _kept(play: Play, about: Iterable[str]) -> str:
    """How far a line about these keys is kept from the players who can see the rest of its event."""
    keys = set(about) - {play.actor_key}
    seen_as = {play.characters[key].visibility for key in keys if key in play.characters}
    if HIDDEN in seen_as or _secret_spells(play, keys - play.used):
        return HIDDEN
    return NAME_ONLY if NAME_ONLY in seen_as else OPEN


def _secret_spells(play: Play, keys: set[str]) -> bool:
    return any(entry.spell.secret for entry in play.spells(keys - play.characters.keys()).values())
