"""Work on a user's file in a process of its own, where nothing that it does can reach another's verdict."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from proofcheck.errors import InputError
from proofcheck.workers import follow_parent

from .files import printing_to_stderr

R = TypeVar("R")

_CONTEXT: Any = get_context("fork" if hasattr(os, "fork") else "spawn")  # a fork need not import SymPy again


def apart(work: Callable[[str], R], file: str) -> R:
    """What `work(file)` returns or raises."""
    with meanwhile(work, file) as outcome:
        return outcome()


@contextmanager
def meanwhile(work: Callable[[str], R], file: str) -> Iterator[Callable[[], R]]:
    """The same, started at once. This yields the function that waits for it."""
    reader, writer = _CONTEXT.Pipe(duplex=False)
    child = _CONTEXT.Process(target=_answer, args=(writer, work, file))
    child.start()
    writer.close()

    def wait() -> R:
        try:
            outcome = reader.recv()
        except EOFError:
            child.join()
            how = f"signal {-child.exitcode}" if child.exitcode < 0 else f"status {child.exitcode}"
            raise InputError(f"{file}: Python ended with {how} before every claim was checked") from None
        if isinstance(outcome, BaseException):
            raise outcome
        return cast(R, outcome)

    try:
        yield wait
    except BaseException:
        child.join(timeout=1)  # after an interrupt, it has that long to remove its temporary files
        raise
    finally:
        child.kill()


def _answer(writer: Connection, work: Callable[[str], Any], file: str) -> None:
    leave = os._exit  # at once: the file's threads and exit handlers have no say
    try:
        follow_parent()
        os.dup2(2, 1)
        with printing_to_stderr():
            outcome = work(file)
    except BaseException as error:
        outcome = error.with_traceback(None)
    try:
        writer.send(outcome)
    finally:
        leave(0)
