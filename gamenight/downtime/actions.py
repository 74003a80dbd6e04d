"""Opening, changing, resolving and cancelling a downtime. Each event's `result` has the downtime's key."""

from collections.abc import Sequence

from campaign.errors import Conflict
from campaign.models import new_key
from characters.cosmos import reading
from characters.engine.action import Outcome, action
from characters.engine.play import Play, require_in_play
from characters.engine.shared_stores import CLOCK
from characters.models import Character
from gamenight.downtime import queries, resolving
from gamenight.downtime.schemas import MOST_CHARACTERS, MOST_DOWNTIMES, OpenDowntime, ResolveDowntime
from gamenight.downtime.store import DOWNTIMES, LINE_UPS, DowntimeState, LineUp
from rulebook import words
from rulebook.refusal import Refusal


@action("open-downtime", "Open a downtime", group="time", gm_only=True)
def open_downtime(play: Play, body: OpenDowntime) -> Outcome:
    if reading.SYSTEM not in play.campaign.games:
        raise Refusal("system-not-used", "A downtime needs a campaign that plays Cosmos.")
    if play.campaign.downtime:
        raise Conflict("downtime-open", "A downtime is already open. Resolve it or cancel it first.")
    if DOWNTIMES.rows(play.campaign.pk).count() >= MOST_DOWNTIMES:
        raise Refusal("too-many-downtimes", f"A campaign has at most {MOST_DOWNTIMES:,} downtimes.")
    key = new_key()
    play.put(DOWNTIMES, key, DowntimeState(body.days, _chosen(play, body.characters), play.campaign.rounds))
    summary = f"{play.member.user.name} opens a downtime of {words.count(body.days, 'day')}."
    return Outcome(summary, {"downtime": key})


@action("change-downtime", "Change the downtime", group="time", gm_only=True)
def change(play: Play, body: OpenDowntime, key: str) -> Outcome:
    before, changes = _still_open(play, key), body.given()
    if "characters" in changes:
        changes["characters"] = _chosen(play, body.characters)
    after = DOWNTIMES.edit(play, key, changes)
    _clear_steps(play, [each for each in before.characters if each not in after.characters])
    summary = f"{play.member.user.name} changes the downtime, which is {words.count(after.days, 'day')} long."
    return Outcome(summary, {"downtime": key})


@action(
    "resolve-downtime",
    "Downtime",
    group=("time", "growth"),
    gm_only=True,
    rolls=True,
    result_template="gamenight/downtime/_result.html",
)
def resolve(play: Play, body: ResolveDowntime, key: str) -> Outcome:
    downtime = _still_open(play, key)
    if play.campaign.fight:
        raise Conflict("fight-running", "A fight is running. End it before the downtime passes.")
    play.states(LINE_UPS, downtime.characters)  # Loads them all at once.
    began, present = play.campaign.rounds, queries.in_play(play, downtime)
    accounts = resolving.spend(play, present, downtime.days)
    DOWNTIMES.edit(play, key, {"status": "resolved", "began": began, "accounts": tuple(accounts)})
    _clear_steps(play, downtime.characters)
    play.used.add(CLOCK.kind)  # Players read that time passed, even if only hidden characters were in it.
    play.mentioned.update(each.key for each in present)
    result = {"downtime": key, "days": downtime.days, "steps": list(resolving.public_results(play, accounts))}
    return Outcome(f"A downtime of {words.count(downtime.days, 'day')} passes.", result)


@action("cancel-downtime", "Cancel the downtime", group="time", gm_only=True)
def cancel(play: Play, body: ResolveDowntime, key: str) -> Outcome:
    _clear_steps(play, _still_open(play, key).characters)
    DOWNTIMES.edit(play, key, {"status": "cancelled"})
    return Outcome(f"{play.member.user.name} cancels the downtime.", {"downtime": key})


def _still_open(play: Play, key: str) -> DowntimeState:
    downtime = play.states(DOWNTIMES, [key]).get(key)
    if downtime is None or downtime.status != "open":
        raise Conflict("not-open", f"This downtime was already {downtime.status if downtime else 'undone'}.")
    return downtime


def _chosen(play: Play, ids: Sequence[int] | None) -> tuple[str, ...]:
    chosen: list[Character] = play.player_characters("")
    if ids is not None:
        chosen = [play.character(pk) for pk in dict.fromkeys(ids)]
    for each in chosen:
        require_in_play(each)
    if not 1 <= len(chosen) <= MOST_CHARACTERS:
        raise Refusal("nobody" if not chosen else "too-many", f"Pick 1 to {MOST_CHARACTERS} characters.")
    return tuple(each.key for each in chosen)


def _clear_steps(play: Play, keys: Sequence[str]) -> None:
    play.put_all(LINE_UPS, dict.fromkeys(play.states(LINE_UPS, keys), LineUp(())))
