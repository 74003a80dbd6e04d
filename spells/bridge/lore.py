"""Reading a campaign's temples, deities and words as the rulebook takes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Value

from rulebook.bridge.cards import DECK
from rulebook.bridge.temple import TEMPLES, Faith, Patron, Temple
from rulebook.bridge.vocabulary import NOUNS, VERBS, Vocabulary, Word
from spells.bridge import models
from spells.bridge.starting import FAR


@dataclass(frozen=True)
class Lore:
    vocabulary: Vocabulary
    temples: Mapping[str, Temple]
    patron: Patron | None

    def faith(self, temple: str) -> Faith:
        return Faith(self.temples[temple], self.patron)


def read(campaign_id: int, patron: str | None = None) -> Lore:
    """All that a sheet or a cast needs, in one query. Of the deities, that is only the `patron`."""
    word, temple, deities = {}, {}, []
    for slug, name, suggests, suit, boon in _rows(campaign_id, patron or ""):
        if slug in TEMPLES:
            temple[slug] = Temple(name, suit, boon)
        elif slug == patron:
            deities.append(Patron(slug, name, boon))
        else:
            word[slug] = Word(slug, name, suggests)
    verbs, nouns = (tuple(word.get(each.key, each) for each in kind) for kind in (VERBS, NOUNS))
    far = word[FAR].suggests if FAR in word else Vocabulary().far
    return Lore(Vocabulary(verbs, nouns, far), TEMPLES | temple, next(iter(deities), None))


def _rows(campaign_id: int, patron: str) -> Iterable[tuple[Any, ...]]:
    own = {"campaign_id": campaign_id}
    blank, zero = Value(""), Value(0)
    words: Any = models.Word.objects.filter(**own).values_list("slug", "name", "suggests", blank, Value(""))
    temples = models.Temple.objects.filter(**own).values_list("slug", "name", zero, "suit", "boon")
    deity = models.Deity.objects.filter(**own, card=patron).values_list("card", "title", zero, blank, "boon")
    rows: Iterable[tuple[Any, ...]] = words.union(temples, deity, all=True)
    return rows


def deities(campaign_id: int) -> list[models.Deity]:
    """By suit and rank."""
    return sorted(
        models.Deity.objects.filter(campaign_id=campaign_id), key=lambda each: DECK.index(each.card)
    )
