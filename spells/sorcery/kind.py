"""Sorcery in the catalogue: how its spells are stored, worded and handed to the rules."""

from collections.abc import Iterator, Sequence

from rulebook import words
from rulebook.sorcery import spell as rules
from spells.kinds import SpellKind
from spells.models import Spell
from spells.sorcery import starting
from spells.sorcery.models import Details
from spells.sorcery.text import REACHES, SorceryText


class SorceryKind(SpellKind[SorceryText]):
    text = SorceryText
    details = Details
    level_field = "gp"
    editor_template = "spells/sorcery/editor.html"

    def rules(self, key: str, text: SorceryText) -> rules.Spell:
        return rules.Spell(key, **text.model_dump(exclude={"description"}))

    def tagline(self, text: SorceryText) -> str:
        spell = self.rules("", text)
        if not spell.is_spell:
            return f"Ordinary gimmick · {spell.gp} GP · {spell.pp} PP"
        parts = [
            f"{'Sentai' if spell.sentai else 'Advanced'}, {spell.level} GP"
            if spell.advanced
            else f"Level {spell.level}{'+' if spell.gp_per_step else ''}",
            f"{spell.base_pp} PP",
            "self" if spell.reach == "self" else f"{spell.reach} {_range(spell)}".strip(),
            "scene" if spell.duration == "permanent" else _lasts(spell),
            "concentration" * spell.concentration,
            spell.damage and f"{spell.damage} damage",
            spell.healing and f"heals {spell.healing}",
        ]
        return " · ".join(filter(None, parts))

    def facts(self, text: SorceryText) -> Sequence[tuple[str, str]]:
        spell = self.rules("", text)
        permanent = spell.duration == "permanent" and spell.is_spell
        usual = f", not {spell.pp}" * (spell.pp != spell.base_pp)
        linger = words.count(spell.linger_turns, "turn")
        step = f"+1 {spell.step_effect}" if spell.step_effect else "One step"
        given = starting.FROM_THE_GAME.get(text.name)
        return [
            ("Kind", "An ordinary gimmick" if not spell.is_spell else "Advanced" * spell.advanced),
            ("GP cost", str(spell.gp)),
            ("PP cost", f"{spell.base_pp} when permanent{usual}" if permanent else str(spell.pp)),
            ("Reach", REACHES[spell.reach]),
            ("Range", _range(spell)),
            ("Duration", "Permanent: as a spell, the scene" if permanent else _lasts(spell).capitalize()),
            ("Turns, unused", str(spell.turns or "") * (spell.duration != "turns")),
            ("Concentration", "Yes" * spell.concentration),
            ("Once let go", f"Lingers {linger}" if spell.linger_turns else ""),
            ("Combat action", "Yes" * spell.combat),
            ("Sentai", "Yes" * spell.sentai),
            ("Scales", f"{step} for each {spell.gp_per_step} GP" if spell.gp_per_step else spell.step_effect),
            ("Heals each turn", f"{spell.hp_per_turn} HP" if spell.hp_per_turn else ""),
            ("Ability check", spell.ability_check),
            ("Damage", spell.damage),
            ("Healing", spell.healing),
            ("House values", f"All but what the game gives: {given}." if given else ""),
        ]

    def starting_spells(self) -> Iterator[tuple[SorceryText, Spell.Origin]]:
        for origin, spells in (Spell.Origin.GAME, starting.NAMED), (Spell.Origin.HOUSE, starting.HOUSE):
            for fields in spells:
                yield SorceryText.read(fields), origin


def _range(spell: rules.Spell) -> str:
    return f"{words.figure(spell.range_m)} m" if spell.range_m else ""


def _lasts(spell: rules.Spell) -> str:
    return words.count(spell.turns or 1, "turn") if spell.duration == "turns" else spell.duration


KIND = SorceryKind()
