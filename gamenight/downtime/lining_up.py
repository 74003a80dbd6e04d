"""Editing a character's steps. Like editing a plan, it is private and never stands in the way of undoing play."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from campaign.errors import Conflict
from campaign.models import Event, Member
from characters.cosmos.store import SHEETS
from characters.engine import journal
from characters.engine.action import ActionBody, NothingChanged, Outcome, action
from characters.engine.play import Play, require_in_play
from characters.models import Character
from characters.plans import kept
from gamenight.downtime import queries
from gamenight.downtime import steps as downtime_steps
from gamenight.downtime.steps import MOST_STEPS, Step
from gamenight.downtime.store import LINE_UPS, DowntimeState, LineUp
from rulebook.refusal import Refusal

Change = Callable[[Play, tuple[Step, ...]], Sequence[Step]]


def require_open(play: Play) -> DowntimeState:
    """Returns the downtime for which the actor can line up steps."""
    downtime = queries.open_for(play, play.actor)
    if downtime is None:
        raise Conflict("no-open-downtime", f"{play.actor.name} is in no open downtime. The GM opens one.")
    require_in_play(play.actor)
    return downtime


def require_room(steps: Sequence[Step]) -> None:
    if len(steps) > MOST_STEPS:
        raise Refusal("too-many-steps", f"A character lines up at most {MOST_STEPS} steps.")


def put(play: Play, change: Change) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """Puts what `change` makes of the actor's steps, and returns them as they were and as they are."""
    require_open(play)
    before = play.state(LINE_UPS, play.actor_key).steps
    after = tuple(change(play, before))
    require_room(after)
    if after:
        play.sheet(SHEETS)  # Refuses anyone who has no Cosmos sheet.
    play.put(LINE_UPS, play.actor_key, LineUp(after))
    return before, after


@action("line-up", "Line up steps", group="growth")
def line_up(play: Play, body: ActionBody, change: Change) -> Outcome:
    before, after = put(play, change)
    went, came = kept.tell_changes(play, before, after, downtime_steps.title)
    deed = "adds a step to" if came == 1 and not went else "changes the steps of"
    return Outcome(f"{play.member.user.name} {deed} {play.actor.name}’s downtime.", private=True)


def edit(member: Member, character: Character, change: Change) -> Event | None:
    """Returns the event, or None if nothing changed."""
    with suppress(NothingChanged):
        return journal.perform(member, line_up, actor=character, change=change)
    return None
