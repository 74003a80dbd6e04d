"""The canonical form's layout: bands from top to bottom, each of one or two columns of boxes."""

from typing import NamedTuple


class Box(NamedTuple):
    """One box of the form. `key` is as in `CosmosText.lines`, and `lines` is how many are ruled for it."""

    key: str
    label: str
    lines: int = 1


BANDS = (
    ((Box("name", "Spell Name"),), (Box("level", "Spell Level"),)),
    ((Box("range", "Spell Range"),), (Box("unity", "Spell Unity"),)),
    ((Box("power", "Spell Power"),), (Box("duration", "Spell Duration"),)),
    (
        (Box("availability", "Spell Availability", 3),),
        (Box("color", "Spell Color"), Box("school", "Spell School")),
    ),
    ((Box("timing", "Spell Timing"),), (Box("skills", "Associated Skills", 4),)),
    ((Box("description", "Description of Spell", 12),),),
    (
        (Box("clean", "Results of Clean Usage", 4), Box("fumble", "Results of Fumble", 4)),
        (Box("critical", "Results of Critical Usage", 8),),
    ),
    ((Box("quantification", "Spell Quantification", 21),),),
)
LABELS = {box.key: box.label for band in BANDS for column in band for box in column}
