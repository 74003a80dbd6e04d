"""Starting, ending and editing a game night. Each returns its event, whose `result` has the night's key."""

from dataclasses import replace
from typing import Any

from django.utils import timezone

from campaign import hidden_text, log
from campaign.errors import Conflict
from campaign.models import Event, Member, new_key
from characters.engine import journal
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from gamenight.nights import recaps
from gamenight.nights.schemas import MOST_NIGHTS, NightBody, NightPatch
from gamenight.nights.store import NIGHTS, NightState
from rulebook import limits
from rulebook.refusal import Refusal


@action("start-night", "Start the night", group=("time", "notes"), gm_only=True)
def start(play: Play, body: NightBody) -> Outcome:
    campaign, key = play.campaign, new_key()
    if campaign.night_is_running:
        raise Conflict("night-running", f"Night {campaign.night} is still going. End it first.")
    if campaign.night >= MOST_NIGHTS:
        raise Refusal("too-many-nights", f"A campaign has at most {MOST_NIGHTS:,} game nights.")
    if campaign.night:
        # Filed under the last night too, whose end can then not be undone while this one stands.
        play.named.add(_latest_key(play))
    night = NightState(campaign.night + 1, timezone.now(), campaign.seq + 1)
    night = replace(night, **_changes(night, body))
    play.put(NIGHTS, key, night)
    return Outcome(f"{play.member.user.name} starts night {night.number}.", _result(key, None, night))


@action("end-night", "End the night", group=("time", "notes"), gm_only=True)
def end(play: Play, body: NightBody) -> Outcome:
    """Ends the night and drafts its recap, below anything that the GM has jotted there."""
    if not play.campaign.night_is_running:
        raise Conflict("no-night", "No game night is going. Start one first.")
    key = _latest_key(play)
    night = play.state(NIGHTS, key)
    changes: dict[str, Any] = {"ended": timezone.now(), "last_seq": play.campaign.seq + 1}
    if "recap" not in body.given() and not night.published:
        recap = _with_draft(night.recap, recaps.draft(play, night.first_seq, play.campaign.seq))
        if len(recap) <= limits.TEXT:
            changes |= {"recap": recap, "drafted": not night.recap}
    NIGHTS.edit(play, key, changes | _changes(replace(night, **changes), body))
    result = _result(key, night, play.state(NIGHTS, key))
    return Outcome(f"{play.member.user.name} ends night {night.number}.", result)


@action("edit-night", "Edit the recap", group="notes", gm_only=True)
def _edit(play: Play, body: NightPatch, key: str, *, publishing: bool) -> Outcome:
    night = play.state(NIGHTS, key)
    changes = _changes(night, body)
    seen = changes.pop("version", None)
    if changes.get("recap", night.recap) != night.recap:
        changes["drafted"] = False
    elif publishing and night.drafted and night.last_seq:
        # What has been hidden or undone since the night ended drops out.
        changes["recap"] = recaps.draft(play, night.first_seq, night.last_seq)
    NIGHTS.edit(play, key, changes, seen)
    verb = "publishes" if publishing else "edits"
    summary = f"{play.member.user.name} {verb} the recap of night {night.number}."
    return Outcome(summary, {"night": key, "published": publishing}, for_gm=not publishing)


publish = replace(_edit, name="publish-recap")


def edit(member: Member, key: str, body: NightPatch) -> Event:
    """Changes a night's title or recap, or whether that is published."""
    with log.locked(member):
        found = NIGHTS.rows(member.campaign_id).filter(key=key).first()
        if found is None:
            raise Conflict("undone", "The start of that night has been undone.")
        # A night that was published with no recap gets its first readers when one is written.
        filled_in = found.published and not found.recap and body.recap and body.given().get("published", True)
        publishing = bool(filled_in or (body.published and not found.published))
        return journal.perform(member, publish if publishing else _edit, body, key=key, publishing=publishing)


def _changes(night: NightState, body: NightBody) -> dict[str, Any]:
    """Returns the fields to change, with any hidden text that players would read cut or kept as the GM has chosen."""
    changes = body.given()
    choice = changes.pop("hidden_text", None)
    if changes.get("published", night.published):
        already_read = night.recap if night.published else ""
        changes["recap"] = hidden_text.settled(changes.get("recap", night.recap), already_read, choice)
    if "title" in changes:  # Players read it even while the recap is unpublished.
        changes["title"] = hidden_text.settled(changes["title"], night.title, choice)
    return changes


def _with_draft(recap: str, draft: str) -> str:
    """Adds the draft below a recap, without the lines that it has from before an end that was undone."""
    written = set(filter(None, recap.split("\n")))
    new = "\n".join(line for line in draft.split("\n") if line not in written)
    return f"{recap}\n\n{new.strip()}".strip()


def _result(key: str, before: NightState | None, after: NightState) -> dict[str, str | bool]:
    """Returns an event's result, which says whether it put a new recap before the players."""
    was_read = before.recap if before and before.published else ""
    return {"night": key, "published": after.published and after.recap not in ("", was_read)}


def _latest_key(play: Play) -> str:
    return str(NIGHTS.rows(play.campaign.pk).values_list("key", flat=True).latest("number"))
