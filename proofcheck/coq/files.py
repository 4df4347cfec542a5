"""Coq files in memory, and writing them without losing anyone's work."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from proofcheck.errors import InputError
from proofcheck.proving import Lemma

LIBRARY = "Proofcheck"
PROJECT = "_CoqProject"


class Plain(NamedTuple):
    """A statement written by hand. It is never the lemma that has the same id."""

    id: str


Claim = Lemma | Plain


class Block(NamedTuple):
    """Some lines of a file, and the claim to blame if Coq refuses them."""

    text: str
    claim: Claim | None = None


class Result(NamedTuple):
    """A theorem that Coq must accept as a proof of a statement. Both are qualified names."""

    claim: Claim
    theorem: str
    statement: str


@dataclass
class File:
    module: str
    blocks: list[Block]

    @property
    def name(self) -> str:
        return self.module + ".v"

    @property
    def text(self) -> str:
        return "".join(block.text + "\n\n" for block in self.blocks)

    @property
    def requires(self) -> list[str]:
        lists = re.findall(rf"^From {LIBRARY} Require (?:Import )?(.*)\.$", self.text, re.MULTILINE)
        return " ".join(lists).split()

    def claim_at(self, line: int) -> Claim | None:
        for block in self.blocks:
            line -= block.text.count("\n") + 2
            if line <= 0:
                return block.claim
        return None


def save(texts: Mapping[str, str], folder: Path) -> None:
    """Replace only an unedited export. If anything else is in the way, write nothing."""
    try:
        for path in (folder / name for name in texts):
            if os.path.lexists(path) and not _is_untouched(path):
                raise InputError(
                    f"{path} was edited or is not from an export: move it, or choose another folder"
                )
        folder.mkdir(parents=True, exist_ok=True)
        for path in _exported(folder):
            path.unlink()  # the new export may have fewer files
        for name, text in texts.items():
            (folder / name).write_bytes(_sealed(name, text.encode()))
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}") from error


def _exported(folder: Path) -> list[Path]:
    """The unedited files that the last export listed."""
    listed = (folder / PROJECT).read_bytes().decode().splitlines() if (folder / PROJECT).exists() else []
    return [path for path in folder.glob("*.v") if path.name in listed and _is_untouched(path)]


def _sealed(name: str, content: bytes) -> bytes:
    """A last line with a checksum tells a later export that the file is safe to replace."""
    seal = f"Written by proofcheck export; checksum {sha256(content).hexdigest()[:16]}"
    return content + (f"(* {seal} *)\n" if name.endswith(".v") else f"# {seal}\n").encode()


def _is_untouched(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    return content == _sealed(path.name, b"".join(content.splitlines(keepends=True)[:-1]))
