from campaign.bodies import Amount
from spells.luck.models import Charm

from spells.kinds import SpellKind, SpellText
from spells.models import Spell


class CharmText(SpellText):
    rank: Amount = 1


class Charms(SpellKind):
    text = CharmText
    details = Charm
    level_field = "rank"

    def rules(self, key, text):
        return text.name

    def tagline(self, text):
        return f"Rank {text.rank}"

    def facts(self, text):
        return [("Rank", str(text.rank))]

    def starting_spells(self):
        return [(CharmText(name="Clover"), Spell.Origin.GAME)]


KIND = Charms()
