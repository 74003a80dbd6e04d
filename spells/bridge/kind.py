"""The Bridge Hack in the catalogue, which holds the GM's saved rulings and starts empty."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.models import Campaign
from campaign.text import searchable
from rulebook import words
from rulebook.bridge import labels
from rulebook.bridge.casting import successes
from rulebook.bridge.spell import Spell as Ruled
from rulebook.bridge.vocabulary import Vocabulary
from rulebook.parts.kinds import lasts
from spells.bridge import lore, starting
from spells.bridge.forms import RulingForm
from spells.bridge.models import Deity, Ruling
from spells.bridge.text import BridgeText
from spells.kinds import SpellKind
from spells.parts import wording
from spells.parts.text import as_parts


class BridgeKind(SpellKind[BridgeText]):
    text = BridgeText
    details = Ruling
    level_field = "needed"
    form = RulingForm
    editor_template = "spells/bridge/editor.html"
    players_draft = False
    level_label = "Successes"
    examples = tuple(map(BridgeText.read, starting.EXAMPLES))

    def rules(self, key: str, text: BridgeText) -> Ruled:
        return Ruled(text.needed, as_parts(text.parts), text.turns)

    def tagline(self, text: BridgeText) -> str:
        return f"{labels.NEEDS} {successes(text.needed)}{_far_away(text)}{_ending(text)}"

    def taglines_in(self, campaign_id: int, texts: Sequence[BridgeText]) -> Sequence[str]:
        vocabulary = lore.vocabulary(campaign_id)
        return [tagline(vocabulary, text) for text in texts]

    def found_by(self, campaign_id: int, word: str) -> Q:
        """Also finds spells by their verb or noun, which can't be indexed because the GM renames them."""
        vocabulary = lore.vocabulary(campaign_id)
        keys = [each.key for each in (*vocabulary.verbs, *vocabulary.nouns) if word in searchable(each.name)]
        rulings = Ruling.objects.filter(Q(verb__in=keys) | Q(noun__in=keys))
        return super().found_by(campaign_id, word) | Q(current__in=rulings.values("pk"))

    def facts(self, text: BridgeText) -> Sequence[tuple[str, str]]:
        return _facts(Vocabulary(), text)

    def facts_in(self, campaign_id: int, text: BridgeText) -> Sequence[tuple[str, str]]:
        return _facts(lore.vocabulary(campaign_id), text)

    def set_up(self, campaign: Campaign) -> None:
        if not Deity.objects.filter(campaign=campaign).exists():
            for model, rows in starting.LORE.items():
                model._default_manager.bulk_create(model(campaign=campaign, **row) for row in rows)


def tagline(vocabulary: Vocabulary, text: BridgeText) -> str:
    phrase = vocabulary.phrase(text.verb, text.noun)
    return f"{phrase}{_far_away(text)} · needs {successes(text.needed)}{_ending(text)}"


def phrase_facts(vocabulary: Vocabulary, text: BridgeText) -> list[tuple[str, str]]:
    phrase = vocabulary.phrase(text.verb, text.noun)
    reach = labels.FAR_AWAY if text.far else labels.NEAR
    return [(labels.VERB, phrase.verb.name), (labels.NOUN, phrase.noun.name), (labels.RANGE, reach)]


def part_facts(text: BridgeText) -> list[tuple[str, str]]:
    until_rest = "Until its bearer rests" if any(map(lasts, as_parts(text.parts))) else ""
    return [wording.fact(text.parts, "bridge"), ("Lasts", _turns(text) or until_rest)]


def _facts(vocabulary: Vocabulary, text: BridgeText) -> list[tuple[str, str]]:
    return [*phrase_facts(vocabulary, text), (labels.NEEDS, successes(text.needed)), *part_facts(text)]


def _turns(text: BridgeText) -> str:
    return words.count(text.turns, "turn") if text.turns else ""


def _ending(text: BridgeText) -> str:
    phrases = [_turns(text), *wording.in_brief(text.parts, "bridge")]
    return "".join(f" · {phrase}" for phrase in phrases if phrase)


def _far_away(text: BridgeText) -> str:
    return f" · {labels.FAR_AWAY}" if text.far else ""


KIND = BridgeKind()
