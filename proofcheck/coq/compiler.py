"""Running Coq or Rocq, and telling a proof that it rejects from a failure of its own."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from proofcheck.errors import InputError

from .files import LIBRARY, Claim, File, Plain

OLDEST = (8, 16)
_COMMANDS = {"coqc": [], "rocq": ["compile"]}
_INSTALL = "install Coq 8.16 or later; on Debian, apt-get install --no-install-recommends coq"
_ERROR = re.compile(r'^File ".*", line (\d+).*\nError:\s*(.*)', re.MULTILINE)
_BREAKDOWNS = ("Out of memory", "Stack overflow", "System error", "Anomaly", "User interrupt", "Can't open")
_LONGEST_MESSAGE = 1500  # Coq prints whole proof terms


class Rejection(Exception):
    """Coq refuses `claim`, or if that is None, something that belongs to no claim."""

    def __init__(self, claim: Claim | None, reason: str) -> None:
        kind = "the plain statement " if isinstance(claim, Plain) else ""
        super().__init__(f"Coq rejects {kind}{claim.id if claim else 'the development'}: {reason}")
        self.claim = claim


def version() -> str:
    """Raises InputError if Coq is missing, does not run, or is too old."""
    answer = _run("--print-version")
    found = re.match(r"(\d+)\.(\d+)\S*", answer.stdout)
    if answer.returncode or not found:
        raise InputError(f"{answer.args[0]} does not run, or is too old to give its version: {_INSTALL}")
    if (int(found[1]), int(found[2])) < OLDEST:
        raise InputError(f"Coq {found[0]} is too old: {_INSTALL}")
    return found[0]


def compile_file(file: File, folder: Path) -> str:
    """What Coq prints. Raises Rejection, or InputError if Coq could not judge the file."""
    (folder / file.name).write_bytes(file.text.encode())
    answer = _run("-q", "-noglob", "-w", "-all", "-Q", ".", LIBRARY, file.name, folder=folder)
    if answer.returncode == 0:
        return answer.stdout
    message = answer.stderr.strip()
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]}\n…\n{message[-_LONGEST_MESSAGE // 2 :]}"
    error = _ERROR.search(answer.stderr)
    if answer.returncode != 1 or not error or error[2].startswith(_BREAKDOWNS):
        fault = "was killed by signal" if answer.returncode < 0 else "broke down with status"
        fault += f" {abs(answer.returncode)} on {file.name}"
    elif file.module == "Prelude" or "Require" in file.text.split("\n")[int(error[1]) - 1].split()[:3]:
        fault = f"cannot load what {file.name} needs from its standard library"
    else:
        raise Rejection(file.claim_at(int(error[1])), message)
    raise InputError(f"no verdict, because Coq {fault}{message and ': '}{' '.join(message.split())}")


def _run(*arguments: str, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    command = [*_command(), *arguments]
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"{command[0]} does not run: {error.strerror}") from error


def _command() -> list[str]:
    """Whichever comes first on the PATH."""
    for folder in os.get_exec_path():
        for program, arguments in _COMMANDS.items():
            if path := shutil.which(program, path=folder):
                return [os.path.abspath(path), *arguments]
    raise InputError(f"neither coqc nor rocq is on the PATH: {_INSTALL}")
