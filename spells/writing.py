"""Writing the catalogue's rows. Callers hold the campaign's lock, and log what they did."""

from collections.abc import Iterable, Sequence

from django.db.models import Max, QuerySet
from django.utils import timezone

from campaign import log, name_keys
from campaign.models import Campaign, Event, Member, User, new_key
from campaign.text import folded, searchable
from rulebook import limits, names
from rulebook.refusal import Refusal
from spells import entries
from spells.entries import Entry
from spells.kinds import SpellText, kind_of
from spells.models import Spell
from spells.parts import wording
from spells.staging import Revisions, link_new

CATALOGUE = "catalogue"


def create(
    campaign: Campaign,
    system: str,
    texts: Sequence[SpellText],
    *,
    approved: bool,
    author: User | None = None,
    origin: Spell.Origin = Spell.Origin.TABLE,
    secret: bool = False,
) -> list[Spell]:
    if author and not approved and not author.seats.filter(campaign=campaign, role=Member.Role.GM).exists():
        drafts = Spell.objects.filter(campaign=campaign, author=author, current=None, archived=False)
        if drafts.count() + len(texts) > limits.PLAYERS_DRAFTS:
            message = (
                f"A player can have at most {limits.PLAYERS_DRAFTS} drafts of spells. Remove some first."
            )
            raise Refusal("too-many-drafts", message)
    spells, revisions, now = [], Revisions(system), timezone.now()
    for text in texts:
        spell = Spell(campaign=campaign, system=system, author=author, origin=origin, secret=secret)
        spell.approved_at = now if approved else None
        index(spell, text)
        spells.append(spell)
        revisions.add(text, new_key())
    Spell.objects.bulk_create(spells)
    revisions.write(campaign.pk, [(spell.pk, 1) for spell in spells])
    link_new(campaign.pk)
    return spells


def revise(spell: Spell, text: SpellText) -> Entry:
    """Adds a revision. An approved spell stays as it was until that revision is published."""
    number = spell.revisions.aggregate(last=Max("number"))["last"] + 1
    revisions, key = Revisions(spell.system), new_key()
    revisions.add(text, key)
    [spell.latest_id] = revisions.write(spell.campaign_id, [(spell.pk, number)])
    if spell.is_draft:
        index(spell, text)
    spell.save()
    return entries.at_revision(spell, key)


def publish(entry: Entry) -> None:
    """Makes this revision the one that spellbooks follow."""
    spell = entry.spell
    if not spell.archived:
        require_free_name(listed(spell.campaign_id, spell.system).exclude(pk=spell.pk), entry.name, spell)
    spell.current_id, spell.approved_at = entry.revision.id, timezone.now()
    index(spell, entry.text)
    spell.save()


def note(member: Member, system: str, deed: str, *spells: Spell, named: Iterable[Spell] = ()) -> Event:
    """Logs a GM's change to the catalogue. Only GMs see it, because the spell may be made secret later.

    It blocks the undo of earlier changes to `spells`, and not to those that are only `named`.
    """
    return log.record(
        member,
        CATALOGUE,
        f"{member.user.name} {deed}.",
        touched=[spell.key for spell in spells],
        named=[spell.key for spell in named],
        system=system,
        audience=Event.Audience.GM,
    )


def listed(campaign_id: int, system: str) -> QuerySet[Spell]:
    return entries.of_campaign(campaign_id).filter(system=system, current__isnull=False, archived=False)


def require_free_name(among: QuerySet[Spell], name: str, spell: Spell | None = None) -> None:
    """Refuses a name that one of these spells has.

    Older data can have two spells with lookalike names. Pass the `spell` being named, so that it can keep its own.
    """
    if among.filter(name_keys.clashing(name, spell.name_key if spell else "")).exists():
        raise Refusal("duplicate-name", f"There is already a spell called {name}. Choose another name.")


def stock(campaign: Campaign, system: str, *, house_spells: bool) -> None:
    """Gives a campaign a system's starting spells, unless it has had them."""
    kind = kind_of(system)
    kind.set_up(campaign)
    if Spell.objects.filter(campaign=campaign, system=system).exists():
        return
    # One batch for both, since starting a batch takes as long as writing ten spells.
    if texts := [*kind.game_spells, *(kind.house_spells if house_spells else ())]:
        created = create(campaign, system, texts, approved=True, origin=Spell.Origin.GAME)
        house = [spell.pk for spell in created[len(kind.game_spells) :]]
        Spell.objects.filter(pk__in=house).update(origin=Spell.Origin.HOUSE)


def missing_house_spells(campaign_id: int, system: str) -> list[SpellText]:
    """Returns the house spells and examples whose names no listed spell has."""
    kind = kind_of(system)
    house = [*kind.house_spells, *kind.examples]
    namesakes = listed(campaign_id, system).filter(name_keys.perhaps_called(text.name for text in house))
    taken = {key.partition("\n")[0] for key in namesakes.values_list("name_key", flat=True)}
    return [text for text in house if folded(text.name) not in taken]


def index(spell: Spell, text: SpellText) -> None:
    spell.level = getattr(text, kind_of(spell.system).level_field)
    spell.name_key = name_keys.key_for(text.name, spell.name_key)
    spell.sort_key = names.sort_key(text.name)
    does = wording.lines(text.parts, spell.system)
    spell.search = search_text(text.name, " ".join([text.description, *does]))


def search_text(name: str, description: str) -> str:
    """Returns what a search looks through. The name is also run together, so that `fireball` finds Fire Ball."""
    words = searchable(name)
    return f"{words} {words.replace(' ', '')} {searchable(description)}"
