"""The panels of a cast and a gimmick, which offer only the targets and boosts that the caster has."""

from dataclasses import replace
from typing import Any

from django import forms

from campaign.web.forms import Stepper
from characters.engine.forms import ManyChips
from characters.engine.world import SECRET_SPELL
from characters.sheets.combat.forms import TargetsForm
from characters.sheets.combat.picker import Chip
from characters.sheets.combat.targets import Targets
from characters.sorcery import answers, permanent
from characters.sorcery.forms.base import SorceryForm
from rulebook import limits
from rulebook.parts import kinds
from rulebook.sorcery import gimmicks, metamagic
from rulebook.sorcery.spell import Spell
from spells import entries

BOOSTS = ("range_boost", "extra_turns", "extra_area", "delay")


class AimingForm(SorceryForm, TargetsForm):
    """A panel that picks targets for `spell`, and asks which of them resist."""

    resisting = forms.TypedMultipleChoiceField(coerce=int, required=False, widget=ManyChips)
    nobody = forms.BooleanField(required=False)
    unwilling = forms.BooleanField(label="They resist", required=False)
    resolve = forms.IntegerField(
        label="Their Resolve",
        help_text="Left blank, the GM is asked.",
        required=False,
        min_value=0,
        max_value=limits.AMOUNT,
        widget=Stepper,
    )

    def aim(self, spell: Spell | None, same: dict[str, Any]) -> None:
        """Lists the targets, and starts with those of the last request that had the `same` fields."""
        self.spell = spell
        harmful = spell is not None and kinds.any_harmful(spell.parts)
        helps = spell is not None and bool(
            spell.reach == "self" or spell.healing or spell.hp_per_turn or spell.parts
        )
        targets, last = Targets(self.world, self.actor, helpful=helps and not harmful), []
        if spell and spell.reach == "self":
            last = [{"character": self.actor.pk}]
        elif spell and not self.is_bound:
            last = targets.last(same, harmful=harmful or bool(spell.damage))
        self.offer_targets(targets.chips(), last)
        nobody = [Chip("nobody", "on", "Nobody in particular")] if self._may_aim_at_nobody() else []
        self.picker = replace(self.picker, others=nobody, follow_ups=("unwilling", "resolve"))

        self.fields["resisting"].choices = self.party()  # type: ignore[attr-defined]
        resisted = [each for each in last if each.get("willing") is False]
        self.fields["resisting"].initial = [each["character"] for each in resisted if each.get("character")]
        self.fields["unwilling"].initial = any(each.get("name") for each in resisted)
        if harmful:
            self._start_unwilling()

    def _start_unwilling(self) -> None:
        self.fields["resisting"].initial = [pk for pk, _ in self.party() if pk != self.actor.pk]
        self.fields["unwilling"].initial = True

    def require_choices(self) -> None:
        """Asks whom a spell for others is aimed at. Healing that names nobody is the caster's own."""
        unaimed = not (self.body.targets or self.cleaned_data["nobody"])
        if self.spell and self.spell.reach == "others" and not self.spell.healing and unaimed:
            self.add_error("who", "Choose who or what this is aimed at.")

    def _may_aim_at_nobody(self) -> bool:
        """Whether its dice can be rolled for a target that nobody troubles to name."""
        return bool(
            self.spell and self.spell.reach == "others" and self.spell.damage and not self.spell.parts
        )

    def body_data(self) -> dict[str, Any]:
        typed, data = self.cleaned_data, super().body_data()
        for target in data["targets"]:
            if "character" in target:
                target["willing"] = target["character"] not in typed["resisting"]
            else:
                target |= {"willing": not typed["unwilling"], "resolve": typed["resolve"]}
        return data


class CastForm(AimingForm):
    def arrange(self) -> None:
        self.aim(self.entry.rules if self.entry else None, {"spell": self.number("spell")})
        if held := self.sheet.concentration:
            name = held.name if answers.knows_held(self.world, held) else SECRET_SPELL
            self.fields["drop_concentration"].label = f"Let go of {name}"
        else:
            del self.fields["drop_concentration"]
        self.owned: list[str] = []
        self.about, self.aims = self.entry, False
        if self.spell:
            self._fit_spell(self.spell)

    def _fit_spell(self, spell: Spell) -> None:
        sheet = self.sheet
        rank, area = sheet.rank("area-boost", spell.key), spell.reach == "area"
        usable = {
            "range_boost": sheet.rank("range-boost", spell.key),
            "extra_turns": sheet.rank("duration-boost", spell.key),
            "extra_area": rank if area else 0,
            "delay": rank,
        }
        self.owned = [name for name in BOOSTS if usable[name]]
        self.aims = metamagic.reaches_others(sheet, spell)
        if not (self.aims or spell.damage or spell.healing or spell.parts):
            self.fields.pop("by_hand", None)
        if area:
            limit = "anyone caught in it"
            self.fields["delay"].label = "Put it off until your next turn"
        else:
            limit = f"up to {rank + 1}, 2 PP for each after the first" if rank else "one"
        shares = spell.reach == "self" and rank > 0
        self.picker = replace(self.picker, limit=limit, keeps_first_picks=shares)

    def heading(self) -> str:
        return self.entry.name if self.entry else ""

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.owned, "drop_concentration") if name in self.fields]

    def unowned(self) -> list[forms.BoundField]:
        """Returns the boosts that the caster lacks, for a GM who means to overrule."""
        return [self[name] for name in BOOSTS if name not in self.owned]


class GimmickForm(AimingForm):
    """It has targets only for a gimmick of the catalogue that reaches others, and does something to them."""

    def arrange(self) -> None:
        self.gimmick = gimmicks.find(self.sheet, self.number("gimmick") or 0)
        self.fields["pp"].initial = self.gimmick.pp
        entry = permanent.entries_of(self.world, self.actor, self.sheet).get(self.gimmick)
        spell = entry.rules if entry else None
        acts = spell is not None and bool(spell.parts or spell.damage or spell.healing or spell.hp_per_turn)
        aims = spell is not None and acts and spell.reach != "self" and spell.duration != "permanent"
        self.aim(spell if aims else None, {"gimmick": self.gimmick.id})
        self.aims, self.picker = aims, replace(self.picker, limit="anyone it reaches")
        self.about = entries.look_up(self.world.member, entry.id) if entry else None

    def own_fields(self) -> list[forms.BoundField]:
        return [self["pp"]]

    def heading(self) -> str:
        return f"Use {self.gimmick.name}"
