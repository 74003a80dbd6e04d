"""The spells and characters that the Sorcery tests share, and short ways to play them."""

from dataclasses import replace
from itertools import count

from rulebook.running import close_turn, open_turn
from rulebook.sorcery import casting, effects, levels, metamagic, spellbook, vitals
from rulebook.sorcery.options import Options
from rulebook.sorcery.party import Party
from rulebook.sorcery.plan import Plan, Target
from rulebook.sorcery.spell import Spell
from rulebook.table import Table

OPTIONS = Options()
LEAP = Spell("leap", "Anime Leap", gp=2, pp=1, combat=True)
MINOR = Spell("minor", "Minor Blast", gp=3, pp=1, reach="others", range_m=10)
BLAST = Spell("blast", "Blast Attack", gp=5, pp=3, reach="others", range_m=30)
ARMOR = Spell("armor", "Natural Armor", gp=2, duration="permanent", gp_per_step=2, step_effect="Armor Grade")
REGEN = Spell("regen", "Regeneration", gp=6, duration="permanent", hp_per_turn=2)
ILLUSIONS = Spell("illusions", "Illusions", 4, 3, "area", 20, "scene", concentration=True)
LURE = Spell("lure", "Lure", 3, 2, "others", 10, "scene", concentration=True)
HASTE = Spell("haste", "Haste", gp=3, pp=2, reach="others", range_m=5, duration="turns", turns=3)
METEOR = Spell("meteor", "Meteor", gp=12, pp=8, reach="area", range_m=100)
TEAM = Spell("team", "Team Pose", gp=4, pp=2, sentai=True)
SPELLS = {s.key: s for s in (LEAP, MINOR, BLAST, ARMOR, REGEN, ILLUSIONS, LURE, HASTE, METEOR, TEAM)}

MIKA, RIN, SOL, KAI = (Target(name, name.lower()) for name in ("Mika", "Rin", "Sol", "Kai"))

_serials = count(step=100)


def table(**kwargs):
    return Table(serial=next(_serials), **kwargs)


def sorcerer(level, *spells, gp=200, boosts=(), **numbers):
    numbers = {"gp_total": gp, "pp_max": 20, "hp_max": 20, **numbers}
    sheet = vitals.create(table(), OPTIONS, numbers, by_gm=True)
    if level:
        sheet = levels.buy(table(), sheet, level)
    for spell in spells:
        sheet = spellbook.ask(table(), OPTIONS, sheet, spell, None, None)
    for spell, kind, rank in boosts:
        sheet = metamagic.buy(table(), OPTIONS, sheet, spell, kind, rank)
    return sheet


def party_of(mika, **others):
    sheets = {"mika": mika, "rin": sorcerer(0), "sol": sorcerer(0), "kai": sorcerer(0), **others}
    return Party(sheets, {key: key.title() for key in sheets})


def cast(party, spell, *targets, on=None, options=OPTIONS, caster="mika", **choices):
    return casting.cast(on or table(), options, party, Plan(caster, spell, targets, **choices))


def end_turn(on, party, key):
    """Closes a turn and opens the next, with the rules that ending a turn outside a fight applies."""
    closed = replace(party, effects=close_turn(on, party.names, party.effects, key))
    closed = effects.close_turn(effects.with_idle_casters_released(closed, party.effects), key)
    opened = replace(closed, effects=open_turn(on, party.names, closed.effects, key))
    return effects.open_turn(on, effects.with_idle_casters_released(opened, closed.effects), key)


def end_turns(party, key, times=1):
    for _ in range(times):
        party = end_turn(table(), party, key)
    return party


def unwilling(target):
    return replace(target, willing=False)


def running(party, key):
    return [effect.name for effect in party.borne_by(key)]
