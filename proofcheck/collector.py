"""Memory: pausing Python's garbage collector, and stopping before a limit is reached."""

import atexit
import gc
import mmap
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

HEADROOM = 16 << 20  # bytes; more than is allocated in small pieces between two probes
NUMPY = 100 << 20  # without this much, its OpenBLAS exits with status 1 as it loads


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


def keep_headroom() -> None:
    """Under `ulimit -v`, raise MemoryError while some is left. With none, Python and FLINT just abort."""
    if sys.platform == "win32":
        return
    import resource

    def probe(*_: object) -> None:
        _require(HEADROOM)
        arm()

    def before_numpy(event: str, arguments: tuple[object, ...]) -> None:
        if event == "import" and arguments[0] == "numpy":
            _require(NUMPY)

    def arm() -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)  # of this process's own running time

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    if any(limit != resource.RLIM_INFINITY for limit in limits):
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread would reserve a buffer
        sys.addaudithook(before_numpy)
        signal.signal(signal.SIGVTALRM, probe)
        os.register_at_fork(after_in_child=arm)
        atexit.register(signal.signal, signal.SIGVTALRM, signal.SIG_IGN)
        arm()


def _require(size: int) -> None:
    try:
        mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()
    except OSError:
        raise MemoryError from None
