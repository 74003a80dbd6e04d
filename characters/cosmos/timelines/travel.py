"""Where a shift leaves its caster and those whom they carry."""

from collections.abc import Iterable, Sequence

from characters.engine.play import Play
from characters.engine.timelines import TIMELINES
from characters.models import Character
from rulebook.cosmos import timelines, units
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.result import Cast
from rulebook.cosmos.spell import Spell
from rulebook.cosmos.timelines import Timelines
from rulebook.tape import SECRET


def now(play: Play) -> int:
    return play.campaign.rounds * units.SECONDS_IN_ROUND


def keep(play: Play, state: Timelines, moved: Iterable[Character] = ()) -> None:
    """Stores the lines. Players learn of each that someone with an open sheet has come to."""
    for character in moved:
        if character.seen_as == Character.Visibility.OPEN:
            state = state.made_known(state.place_of(character.key).line)
    play.put(TIMELINES, TIMELINES.kind, state)


def carried(play: Play, spell: Spell, character_ids: Iterable[int]) -> list[Character]:
    """Returns those whom a shift takes along. Any other spell carries nobody."""
    is_shift = "slot" in KINDS[spell.effect].choices
    return [each for each in play.targets(character_ids) if each != play.actor] if is_shift else []


def arrive(play: Play, result: Cast, others: Sequence[Character]) -> None:
    """Moves the travellers by a cast's distance, or onto the line that it split off."""
    if result.days is None and not result.timeline_split:
        return
    state = play.state(TIMELINES, TIMELINES.kind)
    travellers = {each.key: each for each in (play.actor, *others)}
    seconds = timelines.in_seconds(result.days or 0) * (-1 if result.toward == "past" else 1)
    onto = None
    if result.timeline_split and len(state.lines) >= timelines.MOST_LINES:
        text = f"A campaign has at most {timelines.MOST_LINES} time lines, so the travellers stay on theirs."
        play.table.say(text, timelines.RULE, about=[SECRET])
    elif result.timeline_split:
        here = state.place_of(play.actor_key)
        state, line = timelines.branched(state, play.table.serial(), here, now(play))
        onto = line.id
    keep(play, timelines.shifted(state, travellers, seconds, onto), travellers.values())
