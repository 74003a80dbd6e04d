"""Reading the catalogue: who may see which spell, and a spell together with its text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from campaign import name_keys
from campaign.errors import or_404
from campaign.membership import access
from campaign.models import Campaign, Member, Viewer
from campaign.spool import batches
from campaign.text import folded, search_words
from spells.kinds import kind_of
from spells.models import Revision, Spell
from spells.parts import wording

BATCH = 500
CACHED = 3_000
_NAME = Coalesce("current__name", "latest__name")
ORDER = ("-system", "level", "sort_key", "pk")
# `count()` drops a subquery but keeps a join, which would make counting a catalogue slow.
_KEY_IN_FORCE = Subquery(
    Revision.objects.filter(pk=Coalesce(OuterRef("current_id"), OuterRef("latest_id"))).values("key")
)
_SPELLS: QuerySet[Spell] = Spell.objects.defer("search").annotate(revision_key=_KEY_IN_FORCE)


@dataclass(frozen=True)
class SpellRevision:
    """One revision of a spell, loaded: its `text` as written, and as the rulebook takes it (`rules`)."""

    id: int
    key: str
    number: int
    text: Any
    rules: Any
    tagline: str


class FieldEdit(NamedTuple):
    """One field of a spell as people read it, before and after a change."""

    label: str
    old: object
    new: object


@dataclass(frozen=True)
class Entry:
    """A spell together with one revision, usually the one in force."""

    spell: Spell
    revision: SpellRevision

    @property
    def id(self) -> int:
        return self.spell.pk

    @property
    def key(self) -> str:
        return self.spell.key

    @property
    def name(self) -> str:
        return str(self.revision.text.name)

    @property
    def text(self) -> Any:
        return self.revision.text

    @property
    def rules(self) -> Any:
        return self.revision.rules

    @property
    def tags(self) -> list[tuple[str, str]]:
        """The tags that go beside its name, each with its tone."""
        spell, tags = self.spell, []
        if spell.archived:
            tags.append(("Archived", "plain"))
        elif spell.is_draft:
            tags.append(("Not yet approved" if spell.submitted else "Draft", "warn"))
        if spell.secret:
            tags.append(("Secret", "bad"))
        if spell.origin == Spell.Origin.HOUSE:
            tags.append(("House", "plain"))
        return tags

    @property
    def facts(self) -> list[tuple[str, str]]:
        facts = kind_of(self.spell.system).facts_in(self.spell.campaign_id, self.text)
        return [(label, text) for label, text in facts if text]

    @property
    def facts_but_parts(self) -> list[tuple[str, str]]:
        return [(label, text) for label, text in self.facts if label != wording.LABEL]

    @property
    def worded_parts(self) -> list[str]:
        return wording.lines(self.text.parts, self.spell.system)


def of_campaign(campaign_id: int) -> QuerySet[Spell]:
    """Returns every spell, secret ones too, with the key of the revision in force that `read` needs."""
    return _SPELLS.filter(campaign_id=campaign_id)


def visible(member: Viewer) -> QuerySet[Spell]:
    """Returns the spells that a viewer may see.

    A draft is its author's until submitted. A secret or archived spell is for the GM and its readers.
    """
    return _visible(member.campaign_id, tuple(member.campaign.systems), member.user_id, member.is_gm).all()


# Only the query is kept, never its rows. It takes longer to build than to run.
@lru_cache(maxsize=1_024)
def _visible(campaign_id: int, systems: tuple[str, ...], user_id: int, is_gm: bool) -> QuerySet[Spell]:
    spells = of_campaign(campaign_id).filter(system__in=systems)
    own, approved = Q(author_id=user_id), Q(current__isnull=False)
    if is_gm:
        return spells.filter(own | approved | Q(submitted=True))
    reader = Spell.readers.through.objects.filter(spell_id=OuterRef("pk"), user_id=user_id)
    return spells.filter(own | (approved & Q(secret=False, archived=False)) | Q(Exists(reader)))


def is_public(campaign: Campaign, spell: Spell) -> bool:
    """Returns whether a spell is `visible` to the whole campaign, which takes no query."""
    return spell.system in campaign.systems and not (spell.is_draft or spell.secret or spell.archived)


def catalogue(
    member: Viewer, system: str = "", search: str = "", *, archived: bool = False
) -> QuerySet[Spell]:
    spells = visible(member).filter(archived=archived)
    if system:
        spells = spells.filter(system=system)
    for word in search_words(search):
        found = kind_of(system).found_by(member.campaign_id, word) if system else Q(search__contains=word)
        spells = spells.filter(found)
    return spells.order_by(*ORDER)


def to_hand_out(member: Viewer, spells: QuerySet[Spell], *, secrets: bool = False) -> QuerySet[Spell]:
    """Returns the spells for a file or a printout. Secret ones must be asked for, as a GM may pass it on."""
    return spells.filter(secret=False) if member.is_gm and not secrets else spells


def find(member: Viewer, spell_id: int) -> Entry:
    return or_404(look_up(member, spell_id), "spell")


def look_up(member: Viewer, spell_id: int) -> Entry | None:
    return next(iter(read(visible(member).filter(pk=spell_id))), None)


def named(spells: QuerySet[Spell], name: str) -> Entry | None:
    """Returns the spell that has this name. It prefers an approved one, and then an exact spelling."""
    return each_named(spells, [name])[name]


def each_named(spells: QuerySet[Spell], names: Iterable[str]) -> dict[str, Entry | None]:
    """Returns what `named` would for each of these names, looking up many at a time."""

    def best(name: str, found: list[Entry]) -> Entry | None:
        key, exact = folded(name), name_keys.twin_key(name)
        alike = (entry for entry in found if entry.spell.name_key.partition("\n")[0] == key)
        return min(
            alike, key=lambda entry: (entry.spell.is_draft, entry.spell.name_key != exact), default=None
        )

    by_name: dict[str, Entry | None] = {}
    for batch in batches(dict.fromkeys(names)):
        found = read(spells.filter(reduce(or_, map(name_keys.called, batch))))
        by_name |= {name: best(name, found) for name in batch}
    return by_name


def names_of(spells: QuerySet[Spell]) -> list[str]:
    return list(spells.values_list(_NAME, flat=True))


def taglines(campaign_id: int, system: str, found: Sequence[Entry]) -> Sequence[str]:
    """Returns the tagline of each of one game's spells, in the campaign's own words."""
    reworded = kind_of(system).taglines_in(campaign_id, [entry.text for entry in found])
    return reworded or [entry.revision.tagline for entry in found]


def in_brief(spells: Any) -> list[Any]:
    """Returns named tuples, which a long list of choices gets much sooner than entries."""
    return list(
        spells.annotate(name=_NAME).values_list("pk", "key", "name", "level", "author_id", named=True)
    )


def fetch(request: HttpRequest, spell_id: int) -> tuple[Member, Entry]:
    member = access.member_with(request, Spell, spell_id, "spell")
    return member, find(member, spell_id)


def may_edit(member: Viewer, spell: Spell) -> bool:
    return member.is_gm or spell.author_id == member.user_id


def read(spells: Iterable[Spell]) -> list[Entry]:
    """Returns spells from `of_campaign` with the revision in force: the approved one, or a draft's latest."""
    return _read([(row, row.current_id or row.latest_id or 0, vars(row)["revision_key"]) for row in spells])


