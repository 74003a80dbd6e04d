"""What came of a cast, in a few words."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from characters.engine.action import Headline
from rulebook.cosmos.headline import headline, verdict
from rulebook.cosmos.result import Cast

CAST = TypeAdapter(Cast)


def of_cast(result: Mapping[str, Any]) -> Headline:
    cast = CAST.validate_python(result)
    word, effects = verdict(cast), headline(cast)
    if cast.outcome == "fumble":
        return Headline(word, effects, "fumble", color=cast.color)
    if not cast.works or cast.overcame is False or cast.aim_gone:
        return Headline(word, effects, "fails", color=cast.color)
    if cast.outcome == "success":
        first, _, rest = effects.partition(" · ")
        return Headline(first, rest, color=cast.color)
    return Headline(word, effects, "critical" if cast.outcome == "critical" else "works", color=cast.color)
