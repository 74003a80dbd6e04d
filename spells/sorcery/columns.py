"""How people write Sorcery spells in a spreadsheet."""

import re
from decimal import Decimal

from spells.lists.layout import SHARED, Habits, Layout
from spells.sorcery.text import SorceryText

GP = dict.fromkeys(("GP", "level", "lvl", "lv", "l", "point", "points", "pts"), 1)
PP = dict.fromkeys(("PP", "point", "points", "pts"), 1)
TURNS = dict.fromkeys(("turns", "turn"), 1)
METERS: dict[str, Decimal | int] = {
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), 1),
    "km": 1000,
    "cm": Decimal("0.01"),
}
CASTER = ("self", "caster", "caster only", "self only", "personal")


def _some_turns(text: str) -> dict[str, str] | None:
    return {"duration": "turns", "turns": text} if re.match(r"\d.*turns?$", text, re.IGNORECASE) else None


def _only_the_caster(text: str) -> dict[str, str] | None:
    return {"reach": "self"} if text.lower() in CASTER else None


def _turns_need_a_duration(fields: set[str]) -> str:
    return "" if "duration" in fields else "the turns count only for a spell whose duration is “turns”."


LAYOUT = Layout(
    SorceryText,
    {
        "description": Habits((*SHARED["description"].headings, "effect")),
        "gp": Habits(("level", "lvl", "cost gp", "cost in gp", "gimmick points"), GP),
        "pp": Habits(("cost pp", "cost in pp", "power points"), PP),
        "reach": Habits(
            ("target", "targets"),
            wordings={**dict.fromkeys(CASTER, "self"), "other": "others", "aoe": "area"},
        ),
        "range_m": Habits(
            ("range", "range meters", "range metres", "range in metres", "range in m"),
            METERS,
            phrase=_only_the_caster,
        ),
        "duration": Habits(
            ("lasts",),
            wordings={"instantaneous": "instant", "1 scene": "scene", "end of scene": "scene"},
            phrase=_some_turns,
        ),
        "turns": Habits(("duration turns", "number of turns"), TURNS, caution=_turns_need_a_duration),
        "concentration": Habits(("conc", "requires concentration")),
        "linger_turns": Habits(("lingers",), TURNS),
        "combat": Habits(("combat action",)),
        "sentai": Habits(("team",)),
        "gp_per_step": Habits(("gp/step",), GP),
        "hp_per_turn": Habits(("hp/turn",), {"HP": 1}),
        "ability_check": Habits(("check",)),
    },
)