def each(spells: Iterable[Spell]) -> Iterator[Entry]:
    """Yields what `read` returns, a batch at a time, for more spells than should be in memory together."""
    for batch in batches(spells, BATCH):
        yield from read(batch)
        if len(batch) == BATCH:
            _revisions.clear()  # Otherwise the cache would keep them all in memory.


def at_revision(spell: Spell, revision_key: str) -> Entry:
    revision_id = spell.revisions.values_list("pk", flat=True).get(key=revision_key)
    return _read([(spell, revision_id, revision_key)])[0]


def latest(entry: Entry) -> Entry:
    """Returns the spell with its author's newest text, which the GM may not have approved."""
    spell = entry.spell
    if spell.latest_id == entry.revision.id:
        return entry
    return at_revision(spell, Revision.objects.values_list("key", flat=True).get(pk=spell.latest_id or 0))


# Revisions never change, so each process keeps those it has read. A rolled-back id can be used again,
# so the cache's key includes the revision's random key.
_revisions: dict[tuple[int, str], SpellRevision] = {}


def forget() -> None:
    """Empties the cache after an import is rolled back: the next can have the same ids and keys."""
    _revisions.clear()


def _read(wanted: list[tuple[Spell, int, str]]) -> list[Entry]:
    """Returns each spell with the revision that has this id and key."""
    found = {}
    missing: defaultdict[str, dict[int, Spell]] = defaultdict(dict)
    for spell, pk, key in wanted:
        if revision := _revisions.get((pk, key)):
            found[pk] = revision
        else:
            missing[spell.system][pk] = spell
    for system, spells in missing.items():
        for batch in batches(spells, BATCH):
            found.update(_load(system, {pk: spells[pk] for pk in batch}))
    return [Entry(spell, found[pk]) for spell, pk, _ in wanted]


def _load(system: str, spells: dict[int, Spell]) -> dict[int, SpellRevision]:
    kind = kind_of(system)
    details = kind.load(list(spells))
    if len(_revisions) > CACHED:
        _revisions.clear()
    loaded = {}
    for row in Revision.objects.filter(pk__in=spells):
        text = kind.stored_text(row, details[row.pk])
        rules = kind.rules(spells[row.pk].key, text)
        revision = SpellRevision(row.pk, row.key, row.number, text, rules, kind.tagline(text))
        loaded[row.pk] = _revisions[row.pk, row.key] = revision
    return loaded
