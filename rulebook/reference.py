"""The shape of the rules reference.

Each game has `rulebook.<system>.reference.SECTIONS`. It is data so that one text serves the page, its
search and the printed reference, and so that its charts are computed from the data that the rules use.
A number that the GM can change is written as a field of the game's options, such as `{options.calm_target}`.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Text:
    """A paragraph. A `ruling` is ours and not the game's; `option` names the option that changes it."""

    text: str
    ruling: bool = False
    option: str = ""

    def following(self, options: object) -> "Text":
        return replace(self, text=self.text.format(options=options))


def ruling(text: str, option: str = "") -> Text:
    return Text(text, ruling=True, option=option)


@dataclass(frozen=True)
class Chart:
    """Rows and columns. Those marked `handout` go on the game's one-page printed reference."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    handout: bool = False

    def following(self, options: object) -> "Chart":
        rows = tuple(tuple(cell.format(options=options) for cell in row) for row in self.rows)
        return replace(self, rows=rows)


@dataclass(frozen=True)
class Section:
    """A titled part of the reference. A line of working links to it as "<system>#<anchor>"."""

    anchor: str
    title: str
    body: tuple[Text | Chart, ...]
