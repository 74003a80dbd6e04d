"""The GM's edits to deities, temples and the words of magic. Each is logged with before and after."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from campaign import log
from campaign.errors import or_404
from campaign.membership import access
from campaign.models import Member
from campaign.text import folded
from campaign.web.schemas import Body, Name, Text, labelled
from rulebook.bridge import cards
from rulebook.bridge.vocabulary import MOST_NEEDED, NOUNS, VERBS
from rulebook.refusal import Refusal
from rulebook.words import yes_or_no
from spells.bridge.models import Deity, Temple, Word
from spells.bridge.starting import FAR
from spells.bridge.text import Needed, Noun, Verb

SUIT_LABELS = {letter: f"{suit.symbol} {suit.name.title()}" for letter, suit in cards.SUITS.items()}


class DeityPatch(Body):
    title: Name = "Nameless"
    kind: Literal["god", "titan", "kwemara"] = "god"
    major: bool = Field(False, title="One of the Hendeciad")
    boon: Text = Field("", title="Major boon", description="Announced when a follower turns up this card.")


class TemplePatch(Body):
    name: Name = "Nameless"
    suit: Literal["C", "D", "H", "S"] = Field("C", json_schema_extra=labelled(SUIT_LABELS))
    boon: Text = Field("", title="Minor boon", description="Announced when a member turns up this suit.")


class NounPatch(Body):
    name: Name = "Nameless"


class VerbPatch(NounPatch):
    suggests: Needed = 1


class VocabularyPatch(Body):
    verbs: dict[Verb, VerbPatch] = Field(default_factory=dict)
    nouns: dict[Noun, NounPatch] = Field(default_factory=dict)
    far: Annotated[int, Field(ge=0, lt=MOST_NEEDED)] = Field(
        1, title="Far-Away range suggests this many more"
    )


def deity(member: Member, card: str) -> Deity:
    return or_404(Deity.objects.filter(campaign=member.campaign, card=card).first(), "deity")


def temple(member: Member, slug: str) -> Temple:
    return or_404(Temple.objects.filter(campaign=member.campaign, slug=slug).first(), "temple")


def edit_deity(member: Member, card: str, patch: DeityPatch) -> Deity:
    with log.locked(member):
        access.require_gm(member, "edit the pantheon")
        row = deity(member, card)
        _record(member, f"the deity of the {cards.shown(card)}", _update(row, row.title, patch.given()))
        return row


def edit_temple(member: Member, slug: str, patch: TemplePatch) -> Temple:
    with log.locked(member):
        access.require_gm(member, "edit a temple")
        row = temple(member, slug)
        _record(member, "a temple", _update(row, row.name, patch.given()))
        return row


def edit_vocabulary(member: Member, patch: VocabularyPatch) -> None:
    with log.locked(member) as campaign:
        access.require_gm(member, "change the verbs and nouns")
        rows = {row.slug: row for row in Word.objects.filter(campaign=campaign)}
        given: dict[str, Mapping[str, Any]] = {
            slug: word.given() for slug, word in (*patch.verbs.items(), *patch.nouns.items())
        }
        if "far" in patch.given():
            given[FAR] = {"suggests": patch.far}
        old_names = {slug: row.name for slug, row in rows.items()}
        changes = [line for slug in given for line in _update(rows[slug], rows[slug].name, given[slug])]
        for kind, words in (("verbs", VERBS), ("nouns", NOUNS)):
            taken = Counter(folded(rows[word.key].name) for word in words)
            renamed = [rows[word.key].name for word in words if rows[word.key].name != old_names[word.key]]
            if any(taken[folded(name)] > 1 for name in renamed):
                raise Refusal("duplicate-name", f"Two {kind} would have the same name. Choose another.")
        _record(member, "the verbs and nouns", changes)


def _update(row: Deity | Temple | Word, who: str, given: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Saves the row, and returns the log's lines for what differed."""
    lines = []
    for name, value in given.items():
        if (before := getattr(row, name)) != value:
            text = f"{name.capitalize()} {_worded(name, before)} → {_worded(name, value)}"
            lines.append({"who": who, "text": text, "secret": False})
            setattr(row, name, value)
    row.save()
    return lines


def _worded(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return yes_or_no(value)
    if name == "suit":
        return SUIT_LABELS[value]
    return str(value) or "none"


def _record(member: Member, what: str, changes: list[dict[str, Any]]) -> None:
    if changes:
        log.record(member, "pantheon", f"{member.user.name} edits {what}.", system="bridge", changes=changes)
