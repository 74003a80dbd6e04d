"""Sorcery in the catalogue: how its spells are stored, worded and handed to the rules."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.db.models.functions import Coalesce

from campaign.errors import BadInput
from rulebook import words
from rulebook.sorcery import labels
from rulebook.sorcery import spell as rules
from spells.kinds import SpellKind
from spells.parts import wording
from spells.parts.text import as_parts
from spells.sorcery import starting
from spells.sorcery.forms import SorceryForm
from spells.sorcery.models import LEVEL, Details
from spells.sorcery.text import REACHES, SorceryText


class SorceryKind(SpellKind[SorceryText]):
    text = SorceryText
    details = Details
    level_field = "gp"
    form = SorceryForm
    editor_template = "spells/sorcery/editor.html"
    game_spells = tuple(map(SorceryText.read, starting.NAMED))
    house_spells = tuple(map(SorceryText.read, starting.HOUSE))
    newer = tuple(spell["name"] for spell in starting.NEWER)

    def level_of(self, text: SorceryText) -> int:
        return self.rules("", text).level

    def level_column(self) -> Coalesce:
        return LEVEL

    def effects(self) -> dict[str, tuple[str, Q]]:
        return {"damage": ("", ~Q(damage="")), "heal": ("", ~Q(healing="") | Q(hp_per_turn__gt=0))}

    def at_level(self, text: SorceryText, level: int) -> dict[str, Any]:
        """A scaling spell's level is the GP of one step, and its GP cost follows if it was the same."""
        if not text.gp_per_step:
            return {"gp": level}
        if level == 0:
            raise BadInput("level: A spell that scales is at least level 1.")
        return {"gp_per_step": level, "gp": level if text.gp == text.gp_per_step else text.gp}

    def rules(self, key: str, text: SorceryText) -> "rules.Spell":  # quoted, as this method hides `rules`
        numbers = text.model_dump(exclude={"description", "parts"})
        return rules.Spell(key, **numbers, parts=as_parts(text.parts))

    def tagline(self, text: SorceryText) -> str:
        spell = self.rules("", text)
        ending = [*wording.in_brief(text.parts, "sorcery"), _uses(spell)]
        if not spell.is_spell:
            return " · ".join(filter(None, ["Ordinary gimmick", f"{spell.gp} GP", f"{spell.pp} PP", *ending]))
        grade = "Sentai" if spell.sentai else rank(spell)
        phrases = [
            f"{grade}, {spell.level} GP" if spell.advanced else grade,
            f"{spell.base_pp} PP",
            f"{spell.reach} within {_range(spell)}"
            if spell.reach != "self" and spell.range_m
            else spell.reach,
            "scene" if spell.duration == "permanent" else _lasts(spell),
            "concentration" if spell.concentration else "",
            f"{spell.damage} damage" if spell.damage else "",
            f"heals {spell.healing}" if spell.healing else "",
        ]
        return " · ".join(filter(None, [*phrases, *ending]))

    def facts(self, text: SorceryText) -> Sequence[tuple[str, str]]:
        spell = self.rules("", text)
        permanent = spell.duration == "permanent" and spell.is_spell
        usual = f", not {spell.pp}" if spell.pp != spell.base_pp else ""
        advanced = rank(spell) if spell.advanced else ""
        lasts = "Permanent: as a spell, the scene" if permanent else _lasts(spell).capitalize()
        linger = words.count(spell.linger_turns, "turn")
        step = f"+1 {spell.step_effect}" if spell.step_effect else "One step"
        given = starting.FROM_THE_GAME.get(text.name)
        return [
            (labels.KIND, advanced if spell.is_spell else "An ordinary gimmick"),
            (labels.GP_COST, str(spell.gp)),
            (labels.PP_COST, f"{spell.base_pp} when permanent{usual}" if permanent else str(spell.pp)),
            (labels.REACH, REACHES[spell.reach]),
            (labels.RANGE, _range(spell)),
            (labels.DURATION, lasts),
            ("Turns, unused", str(spell.turns) if spell.turns and spell.duration != "turns" else ""),
            (labels.CONCENTRATION, "Yes" if spell.concentration else ""),
            ("Once let go", f"Lingers {linger}" if spell.linger_turns else ""),
            ("Uses", _uses(spell).capitalize()),
            ("Combat action", "Yes" if spell.combat else ""),
            ("Sentai", "Yes" if spell.sentai else ""),
            ("Scales", f"{step} for each {spell.gp_per_step} GP" if spell.gp_per_step else spell.step_effect),
            ("Heals each turn", f"{spell.hp_per_turn} HP" if spell.hp_per_turn else ""),
            (labels.ABILITY_CHECK, spell.ability_check),
            ("Damage", spell.damage),
            ("Healing", spell.healing),
            wording.fact(text.parts, "sorcery"),
            (labels.HOUSE_VALUES, f"All but what the game gives: {given}." if given else ""),
        ]


def rank(spell: rules.Spell) -> str:
    """`Advanced`, `Level 3`, or `Level 2+` for a spell that scales."""
    scales = "+" if spell.gp_per_step else ""
    return "Advanced" if spell.advanced else f"Level {spell.level}{scales}"


def _range(spell: rules.Spell) -> str:
    return f"{words.figure(spell.range_m)} m" if spell.range_m else ""


def _uses(spell: rules.Spell) -> str:
    if not spell.uses:
        return ""
    return "once a scene" if spell.uses == 1 else f"{words.figure(spell.uses)} times a scene"


def _lasts(spell: rules.Spell) -> str:
    return words.count(spell.turns or 1, "turn") if spell.duration == "turns" else spell.duration


KIND = SorceryKind()
