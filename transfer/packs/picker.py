"""The lists in which a GM ticks things, for a pack or a copy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q
from django.http import QueryDict

from campaign.models import Member
from campaign.web.responses import number
from characters.models import Character
from gamenight.notes.models import Note
from rulebook import names
from spells import entries
from transfer.packs import making, npcs
from transfer.packs.making import Selection


class Pick(NamedTuple):
    id: int
    name: str
    ticked: bool
    tag: str = ""


@dataclass(frozen=True)
class Group:
    key: str
    """What `all` calls it."""
    field: str
    title: str
    picks: list[Pick]
    all_ticked: bool

    @property
    def ids(self) -> list[int]:
        return [pick.id for pick in self.picks if pick.ticked or self.all_ticked]


class Picker:
    """Reads the ticks in a form or an address. An id that isn't on offer, or is no longer, is passed over."""

    def __init__(self, member: Member, sent: QueryDict) -> None:
        self.member, self._sent = member, sent
        self._everything = "everything" in sent
        self.name = sent.get("name", "")
        self.options, self.secrets = self._everything or "options" in sent, "secrets" in sent
        self.groups = [group for group in self._groups() if group.picks]

    def selection(self) -> Selection:
        ids = {
            name: [pk for each in self.groups if each.field == name for pk in each.ids]
            for name in making.KINDS
        }
        return Selection.read({"name": self.name, "options": self.options, "secrets": self.secrets, **ids})

    def _groups(self) -> Iterator[Group]:
        member, offered = self.member, making.offered(self.member)
        # An archived spell or NPC is listed only if it comes ticked from another page.
        spells = entries.visible(member).filter(Q(archived=False) | Q(pk__in=self._ticked("spells")))
        rows = spells.filter(current__isnull=False).values_list("system", "pk", "current__name", "secret")
        for system, title in member.campaign.games.items():
            tagged = [
                (pk, name, "Secret" if secret else "") for game, pk, name, secret in rows if game == system
            ]
            yield self._group(system, "spells", f"Spells: {title}", tagged)
        own = npcs.rows(member.campaign_id).filter(Q(archived=False) | Q(pk__in=self._ticked("characters")))
        people = own.values_list("pk", "name", "visibility")
        tagged = [
            (pk, name, "Hidden" if seen == Character.Visibility.HIDDEN else "") for pk, name, seen in people
        ]
        yield self._group("characters", "characters", "NPCs", tagged)
        tagged = [(pk, name, "") for pk, name in offered["schools"].values_list("pk", "name")]
        yield self._group("schools", "schools", "Schools", tagged)
        notes = offered["notes"].values_list("pk", "title", "audience")
        tagged = [
            (pk, name, "" if read == Note.Audience.EVERYONE else "Not shared") for pk, name, read in notes
        ]
        yield self._group("notes", "notes", "Notes", tagged)

    def _ticked(self, field: str) -> set[int]:
        return {pk for pk in map(number, self._sent.getlist(field)) if pk}

    def _group(self, key: str, field: str, title: str, rows: list[tuple[int, str, str]]) -> Group:
        ticked = self._ticked(field)
        picks = [Pick(pk, name, pk in ticked, tag) for pk, name, tag in rows]
        picks.sort(key=lambda pick: (not pick.ticked, names.sort_key(pick.name)))
        return Group(key, field, title, picks, self._everything or key in self._sent.getlist("all"))
