"""Reads the log of a campaign's file a line at a time, where the file is still laid out as it was exported.

A file that has been reformatted or cut short is parsed whole instead, which also finds the place of its fault.
"""

import codecs
import json
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Protocol

import msgspec

from characters.files.spool import IN_MEMORY

OPENING, CLOSING = b'"events":[', b"]}"
_RAW = msgspec.json.Decoder(msgspec.Raw)


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


@contextmanager
def as_utf8(source: Readable) -> Iterator[IO[bytes]]:
    """Yields a temporary copy of the file in UTF-8. Windows often saves UTF-16, or adds a byte order mark."""
    with SpooledTemporaryFile(IN_MEMORY) as copy:
        chunk = source.read(IN_MEMORY)
        encoding = json.detect_encoding(chunk)
        decoder = codecs.getincrementaldecoder(encoding)()
        while chunk:
            copy.write(chunk if encoding == "utf-8" else decoder.decode(chunk).encode())
            chunk = source.read(IN_MEMORY)
        decoder.decode(b"", final=True)
        copy.seek(0)
        yield copy


def split(file: IO[bytes]) -> tuple[bytes, Iterator[bytes] | None]:
    """Returns the file with an empty log, and each event's JSON; or else the whole file, and None."""
    start = _start_of_log(file)
    laid_out = start is not None and _is_a_line_each(file)
    file.seek(0)
    if start is None or not laid_out:
        return file.read(), None
    return file.read(start) + CLOSING, _events(file)


def _start_of_log(file: IO[bytes]) -> int | None:
    for line in iter(file.readline, b""):
        if line.rstrip() == OPENING:
            return file.tell()
    return None


def _is_a_line_each(file: IO[bytes]) -> bool:
    """Returns whether the rest of the file is a JSON value on each line, with commas between, and then its end."""
    previous = None
    for line in map(bytes.rstrip, file):
        if line == CLOSING:
            return not (previous or b"").endswith(b",") and not any(map(bytes.strip, file))
        if previous is not None and not previous.endswith(b","):
            return False
        try:
            _RAW.decode(line.removesuffix(b","))
        except (msgspec.DecodeError, RecursionError):
            return False
        previous = line
    return False


def _events(file: IO[bytes]) -> Iterator[bytes]:
    for line in map(bytes.rstrip, file):
        if line == CLOSING:
            return
        yield line.removesuffix(b",")
