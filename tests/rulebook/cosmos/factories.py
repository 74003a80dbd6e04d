"""Two mediums, the standard spells, and a cast made with every die given."""

from dataclasses import dataclass, replace

from rulebook.cosmos import casting, standard
from rulebook.cosmos.casting import declare
from rulebook.cosmos.declaration import Order, Target
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character, Party
from rulebook.cosmos.result import Cast
from rulebook.cosmos.scores import parse_profile, parse_skills
from rulebook.cosmos.sheet import Record, Sheet
from rulebook.modifiers import NONE
from rulebook.running import Running
from rulebook.table import Table

SENSE, DAMAGE, SHIELD, COUNTER, CREATION, SHIFT = (written.spell for written in standard.SPELLS)
BOOK = {written.spell.key: written.spell for written in standard.SPELLS}
AT_RIN = Target("Rin", "rin")


def medium(key="mika", *spells, force=9, effects=(), modifiers=NONE, **changes):
    """Returns a medium who has made, and bears, these running `effects`."""
    sheet = Sheet(
        parse_profile("777A98"),
        for_max=force,
        for_now=force,
        magic=max([1, *(spell.level for spell in spells)]),
        skills=parse_skills("Physics-1, Chemistry-0, History-1, Math-1"),
        records=tuple(Record(spell.key, "ready") for spell in spells),
    )
    own = tuple(replace(each, bearer=key, caster=key) for each in effects)
    return Character(key, key.title(), replace(sheet, **changes), effects=own, modifiers=modifiers)


def rins_spell(id, spell, name, power, **fields):
    return Running(
        id=id,
        name=name,
        bearer="rin",
        system="cosmos",
        spell=spell,
        caster="rin",
        power=power,
        rounds=3,
        **fields,
    )


def shield(id=1, power=3, strength=4, inside=("rin",)):
    return rins_spell(id, SHIELD.key, SHIELD.name, power, shield=True, strength=strength, inside=inside)


def dice(**rolls):
    return Table(given=rolls, serial=100)


@dataclass
class Played:
    result: Cast
    party: Party
    table: Table

    @property
    def sheets(self):
        return self.party.sheets

    def effects(self, maker):
        return self.party[maker].effects

    def shields(self, maker):
        return tuple(each for each in self.effects(maker) if each.shield)

    @property
    def mika(self):
        return self.sheets["mika"]

    @property
    def rin(self):
        return self.sheets["rin"]


def play(spell, rolls, *others, who=None, answers=None, forcing=False, options=None, **order):
    """Fails if the cast wants a die that isn't given, or leaves one unused."""
    party = [who or medium("mika", spell), *others]
    table = Table(given=rolls, answers=answers, forcing=forcing, serial=100)
    declared = declare(table, options or Options(), party, "mika", spell, Order(**order))
    after, result = casting.resolve(table, party, declared)
    assert table.unused() == {}
    return Played(result, after, table)
