"""The Bridge Hack for a newcomer: three ready-made casters with saved spells, and the steps to one's own."""

from collections.abc import Mapping

from django import forms

from characters.bridge.forms.sheets import patron_choices, temple_choices
from characters.engine.forms import Chips
from characters.engine.world import World
from characters.newcomers.guides import Guide, Recipe
from characters.newcomers.steps import Choices, Step
from rulebook.bridge import cards
from rulebook.bridge import sheet as rules
from rulebook.bridge.options import Options
from rulebook.bridge.sheet import ATTRIBUTES, Sheet
from rulebook.table import Table
from spells.bridge import lore
from spells.bridge.text import BridgeText

SAVED_SPELLS = {
    "Read the Room": ("sense", "mind", "You learn the mood of everyone nearby, and who is hiding something."),
    "Silver Tongue": ("enhance", "mind", "For one conversation, the right words come to you or a friend."),
    "Find the Seam": ("sense", "matter", "You feel where a wall, lock or floor is hollow, weak or hinged."),
    "Ox’s Shoulders": ("enhance", "body", "For one great effort, you or a friend are as strong as an ox."),
    "Smell of Sorcery": ("sense", "magic", "You notice any spell at work nearby, and where it comes from."),
    "Snuff": ("diminish", "energy", "A nearby fire, lamp or lightning dwindles to nothing."),
}
USES = {
    "str": "Lifting, climbing and hitting hard.",
    "dex": "Sneaking, dodging and aiming.",
    "con": "Bearing poison, cold and long marches.",
    "int": "Spells too: each card below it is a success.",
    "wis": "Noticing things and keeping your nerve.",
    "cha": "Persuading, lying and leading.",
}


def _caster(hand: str, temple: str, patron: str) -> Choices:
    return {**dict(zip(ATTRIBUTES, hand.split(), strict=True)), "temple": temple, "patron": patron}


RECIPES = (
    Recipe(
        "wren",
        "Wren Ashdown",
        "A scholar whose spells seldom fail, and who should stay out of brawls.",
        ("Smell of Sorcery", "Snuff"),
        _caster("4D 6H 5C QS 9D 7C", "exo", "QS"),
        "A borrowed book, long overdue\nA lantern\nInk and quills",
    ),
    Recipe(
        "bram",
        "Bram Tollkeeper",
        "A bridge warden who trusts muscle first, and magic when the muscle runs out.",
        ("Find the Seam", "Ox’s Shoulders"),
        _caster("JC 6D 10S 8C 6H 4S", "gods", "8C"),
        "An iron-shod staff\nA coil of rope\nA ring of keys",
    ),
    Recipe(
        "sable",
        "Sable Quick",
        "A masked player who reads people and talks her way past them.",
        ("Read the Room", "Silver Tongue"),
        _caster("4C 9S 5D 9H 6S QH", "titans", "9H"),
        "Three masks\nA fiddle\nA forged invitation",
    ),
)


class CardsStep(Step):
    title = "Attributes"
    lead = (
        "Each is a playing card, and higher is better: you succeed by turning up a lower card. "
        "Deal them, or choose your own. A 7 is typical."
    )
    roll_label = "Deal"

    def arrange(self) -> None:
        deck = [("", "Not dealt yet"), *((card, cards.spoken(card).capitalize()) for card in cards.DECK)]
        for name, title in ATTRIBUTES.items():
            self.fields[name] = forms.ChoiceField(
                label=f"{title} ({name.upper()})", help_text=USES[name], choices=deck, required=False
            )

    def clean(self) -> None:
        if not self.errors and not all(self.cleaned_data.values()):
            raise forms.ValidationError("Tap Deal, or choose all six cards.")

    def roll(self, table: Table) -> Mapping[str, object]:
        return rules.deal(table, {})


class FaithStep(Step):
    title = "Temple and patron"
    lead = "Some of the cards that you turn up bring a boon, and the GM says what it does."

    def arrange(self) -> None:
        campaign_id = self.world.campaign.pk
        self.fields["temple"] = forms.ChoiceField(
            choices=temple_choices(campaign_id),
            initial="gods",
            widget=Chips,
            help_text="Any card of its suit brings you a minor boon.",
        )
        self.fields["patron"] = forms.ChoiceField(
            choices=patron_choices(campaign_id),
            required=False,
            help_text="Their one card brings you a major boon. You can choose later.",
        )


class BridgeGuide(Guide[Sheet]):
    pitch = "You describe any spell that you like and turn up four cards. Your deck is also your health."
    recipes = RECIPES
    steps = (CardsStep, FaithStep)

    def build(self, table: Table, options: Options, choices: Choices) -> Sheet:
        hand = {name: choices[name] for name in ATTRIBUTES if name in choices}
        return rules.create(table, hand, temple=choices.get("temple", "gods"), patron=choices.get("patron"))

    def own_spells(self, world: World) -> Mapping[str, BridgeText]:
        """Returns the ready-made casters' spells, each needing what the campaign's own words suggest."""
        vocabulary, texts = lore.vocabulary(world.campaign.pk), {}
        for name, (verb, noun, description) in SAVED_SPELLS.items():
            needed = vocabulary.phrase(verb, noun).suggested
            fields = {"name": name, "verb": verb, "noun": noun, "needed": needed, "description": description}
            texts[name] = BridgeText.read(fields)
        return texts


GUIDE = BridgeGuide()
