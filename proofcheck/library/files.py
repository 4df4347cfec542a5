"""Running a user's file, so that it leaves the process as it found it."""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType

from proofcheck.errors import InputError
from proofcheck.proving import Lemma, ProofError
from proofcheck.proving.authored import MADE, Authored
from proofcheck.proving.script import Location
from proofcheck.proving.verbatim import located
from proofcheck.proving.watch import watched


def run(path: Path) -> list[Authored]:
    """Every claim that the file makes: by itself, through a helper, or inside another claim.

    What a module makes as it is imported is that module's, and is checked only where it is cited.
    """
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno or 1}: {error.msg}") from error
    start, loaded, module = len(MADE), set(sys.modules), ModuleType(path.stem)
    module.__file__ = str(path)

    def own() -> list[Authored]:
        return [claim for claim in MADE[start:] if not claim.maker or claim.maker in loaded]

    with _beside(path, module), _names_kept(), watched():
        with printing_to_stderr(), executing(str(path)):
            exec(code, vars(module))
        read: dict[Authored, None] = {}  # now, while the file's neighbours can be imported
        while unread := [claim for claim in own() if claim not in read]:
            for claim in unread:
                _read(claim, read)
    for claim in (claims := own()):
        claim.maker = ""
    return claims


@contextmanager
def executing(file: str) -> Iterator[None]:
    """A fault at the top of a file is bad input, and no verdict."""
    try:
        with located(Location(file, 1)):
            yield
    except ProofError as error:
        raise InputError(str(error)) from error


def _read(claim: Authored, read: dict[Authored, None]) -> None:
    """The claim, and the user's other claims that it cites. A failure is kept as the claim's verdict."""
    read[claim] = None
    with suppress(ProofError):
        with printing_to_stderr():
            _ = claim.statement
        for used in claim.uses if isinstance(claim, Lemma) else ():
            if used not in read and not used.built_in:
                _read(used, read)


@contextmanager
def _beside(path: Path, module: ModuleType) -> Iterator[None]:
    """Imports look beside the file first, as under `python FILE.py`. What they find is then forgotten."""
    modules, folders, caching = dict(sys.modules), list(sys.path), sys.dont_write_bytecode
    sys.path.insert(0, str(path.resolve().parent))
    sys.modules.setdefault(module.__name__, module)
    sys.dont_write_bytecode = True  # Python would miss an edit made within the same second
    invalidate_caches()
    try:
        with chdir(os.curdir):
            yield
    finally:
        added = {
            path.resolve().parent,
            *(Path(folder).resolve() for folder in sys.path if folder not in folders),
        }
        local = {name for name in sys.modules.keys() - modules if "." not in name and _lies_in(name, added)}
        for name in [name for name in sys.modules if name.partition(".")[0] in local]:
            del sys.modules[name]
        sys.modules.update(modules)
        sys.path[:], sys.dont_write_bytecode = folders, caching


@contextmanager
def _names_kept() -> Iterator[None]:
    """What the file rebinds in SymPy or in `lemmas` is put back, as is a list that it extends by `+=`."""
    spaces = [vars(m) for name, m in sys.modules.items() if name == "sympy" or name.startswith("lemmas.")]
    names = [(space, dict(space)) for space in spaces]
    lists = [(value, list(value)) for space in spaces for value in space.values() if type(value) is list]
    try:
        yield
    finally:
        for space, bound in names:
            space.update(bound)
        for value, items in lists:
            value[:] = items


def _lies_in(name: str, folders: set[Path]) -> bool:
    """A module that was put in place by hand counts too."""
    if not (spec := getattr(sys.modules[name], "__spec__", None)):
        return True
    places = spec.submodule_search_locations or [spec.origin] * spec.has_location
    return any(Path(place).parent.resolve() in folders for place in places)


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Standard output is for verdicts. This holds for the file's subprocesses and C libraries too."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with (
            open(2, "w", encoding="utf-8", errors="replace", closefd=False) as stream,
            redirect_stdout(stream),
        ):
            yield
    finally:
        if sys.__stdout__:
            sys.__stdout__.flush()
        os.dup2(kept, 1)
        os.close(kept)
