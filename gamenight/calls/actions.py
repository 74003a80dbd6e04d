"""Making a call, rolling in it and closing it. Each roll is the game's own action, and an event of its own."""

from contextlib import suppress

from campaign import log
from campaign.errors import Conflict
from campaign.membership import access
from campaign.models import Event, Member, new_key
from campaign.web.schemas import Body
from characters.engine import journal, secrecy
from characters.engine.action import Outcome, action
from characters.engine.play import Play, no_sheet, require_in_play
from characters.engine.world import World
from characters.models import Character
from gamenight.calls import showing
from gamenight.calls.kinds import KINDS, Kind
from gamenight.calls.models import Call
from gamenight.calls.schemas import MOST_CALLED, MOST_OPEN, CalledRoll, NewCall
from gamenight.calls.store import CALLS, CallState
from rulebook.refusal import Refusal


@action("call", "Call for a roll", group="rolls", gm_only=True)
def call_for_roll(play: Play, body: NewCall, key: str) -> Outcome:
    kind = KINDS[body.action]
    asked = kind.read(body.body)
    chosen = _chosen(play, kind, body.characters)
    names, for_gm = secrecy.named_openly(play, chosen)
    _make_room(play, unseen=for_gm or body.secret)
    state = CallState(
        body.action,
        asked.model_dump(mode="json", exclude_unset=True),
        [each.key for each in chosen],
        [each.key for each in chosen if each.seen_as != Character.Visibility.OPEN],
        body.secret,
    )
    play.put(CALLS, key, state)
    summary = f"{play.member.user.name} calls on {names} to roll: {kind.title(asked)}."
    return Outcome(summary, for_gm=for_gm or body.secret)


def _chosen(play: Play, kind: Kind, ids: list[int] | None) -> list[Character]:
    if kind.system and kind.system not in play.campaign.games:
        raise Refusal("system-not-used", "This campaign doesn’t play that game.")
    chosen = [play.character(pk) for pk in dict.fromkeys(ids or ())] or play.player_characters(kind.system)
    if not chosen:
        raise Refusal("nobody", "No player has a character who can make this roll.")
    if len(chosen) > MOST_CALLED:
        raise Refusal("too-many-characters", f"A call is for at most {MOST_CALLED} characters. Choose some.")
    for character in chosen:
        require_in_play(character)
        if kind.system and kind.system not in character.systems:
            raise no_sheet(character.name, play.campaign.games[kind.system])
    return chosen


def _make_room(play: Play, *, unseen: bool) -> None:
    """Closes the calls in which everyone has rolled. One that is `unseen` by players closes only secret ones."""
    calls = showing.still_open(play)
    finished = [each.call for each in calls if each.is_finished and (each.call.secret or not unseen)]
    if len(calls) - len(finished) >= MOST_OPEN:
        raise Refusal("too-many-calls", f"At most {MOST_OPEN} calls can be open at once. Close one first.")
    for call in finished:
        CALLS.edit(play, call.key, {"closed": True})


@action("close-call", "Close a call", group="rolls", gm_only=True)
def _close(play: Play, body: Body, call: Call) -> Outcome:
    CALLS.edit(play, call.key, {"closed": True})
    called = play.characters.among(set(call.characters) - set(call.concealed)).values()
    in_the_open = any(each.seen_as == Character.Visibility.OPEN for each in called)
    summary = f"{play.member.user.name} closes the call: {showing.title_of(call)}."
    return Outcome(summary, for_gm=call.secret or not in_the_open)


def make(member: Member, body: NewCall) -> tuple[Call, Event]:
    key = new_key()
    event = journal.perform(member, call_for_roll, body, key=key)
    return CALLS.rows(member.campaign_id).get(key=key), event


def roll(member: Member, call_id: int, body: CalledRoll) -> Event:
    with log.locked(member) as campaign:
        world = World(member)
        call, character = showing.get(world, call_id), world.character(body.character)
        world.require_control(character)
        if character.key not in call.characters:
            raise Refusal("not-called", f"{character.name} wasn’t asked for this roll.")
        if showing.rolls(campaign.events.all(), [call]).filter(subject=character.key).exists():
            raise Conflict("already-rolled", f"{character.name} has already rolled.")
        _require_open(call)
        require_in_play(character)
        return _perform(member, call, character, body)


def roll_rest(member: Member, call_id: int) -> None:
    """Rolls for everyone who hasn't. Those whom a rule stops are passed over, and their rows say why."""
    with log.locked(member) as campaign:
        world = World(member)
        call = _for_a_gm(world, call_id)
        _require_open(call)
        rolled = set(showing.rolls(campaign.events.all(), [call]).values_list("subject", flat=True))
        for character in world.characters.among(call.characters).values():
            if character.key not in rolled:
                with suppress(Refusal):
                    require_in_play(character)
                    _perform(member, call, character, CalledRoll(character=character.pk))


def close(member: Member, call_id: int, *, with_rest: bool = False) -> Event | None:
    """Closes a call. One that is closed already is left as it is."""
    with log.locked(member):
        call = _for_a_gm(World(member), call_id)
        if call.closed:
            return None
        if with_rest:
            roll_rest(member, call_id)
        return journal.perform(member, _close, call=call)


def _perform(member: Member, call: Call, character: Character, how: CalledRoll) -> Event:
    kind = KINDS[call.action]
    fields = kind.fitted(call.body) | how.model_dump(exclude={"character"}) | {"secret": call.secret}
    body = kind.action.body.read(fields)
    return journal.perform(member, kind.action, body, system=kind.system, actor=character, part_of=call.key)


def _for_a_gm(world: World, call_id: int) -> Call:
    call = showing.get(world, call_id)
    access.require_gm(world.member)
    return call


def _require_open(call: Call) -> None:
    if call.closed:
        raise Conflict("closed", "The GM has closed this call.")
