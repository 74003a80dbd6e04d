"""Writing, editing and removing notes. An event is as secret as its note, before the change or after it."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaign import hidden_text
from campaign.errors import Forbidden
from campaign.membership import access, members
from campaign.models import Member, new_key
from campaign.web.schemas import Body
from characters.engine import journal
from characters.engine.action import NothingChanged, Outcome, action
from characters.engine.play import Play
from gamenight.notes import queries
from gamenight.notes.models import Note
from gamenight.notes.schemas import UNTITLED, NewNote, NotePatch
from gamenight.notes.store import NOTES, NoteState
from rulebook import limits
from rulebook.refusal import Refusal

MOST_HOUSE_RULES = 50


@action("note", "Write a note", group="notes")
def _write(play: Play, body: NewNote, key: str) -> Outcome:
    member, title, text = play.member, body.title, body.text
    audience = body.audience or ("gms" if member.is_gm else "private")
    _require_audience(member, audience)
    _require_room(member)
    if audience == "everyone":
        title = hidden_text.settled(title, "", body.hidden_text) or UNTITLED
        text = hidden_text.settled(text, "", body.hidden_text)
    play.put(NOTES, key, NoteState(title, text, audience, member.user.name, timezone.now()))
    return _outcome(play, "writes")


@action("note", "Edit a note", group="notes")
def _edit(play: Play, body: NotePatch, note_id: int) -> Outcome:
    member, note, given = play.member, queries.get(play.member, note_id), body.given()
    seen, author, choice = (given.pop(name, None) for name in ("version", "author", "hidden_text"))
    readers = _players_reading(member, given.get("audience", note.audience), author or note.author_id)
    if readers:
        were_reading = _players_reading(member, note.audience, note.author_id)
        for name in ("title", "text"):
            already_read = getattr(note, name) if were_reading in (readers, Note.Audience.EVERYONE) else ""
            given[name] = hidden_text.settled(given.get(name, getattr(note, name)), already_read, choice)
        given["title"] = given["title"] or UNTITLED
    changes = {name: value for name, value in given.items() if value != getattr(note, name)}
    if "audience" in changes:
        _require_control(member, note, "change who reads it")
        _require_audience(member, changes["audience"])
    if changes:
        require_editable(member, note)
    if "pinned" in changes:
        _require_pinnable(member, changes["pinned"], changes.get("audience", note.audience))
    elif "audience" in changes:
        changes["pinned"] = False
    handed_over = author not in (None, note.author_id)
    if handed_over:
        changes |= _hand_over(member, note, author)
    NOTES.edit(play, note.key, changes | ({"edited": timezone.now()} if changes else {}), seen)
    if not changes:
        raise NothingChanged
    if list(changes) == ["pinned"]:
        return _outcome(play, "pins" if changes["pinned"] else "unpins")
    return _outcome(play, "hands over" if handed_over else "edits", undoable=not handed_over)


@action("note", "Remove a note", group="notes")
def remove(play: Play, body: Body, note_id: int) -> Outcome:
    note = queries.get(play.member, note_id)
    _require_control(play.member, note, "remove it")
    NOTES.edit(play, note.key, {"archived": True, "pinned": False})
    return _outcome(play, "removes")


@action("note", "Bring a note back", group="notes")
def _restore(play: Play, body: Body, note_id: int) -> Outcome:
    note = queries.notes(play.member, archived=True).filter(pk=note_id).first()
    if note is None:
        raise NothingChanged
    _require_room(play.member)
    NOTES.edit(play, note.key, {"archived": False})
    return _outcome(play, "brings back")


def write(member: Member, body: NewNote) -> Note:
    key = new_key()
    with transaction.atomic():
        journal.perform(member, _write, body, key=key)
        # Accounts don't travel in files, so the author is no part of the note's state.
        NOTES.rows(member.campaign_id).filter(key=key).update(author_id=member.user_id)
        return queries.notes(member).get(key=key)


def edit(member: Member, note_id: int, body: NotePatch) -> Note:
    with suppress(NothingChanged):
        journal.perform(member, _edit, body, note_id=note_id)
    return queries.get(member, note_id)


def restore(member: Member, note_id: int) -> Note:
    """Brings back a removed note. One that is already back is left as it is."""
    with suppress(NothingChanged):
        journal.perform(member, _restore, note_id=note_id)
    return queries.get(member, note_id)


def _players_reading(member: Member, audience: str, author_id: int | None) -> str | int | None:
    """Returns which players read a note, apart from this member: "everyone", its author's id, or None."""
    if audience == Note.Audience.EVERYONE:
        return audience
    author = member.campaign.members.filter(user_id=author_id or 0, role=Member.Role.PLAYER).exclude(
        pk=member.pk
    )
    return author_id if audience == Note.Audience.PRIVATE and author.exists() else None


def _hand_over(member: Member, note: Note, account_id: int) -> dict[str, Any]:
    access.require_gm(member, "hand a note over")
    receiver = members.find(member, account_id)
    Note.objects.filter(pk=note.pk).update(author_id=account_id)
    return {"written_by": receiver.user.name}


def _outcome(play: Play, verb: str, *, undoable: bool = True) -> Outcome:
    [change] = play.changes()
    shared = all(state.is_shared for state in (change.before, change.after) if state)
    summary = f"{play.member.user.name} {verb} the note “{change.after.title}”."
    return Outcome(summary, undoable=undoable, private=not shared)


def _require_audience(member: Member, audience: str) -> None:
    if audience == Note.Audience.GMS:
        access.require_gm(member, "keep a note for GMs alone")


def require_editable(member: Member, note: Note) -> None:
    if not note.is_editable_by(member):
        raise Forbidden("This note is a house rule, so only the GM can change it.", "house-rule")


def _require_pinnable(member: Member, pinned: bool, audience: str) -> None:
    access.require_gm(member, "pin a note to the rules")
    if pinned and audience != Note.Audience.EVERYONE:
        raise Refusal("not-shared", "Only a shared note can be a house rule. Share it with everyone first.")
    if pinned and len(queries.house_rules(member.campaign)) >= MOST_HOUSE_RULES:
        message = (
            f"A campaign can have at most {MOST_HOUSE_RULES} house rules. Unpin one, or join some together."
        )
        raise Refusal("too-many-house-rules", message)


def _require_control(member: Member, note: Note, doing: str) -> None:
    require_editable(member, note)
    if not note.is_controlled_by(member):
        raise Forbidden(f"Only the note’s author or the GM can {doing}.", "not-your-note")


def _require_room(member: Member) -> None:
    """Gives each player a share of their own, so that nobody can use up the GM's or another's."""
    notes = NOTES.rows(member.campaign_id).filter(archived=False)
    if member.is_gm:
        players = member.campaign.members.filter(role=Member.Role.PLAYER).values("user_id")
        whose, held, most = "The GMs", notes.exclude(author__in=players), limits.GMS_NOTES
    else:
        whose, held, most = "A player", notes.filter(author_id=member.user_id), limits.PLAYERS_NOTES
    if held.count() >= most:
        raise Refusal(
            "too-many-notes", f"{whose} can have at most {most:,} notes in a campaign. Remove some first."
        )
