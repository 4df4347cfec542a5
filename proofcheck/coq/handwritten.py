"""The files of lemmas/coq. What each needs and what it proves is read from its text.

It needs the files that it requires, and each claim that it cites as `Proofs.name`.
It proves a plain statement wherever a line opens with `Theorem name : Plain.statement.`
"""

import re
from collections.abc import Set
from graphlib import TopologicalSorter
from importlib.resources import files
from importlib.resources.abc import Traversable

from .files import Block, File, Plain, Result

_THEOREM = re.compile(r"^Theorem\s+(\w+)\s*:\s*(Plain[\w.]*\.\w+)\.", re.MULTILINE)


def read(path: Traversable) -> File:
    blocks = []
    for paragraph in path.read_text("utf-8").strip().split("\n\n"):
        theorem = _THEOREM.search(paragraph)
        blocks.append(Block(paragraph, _plain(theorem[2]) if theorem else None))
    return File(path.name.removesuffix(".v"), blocks)


def supported(absent: Set[str]) -> list[File]:
    """The files that do without the `absent` theorems, in order; none, unless one of them cites a theorem.

    So a file that cites a name which no claim has is kept, for Coq to refuse.
    """
    paths = sorted(files("lemmas.coq").iterdir(), key=lambda path: path.name)
    found = {file.module: file for file in (read(path) for path in paths if path.name.endswith(".v"))}
    kept: dict[str, File] = {}
    needs = {module: [name for name in file.requires if name in found] for module, file in found.items()}
    for module in TopologicalSorter(needs).static_order():
        if absent.isdisjoint(_cited(found[module])) and all(name in kept for name in needs[module]):
            kept[module] = found[module]
    return list(kept.values()) if any(map(_cited, kept.values())) else []


def proved_in(file: File) -> list[Result]:
    return [
        Result(_plain(statement), f"{file.module}.{name}", statement)
        for name, statement in _THEOREM.findall(file.text)
    ]


def _cited(file: File) -> list[str]:
    return re.findall(r"\bProofs\.(?!v\b)(\w+)", file.text)


def _plain(statement: str) -> Plain:
    return Plain(statement.rpartition(".")[2].replace("_", "-"))
