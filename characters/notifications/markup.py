"""Makes text safe for Discord: it can't format, link or ping, and it fits."""

import re

# Discord shows any symbol after a backslash as itself. The last two patterns start a list.
_SPECIAL = re.compile(r"[\\*_~`|<>#\[\]]|:(?=\S)|^ *[-+]|^ *\d+\.", re.MULTILINE)
ZERO_WIDTH_SPACE = "\u200b"


def literal(text: str, most: int) -> str:
    """Returns markup of at most `most` characters that shows this text, or its beginning and "…"."""
    escaped = _SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    escaped = escaped.replace("@", f"@{ZERO_WIDTH_SPACE}")
    if length(escaped) <= most:
        return escaped
    start = escaped.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    backslashes = len(start) - len(start.rstrip("\\"))
    return f"{start[:-1] if backslashes % 2 else start}…"


def length(text: str) -> int:
    """Returns the length by the stricter way to count, in which an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2
