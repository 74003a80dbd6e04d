"""Reading a campaign's temples, deities and words as the rulebook takes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Value

from rulebook.bridge.cards import DECK
from rulebook.bridge.temple import TEMPLES, Faith, Patron, Temple
from rulebook.bridge.vocabulary import NOUNS, VERBS, Vocabulary, Word
from spells.bridge import models
from spells.bridge.starting import FAR

COLUMNS = ("slug", "name", "suggests", "suit", "boon")


@dataclass(frozen=True)
class Lore:
    vocabulary: Vocabulary
    temples: Mapping[str, Temple]
    patron: Patron | None

    def faith(self, temple: str) -> Faith:
        return Faith(self.temples[temple], self.patron)


def read(campaign_id: int, patron: str | None = None) -> Lore:
    """Returns all that a sheet or a cast needs, in one query. Of the deities, that is only the `patron`."""
    rows = _rows(campaign_id, patron or "")
    temples = {row.slug: Temple(row.name, row.suit, row.boon) for row in rows if row.slug in TEMPLES}
    deity = next((Patron(row.slug, row.name, row.boon) for row in rows if row.slug == patron), None)
    return Lore(_vocabulary(rows), TEMPLES | temples, deity)


def vocabulary(campaign_id: int) -> Vocabulary:
    return _vocabulary(models.Word.objects.filter(campaign_id=campaign_id))


def deities(campaign_id: int) -> list[models.Deity]:
    """Returns the campaign's deities, by suit and rank."""
    rows = models.Deity.objects.filter(campaign_id=campaign_id)
    return sorted(rows, key=lambda deity: DECK.index(deity.card))


def _rows(campaign_id: int, patron: str) -> list[Any]:
    """Returns the words, the temples and the patron together, each padded out to all of `COLUMNS`."""
    blank, zero = Value(""), Value(0)
    words: Any = models.Word.objects.filter(campaign_id=campaign_id).annotate(suit=blank, boon=blank)
    temples = models.Temple.objects.filter(campaign_id=campaign_id).annotate(suggests=zero)
    deity = models.Deity.objects.filter(campaign_id=campaign_id, card=patron)
    deity = deity.annotate(slug=F("card"), name=F("title"), suggests=zero, suit=blank)
    words, *others = (rows.values_list(*COLUMNS, named=True) for rows in (words, temples, deity))
    return list(words.union(*others, all=True))


def _vocabulary(rows: Iterable[Any]) -> Vocabulary:
    words = {row.slug: Word(row.slug, row.name, row.suggests) for row in rows}
    verbs = tuple(words.get(verb.key, verb) for verb in VERBS)
    nouns = tuple(words.get(noun.key, noun) for noun in NOUNS)
    return Vocabulary(verbs, nouns, words[FAR].suggests if FAR in words else Vocabulary().far)
