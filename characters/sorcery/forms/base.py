"""What Sorcery's panels share: the sheet that they are for, and the spell that they were opened on."""

from django.utils.functional import cached_property

from characters.engine.forms import ActionForm
from characters.sorcery.store import SHEETS
from rulebook.sorcery.options import Options
from rulebook.sorcery.sheet import Sheet
from spells.entries import Entry


class SorceryForm(ActionForm):
    @property
    def options(self) -> Options:
        options: Options = self.world.options("sorcery")
        return options

    @property
    def sheet(self) -> Sheet:
        return self.world.state(SHEETS, self.actor.key)

    @cached_property
    def entry(self) -> Entry | None:
        """The spell that the panel is for."""
        entry = self.world.look_up_spell(self.number("spell") or 0)
        return entry if entry and entry.spell.system == "sorcery" else None
