"""The editor of a Sorcery spell."""

from spells.kinds import SpellForm


class SorceryForm(SpellForm):
    def unused(self) -> list[str]:
        return [] if self.data.get("duration", "turns") == "turns" else ["turns"]
