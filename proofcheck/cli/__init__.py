"""The command line. Each command imports what it needs only when it runs, so that --help is instant."""

import atexit
import gc
import io
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import NoReturn

from proofcheck.errors import InputError

from . import audit, export, report, search, show, verify

COMMANDS = [verify, show, search, audit, export, report]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(
        prog="proofcheck",
        description="Check and read the proof that AMSGrad has O(√T) regret.",
        epilog="Exit status: 0, all is as claimed; 1, a check failed; 2, bad input.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        summary = command.__doc__ or ""
        sub = commands.add_parser(command.__name__.rpartition(".")[2], help=summary, description=summary)
        command.configure(sub)
        sub.set_defaults(run=command.run)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # formulas do not fit a legacy code page
    atexit.register(gc.freeze)  # a last collection would take most of a second and free nothing of use
    try:
        options = parser.parse_args(arguments)
        return int(options.run(options))
    except InputError as error:
        print("proofcheck:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = io.StringIO()
        return 141
    except KeyboardInterrupt:
        return 130
