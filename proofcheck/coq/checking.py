"""Compiling a development, and finding what its results rest on."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore

from proofcheck.errors import InputError
from proofcheck.workers import CORES

from .compiler import Rejection, compile_file
from .development import Development, audit
from .files import File, Result

# What the standard library's real numbers rest on. Its logarithm brings in the last.
STANDARD_AXIOMS = (
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "FunctionalExtensionality.functional_extensionality_dep",
    "Classical_Prop.classic",
)

Progress = Callable[[str], object]


def check(development: Development, progress: Progress = lambda name: None) -> list[str]:
    """Compile from scratch, and return the standard axioms used. Raises Rejection."""
    with TemporaryDirectory(prefix="proofcheck-") as folder:
        build(development.files, Path(folder), progress)
        progress("the axioms")
        return assumptions(development.results, Path(folder))


def build(files: Sequence[File], folder: Path, progress: Progress = lambda name: None) -> None:
    """Compile each file as soon as a core is free and those that it requires are done."""
    cores, jobs = Semaphore(CORES), dict[str, Future[None]]()

    def job(file: File, required: list[Future[None]]) -> None:
        for earlier in required:
            earlier.result()
        with cores:
            progress(file.name)
            compile_file(file, folder)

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
    lines = compile_file(audit(results), folder).splitlines()
    if lines == ["Closed under the global context"]:
        return []
    if lines[:1] != ["Axioms:"] or not lines[1:]:
        raise InputError(f"no verdict, because Coq gave no list of axioms: {' '.join(lines)!r}")
    return [line.split()[0] for line in lines[1:] if line[:1].strip()]
