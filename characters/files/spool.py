"""Temporary storage for what is too large to hold in memory."""

import pickle
import weakref
from array import array
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

T = TypeVar("T")
IN_MEMORY = 4 * 1024 * 1024


class Spool(Generic[T]):
    """A list that is kept in a temporary file. It is filled first, and then read."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts = array("Q", [0])

    def append(self, item: T) -> None:
        self._starts.append(self._starts[-1] + self._file.write(pickle.dumps(item)))
        self._file.flush()  # So that a full disk is met here, and not while reading.

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, place: int) -> T:
        place = range(len(self))[place]
        self._file.seek(self._starts[place])
        item: T = pickle.loads(self._file.read(self._starts[place + 1] - self._starts[place]))
        return item

    def __iter__(self) -> Iterator[T]:
        return (self[place] for place in range(len(self)))

    def __reversed__(self) -> Iterator[T]:
        return (self[place] for place in reversed(range(len(self))))
