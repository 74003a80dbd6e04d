"""The editor of a Sorcery spell."""

from collections.abc import Mapping
from typing import Any

from spells.parts.forms import PartTerms
from spells.parts.section import SpellForm


class SorceryForm(SpellForm):
    part_terms = PartTerms(
        stats=("resolve",),
        repeats="Each turn",
        scales="For each step",
        note="Anything that lasts or repeats needs a duration, above. Steps are set under “Scaling”.",
    )

    def unused(self, values: Mapping[str, Any]) -> list[str]:
        return [] if values.get("duration", "turns") == "turns" else ["turns"]
