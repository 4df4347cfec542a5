"""Running an author's code, so that what is recorded is what was typed and any fault names its line."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from errno import ENOMEM, ENOSPC
from traceback import format_exception_only, walk_tb
from typing import Any

import sympy

from proofcheck.errors import LimitError
from proofcheck.kernel.terms import KernelError
from proofcheck.statements.limits import DEPTH, TOO_DEEP

from .script import Location, ProofError
from .watch import instruction, is_author, watched


@contextmanager
def verbatim(author: Callable[..., Any]) -> Iterator[None]:
    """For running a lemma, a definition or a hypothesis."""
    where = Location(author.__code__.co_filename, author.__code__.co_firstlineno)
    with located(where), watched(), sympy.evaluate(False):
        yield


@contextmanager
def located(where: Location) -> Iterator[None]:
    """If the author's code raises or exits, that becomes a ProofError at its last line in this file."""
    process, leave = os.getpid(), os._exit
    os._exit = lambda status: sys.exit(status) if os.getpid() == process else leave(status)
    try:
        yield
    except ProofError:
        raise
    except BaseException as error:
        if _is_the_machines(error):
            raise
        frames = list(walk_tb(error.__traceback__))
        lines = [line for frame, line in frames if frame.f_code.co_filename == where.file]
        where = Location(where.file, lines[-1]) if lines else where
        if isinstance(error, RecursionError) and sum(is_author(frame) for frame, _ in frames) < DEPTH:
            raise LimitError(f"{where}: {TOO_DEEP}") from error
        if isinstance(error, LimitError):
            raise error if error.__cause__ else LimitError(f"{where}: {error}") from error.__cause__ or error
        message = str(error) if isinstance(error, KernelError) else "".join(format_exception_only(error))
        raise ProofError(where, message.strip()) from error
    finally:
        os._exit = leave


def _is_the_machines(error: BaseException) -> bool:
    """An interrupt, or a want of memory or space, says nothing of a claim. An author's `raise` does."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last and is_author(last.tb_frame) and instruction(last.tb_frame, last.tb_lasti) == "RAISE_VARARGS":
        return False
    exhausted = isinstance(error, OSError) and error.errno in (ENOMEM, ENOSPC)
    return exhausted or isinstance(error, KeyboardInterrupt | MemoryError | SystemError)
