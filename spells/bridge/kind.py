"""The Bridge Hack in the catalogue, which holds the GM's saved rulings and starts empty."""

from collections.abc import Iterable, Sequence

from django.db.models import Q

from campaign.models import Campaign
from campaign.text import folded
from rulebook.bridge.casting import successes
from rulebook.bridge.vocabulary import Vocabulary
from spells.bridge import lore, starting
from spells.bridge.forms import RulingForm
from spells.bridge.models import Ruling
from spells.bridge.text import BridgeText
from spells.kinds import SpellKind
from spells.models import Spell


class BridgeKind(SpellKind[BridgeText]):
    text = BridgeText
    details = Ruling
    level_field = "needed"
    form = RulingForm
    players_draft = False

    def rules(self, key: str, text: BridgeText) -> int:
        return text.needed

    def tagline(self, text: BridgeText) -> str:
        return f"Needs {successes(text.needed)}" + (" · Far-Away" if text.far else "")

    def taglines_in(self, campaign_id: int, texts: Sequence[BridgeText]) -> Sequence[str]:
        vocabulary = lore.read(campaign_id).vocabulary
        return [tagline(vocabulary, text) for text in texts]

    def found_by(self, campaign_id: int, word: str) -> Q:
        """Also those whose verb or noun it names, which can't be indexed because the GM renames them."""
        vocabulary = lore.read(campaign_id).vocabulary
        keys = [each.key for each in (*vocabulary.verbs, *vocabulary.nouns) if word in folded(each.name)]
        rulings = Ruling.objects.filter(Q(verb__in=keys) | Q(noun__in=keys))
        return super().found_by(campaign_id, word) | Q(current__in=rulings.values("pk"))

    def facts(self, text: BridgeText) -> Sequence[tuple[str, str]]:
        return _facts(Vocabulary(), text)

    def facts_in(self, campaign_id: int, text: BridgeText) -> Sequence[tuple[str, str]]:
        return _facts(lore.read(campaign_id).vocabulary, text)

    def starting_spells(self) -> Iterable[tuple[BridgeText, Spell.Origin]]:
        return ()

    def set_up(self, campaign: Campaign) -> None:
        starting.set_up(campaign)


def tagline(vocabulary: Vocabulary, text: BridgeText) -> str:
    phrase = vocabulary.phrase(text.verb, text.noun)
    return f"{phrase}{' · Far-Away' if text.far else ''} · needs {text.needed}"


def _facts(vocabulary: Vocabulary, text: BridgeText) -> Sequence[tuple[str, str]]:
    phrase = vocabulary.phrase(text.verb, text.noun, text.far)
    return (
        ("Verb", phrase.verb.name),
        ("Noun", phrase.noun.name),
        ("Range", "Far-Away" if text.far else "Near"),
        ("Needs", successes(text.needed)),
    )


KIND = BridgeKind()
