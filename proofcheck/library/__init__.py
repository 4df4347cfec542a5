"""Finding claims: those in the package `lemmas`, and those in a user's file."""

import runpy
import sys
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from traceback import extract_tb
from types import ModuleType
from typing import TypeAlias, TypeVar

from proofcheck import refutation
from proofcheck.errors import InputError
from proofcheck.proving import Lemma, ProofError, laws
from proofcheck.proving.lemma import MADE
from proofcheck.refutation import Refutation

Claim: TypeAlias = Lemma | Refutation
C = TypeVar("C", bound=Claim)


@cache
def claims() -> dict[str, Lemma]:
    """Every lemma of the project, by id, in the order of reading."""
    return _only(Lemma, _everything())


@cache
def refutations() -> dict[str, Refutation]:
    """The project's false claims, likewise."""
    return _only(Refutation, _everything())


@cache
def _everything() -> dict[str, Claim]:
    package = import_module("lemmas")
    found = [module.name for module in walk_packages(package.__path__, "lemmas.")]
    names = dict.fromkeys([*(f"lemmas.{name}" for name in package.CONTENTS), *found])
    return _by_id(lemma for name in names for lemma in _defined(import_module(name)))


def general_laws() -> dict[str, Lemma]:
    """The laws of sums, roots and order that the proofs draw on."""
    return _only(Lemma, _by_id(_defined(laws)))


def load(path: str | Path) -> dict[str, Lemma]:
    """Run a Python file and return the lemmas that it defines. It may import files beside it."""
    return _only(Lemma, _run(Path(path)))


def _run(path: Path) -> dict[str, Claim]:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    sys.path.append(folder := str(path.resolve().parent))
    before = set(_made())  # a lemma counts even if a later one takes its Python name
    try:
        runpy.run_path(str(path), run_name=path.stem)
    except ProofError as error:
        raise InputError(str(error)) from error
    except SyntaxError as error:
        raise InputError(f"{error.filename}:{error.lineno}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        lines = [
            f":{frame.lineno}" for frame in extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        raise InputError(f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
    if not (own := _by_id(c for c in _made() if c not in before and c.where.file == str(path))):
        raise InputError(f"{path} defines no lemma: mark a function with @lemma()")
    return own


def select(names: Iterable[str] = ()) -> list[Claim]:
    """The lemmas and refutations named by ids, steps and files; all of the project's if there are no names.

    Ids and steps beside a file are looked up in that file first.
    """
    names = list(names)
    files = {name: _run(Path(name)) for name in names if name.endswith(".py")}
    own = {id: lemma for file in files.values() for id, lemma in file.items()}
    chosen = [
        claim
        for name in names
        for claim in (
            files[name].values() if name in files else named(name, {**general_laws(), **_everything(), **own})
        )
    ]
    return list(dict.fromkeys(chosen)) if names else list(_everything().values())


def one(id: str, file: str | None = None) -> Claim:
    """The claim with this id, in a user's file if one is named. A step with a single claim will do."""
    claim, *others = named(id, _run(Path(file))) if file else select([id])
    if others:
        raise InputError(f"{id} has several claims: name one of {', '.join(c.id for c in [claim, *others])}")
    return claim


def named(name: str, among: Mapping[str, C]) -> list[C]:
    """The claim with this id, or the claims of this step."""
    if (id := name.replace("_", "-")) in among or name in among:
        return [among.get(name) or among[id]]
    if step := [
        lemma for lemma in among.values() if name.strip("[]").casefold() in map(str.casefold, lemma.steps)
    ]:
        return step
    steps = [step for lemma in among.values() for step in lemma.steps]
    nearest = get_close_matches(name, [*among, *steps], n=1, cutoff=0)
    raise InputError(f"no claim or step is called {name!r}; the nearest is {nearest[0]}")


def _made() -> list[Claim]:
    return [*MADE, *refutation.MADE]


def _defined(module: ModuleType) -> list[Claim]:
    return [claim for claim in _made() if claim.namespace is vars(module)]


def _only(kind: type[C], table: Mapping[str, Claim]) -> dict[str, C]:
    return {id: claim for id, claim in table.items() if isinstance(claim, kind)}


def _by_id(lemmas: Iterable[Claim]) -> dict[str, Claim]:
    table: dict[str, Claim] = {}
    for lemma in lemmas:
        if table.setdefault(lemma.id, lemma) is not lemma:
            raise InputError(f"{lemma.where}: the id {lemma.id} is already taken at {table[lemma.id].where}")
    return table
