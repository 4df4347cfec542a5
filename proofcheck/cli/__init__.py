"""The command line. Each command imports what it needs only when it runs, so that --help is instant."""

import atexit
import gc
import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from traceback import format_exception_only
from typing import Any, NoReturn

from proofcheck.collector import keep_headroom
from proofcheck.errors import InputError

from . import audit, export, report, search, show, verify

COMMANDS = [verify, show, search, audit, export, report]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="")  # argparse's own would hide a failure to write


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(
        prog="proofcheck",
        description="Check and read the proof that AMSGrad has O(√T) regret.",
        epilog="Exit status: 0, all is as claimed; 1, a check failed; 2, bad input or no verdict.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        summary = command.__doc__ or ""
        sub = commands.add_parser(command.__name__.rpartition(".")[2], help=summary, description=summary)
        command.configure(sub)
        sub.set_defaults(run=command.run)
    if sys.stderr is None:  # it was closed, but a user's file may still print to it
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        sys.stderr = io.StringIO()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # formulas do not fit a legacy code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.set_int_max_str_digits(0)  # numerals have a limit of their own
    atexit.register(gc.freeze)  # a last collection would take most of a second and free nothing of use
    try:
        return _run(parser, arguments)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = io.StringIO()
        return 141
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # exit status 1 is a verdict, and none was reached
        if sys.flags.dev_mode and not isinstance(error, InputError):
            raise
        problem = _problem(error)
    with suppress(OSError):  # by now the memory that the work held is free
        print("proofcheck:", " ".join(problem.splitlines()), file=sys.stderr)
    for name in "stdout", "stderr":
        try:
            getattr(sys, name).flush()
        except (OSError, AttributeError):  # or Python would try again on exit, and complain
            setattr(sys, name, io.StringIO())
    return 2


def _run(parser: ArgumentParser, arguments: Sequence[str] | None) -> int:
    if sys.stdout is None:
        raise InputError("standard output is closed")
    try:
        options = parser.parse_args(arguments)
        keep_headroom()
        try:
            return int(options.run(options))
        except SystemExit as error:
            raise InputError("your code called exit before the work was done") from error
    finally:
        sys.stdout.flush()


def _problem(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, InputError):
        return str(error)
    return f"{''.join(format_exception_only(error))}(for a traceback, run python -X dev -m proofcheck)"
