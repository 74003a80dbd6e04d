"""Drafts a recap from what every player may read of a night's events."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils.text import Truncator

from campaign import markdown
from campaign.models import AnyPlayer, Event, Mention
from characters.approvals import raises, requests
from characters.engine import secrecy
from characters.engine.history.visible import seen_by
from characters.engine.shared_stores import REQUESTS
from characters.engine.systems import AmountKind, all_systems
from characters.engine.world import World
from characters.models import Request
from characters.sheets.printing.documents import spells_of
from gamenight.downtime import actions as downtime
from gamenight.fights.models import Fight
from gamenight.nights import milestones
from gamenight.nights.models import Night
from rulebook import limits, words

MOST_LINES, LONGEST_LINE = 15, 160
# With this many, seven full sections stay within a text's limit even if every character is escaped.
FEWER_LINES = 8


def draft(world: World, first_seq: int, last_seq: int) -> str:
    """Returns Markdown with a section for each kind of thing that happened. `world` is the GM's."""
    party = AnyPlayer(world.campaign)
    seen = secrecy.visible_events(party).filter(seq__range=(first_seq, last_seq), status=Event.Status.DONE)
    # Of a foe known only by name, players read no result.
    events = seen.filter(audience=Event.Audience.EVERYONE).order_by("seq")
    studies = _highlights(events, "spells")
    approved = _approved(party, events)
    passed, steps = _downtimes(party, first_seq, last_seq)
    sections = {
        "Downtime": passed,
        "Fights": list(_fights(events, world.campaign.pk)),
        "Criticals and fumbles": _summaries(party, _highlights(events, "dice")),
        "The fallen": _fallen(world, party, seen.order_by("seq")),
        "Growth": _growth(world, party, events.exclude(kind=downtime.resolve.name), approved),
        "Spells learned": [*_spells(world, approved, studies, steps), *_summaries(party, studies)],
        "Awards": [*_summaries(party, _highlights(events, "awards")), *_amounts(world, approved)],
    }
    text = _text(sections, MOST_LINES)
    return text if len(text) <= limits.TEXT else _text(sections, FEWER_LINES)


def _text(sections: Mapping[str, Sequence[str]], most: int) -> str:
    return "\n\n".join(_section(title, lines, most) for title, lines in sections.items() if lines)


def _section(title: str, lines: Sequence[str], most: int) -> str:
    shown = [markdown.escaped(Truncator(line).chars(LONGEST_LINE)) for line in lines[:most]]
    if len(lines) > most:
        shown.append(f"And {len(lines) - most:,} more, which are in the log.")
    return "\n".join([f"## {title}", *(f"- {line}" for line in shown)])


def _highlights(events: QuerySet[Event], section: str) -> QuerySet[Event]:
    wanted = Q(pk__in=[])
    for name, system in all_systems().items():
        if section in system.highlights:
            wanted |= Q(system=name) & system.highlights[section]
    return events.filter(wanted)


def _summaries(party: AnyPlayer, events: QuerySet[Event]) -> list[str]:
    rows = events.only("seq", "system", "kind", "subject", "summary")
    return [seen.event.summary for seen in seen_by(party, rows)]


def _downtimes(party: AnyPlayer, first_seq: int, last_seq: int) -> tuple[list[str], list[dict[str, Any]]]:
    """Returns lines on the downtimes that were resolved since the night before, and the steps that they tell of."""
    earlier = Night.objects.filter(campaign_id=party.campaign_id, last_seq__lt=first_seq)
    since = earlier.aggregate(seq=Max("last_seq"))["seq"] or first_seq
    resolved = secrecy.visible_events(party).filter(kind=downtime.resolve.name, status=Event.Status.DONE)
    lines, steps = [], []
    for seen in seen_by(party, resolved.filter(seq__range=(since, last_seq)).order_by("seq")):
        # A character or a spell that has become secret since has no key.
        told = [
            each for each in seen.result.get("steps", ()) if each["character"] and each.get("spell", True)
        ]
        lines += [seen.event.summary, *(each["summary"] for each in told)]
        steps += told
    return lines, steps


def _fights(events: QuerySet[Event], campaign_id: int) -> Iterator[str]:
    filed = Mention.objects.filter(event__in=events.filter(kind__in=("start-fight", "end-fight")))
    keys = list(dict.fromkeys(filed.order_by("seq").values_list("subject", flat=True)))
    fights = Fight.objects.filter(campaign_id=campaign_id, key__in=keys).exclude(status="prepared")
    for fight in sorted(fights, key=lambda each: keys.index(each.key)):
        length = f"over in {words.count(fight.round, 'round')}"
        yield f"{fight.name}, {length if fight.status == 'ended' else 'not over yet'}."


def _fallen(world: World, party: AnyPlayer, events: QuerySet[Event]) -> list[str]:
    """Returns a line for each who fell, with the players' characters first."""
    players = {each.name for each in world.characters.active if each.owner_id}
    falls = sorted(milestones.falls(party, events), key=lambda fall: fall[0] not in players)
    return [sentence for _, sentence in falls]


def _growth(
    world: World, party: AnyPlayer, events: QuerySet[Event], approved: QuerySet[Request]
) -> list[str]:
    """Returns a line for each number that rose. An approved raise is told in its own words, which cover any score."""
    granted = [asked for _, asked in REQUESTS.read(approved.filter(kind=raises.RAISE))]
    verdicts = events.filter(result__request__in=[each.key for each in granted]).values("pk")
    told = (f"{world.name_of(each.character or '')} gets {each.title}." for each in granted)
    return [*milestones.gains(party, events.exclude(pk__in=verdicts)), *told]


def _approved(party: AnyPlayer, events: QuerySet[Event]) -> QuerySet[Request]:
    """Returns the requests that these events approved. Only a verdict has both a request and a note."""
    verdicts = events.filter(result__has_keys=["request", "note"]).values_list("result", flat=True)
    keys = [result["request"] for result in verdicts]
    return requests.visible(party).filter(key__in=keys, status=Request.Status.APPROVED).order_by("pk")


def _spells(
    world: World, approved: QuerySet[Request], studies: QuerySet[Event], steps: Sequence[dict[str, Any]]
) -> Iterator[str]:
    """Yields a line for each approved spell that its character now has, unless it was learned by study."""
    studied = set(Mention.objects.filter(event__in=studies).values_list("event__subject", "subject"))
    studied |= {(each["character"], each.get("spell", "")) for each in steps if each["works"]}
    taught: defaultdict[str, list[str]] = defaultdict(list)
    for _, asked in REQUESTS.read(approved):
        taught[asked.character or ""] += requests.kind_for(asked).taught(asked)
    for key, spells in taught.items():
        character = world.characters[key]
        names = [
            entry.name
            for entry in (spells_of(world, character) if spells else ())
            if entry.key in spells and (key, entry.key) not in studied and not entry.spell.secret
        ]
        if names:
            yield f"{character.name} learns {words.listed(names)}."


def _amounts(world: World, approved: QuerySet[Request]) -> Iterator[str]:
    for _, asked in REQUESTS.read(approved):
        if isinstance(requests.kind_for(asked), AmountKind):
            yield f"{world.name_of(asked.character or '')} gets {asked.title}."
