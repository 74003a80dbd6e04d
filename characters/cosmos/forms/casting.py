"""The casting panel, which shows only what this spell can use."""

from typing import Any

from django import forms

from characters.cosmos import reading
from characters.cosmos.forms.base import chips
from characters.cosmos.forms.choices import SpellHeadedForm
from characters.cosmos.forms.sheets import ScoreField
from characters.engine.forms import one_of, some_of
from characters.sheets.combat.picker import Chip, Picker
from characters.sheets.combat.targets import Targets
from rulebook import limits, words
from rulebook.cosmos import elements, timeshift, units
from rulebook.cosmos.declaration import LAST_SLOT, USUAL_SLOT
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.effects import EffectKind
from rulebook.parts import kinds

STRANGER, THING, NOBODY = "stranger", "thing", "nobody"
NAMED = "name:"


class CastForm(SpellHeadedForm):
    omit = ("shield", "ask_elements")
    gm_only = ("against",)

    def arrange(self) -> None:
        spell = self.entry.rules
        self.about, self.flash = self.entry, spell.flash(self.sheet.color)
        step_sizes = {
            "range": f"{words.figure(spell.range_step)} {spell.range_unit}",
            "power": words.figure(spell.power_step),
            "duration": units.span(spell.duration_step),
        }
        for name, step in spell.steps.items():
            self.fields[name].label = f"{name.capitalize()} +{step_sizes[name]}"
            if not step:
                self.drop(name)
        options = self.world.options(reading.SYSTEM)
        needs = f"needs {options.calm_target}, not {options.cosmos_cast_target}"
        self.fields["calm"].label = f"Calm and focused: {needs}"
        if self.kind.aimed:
            self._offer_targets()
        if "effect" in self.kind.choices:
            self._offer_effects()
        if "elements" in self.kind.choices:
            self._offer_elements()
        if "slot" in self.kind.choices:
            self._offer_slots()
        else:
            self.drop("slot", "toward", "correct", "clean")

    @property
    def kind(self) -> EffectKind:
        return KINDS[self.entry.rules.effect]

    @property
    def is_harmful(self) -> bool:
        """Whether it must be aimed, since a spell's parts land on a caster who names nobody."""
        return self.kind.aimed and kinds.any_harmful(self.entry.rules.parts)

    def require_choices(self) -> None:
        if (self.kind.needs_target or self.is_harmful) and not self.cleaned_data["aim"]:
            self.add_error("aim", "Choose who or what this is aimed at.")

    def _offer_targets(self) -> None:
        has_parts = any(part.on == "target" for part in self.entry.rules.parts)
        attacks = self.kind.needs_target or self.is_harmful
        targets = Targets(self.world, self.actor, helpful=self.kind.heals or (has_parts and not attacks))
        offered = [
            chip._replace(field="aim", value=chip.value if chip.character else NAMED + chip.value)
            for chip in targets.chips()
        ]
        others = [Chip("aim", STRANGER, "Someone else…"), Chip("aim", THING, "A thing without FOR…")]
        if not attacks:
            offered.insert(
                0, Chip("aim", "", "Yourself" if has_parts else self.kind.no_target_label, likely=True)
            )
        elif not self.is_harmful:
            others.append(Chip("aim", NOBODY, "Nobody in particular"))
        choices = [(chip.value, chip.label) for chip in (*offered, *others)]
        self.fields["aim"] = one_of("Target", choices, coerce=str, initial="")
        self.aims, self.picker = True, Picker(self, offered, others, ("target_name", "force"), single=True)
        if not self.is_bound:
            for last in targets.last({"spell": self.entry.id}, harmful=attacks):
                self.fields["aim"].initial = last.get("character") or NAMED + last["name"]
        self.fields["target_name"] = forms.CharField(label="Name", max_length=limits.NAME, required=False)
        self.fields["force"] = ScoreField(label="Its FOR", required=False, help_text="Empty: ask the GM.")

    def _offer_effects(self) -> None:
        world, choices = self.world, []
        running = [(maker, effect) for maker, effect in reading.running(world) if maker.key != self.actor.key]
        for maker, shown in running:
            numbers = (
                f", power {shown.effect.power}" if world.sees_numbers(world.characters[maker.key]) else ""
            )
            on = "" if shown.effect.bearer == maker.key else f" on {shown.bearer_name}"
            choices.append((shown.id, f"{maker.name}’s {shown.name}{on}{numbers}"))
        initial = choices[0][0] if choices else None
        self.fields["shield"] = one_of("Against", [*choices, ("", "Something on no sheet")], initial=initial)

    def _offer_elements(self) -> None:
        spell = self.entry.rules
        reach = elements.within_reach(spell)
        named = [(each.symbol, each.name.capitalize()) for each in reach]
        self.fields["element"] = one_of("Element", named, coerce=str, initial=reach[0].symbol, required=True)

    def _offer_slots(self) -> None:
        slots = [(slot, f"{slot}: {timeshift.slot_distance(slot)}") for slot in range(1, LAST_SLOT + 1)]
        self.fields["slot"] = one_of("Slot", slots, initial=USUAL_SLOT, required=True)
        self.fields["toward"] = chips("Toward the", [("past", "Past"), ("future", "Future")], "future")
        if others := [each for each in self.party() if each[0] != self.actor.pk]:
            self.fields["carry"] = some_of("Carry along", others)

    def steppers(self) -> list[forms.BoundField]:
        return [self[name] for name in ("range", "power", "duration") if name in self.fields]

    def choices(self) -> list[forms.BoundField]:
        return [
            self[name] for name in ("shield", "element", "slot", "toward", "carry") if name in self.fields
        ]

    def rare(self) -> list[forms.BoundField]:
        names = ("modifier", "against", "shortfall", "correct", "clean")
        return [self[name] for name in names if name in self.fields]

    def rare_errors(self) -> bool:
        return any(field.errors for field in self.rare())

    def body_data(self) -> dict[str, Any]:
        typed, data = self.cleaned_data, super().body_data()
        if "element" in typed:
            data |= {"elements": [typed["element"]], "ask_elements": True}
        aim = typed.get("aim")
        if aim == THING:
            data["target"] = {"name": typed["target_name"] or "a thing", "force": None}
        elif aim == STRANGER:
            force = {} if typed["force"] is None else {"force": typed["force"]}
            data["target"] = {"name": typed["target_name"] or "a stranger", **force}
        elif aim and aim.startswith(NAMED):
            data["target"] = {"name": aim.removeprefix(NAMED)}
        elif aim and aim != NOBODY:
            data["target"] = {"character": int(aim)}
        return data
