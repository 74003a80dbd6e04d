"""The GM names a line, branches one, joins two, and moves anyone anywhere."""

from dataclasses import replace
from functools import partial

from campaign.web.answers import Answer
from characters.cosmos.timelines import forms, schemas, travel
from characters.engine import secrecy
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.engine.timelines import TIMELINES
from rulebook.cosmos import timelines
from rulebook.cosmos.timelines import PRIME, Line, Place, Timelines
from rulebook.refusal import Refusal


class Branched(Answer):
    timeline: int


_action = partial(action, group="time", gm_only=True, form=forms.LineForm)


def _state(play: Play) -> Timelines:
    return play.state(TIMELINES, TIMELINES.kind)


def _is_secret(line: Line) -> bool:
    return line.secret and line.id != PRIME


def _soonest(play: Play, *lines: Line) -> int:
    """Returns the first time on the campaign's clock, from now on, by which all these lines have started."""
    return max([travel.now(play), *(line.starts for line in lines if line.starts is not None)])


@_action("name-timeline", "Name a time line", button="Save the name")
def name_line(play: Play, body: schemas.NameLine) -> Outcome:
    old = _state(play).line(body.timeline)
    new = replace(old, name=body.name)
    timelines.require_free_name(_state(play), new)
    travel.keep(play, _state(play).with_line(new))
    return Outcome(f"{play.member.user.name} renames {old.title}: it is now {new.title}.", for_gm=old.secret)


@_action("branch-timeline", "Branch a time line", button="Branch it", result=Branched)
def branch_line(play: Play, body: schemas.BranchLine) -> Outcome:
    parent = _state(play).line(body.timeline)
    if body.days_ahead is None:
        at = Place(parent.id, _soonest(play, parent) - travel.now(play))
    else:
        at = Place(parent.id, timelines.in_seconds(body.days_ahead))
    state, line = timelines.branched(_state(play), play.table.serial(), at, travel.now(play), body.name)
    is_secret = play.in_secret or _is_secret(parent)
    travel.keep(play, state if is_secret else state.made_known(line.id))
    summary = (
        f"{play.member.user.name} branches {line.title} from {parent.title}, {timelines.offset(at.seconds)}."
    )
    return Outcome(summary, dict(Branched(timeline=line.id)), for_gm=is_secret)


@_action(
    "join-timelines",
    "Join two time lines",
    button="Join them",
    lead="Whoever is on the first line is then on the second.",
)
def join_lines(play: Play, body: schemas.JoinLines) -> Outcome:
    before = _state(play)
    line, other = before.line(body.timeline), before.line(body.into)
    if body.days_ahead is None:
        at = _soonest(play, line, other)
    else:
        at = travel.now(play) + timelines.in_seconds(body.days_ahead)
    on_it = play.characters.among(each.character for each in before.travellers if each.place.line == line.id)
    travel.keep(play, timelines.joined(before, line.id, other.id, at), on_it.values())
    is_secret = any(_state(play).line(each.id).secret for each in (line, other))
    return Outcome(f"{play.member.user.name} joins {line.title} to {other.title}.", for_gm=is_secret)


@_action("move-in-time", "Move someone in time", button="Move them", direct=True)
def move_in_time(play: Play, body: schemas.MoveInTime) -> Outcome:
    state, chosen = _state(play), play.targets(body.characters)
    if not chosen:
        raise Refusal("nobody", "Pick at least one character.")
    for character in chosen:
        place = state.place_of(character.key)
        seconds = place.seconds if body.days_ahead is None else timelines.in_seconds(body.days_ahead)
        state = state.moved(character.key, Place(body.timeline or place.line, seconds))
    if state.travellers == _state(play).travellers:
        raise Refusal("already-there", "They are there already. Pick another line or time.")
    travel.keep(play, state, chosen)
    names, for_gm = secrecy.named_openly(play, chosen)
    return Outcome(f"{play.member.user.name} moves {names} in time.", for_gm=for_gm)
