"""Cosmos in the catalogue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Model, Q

from campaign.models import Campaign
from campaign.text import folded
from rulebook.cosmos import house, labels, standard
from rulebook.cosmos import spell as rules
from rulebook.cosmos.effect_kinds import KINDS
from spells.cosmos import models, schools
from spells.cosmos.forms import CosmosForm
from spells.cosmos.text import OUTCOMES, CosmosText
from spells.kinds import SpellKind, SpellText
from spells.models import Revision, Spell
from spells.parts import wording

# A model can't have a column called `clean`, so all three results take a suffix.
RESULTS = (*OUTCOMES, "fumble")
ELSEWHERE = {*SpellText.model_fields, "skills", "clean_changes", "critical_changes", "fumble_table", *RESULTS}


class CosmosKind(SpellKind[CosmosText]):
    text = CosmosText
    details = models.Form
    level_field = "level"
    form = CosmosForm
    editor_template = "spells/cosmos/editor.html"
    has_schools = True
    game_spells = tuple(map(CosmosText.of, standard.SPELLS))
    house_spells = tuple(map(CosmosText.of, house.SPELLS))
    newer = tuple(written.spell.name for written in house.NEWER)

    def school_names(self, campaign_id: int, written: Iterable[str]) -> dict[str, str]:
        listed = list(schools.of_campaign(campaign_id))
        return {each: getattr(schools.named(listed, each), "name", each) for each in written}

    def effects(self) -> dict[str, tuple[str, Q]]:
        return {name: (kind.label, Q(effect=name)) for name, kind in KINDS.items() if name != "narrative"}

    def rows(self, revision: Revision, text: CosmosText) -> Iterator[Model]:
        results = {f"{result}_text": getattr(text, result) for result in RESULTS}
        numbers = text.model_dump(exclude={*ELSEWHERE, "dice"})
        yield models.Form(revision=revision, **numbers, **text.dice_apart(), **results)
        for name, level in text.skills.items():
            yield models.AssociatedSkill(form_id=revision.pk, name=name, level=level)
        for outcome, changes in zip(OUTCOMES, (text.clean_changes, text.critical_changes), strict=True):
            if dict(changes) != vars(rules.Boon()):
                yield models.Boon(form_id=revision.pk, outcome=outcome, **dict(changes))
        for row in text.fumble_table:
            yield models.Mishap(form_id=revision.pk, **dict(row))

    def load(self, revision_ids: Sequence[int]) -> Mapping[int, dict[str, Any]]:
        forms = super().load(revision_ids)

        def rows(model: Any) -> Iterable[tuple[dict[str, Any], dict[str, Any]]]:
            for row in model.objects.filter(form_id__in=revision_ids).order_by("pk").values():
                del row["id"]
                yield forms[row.pop("form_id")], row

        for form in forms.values():
            results = {result: form.pop(f"{result}_text") for result in RESULTS}
            form["dice"] = form.pop("expression") or form["dice"]
            form.update(results, skills={}, fumble_table=[])
        for form, skill in rows(models.AssociatedSkill):
            form["skills"][skill["name"]] = skill["level"]
        for form, boon in rows(models.Boon):
            form[f"{boon.pop('outcome')}_changes"] = boon
        for form, mishap in rows(models.Mishap):
            form["fumble_table"].append(mishap)
        return forms

    def rules(self, key: str, text: CosmosText) -> "rules.Spell":  # quoted, as this method hides `rules`
        return text.as_spell(key)

    def tagline(self, text: CosmosText) -> str:
        does = wording.in_brief(text.parts, "cosmos")
        if text.effect != "narrative" or text.dice or not text.parts:
            does.insert(0, KINDS[text.effect].tagline(text.as_spell()))
        return " · ".join([f"Level {text.level}", f"{text.unity} FOR", *does])

    def facts(self, text: CosmosText) -> Sequence[tuple[str, str]]:
        """Lists the form's lines. One in the player's words is followed by the numbers that a cast uses."""
        lines, kind = text.lines(), KINDS[text.effect]
        both = text.written_by_numbers()
        for name, line in both.items():
            if own_words := getattr(text, name):
                both[name] = f"{own_words}\nWhen cast: {line or 'no number changes.'}"
        return [
            ("Level", lines["level"]),
            ("Unity", f"{text.unity} FOR"),
            (labels.EFFECT, kind.details(text.as_spell())),
            wording.fact(text.parts, "cosmos"),
            (labels.RESISTED, "Yes" if text.resisted and kind.aimed else "No"),
            ("Range", both["range_text"]),
            ("Power", both["power_text"]),
            ("Duration", both["duration_text"]),
            ("Availability", lines["availability"]),
            (labels.COLOR, text.color),
            (labels.SCHOOL, text.school),
            ("Timing", text.timing),
            (labels.ASSOCIATED_SKILLS, lines["skills"]),
            ("Clean", both["clean"]),
            ("Critical", both["critical"]),
            ("Fumble", both["fumble"]),
            ("Quantification", text.quantification),
        ]

    def set_up(self, campaign: Campaign) -> None:
        """Lists the standard schools, unless the campaign has Cosmos spells: the GM may have removed some."""
        if not Spell.objects.filter(campaign=campaign, system="cosmos").exists():
            first = [
                models.School(campaign=campaign, name=name, name_key=folded(name), color=color)
                for name, color in standard.SCHOOLS.items()
            ]
            models.School.objects.bulk_create(first, ignore_conflicts=True)


KIND = CosmosKind()
