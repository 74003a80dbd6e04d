"""Cosmos in the catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from campaign.models import Campaign
from rulebook.cosmos import spell as rules
from rulebook.cosmos import wording
from spells.cosmos import models, starting
from spells.cosmos.forms import CosmosForm
from spells.cosmos.text import CosmosText
from spells.kinds import SpellKind
from spells.models import Revision, Spell

OUTCOMES = ("clean", "critical")
# A model can't have a column called `clean`, so all three results take a suffix.
RESULTS = (*OUTCOMES, "fumble")
ELSEWHERE = {"name", "description", "skills", "clean_changes", "critical_changes", "fumble_table", *RESULTS}


class CosmosKind(SpellKind[CosmosText]):
    text = CosmosText
    details = models.Form
    level_field = "level"
    form = CosmosForm
    editor_template = "spells/cosmos/editor.html"

    def store(self, texts: Sequence[tuple[Revision, CosmosText]]) -> None:
        models.Form.objects.bulk_create(
            models.Form(
                revision=revision,
                **text.model_dump(exclude=ELSEWHERE),
                **{f"{result}_text": getattr(text, result) for result in RESULTS},
            )
            for revision, text in texts
        )
        models.AssociatedSkill.objects.bulk_create(
            models.AssociatedSkill(form_id=revision.pk, name=name, level=level)
            for revision, text in texts
            for name, level in text.skills.items()
        )
        models.Boon.objects.bulk_create(
            models.Boon(form_id=revision.pk, outcome=outcome, **changes)
            for revision, text in texts
            for outcome in OUTCOMES
            if (changes := dict(getattr(text, f"{outcome}_changes"))) != vars(rules.Boon())
        )
        models.Mishap.objects.bulk_create(
            models.Mishap(form_id=revision.pk, **dict(row))
            for revision, text in texts
            for row in text.fumble_table
        )

    def load(self, revision_ids: Sequence[int]) -> Mapping[int, dict[str, Any]]:
        forms = super().load(revision_ids)

        def rows(model: Any) -> Iterable[tuple[dict[str, Any], dict[str, Any]]]:
            for row in model.objects.filter(form_id__in=revision_ids).order_by("pk").values():
                del row["id"]
                yield forms[row.pop("form_id")], row

        for form in forms.values():
            form.update(
                {result: form.pop(f"{result}_text") for result in RESULTS}, skills={}, fumble_table=[]
            )
        for form, skill in rows(models.AssociatedSkill):
            form["skills"][skill["name"]] = skill["level"]
        for form, boon in rows(models.Boon):
            form[f"{boon.pop('outcome')}_changes"] = boon
        for form, mishap in rows(models.Mishap):
            form["fumble_table"].append(mishap)
        return forms

    def rules(self, key: str, text: CosmosText) -> rules.Spell:
        return text.as_spell(key)

    def tagline(self, text: CosmosText) -> str:
        return f"Level {text.level} · {text.unity} FOR · {wording.effect_line(text.as_spell())}"

    def facts(self, text: CosmosText) -> Sequence[tuple[str, str]]:
        """Where the player has worded a line, the numbers follow it, since those are what a cast uses."""
        lines, spell = text.lines(), text.as_spell()
        both = {
            name: f"{own}\nWhen cast: {line or 'no number changes.'}"
            if (own := getattr(text, name))
            else line
            for name, line in text.written_by_numbers().items()
        }
        made = f"; {text.grams:,} g of the heaviest per point of power; {text.dice}D inside a being"
        return [
            ("Level", lines["level"]),
            ("Unity", f"{text.unity} FOR"),
            ("Effect", wording.effect_line(spell) + (made if text.effect == "create" else "")),
            ("Resisted by FOR", "Yes" if text.resisted and spell.aimed else "No"),
            ("Range", both["range_text"]),
            ("Power", both["power_text"]),
            ("Duration", both["duration_text"]),
            ("Availability", lines["availability"]),
            ("Color", text.color),
            ("School", text.school),
            ("Timing", text.timing),
            ("Associated skills", lines["skills"]),
            ("Clean", both["clean"]),
            ("Critical", both["critical"]),
            ("Fumble", both["fumble"]),
            ("Quantification", text.quantification),
        ]

    def starting_spells(self) -> Iterable[tuple[CosmosText, Spell.Origin]]:
        return [(text, Spell.Origin.GAME) for text in starting.standard_spells()]

    def set_up(self, campaign: Campaign) -> None:
        starting.found_first_schools(campaign)


KIND = CosmosKind()
