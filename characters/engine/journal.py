"""The one write path: the only code that writes a sheet, a request or the clock.

In one transaction it takes the campaign's lock, checks who is acting, runs the action, stores what differs
and appends the event. An action that stops at a question stores its tape and nothing else.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import F
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from campaign import log
from campaign.errors import BadInput, Conflict, Forbidden
from campaign.membership import access
from campaign.models import Event, Member
from campaign.models.events import FORMAT
from campaign.web.schemas import Body
from characters.engine import effort, harm, permissions, secrecy
from characters.engine.action import Action, ActionBody, Outcome
from characters.engine.play import Play, no_sheet, require_in_play
from characters.engine.sheet_rows import SheetStore
from characters.engine.systems import action_of
from characters.engine.world import World
from characters.models import Character
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.tape import Answer, Call, Face, Question, Roll, Waiting

CHANCE = SystemRandom()
PLAIN = ActionBody()


@dataclass(frozen=True)
class Pause:
    """All that a waiting event needs in order to go on."""

    question: Question
    call: Call | None
    replay: list[Roll]
    given: dict[str, list[Face]]
    calling: bool
    answers: dict[str, Answer]
    pins: dict[str, Any] = field(default_factory=dict)
    part_of: str = ""


PAUSE = TypeAdapter(Pause)


def perform(
    member: Member,
    action: Action,
    body: Body = PLAIN,
    *,
    system: str = "",
    actor: Character | None = None,
    part_of: str = "",
    loaded: World | None = None,
    **about: Any,
) -> Event:
    """Runs an action, stores what it changed, and returns its event.

    `system` is the action's game, or "" for a shared action. A game's action needs an `actor` who is free to act.
    `part_of` is a further key to file the event under, such as that of the call which a roll answers.
    What the request has `loaded` isn't read again, unless the campaign has changed since.
    `about` goes to the action's `run`: what an address names, such as a fight. Such an action can't wait.
    """
    common = body if isinstance(body, ActionBody) else PLAIN
    with log.locked(member) as campaign:
        current = loaded.copy() if loaded and loaded.seq == campaign.seq else None
        play = begin(member, action, common, system=system, actor=actor, loaded=current)
        if system and actor and not action.while_waiting:
            require_no_question(play)
        event = log.begin(member, action.name, system=system)
        event.asked = common.model_dump(mode="json", exclude_unset=True, exclude={"rolls"})
        play.table.reason = common.overrule
        return _run(play, action, body, event, calling=common.by_hand, part_of=part_of, **about)


def begin(
    member: Member,
    action: Action,
    body: ActionBody,
    *,
    system: str = "",
    actor: Character | None = None,
    loaded: World | None = None,
) -> Play:
    """Returns a `Play` for this action, or raises if the member may not take it.

    Previews start here too, and can share what a page has `loaded`.
    """
    table = Table(
        CHANCE,
        given=body.rolls,
        calling=body.by_hand,
        forcing=bool(body.overrule),
        serial=member.campaign.serial,
    )
    play = Play(member, table, actor.key if actor else "")
    if loaded:
        play.borrow(loaded)
    if actor:
        play.require_control(play.character(actor.pk))
    if action.gm_only:
        access.require_gm(member)
    if body.overrule or body.secret:
        access.require_gm(member, "overrule the rules" if body.overrule else "act in secret")
    if body.rolls or body.by_hand:
        _require_own_dice(member)
    if system and system not in member.campaign.games:
        raise Refusal("system-not-used", "This campaign doesn’t play that game.")
    if system and actor:
        require_in_play(play.actor)
        if system not in play.actor.systems:
            raise no_sheet(actor.name, member.campaign.games[system])
    if action.effort and actor:
        # A game's own rules say what its fallen can do.
        objections = [effort.helpless(play, play.actor), None if system else effort.fallen(play, play.actor)]
        table.enforce(filter(None, objections))
    return play


def answer(member: Member, event_id: int, reply: Mapping[str, Any]) -> Event:
    """Goes on with a waiting event. `reply` has the question's field, and may have `rolls` and `by_hand`."""
    with log.locked(member) as campaign:
        event, pause = _waiting(member, event_id)
        if not permissions.may_answer(member, event, pause.question):
            who = "the GM" if pause.question.who == "gm" else "its player"
            raise Forbidden(f"This question is for {who}.")
        action = action_of(event)
        body: Any = action.body.model_validate(event.asked)
        if "rolls" in reply:
            # A game's own body knows the ways in which its cards are written.
            reply = {**reply, "rolls": body.read({**event.asked, "rolls": reply["rolls"]}).rolls}
        pause = _answered(member, pause, reply)
        table = Table(
            CHANCE,
            given=pause.given,
            replay=pause.replay,
            calling=pause.calling,
            answers=pause.answers,
            forcing=bool(body.overrule),
            serial=campaign.serial,
        )
        table.reason = body.overrule
        play = Play(member, table, event.subject, pause.pins)
        return _run(play, action, body, event, calling=pause.calling, part_of=pause.part_of)


def cancel(member: Member, event_id: int, note: str = "") -> Event:
    """Cancels a waiting event. The GM always can, and a player until something has been rolled."""
    with log.locked(member) as campaign:
        event, _ = _waiting(member, event_id)
        if not permissions.may_cancel(member, event):
            raise Forbidden("Only the GM can cancel this.", "gm-only")
        event.result = {"cancelled_by": member.user.name, "note": note}
        log.strike(campaign, event, Event.Status.CANCELLED)
        return event


@contextmanager
def dry_run(member: Member) -> Iterator[None]:
    """Lets real actions be performed, one on top of another, and then takes back all that they wrote."""
    campaign = member.campaign
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        member.campaign = campaign


