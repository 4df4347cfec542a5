"""Finding claims: those in the package `lemmas`, and those in a user's file."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from proofcheck.errors import InputError
from proofcheck.proving import Lemma
from proofcheck.proving.authored import MADE, Authored, steps_in

from . import files

if TYPE_CHECKING:  # a file of lemmas is checked without importing runs
    from proofcheck.refutation import Refutation

    Claim: TypeAlias = Lemma | Refutation
else:
    Claim = Authored


class Named(Protocol):
    id: str
    step: str


N = TypeVar("N", bound=Named)


@cache
def claims() -> dict[str, Lemma]:
    """Every lemma of the project, by id, in the order of reading."""
    return _lemmas(_everything())


@cache
def refutations() -> dict[str, "Refutation"]:
    """The project's false claims, likewise."""
    return {id: claim for id, claim in _everything().items() if not isinstance(claim, Lemma)}


def general_laws() -> dict[str, Lemma]:
    """The laws of sums, roots and order that the proofs draw on."""
    return _lemmas(_by_id(claim for claim in MADE if claim.maker.startswith("proofcheck.")))


def headline_ids() -> list[str]:
    """The results that the rest is there for."""
    return list(_package().HEADLINES)


def is_built_in(id: str) -> bool:
    """Whether the project has a claim with this id. Its modules are imported only if one spells it."""
    spelt = f'"{id}"', f"def {id.replace('-', '_')}("
    return id in general_laws() or (any(word in _source() for word in spelt) and id in _everything())


@cache
def _source() -> str:
    return "".join(file.read_text(encoding="utf-8") for file in Path(_package().__path__[0]).rglob("*.py"))


def _package() -> ModuleType:
    if (spec := find_spec("lemmas")) and not spec.submodule_search_locations:
        raise InputError(f"{spec.origin} hides the project's package `lemmas`: rename it")
    return import_module("lemmas")


@cache
def _everything() -> dict[str, Claim]:
    found = [module.name for module in walk_packages(_package().__path__, "lemmas.")]
    names = dict.fromkeys([*(f"lemmas.{name}" for name in _package().CONTENTS), *found])
    for name in names:
        with files.executing(str(getattr(find_spec(name), "origin", name))):
            import_module(name)
    return _by_id(claim for name in names for claim in MADE if claim.maker == name)


def claims_in(path: str | Path) -> dict[str, Claim]:
    """Run a Python file and return each lemma and refutation that it makes. It may import files beside it."""
    ours = Path(_package().__path__[0]).resolve()  # imported before a user's lemmas.py can take its place
    if (file := Path(path).resolve()).is_relative_to(ours) and file.is_file():
        name = ".".join(["lemmas", *file.relative_to(ours).with_suffix("").parts])
        own = {id: claim for id, claim in _everything().items() if claim.maker == name}
    else:
        own = _by_id(files.run(Path(path)))
    if not own:
        raise InputError(f"{path} defines no lemma: mark a function with @lemma()")
    return own


def load(path: str | Path) -> dict[str, Lemma]:
    """The lemmas among those."""
    return _lemmas(claims_in(path))


def split(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """The files among these names, each once however it is spelt, and the ids and steps."""
    paths: dict[Path, str] = {}
    others = []
    for name in names:
        if name.lower().endswith(".py"):
            paths.setdefault(Path(name).resolve(), name)
        else:
            others.append(name)
    return list(paths.values()), others


def select(names: Iterable[str] = ()) -> list[Claim]:
    """The lemmas and refutations named by ids, steps and files; all of the project's if there are no names.

    Ids and steps beside a file are looked up in that file first.
    """
    paths, others = split(names)
    everything = _everything()  # first, so that what a file changes in these modules can be put back
    own = [claim for path in paths for claim in claims_in(path).values()]
    return [*own, *built_in(others, own)] if paths or others else list(everything.values())


def built_in(names: list[str], own: Iterable[Named] = ()) -> list[Claim]:
    """The project's claims with these ids and steps, but for any whose id one of a user's has taken."""
    if not names:
        return []
    ours, theirs = {**general_laws(), **_everything()}, {claim.id: claim for claim in own}
    ids = dict.fromkeys(claim.id for name in names for claim in named(name, {**ours, **theirs}))
    return [ours[id] for id in ids if id not in theirs]


def one(id: str, file: str | None = None) -> Claim:
    """The claim with this id, in a user's file if one is named. A step with a single claim will do."""
    claim, *others = named(id, claims_in(file)) if file else select([id])
    if others:
        raise InputError(f"{id} has several claims: name one of {', '.join(c.id for c in [claim, *others])}")
    return claim


def named(name: str, among: Mapping[str, N]) -> list[N]:
    """The claim with this id, or the claims of this step."""
    if (id := name.replace("_", "-")) in among or name in among:
        return [among.get(name) or among[id]]
    steps = [(step, claim) for claim in among.values() for step in steps_in(claim.step)]
    if found := [claim for step, claim in steps if step.casefold() == name.strip("[]").casefold()]:
        return found
    nearest = get_close_matches(name, [*among, *(step for step, _ in steps)], n=1, cutoff=0)
    raise InputError(f"no claim or step is called {name!r}; the nearest is {nearest[0]}")


def _lemmas(table: Mapping[str, Claim]) -> dict[str, Lemma]:
    return {id: claim for id, claim in table.items() if isinstance(claim, Lemma)}


def _by_id(lemmas: Iterable[Any]) -> dict[str, Claim]:
    table: dict[str, Claim] = {}
    for lemma in lemmas:
        if table.setdefault(lemma.id, lemma) is not lemma:
            raise InputError(f"{lemma.where}: the id {lemma.id} is already taken at {table[lemma.id].where}")
    return table
