"""A list, a dictionary and a buffer that are kept in a temporary file, for what is too large to hold in memory."""

import pickle
import weakref
from array import array
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from itertools import islice
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any, Generic, TypeVar

T = TypeVar("T")
IN_MEMORY = 1024 * 1024
PIECE = 256 * 1024
BATCH = 100


def batches(rows: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    """Yields the rows in batches that are small enough for memory, even if every row has long texts."""
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


class Scratch:
    """A temporary file of values. Several spools and shelves can share one."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts = array("Q", [0])

    def put(self, value: Any) -> int:
        """Writes a value, and returns the number by which to `get` it."""
        self._file.seek(self._starts[-1])
        self._starts.append(self._starts[-1] + self._file.write(pickle.dumps(value)))
        self._file.flush()  # So that a full disk is met here, and not while reading.
        return len(self._starts) - 2

    def get(self, number: int) -> Any:
        self._file.seek(self._starts[number])
        return pickle.loads(self._file.read(self._starts[number + 1] - self._starts[number]))


class Spool(Generic[T]):
    """A list that can only be added to."""

    def __init__(self, items: Iterable[T] = (), scratch: Scratch | None = None) -> None:
        self._scratch = scratch or Scratch()
        self._numbers = array("Q", map(self._scratch.put, items))

    def append(self, item: T) -> None:
        self._numbers.append(self._scratch.put(item))

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, place: int) -> T:
        item: T = self._scratch.get(self._numbers[place])
        return item

    def __iter__(self) -> Iterator[T]:
        return map(self._scratch.get, self._numbers)

    def __reversed__(self) -> Iterator[T]:
        return map(self._scratch.get, reversed(self._numbers))


class Shelf(MutableMapping[str, T]):
    """A dictionary whose keys alone are in memory."""

    def __init__(self, scratch: Scratch | None = None) -> None:
        self._scratch = scratch or Scratch()
        self._numbers: dict[str, int] = {}

    def copy(self) -> "Shelf[T]":
        copied: Shelf[T] = Shelf(self._scratch)
        copied._numbers = self._numbers.copy()
        return copied

    def __getitem__(self, key: str) -> T:
        value: T = self._scratch.get(self._numbers[key])
        return value

    def __setitem__(self, key: str, value: T) -> None:
        self._numbers[key] = self._scratch.put(value)

    def __delitem__(self, key: str) -> None:
        del self._numbers[key]

    def __contains__(self, key: object) -> bool:
        return key in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


class Download:
    """Bytes that wait in a temporary file to be sent.

    What a full disk has no room for stays in memory, because that is when an export matters most.
    """

    def __init__(self) -> None:
        self.size = 0
        self._file: IO[bytes] | None = None
        self._unwritten = bytearray()

    def write(self, content: bytes) -> None:
        self.size += len(content)
        self._unwritten += content
        if len(self._unwritten) > PIECE:
            with suppress(OSError):
                self._file = self._file or TemporaryFile(buffering=0)  # noqa: SIM115
                written = self._file.write(self._unwritten)
                del self._unwritten[:written]

    def __iter__(self) -> Iterator[bytes]:
        """Yields the bytes a piece at a time."""
        if self._file:
            self._file.seek(0)
            while piece := self._file.read(PIECE):
                yield piece
        for start in range(0, len(self._unwritten), PIECE):
            yield bytes(self._unwritten[start : start + PIECE])

    def close(self) -> None:
        if self._file:
            self._file.close()

    def __del__(self) -> None:
        self.close()
