"""Writing the many spells of a list or a pack, and taking them back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import repeat
from typing import Any

from django.db.models import Max
from django.utils import timezone

from campaign.models import Campaign, Event, new_key
from campaign.models.events import FORMAT
from campaign.spool import batches
from spells import entries, writing
from spells.kinds import SpellText
from spells.models import Revision, Spell
from spells.staging import NEWEST, Revisions, Rows, link_new

SNAPSHOT = "import"
MOST_UNDOABLE = 2_000
TOO_LARGE_TO_UNDO = f"This import can’t be undone, since it writes more than {MOST_UNDOABLE:,} things."


@dataclass(frozen=True)
class Former:
    """A spell as it was before an import. `written` is the key of the revision that the import added, if any."""

    key: str
    revision: str
    secret: bool
    archived: bool
    written: str = ""
    hidden: bool = False
    """Whether the import made it secret."""


class Staged:
    """One game's new and changed spells, made ready for the database before the campaign is locked."""

    def __init__(self, campaign: Campaign, system: str, origin: str = Spell.Origin.TABLE) -> None:
        self.campaign, self.system, self.origin = campaign, system, origin
        self.now = timezone.now()
        self.new: list[str] = []
        self.changed: list[Former] = []
        self._new_spells = Rows(Spell)
        self._reworded = Rows(Spell, ["current", "latest"], only=["approved_at", "level", "search"])
        self._revisions = Revisions(system)
        self._revised: list[tuple[str, Spell | None]] = []
        """For each revision, its spell's key, and that spell if it exists already."""
        self._relisted: dict[bool, list[int]] = {False: [], True: []}
        """The ids of the spells whose secrecy changes or that leave the archive, by whether they are to be secret."""

    @property
    def keys(self) -> list[str]:
        return [*self.new, *(each.key for each in self.changed)]

    def add(self, text: SpellText, *, secret: bool) -> str:
        """Stages a new spell, and returns its key."""
        spell = self._indexed(text, secret=secret)
        self._new_spells.add(spell)
        self._revisions.add(text, new_key())
        self._revised.append((spell.key, None))
        self.new.append(spell.key)
        return spell.key

    def change(self, old: Spell, text: SpellText | None, *, secret: bool) -> None:
        """Stages a change to an approved spell from `entries.of_campaign`. It keeps its name, and is listed."""
        written = new_key() if text else ""
        if text:
            self._reworded.add(self._indexed(text, secret=secret))
            self._revisions.add(text, written)
            self._revised.append((old.key, old))
        if old.archived or old.secret != secret:
            self._relisted[secret].append(old.pk)
        revision, hidden = vars(old)["revision_key"], secret and not old.secret
        self.changed.append(Former(old.key, revision, old.secret, old.archived, written, hidden))

    def write(self) -> None:
        """Writes the spells. The caller holds the campaign's lock."""
        spells = Spell.objects.filter(campaign=self.campaign, system=self.system)
        revisions = Revision.objects.filter(spell__in=spells)
        numbers = dict(revisions.values_list("spell").annotate(Max("number"))) if self.changed else {}

        self._new_spells.insert(repeat(()))
        new_ids = dict(spells.filter(latest=None).values_list("key", "pk"))
        spell_ids = [old.pk if old else new_ids[key] for key, old in self._revised]
        written = self._revisions.write(self.campaign.pk, [(pk, numbers.get(pk, 0) + 1) for pk in spell_ids])

        link_new(self.campaign.pk)
        self._reworded.update(
            (pk, pk, old.pk) for pk, (_, old) in zip(written, self._revised, strict=True) if old
        )
        for secret, relisted in self._relisted.items():
            for ids in batches(relisted):
                Spell.objects.filter(pk__in=ids).update(secret=secret, archived=False)

    def _indexed(self, text: SpellText, *, secret: bool) -> Spell:
        spell = Spell(campaign_id=self.campaign.pk, system=self.system, origin=self.origin)
        spell.secret, spell.approved_at = secret, self.now
        writing.index(spell, text)
        return spell


def make_undoable(
    event: Event, staged: Collection[Staged], subjects: Iterable[str] = (), **others: Any
) -> None:
    """Gives an import's event the snapshot that takes back its spells, and any `others` that it wrote.

    It is the event's first, so an undo comes to it last, when no sheet that the import changed has its spells.
    """
    before = {
        "new_spells": [key for each in staged for key in each.new],
        "changed_spells": [asdict(former) for each in staged for former in each.changed],
        **others,
    }
    keys = [*(key for each in staged for key in each.keys), *subjects]
    snapshot = {"kind": SNAPSHOT, "key": new_key(), "subjects": keys, "before": before, "after": None}
    event.snapshots, event.format = [snapshot, *(event.snapshots or ())], FORMAT
    event.save(update_fields=["snapshots", "format"])


def take_back(campaign: Campaign, new: Sequence[str], changed: Sequence[Former]) -> None:
    """Deletes an import's new spells, and puts back those that it changed.

    One that the GM has since deleted, archived or made secret stays so.
    Raises Django's `RestrictedError` if a sheet or a request has what is to be deleted.
    """
    spells = entries.of_campaign(campaign.pk)
    spells.filter(key__in=new).delete()
    for batch in batches(changed):
        formers = {former.key: former for former in batch}
        rows = list(spells.filter(key__in=formers))
        revisions = Revision.objects.filter(spell__in=rows)
        ids = {(spell, key): pk for spell, key, pk in revisions.values_list("spell", "key", "pk")}
        for spell in rows:
            former = formers[spell.key]
            spell.current_id = ids[spell.pk, former.revision]
            spell.secret = former.secret or (spell.secret and not former.hidden)
            spell.archived = spell.archived or former.archived
        Spell.objects.bulk_update(rows, ["current", "secret", "archived"])
        revisions.filter(key__in=[former.written for former in batch]).delete()
        spells.filter(key__in=formers, latest=None).update(latest=NEWEST)
        restored = entries.read(spells.filter(key__in=formers))
        for entry in restored:
            writing.index(entry.spell, entry.text)
        Spell.objects.bulk_update([entry.spell for entry in restored], ["level", "search"])
