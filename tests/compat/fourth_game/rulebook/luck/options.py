from dataclasses import dataclass

from rulebook.options import option


@dataclass(frozen=True)
class Options:
    luck_generous: bool = option(False, "A win gives a second token", "For short games.")
