"""Running coqc, and reading its answer."""

import os
import re
import shutil
import subprocess
from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore

from proofcheck.errors import InputError

from .development import Development, Result, audit
from .files import LIBRARY, File

# What the standard library's real numbers rest on. Its logarithm brings in the last.
STANDARD_AXIOMS = (
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "FunctionalExtensionality.functional_extensionality_dep",
    "Classical_Prop.classic",
)
_INSTALL = "install Coq 8.16; on Debian 12, apt-get install --no-install-recommends coq"
_LONGEST_MESSAGE = 1500  # Coq prints whole proof terms

Progress = Callable[[str], object]


class Rejection(Exception):
    """Coq refuses `claim`, or if that is None, something that belongs to no claim."""

    def __init__(self, claim: str | None, reason: str) -> None:
        super().__init__(f"Coq rejects {claim or 'the development'}: {reason}")
        self.claim = claim


def find_coqc() -> str:
    if (path := shutil.which("coqc")) is None:
        raise InputError(f"coqc is not on the PATH: {_INSTALL}")
    return os.path.abspath(path)


def version() -> str:
    answer = _coqc("--print-version")
    if answer.returncode or not answer.stdout.split():
        raise InputError(f"{find_coqc()} does not run: {_INSTALL}")
    return answer.stdout.split()[0]


def check(development: Development, progress: Progress = lambda name: None) -> list[str]:
    """Compile from scratch, and return the standard axioms used. Raises Rejection."""
    with TemporaryDirectory(prefix="proofcheck-") as folder:
        build(development.files, Path(folder), progress)
        progress("the axioms")
        return assumptions(development.results, Path(folder))


def build(files: Sequence[File], folder: Path, progress: Progress = lambda name: None) -> None:
    """Compile each file as soon as a core is free and those that it requires are done."""
    cores, jobs = Semaphore(os.cpu_count() or 1), dict[str, Future[None]]()

    def job(file: File, required: list[Future[None]]) -> None:
        for earlier in required:
            earlier.result()
        with cores:
            progress(file.name)
            _compile(file, folder)

    with ThreadPoolExecutor(len(files)) as pool:
        for file in files:
            jobs[file.module] = pool.submit(job, file, [jobs[name] for name in file.requires if name in jobs])
    for finished in jobs.values():
        finished.result()


def assumptions(results: Sequence[Result], folder: Path) -> list[str]:
    """The axioms behind compiled results. If any is not standard, blames the first result that needs one."""
    found = _assumed(results, folder)
    if foreign := [name for name in found if name not in STANDARD_AXIOMS]:

        def is_tainted(last: int) -> bool:
            return not set(_assumed(results[: last + 1], folder)).isdisjoint(foreign[:1])

        first = bisect_left(range(len(results) - 1), True, key=is_tainted)
        raise Rejection(results[first].claim, f"it rests on {foreign[0]}, which is not an axiom of the reals")
    return sorted(found)


def _assumed(results: Sequence[Result], folder: Path) -> list[str]:
    """Each unindented line names something taken on trust, be it an axiom or a check switched off."""
    lines = _compile(audit(results), folder).splitlines()
    if lines == ["Closed under the global context"]:
        return []
    if lines[:1] != ["Axioms:"] or not lines[1:]:
        raise Rejection(None, f"Print Assumptions gave an unknown answer: {' '.join(lines)!r}")
    return [line.split()[0] for line in lines[1:] if line[:1].strip()]


def _compile(file: File, folder: Path) -> str:
    (folder / file.name).write_bytes(file.text.encode())
    answer = _coqc("-q", "-noglob", "-w", "-all", "-Q", ".", LIBRARY, file.name, folder=folder)
    if answer.returncode == 0:
        return answer.stdout
    message = answer.stderr.strip() or f"coqc stopped with status {answer.returncode} on {file.name}"
    line = re.match(r'File ".*", line (\d+)', message)
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 2]}\n…\n{message[-_LONGEST_MESSAGE // 2 :]}"
    raise Rejection(file.claim_at(int(line[1])) if line else None, message)


def _coqc(*arguments: str, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            [find_coqc(), *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise InputError(f"{find_coqc()} does not run: {error.strerror}") from error
