"""Shrinks a worker again after a large job."""

import ctypes
import gc
import sys
from threading import Timer

SECONDS_TO_ANSWER = 0.5


def hand_back() -> None:
    """Returns freed memory to the system, which glibc does only when asked. Other C libraries have no such call."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def hand_back_after_answering() -> None:
    """Collects garbage and hands memory back shortly, once the server has let go of the request's body."""

    def collect() -> None:
        gc.collect()
        hand_back()

    timer = Timer(SECONDS_TO_ANSWER, collect)
    timer.daemon = True
    timer.start()
