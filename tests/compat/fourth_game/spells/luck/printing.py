from spells.printing.layout import Blank
from spells.printing.printers import SpellPrinter


class Printer(SpellPrinter):
    system = "luck"
    accent = "#1a7f37"

    def bands(self, text):
        return [[[Blank("Name", text.name if text else "")]], [[Blank("Notes", lines=8)]]]

    def badge(self, text):
        return f"Rank {text.rank}"

    def facts(self, text):
        return []
