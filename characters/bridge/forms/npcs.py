"""The form for a new NPC's sheet. Its cards are dealt, so nothing needs asking first."""

from characters.bridge.forms.sheets import SheetForm
from characters.engine.npc_forms import NpcSheetForm


class NpcForm(NpcSheetForm, SheetForm):
    pass
