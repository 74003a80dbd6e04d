"""A pack's notes. They travel without their author, and a player's private note is never matched."""

from collections.abc import Container, Iterator, Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models import Campaign, Member, new_key
from characters.engine.play import Play
from gamenight.notes import queries
from gamenight.notes.actions import MOST_HOUSE_RULES
from gamenight.notes.models import Note
from gamenight.notes.store import NOTES, NoteState
from rulebook import limits
from rulebook.refusal import Refusal
from transfer.packs.contents import Pack
from transfer.packs.things import Thing, ids
from transfer.reading import Json


def rows(campaign: Campaign) -> QuerySet[Note]:
    """Returns the notes, removed ones too, apart from those that are private to a player."""
    gms = campaign.members.filter(role=Member.Role.GM).values("user")
    not_a_players = ~Q(audience=Note.Audience.PRIVATE) | Q(author__in=gms)
    return Note.objects.filter(not_a_players, campaign=campaign).defer("search").order_by("pk")


def packed(note: Note) -> Json:
    audience = "everyone" if note.audience == Note.Audience.EVERYONE else "gms"
    return {"title": note.title, "text": note.text, "audience": audience, "pinned": note.is_house_rule}


def things(campaign: Campaign, pack: Pack, remembered: Container[str]) -> Iterator[Thing]:
    """A removed note counts only if an earlier copy of the pack had that title."""
    notes = pack.file.notes
    own = list(rows(campaign).order_by("archived", "pk")) if notes else []
    held = dict(zip(ids("note", (row.title for row in own)), own, strict=True))
    for name, note in zip(ids("note", (note.title for note in notes)), notes, strict=True):
        theirs = {"text": note.text, "house_rule": note.pinned}
        thing = Thing(name, note.title, note, theirs, secret=note.audience == "gms")
        if (row := held.get(name)) and (not row.archived or name in remembered):
            thing.row, thing.archived = row, row.archived
            thing.ours = {"text": row.text, "house_rule": row.is_house_rule}
        yield thing


def require_room(campaign: Campaign, written: Sequence[Thing]) -> None:
    if not written:
        return
    players = campaign.members.filter(role=Member.Role.PLAYER).values("user")
    held = Note.objects.filter(campaign=campaign, archived=False).exclude(author__in=players).count()
    added = sum(thing.row is None or thing.archived for thing in written)
    if added and held + added > limits.GMS_NOTES:
        message = f"The GMs can have at most {limits.GMS_NOTES:,} notes, and this would add {added:,}."
        raise Refusal("too-many-notes", f"{message} Remove some first.")
    pinned = sum(thing.item.pinned - thing.ours.get("house_rule", False) for thing in written)
    if pinned > 0 and len(queries.house_rules(campaign)) + pinned > MOST_HOUSE_RULES:
        message = (
            f"A campaign can have at most {MOST_HOUSE_RULES} house rules, and this would add {pinned:,}."
        )
        raise Refusal("too-many-house-rules", f"{message} Unpin some first.")


def write(play: Play, written: Sequence[Thing]) -> list[str]:
    """Writes the notes, and returns the keys of the new ones, which an undo deletes. None becomes less secret."""
    member, now, new = play.member, timezone.now(), []
    for thing in written:
        note, row = thing.item, thing.row
        if row is None:
            new.append(new_key())
            NOTES.write(play, new[-1], None, NoteState(**dict(note), written_by=member.user.name, edited=now))
            continue
        changes = {"text": note.text, "archived": False, "edited": now}
        if row.audience == Note.Audience.EVERYONE:
            changes |= {"audience": note.audience, "pinned": note.pinned}
        NOTES.edit(play, row.key, changes)
    if new:
        NOTES.rows(member.campaign_id).filter(key__in=new).update(author_id=member.user_id)
    return new
