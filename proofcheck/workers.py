"""Work on all cores. Terms cannot be pickled, so the processes are forked, and inherit what they work on."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import current_process, get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

R = TypeVar("R")

CORES = os.cpu_count() or 1

_work: Any = None  # in a worker, the function that it runs


@contextmanager
def workers(work: Callable[..., R], jobs: int) -> Iterator[Callable[..., Callable[[], R]]]:
    """This yields a function that starts `work(*arguments)`, and returns another that waits for it."""
    if min(jobs, CORES) < 2 or sys.platform != "linux" or current_process().daemon:  # where forking is unsafe
        yield partial(partial, work)
        return
    pool = ProcessPoolExecutor(min(jobs, CORES), get_context("fork"), _begin, (work,))
    try:
        yield lambda *arguments: pool.submit(_call, *arguments).result
    finally:
        pool.shutdown(cancel_futures=True)


def follow_parent() -> None:
    """A process must not outlive a parent that is killed."""
    parent: Any = parent_process()
    Thread(target=lambda leave=os._exit: (parent.join(), leave(1)), daemon=True).start()


def _begin(work: Callable[..., Any]) -> None:
    global _work
    _work = work
    follow_parent()


def _call(*arguments: Any) -> Any:
    return _work(*arguments)
