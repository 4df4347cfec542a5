"""Coq files in memory, and writing them without losing anyone's work."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from proofcheck.errors import InputError

LIBRARY = "Proofcheck"


class Block(NamedTuple):
    """Some lines of a file, and the id of the claim to blame if Coq refuses them."""

    text: str
    claim: str | None = None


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

    def claim_at(self, line: int) -> str | None:
        for block in self.blocks:
            line -= block.text.count("\n") + 2
            if line <= 0:
                return block.claim
        return None


def handwritten(module: str, claims: Iterable[str] = ()) -> File:
    """A file of this package. A paragraph that opens a theorem named after a claim belongs to that claim."""
    text = (
        files(__package__ if module == "Prelude" else "lemmas.coq").joinpath(module + ".v").read_text("utf-8")
    )
    openings = {f"Theorem {id.replace('-', '_')}": id for id in claims}
    return File(
        module, [Block(part, openings.get(part.split(" :")[0])) for part in text.strip().split("\n\n")]
    )


def save(texts: Mapping[str, str], folder: Path) -> None:
    """Replace only an unedited export. If anything else is in the way, write nothing."""
    try:
        for path in (folder / name for name in texts):
            if path.is_symlink() or path.exists() and not _is_untouched(path):
                raise InputError(
                    f"{path} was edited or is not from an export: move it, or choose another folder"
                )
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (folder / name).write_bytes(_sealed(name, text.encode()))
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}") from error


def _sealed(name: str, content: bytes) -> bytes:
    """A last line with a checksum tells a later export that the file is safe to replace."""
    seal = f"Written by proofcheck export; checksum {sha256(content).hexdigest()[:16]}"
    return content + (f"(* {seal} *)\n" if name.endswith(".v") else f"# {seal}\n").encode()


def _is_untouched(path: Path) -> bool:
    if not path.is_file():
        return False
    content = path.read_bytes()
    return content == _sealed(path.name, b"".join(content.splitlines(keepends=True)[:-1]))
