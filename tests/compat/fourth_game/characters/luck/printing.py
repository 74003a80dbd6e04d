from spells.printing.layout import Fields


def blocks(world, sheet):
    return [Fields([("Luck", str(sheet.luck) if sheet else "")])]


def spellbook(sheet):
    return ()
