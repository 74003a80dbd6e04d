"""Compares a spell with a campaign's approved ones, since Sorcery has no level guide."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from statistics import median_high

from rulebook import words
from rulebook.appraisal import Remark, Verdict, apart, level_remarks, parts_apart
from rulebook.averages import typical_amount
from rulebook.dice import Expression
from rulebook.parts.part import Part
from rulebook.sorcery.spell import Spell

PEERS = 3
# A spell is no peer if it is more than this much further away than the closest one.
AS_CLOSE = 1
FAR_BEYOND = Fraction(3, 2)
# Damage that repeats for a whole scene is compared as if that were so many turns.
TURNS_IN_A_SCENE = 5
MEASURES = {
    "high-damage": "Its average damage",
    "high-healing": "Its average healing",
    "high-regeneration": "Its healing each turn",
    "high-modifier": "Its largest modifier",
    "long-range": "Its range in meters",
}


def _amount(dice: str) -> Fraction:
    return typical_amount(Expression.parse(dice)) if dice else Fraction(0)


def _of_parts(spell: Spell, kind: str, *, repeats: bool) -> Fraction:
    """Returns the average that its parts of one kind roll together. What hurts the caster is a price, and left out."""
    parts = [part for part in spell.parts if (part.kind, part.repeats) == (kind, repeats)]
    return sum(
        (typical_amount(part.roll) for part in parts if kind == "heal" or part.on == "target"), Fraction(0)
    )


# A spell is compared with hundreds of others, which are the same ones each time.
@lru_cache(maxsize=2_048)
def _measures(spell: Spell) -> tuple[Fraction, ...]:
    """Returns each of `MEASURES`. Its damage is to one target, over its whole duration."""
    turns = (spell.turns or 1) if spell.duration == "turns" else TURNS_IN_A_SCENE
    once, each_turn = (_of_parts(spell, "damage", repeats=repeats) for repeats in (False, True))
    return (
        _amount(spell.damage) + once + turns * each_turn,
        _amount(spell.healing) + _of_parts(spell, "heal", repeats=False),
        spell.hp_per_turn + _of_parts(spell, "heal", repeats=True),
        Fraction(max((abs(part.by) for part in spell.parts), default=0)),
        Fraction(spell.range_m or 0),
    )


def _other_parts(spell: Spell) -> list[Part]:
    return [part for part in spell.parts if part.kind not in ("damage", "heal")]


def judge(spell: Spell, likest_first: Sequence[Spell]) -> Verdict:
    """Suggests the middle level of the approved spells that are most like it in all but level."""
    if not likest_first:
        return Verdict(
            None, "Sorcery has no level guide, and this campaign has no approved spell to compare with."
        )
    closest = sorted(likest_first, key=lambda other: distance(spell, other))[:PEERS]
    peers = [other for other in closest if distance(spell, other) <= distance(spell, closest[0]) + AS_CLOSE]
    level = median_high(peer.level for peer in peers)
    named = words.listed(f"{peer.name} (level {peer.level})" for peer in peers)
    basis = f"Sorcery has no level guide, so this compares it with the campaign’s approved spells: {named}."
    remarks = (
        *level_remarks(spell.level, level, "spells like it are", leeway=1),
        *_oddities(spell, likest_first),
    )
    return Verdict(level, basis, remarks)


def distance(spell: Spell, other: Spell) -> float:
    """Returns how unlike two spells are in what they do. Their levels don't count."""
    damage, healing, regeneration, *_ = zip(_measures(spell), _measures(other), strict=True)
    kinds = sum(bool(mine) != bool(theirs) for mine, theirs in (damage, healing, regeneration))
    names = ("reach", "duration", "concentration", "combat", "sentai")
    traits: int = sum(getattr(spell, name) != getattr(other, name) for name in names)
    return (
        10 * (kinds + (spell.is_spell != other.is_spell))
        + traits
        + 3 * apart(*damage)
        + 3 * apart(*healing)
        + apart(*regeneration)
        + parts_apart(_other_parts(spell), _other_parts(other))
        + (bool(spell.uses) != bool(other.uses))
        + (apart(spell.range_m or 0, other.range_m or 0) + apart(spell.base_pp, other.base_pp)) / 2
        + (bool(spell.gp_per_step) != bool(other.gp_per_step))
    )


def _oddities(spell: Spell, approved: Sequence[Spell]) -> Iterator[Remark]:
    damage, healing, regeneration, *_ = own = _measures(spell)
    columns = zip(*map(_measures, approved), strict=True)
    for (code, what), mine, column in zip(MEASURES.items(), own, columns, strict=True):
        having = [(other, amount) for other, amount in zip(approved, column, strict=True) if amount]
        if not mine or not having:
            continue
        # Compare with spells up to its level. If none of those has this measure, go up to the first that has.
        ceiling = max(spell.level, min(other.level for other, _ in having))
        best, theirs = max((each for each in having if each[0].level <= ceiling), key=itemgetter(1))
        if mine > FAR_BEYOND * theirs:
            high, most = (words.figure(round(float(each), 1)) for each in (mine, theirs))
            yield Remark(
                code, f"{what} is {high}; the most up to level {ceiling} is {most}, for {best.name}."
            )
    if not spell.base_pp and not spell.uses and (damage or healing or regeneration):
        yield Remark("no-cost", "It harms or heals for no PP, so it can be cast without end.")
    if damage and spell.reach == "self":
        yield Remark("harms-caster", "It does damage, but reaches only its caster.")
