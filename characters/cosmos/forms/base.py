"""What Cosmos's panels share: the sheet that they are for, and the spell that they were opened on."""

from django import forms
from django.utils.functional import cached_property

from campaign.errors import NotFound
from characters.cosmos import reading
from characters.cosmos.store import SHEETS, spell_keys
from characters.engine.forms import ActionForm, Chips, Choices, one_of
from rulebook.cosmos.sheet import Sheet
from rulebook.running import Running
from spells import entries
from spells.entries import Entry


def chips(label: str, choices: Choices, initial: str | None) -> forms.Field:
    """Returns a required choice between a few words, drawn as buttons."""
    return one_of(label, choices, coerce=str, initial=initial, widget=Chips, required=True)


class CosmosForm(ActionForm):
    @cached_property
    def sheet(self) -> Sheet:
        return self.world.state(SHEETS, self.actor.key)

    @cached_property
    def held(self) -> dict[str, Entry]:
        return self.world.spells(spell_keys(self.sheet))

    @cached_property
    def entry(self) -> Entry:
        """The spell that the panel was opened from."""
        pk = self.number("spell") or 0
        entry = next((each for each in self.held.values() if each.id == pk), None)
        entry = entry or entries.find(self.world.member, pk)
        if entry.spell.system != reading.SYSTEM:
            raise NotFound("spell")
        return entry

    @cached_property
    def running(self) -> Running:
        """The running spell that the panel was opened from."""
        for shown in reading.known_spells(self.world, self.actor.key):
            if shown.id == self.number("effect"):
                return shown.effect
        raise NotFound("running spell")

    @property
    def note(self) -> str:
        """The text of the notebook's entry that the panel was opened from."""
        return next((note.text for note in self.sheet.notebook if note.id == self.number("notebook")), "")

    def known_spells(self) -> Choices:
        known = (self.held[key] for key in self.sheet.known)
        return [(entry.id, f"{entry.name} (level {entry.rules.level})") for entry in known]
