"""Shrinks a worker again after a large job."""

import ctypes
import sys


def hand_back() -> None:
    """glibc keeps what has been freed unless it is asked. Other C libraries have no such call."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
