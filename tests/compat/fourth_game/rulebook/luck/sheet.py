from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Sheet:
    luck: int = 3
    tokens: tuple[str, ...] = ()


def wish(table, sheet, charm):
    [die] = table.roll("wish", 1)
    table.say(f"{die} against 4", "luck#wishing")
    won = (charm,) if die >= 4 else ()
    return replace(sheet, luck=sheet.luck - 1, tokens=sheet.tokens + won)
