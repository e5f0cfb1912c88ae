"""Keep Python's cycle collector out of bulk work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collection_paused() -> Iterator[None]:
    """While hundreds of thousands of lasting objects are made, it would walk them all again and again for nothing."""
    if not gc.isenabled():  # Only the thread that turns it off turns it on, so it never stays off.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
