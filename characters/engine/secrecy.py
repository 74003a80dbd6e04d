"""Who may see an event, and which of its lines.

An event is sealed when it is written, by what was secret then, so revealing a character or a spell later doesn't
reveal what was done in secret. Hiding a character, or making a spell secret, takes earlier events out of the
players' log too. Sending an NPC away doesn't: the players keep what they saw of them.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaign.errors import NotFound
from campaign.models import Event, Mention, Viewer
from characters.engine.play import Change, Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import action_of
from characters.models import Character
from rulebook import words
from rulebook.tape import SECRET, Question
from spells.models import Spell

OPEN = Character.Visibility.OPEN
NAME_ONLY = Character.Visibility.NAME_ONLY
HIDDEN = Character.Visibility.HIDDEN
UNDO = "undo"


def visible_events(member: Viewer, *, whole_log: bool = False) -> QuerySet[Event]:
    """Returns the events that a viewer may see. `whole_log` gives the same ones, and is quicker to search or count."""
    if member.is_gm:
        return Event.objects.filter(campaign_id=member.campaign_id)
    return _for_a_player(member.campaign_id, member.user_id, whole_log).all()


# Only the query is kept, never its rows. It takes longer to build than to run, and every page needs it.
@lru_cache(maxsize=1_024)
def _for_a_player(campaign_id: int, user_id: int, whole_log: bool) -> QuerySet[Event]:
    """Returns the events that a player may see, each with an `is_filed_under_a_secret` that can be selected.

    An event that used a secret spell is left out. One that only mentions it, such as a turn in which it runs out,
    stays, and `veil` covers the line. An undo, or an event that was struck out, no longer records which it did.
    """
    hidden = Character.objects.filter(campaign_id=campaign_id, visibility=HIDDEN).values("key")
    secret = Spell.objects.filter(campaign_id=campaign_id, secret=True)
    uses = Mention.objects.filter(Q(touched=True) | Q(event__kind=UNDO) | ~Q(event__status=Event.Status.DONE))
    if whole_log:
        uses = uses.filter(campaign_id=campaign_id, subject__in=secret.values("key"))
        uses_a_secret = Q(pk__in=uses.values("event"))
    else:
        uses_a_secret = Q(_has_one_of(uses.filter(Exists(secret.filter(key=OuterRef("subject"))))))
    in_the_open = ~Q(audience=Event.Audience.GM) & ~Q(subject__in=hidden) & ~uses_a_secret
    events = Event.objects.filter(in_the_open | Q(insider_id=user_id), campaign_id=campaign_id)
    return events.alias(is_filed_under_a_secret=_has_one_of(secret_mentions(campaign_id)))


def _has_one_of(mentions: QuerySet[Mention]) -> Coalesce:
    """Does as `Exists` would, for which PostgreSQL reads every mention even to show six events."""
    first = mentions.filter(event=OuterRef("pk")).values(found=Value(True))[:1]
    return Coalesce(Subquery(first), False)


@lru_cache(maxsize=1_024)
def secret_mentions(campaign_id: int) -> QuerySet[Mention]:
    """Returns the mentions of hidden characters and secret spells. Narrow them to some of the campaign's events."""
    of_subject = {"campaign_id": campaign_id, "key": OuterRef("subject")}
    hidden = Character.objects.filter(visibility=HIDDEN, **of_subject)
    return Mention.objects.filter(Exists(hidden) | Exists(Spell.objects.filter(secret=True, **of_subject)))


def waiting_events(member: Viewer, subject: str | None = None) -> list[Event]:
    """Returns the visible events that wait for an answer, or those of one character, oldest first."""
    waiting = Q(status=Event.Status.WAITING)
    if subject is not None:
        waiting &= Q(subject=subject)
    # Mostly none waits, which is much quicker to learn than what a player may see.
    if not member.is_gm and not Event.objects.filter(waiting, campaign_id=member.campaign_id).exists():
        return []
    # Sorted here, because ORDER BY makes SQLite walk the whole log by its seq.
    return sorted(visible_events(member).filter(waiting), key=lambda event: event.seq)


def visible_event(member: Viewer, event_id: int) -> Event:
    if found := visible_events(member).filter(pk=event_id).first():
        return found
    raise NotFound("event")


def sees_working(member: Viewer, event: Event) -> bool:
    """Returns whether this viewer may read more of the event than its summary."""
    return member.is_gm or event.audience == Event.Audience.EVERYONE or event.insider_id == member.user_id


def asked_of(event: Event, question: Question) -> str:
    """Returns whom a question waits on: "player" or "gm". What no player can see waits on the GM."""
    return "gm" if event.audience == Event.Audience.GM and event.insider_id is None else question.who