def commit(play: Play, event: Event, outcome: Outcome, *, blocks_undo: bool = True) -> None:
    """Stores what the play changed, and logs it."""
    changes = list(play.changes())
    event.changes = secrecy.described(play, changes)
    for change in changes:
        change.store.write(play, change.key, change.before, change.after)
        if isinstance(change.store, SheetStore) and change.after is not None:
            change.store.keep(play.characters[change.key], change.after)
    edited = [each.key for each in changes if each.store.versioned]
    if edited:
        ids = [play.characters[key].pk for key in edited]
        Character.objects.filter(pk__in=ids).update(version=F("version") + 1)
    event.status, event.pause = Event.Status.DONE, None
    event.summary = " ".join([outcome.summary, *play.news])
    event.result = to_jsonable_python(outcome.result)
    if outcome.private:
        event.audience = Event.Audience.GM
    if outcome.undoable:
        event.snapshots, event.format = [change.snapshot() for change in changes], FORMAT
    changed = {key for change in changes for key in change.subjects}
    _append(play, event, changed, blocks_undo=blocks_undo, for_gm=outcome.for_gm)


def _run(
    play: Play, action: Action, body: Body, event: Event, *, calling: bool, part_of: str, **about: Any
) -> Event:
    """Runs the action, and logs it as done or as waiting."""
    table = play.table
    play.rolling, play.in_secret = True, bool(event.asked.get("secret"))
    if part_of:
        play.named.add(part_of)
    if action.rolls and play.actor_key:
        play.actor.settle()
    try:
        outcome = action.run(play, body, **about)
    except Waiting as stop:
        tape = table.tape + table.unreplayed()
        pause = Pause(
            stop.question,
            stop.call,
            replay=tape,
            given=table.unused(),
            calling=calling,
            answers=table.answers,
            pins=play.pins(),
            part_of=part_of,
        )
        event.status, event.pause = Event.Status.WAITING, PAUSE.dump_python(pause, mode="json")
        event.summary = play.intent or f"{play.actor.name if play.actor_key else event.who}: {action.title}."
        _note_overruling(table, event)
        _append(play, event, set(), blocks_undo=True, for_gm=False)
    else:
        _note_overruling(table, event)
        commit(play, event, outcome, blocks_undo=action.blocks_undo)
    return event


def _note_overruling(table: Table, event: Event) -> None:
    refusals = [refusal.message for refusal in table.overruled]
    if table.reason and refusals:
        event.forced = {"reason": table.reason, "refusals": refusals}


def _append(play: Play, event: Event, changed: set[str], *, blocks_undo: bool, for_gm: bool) -> None:
    if play.actor_key:
        event.subject, event.subject_name = play.actor_key, play.actor.name
    secrecy.seal(play, event, for_gm=for_gm or play.in_secret)
    play.campaign.serial = play.table.last_serial
    play.mentioned |= harm.tell(play, event)
    subjects = (changed | play.used | play.named | {play.actor_key}) - {""}
    log.append(play.campaign, event, touched=subjects if blocks_undo else (), named=subjects | play.mentioned)


def _waiting(member: Member, event_id: int) -> tuple[Event, Pause]:
    event = secrecy.visible_event(member, event_id)
    if event.status != Event.Status.WAITING:
        raise Conflict("not-waiting", f"This no longer waits for an answer: it is {event.status}.")
    return event, PAUSE.validate_python(event.pause)


def _answered(member: Member, pause: Pause, reply: Mapping[str, Any]) -> Pause:
    """Returns the pause with this reply added, or raises BadInput if it doesn't fit the question."""
    question, fields = pause.question, dict(reply)
    dice = ActionBody.read({name: fields.pop(name) for name in ("rolls", "by_hand") if name in fields})
    calling = dice.by_hand if "by_hand" in reply else pause.calling
    if pause.call:
        if fields or not (dice.rolls.get(pause.call.name) or "by_hand" in reply):
            raise BadInput(f"Answer with “rolls” for “{pause.call.name}”. {question.prompt}", "bad-answer")
        if question.who == "gm" and pause.call.sides and not (calling or dice.rolls):
            # The GM leaves only this roll to the server. The player's dice stay real.
            call = pause.call
            faces = tuple(CHANCE.randint(1, call.sides) for _ in range(call.count))
            return replace(pause, replay=[*pause.replay, Roll(call.name, faces, call.sides)])
        if set(dice.rolls) - {pause.call.name}:
            _require_own_dice(member)
        given = {name: pause.given.get(name, []) + values for name, values in dice.rolls.items()}
        return replace(pause, given=pause.given | given, calling=calling)
    if dice.rolls or dice.by_hand:
        _require_own_dice(member)
    suggested = [choice.value for choice in question.choices if choice.suggested]
    if suggested and not fields:
        fields = {question.field: suggested[0]}
    if set(fields) != {question.field} or not question.accepts(fields[question.field]):
        raise BadInput(f"Answer with “{question.field}”: {question.allowed()}.", "bad-answer")
    answers = pause.answers | {question.key: fields[question.field]}
    return replace(pause, given=pause.given | dice.rolls, calling=calling, answers=answers)


def _require_own_dice(member: Member) -> None:
    if not member.may_enter_rolls:
        raise Forbidden("In this campaign the server rolls. The GM can allow real dice.", "no-manual-rolls")


def require_no_question(play: Play) -> None:
    """Refuses while the actor's last action waits, unless that is secret from whoever acts now."""
    if secrecy.waiting_events(play.member, play.actor_key):
        raise Conflict("waiting", f"{play.actor.name}’s last action still waits for an answer.")
