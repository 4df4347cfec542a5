"""Pausing Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def no_collection() -> Iterator[None]:
    """Nearly all that a proof allocates stays alive, so looking for garbage would only double its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.freeze()  # with the next line, this ages what was made without scanning it
            gc.unfreeze()
            gc.enable()