def waiting_on_gm(campaign_id: int) -> QuerySet[Event]:
    """Returns the events whose question is `asked_of` the GM."""
    for_gm = Q(pause__question__who="gm") | Q(audience=Event.Audience.GM, insider=None)
    return Event.objects.filter(for_gm, campaign_id=campaign_id, status=Event.Status.WAITING)


def named_openly(play: Play, chosen: Sequence[Character]) -> tuple[str, bool]:
    """Returns the names for the summary of what the GM does to several sheets, and whether it is for GMs alone.

    Players read only of those whose sheets are open.
    """
    in_the_open = [each for each in chosen if each.seen_as == OPEN]
    play.mentioned.update(each.key for each in in_the_open)
    return words.listed(each.name for each in in_the_open or chosen), not in_the_open


def conceals(play: Play) -> bool:
    """Whether what a character's action leaves behind, running or waiting, is secret because the action is.

    Whether its spell is secret is asked later, each time, since the GM may reveal it.
    """
    others = _characters(play, play.used - {play.actor_key}).values()
    is_hidden_npc = play.actor.seen_as == HIDDEN and not play.actor.owner_id
    return play.in_secret or is_hidden_npc or any(each.seen_as == HIDDEN for each in others)


def seal(play: Play, event: Event, *, for_gm: bool) -> None:
    """Sets the event's audience, and marks the lines and rolls that players are not to see."""
    actor = play.actor if play.actor_key else None
    others = play.used - {play.actor_key}
    hidden = {key for key, each in _characters(play, others).items() if each.seen_as == HIDDEN}
    # A character can't act on a hidden one unnoticed. The GM can act on many, and players read of the rest.
    for_gm = for_gm or bool(hidden and (actor or hidden == others))
    if actor:
        event.insider_id = None if for_gm else actor.owner_id
    elif not (for_gm or play.member.is_gm):
        event.insider_id = play.member.user_id
    if for_gm or _has_secret_spell(play, play.used) or (actor and actor.seen_as == HIDDEN):
        event.audience = Event.Audience.GM
    elif actor and actor.visibility == NAME_ONLY and event.audience == Event.Audience.EVERYONE:
        event.audience = Event.Audience.OUTLINE if _is_in_sight(event) else Event.Audience.GM

    _seal_working(play, event)


def _is_in_sight(event: Event) -> bool:
    try:
        return action_of(event).in_sight
    except NotFound:
        return False


def _seal_working(play: Play, event: Event) -> None:
    event.tape = [dict(vars(roll)) for roll in play.table.tape]
    _characters(
        play, {key for step in play.table.steps for key in step.about} - {SECRET}
    )  # Loads all at once.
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
        elif event.audience == Event.Audience.EVERYONE:
            play.mentioned.update(set(step.about) - {SECRET, ""})


def described(play: Play, changes: Sequence[Change]) -> list[dict[str, Any]]:
    """Returns what changed as lines for the log, each marked if it is secret."""
    lines = []
    characters = play.characters.among(change.key for change in changes)
    for change in changes:
        character = characters.get(change.key)
        # What a character was called in hiding stays hidden, though this change may reveal them.
        was_hidden = change.store is PEOPLE and (
            change.before.visibility != OPEN or not change.before.present
        )
        for line in change.store.describe(play, change.before, change.after):
            about = (*line.about, character.key) if character else line.about
            secret = line.secret or was_hidden or _visibility(play, about) != OPEN
            lines.append({"who": character.name if character else "", "text": line.text, "secret": secret})
            if not secret:
                play.mentioned.update(filter(None, line.about))
    return lines


def _visibility(play: Play, about: Iterable[str]) -> str:
    """Returns the visibility of the most secret of these keys, leaving out what the whole event is about."""
    keys = set(about) - {play.actor_key, ""}
    if SECRET in keys:
        return HIDDEN
    seen_as = {each.seen_as for each in _characters(play, keys).values()}
    if HIDDEN in seen_as or _has_secret_spell(play, keys - play.used):
        return HIDDEN
    return NAME_ONLY if NAME_ONLY in seen_as else OPEN


def _has_secret_spell(play: Play, keys: set[str]) -> bool:
    return any(entry.spell.secret for entry in play.spells(keys - _characters(play, keys).keys()).values())


def _characters(play: Play, keys: set[str]) -> dict[str, Character]:
    """Returns the characters among some keys, most of the rest of which are spells'."""
    spells = play.spells(keys - {each.key for each in play.characters.loaded})
    return play.characters.among(keys - spells.keys())
