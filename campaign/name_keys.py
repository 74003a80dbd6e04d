"""The `name_key` column, which keeps the names of accounts, spells and schools apart.

A key is the folded name. Twins are the exception: lookalikes such as `Dragon's Roar` and `Dragon’s Roar`, which older
data may hold side by side. Each twin's key has its own spelling on a second line, until it is renamed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q

from campaign.text import clean, folded
from rulebook import names


def twin_key(name: str) -> str:
    return f"{folded(name)}\n{names.spelling(clean(name))}"


def key_for(name: str, held: str = "") -> str:
    """Returns the key for a row with this name, whose key until now was `held`."""
    return held if held == twin_key(name) else folded(name)


def keys_for(stored: Sequence[str]) -> list[str]:
    """Returns the keys for names that already exist together, in a database or a file, and so may be twins."""
    spellings = defaultdict(set)
    for name in stored:
        spellings[folded(name)].add(names.spelling(name))
    return [twin_key(name) if len(spellings[folded(name)]) > 1 else folded(name) for name in stored]


def twins_among(keys: Iterable[str]) -> dict[str, str]:
    """Returns, for each folded name that twins share, the key of one of them."""
    return {key.partition("\n")[0]: key for key in keys if "\n" in key}


def called(name: str) -> Q:
    """Returns the filter for every row with this name, twins included."""
    return Q(name_key=folded(name)) | Q(name_key__startswith=f"{folded(name)}\n")


def perhaps_called(many: Iterable[str]) -> Q:
    """Returns one short filter for the rows with any of these names. It lets in the twins of any name too."""
    return Q(name_key__in=[folded(name) for name in many]) | Q(name_key__contains="\n")


def spelled(name: str) -> Q:
    """Returns the filter for rows with this name, leaving out any twin that is spelled otherwise."""
    return Q(name_key__in=[folded(name), twin_key(name)])


def clashing(name: str, held: str = "") -> Q:
    """Returns the filter for the rows that would clash with this name. `held` is the named row's present key."""
    return spelled(name) if held == twin_key(name) else called(name)
