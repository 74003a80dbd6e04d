"""The Bridge Hack in the catalogue, which holds the GM's saved rulings and starts empty."""

from collections.abc import Iterable, Sequence

from campaign.models import Campaign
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

    def facts(self, text: BridgeText) -> Sequence[tuple[str, str]]:
        return _facts(Vocabulary(), text)

    def facts_in(self, campaign_id: int, text: BridgeText) -> Sequence[tuple[str, str]]:
        return _facts(lore.read(campaign_id).vocabulary, text)

    def starting_spells(self) -> Iterable[tuple[BridgeText, Spell.Origin]]:
        return ()

    def set_up(self, campaign: Campaign) -> None:
        starting.set_up(campaign)


def _facts(vocabulary: Vocabulary, text: BridgeText) -> Sequence[tuple[str, str]]:
    phrase = vocabulary.phrase(text.verb, text.noun, text.far)
    return (
        ("Verb", phrase.verb.name),
        ("Noun", phrase.noun.name),
        ("Range", "Far-Away" if text.far else "Near"),
        ("Needs", successes(text.needed)),
    )


KIND = BridgeKind()
