"""A plan's rows, made ready for the database before the campaign is locked.

`bulk_create` spends most of its time turning models into parameters, and on SQLite every other campaign would
wait for that. Here it is done beforehand, and only the ids are filled in under the lock.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Max, Model, OuterRef, Subquery
from django.utils import timezone

from campaign.models import Campaign, Event, Mention
from spells import writing
from spells.kinds import SpellKind, kind_of
from spells.lists.plan import Item, Plan
from spells.models import Revision, Spell


class Rows:
    """One table's rows as parameters. The values of the fields named in `later` are given when it is written."""

    def __init__(self, model: type[Model], later: Sequence[str] = (), only: Sequence[str] = ()) -> None:
        self.connection = connections[DEFAULT_DB_ALIAS]
        stored = {
            each.name: each for each in model._meta.concrete_fields if each is not model._meta.auto_field
        }
        self.fields = [stored[name] for name in only or stored if name not in later]
        quote = self.connection.ops.quote_name
        self.table = quote(model._meta.db_table)
        self.columns = [quote(str(each.column)) for each in (*self.fields, *(stored[name] for name in later))]
        self.values: list[tuple[Any, ...]] = []

    def add(self, row: Model) -> None:
        values = (each.get_db_prep_save(each.pre_save(row, True), self.connection) for each in self.fields)
        self.values.append(tuple(values))

    def insert(self, later: Iterable[tuple[Any, ...]]) -> None:
        marks = ", ".join(["%s"] * len(self.columns))
        self._run(f"INSERT INTO {self.table} ({', '.join(self.columns)}) VALUES ({marks})", later)

    def update(self, later: Iterable[tuple[Any, ...]]) -> None:
        """Updates rows that exist. Each of `later` ends with its row's id."""
        settings = ", ".join(f"{column} = %s" for column in self.columns)
        self._run(f"UPDATE {self.table} SET {settings} WHERE id = %s", later)

    def _run(self, sql: str, later: Iterable[tuple[Any, ...]]) -> None:
        if self.values:
            with self.connection.cursor() as cursor:
                cursor.executemany(sql, (ready + rest for ready, rest in zip(self.values, later, strict=False)))


class Staged:
    """All that importing a plan writes."""

    def __init__(self, campaign: Campaign, system: str, plan: Plan) -> None:
        self.campaign, self.system, self.plan, self.kind = campaign, system, plan, kind_of(system)
        self.now = timezone.now()
        self.new_spells = Rows(Spell)
        self.reworded = Rows(Spell, ["current", "latest"], only=["approved_at", "level", "search"])
        self.revisions = Rows(Revision, ["spell", "number"])
        self.mentions = Rows(Mention, ["event", "seq"])
        # The game's own tables, each with the place in `texts` that each of its rows belongs to.
        self.details: dict[type[Model], tuple[Rows, list[int]]] = {}
        self.texts: list[tuple[str, Item]] = []
        """Each new revision's item, with its spell's key."""
        for item in (*plan.created, *plan.changed):
            self._stage(item)

    def _stage(self, item: Item) -> None:
        spell = Spell(
            campaign_id=self.campaign.pk, system=self.system, secret=item.secret, approved_at=self.now
        )
        spell.key = item.spell.key if item.spell else spell.key
        self.mentions.add(Mention(campaign_id=self.campaign.pk, subject=spell.key, touched=True))
        if item.spell and not item.reworded:
            return
        text = item.text
        writing.index(spell, text)
        (self.reworded if item.spell else self.new_spells).add(spell)
        revision = Revision(name=text.name, description=text.description)
        self.revisions.add(revision)
        for row in self.kind.rows(revision, text) if self._has_rows() else ():
            if type(row) not in self.details:
                [link] = (each.name for each in row._meta.concrete_fields if each.is_relation)
                self.details[type(row)] = Rows(type(row), [link]), []
            rows, owners = self.details[type(row)]
            rows.add(row)
            owners.append(len(self.texts))
        self.texts.append((spell.key, item))

    def _has_rows(self) -> bool:
        """Whether the game stores its texts through `rows`, and not by a `store` of its own."""
        return type(self.kind).store is SpellKind.store

    def write(self) -> None:
        """Writes the spells. The caller holds the campaign's lock."""
        spells = Spell.objects.filter(campaign=self.campaign, system=self.system)
        revisions = Revision.objects.filter(spell__in=spells)
        newest = Revision.objects.aggregate(id=Max("pk", default=0))["id"]
        numbers = dict(revisions.values_list("spell").annotate(Max("number"))) if self.reworded.values else {}

        self.new_spells.insert(repeat(()))
        new_ids = dict(spells.filter(latest=None).values_list("key", "pk"))
        spell_ids = [item.spell.pk if item.spell else new_ids[key] for key, item in self.texts]
        self.revisions.insert((pk, numbers.get(pk, 0) + 1) for pk in spell_ids)
        written = dict(revisions.filter(pk__gt=newest).values_list("spell", "pk"))
        revision_ids = [written[pk] for pk in spell_ids]
        self._write_details(revision_ids)

        only = Subquery(Revision.objects.filter(spell=OuterRef("pk")).values("pk"))
        spells.filter(latest=None).update(latest=only, current=only)
        old_ids = [item.spell.pk for _, item in self.texts if item.spell]
        self.reworded.update((written[pk], written[pk], pk) for pk in old_ids)
        self._write_secrets()

    def _write_details(self, revision_ids: list[int]) -> None:
        for rows, owners in self.details.values():
            rows.insert((revision_ids[owner],) for owner in owners)
        if not self._has_rows():
            pairs = zip(revision_ids, self.texts, strict=True)
            self.kind.store([(Revision(pk=pk), item.text) for pk, (_, item) in pairs])

    def _write_secrets(self) -> None:
        for secret in (False, True):
            olds = [item.spell for item in self.plan.changed if item.spell and item.secret == secret]
            for ids in writing.batches([spell for spell in olds if spell.secret != secret]):
                Spell.objects.filter(pk__in=ids).update(secret=secret)

    def file_under(self, event: Event) -> None:
        """Files the import's event under each spell that it wrote."""
        self.mentions.insert(repeat((event.pk, event.seq)))
