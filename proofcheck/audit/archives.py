"""NumPy's files, among them the recorder's. A pickle is never read."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from proofcheck import recorder
from proofcheck.errors import InputError

from .log import LIMIT, Array

BYTES = 40 * LIMIT  # in an archive, unpacked: gradients, iterates and rates in float64


def array(path: Path, role: str) -> Array:
    """The file's one array, or the one that is named for its role."""
    with _opened(path) as found:
        if isinstance(found, np.memmap):
            if path.stat().st_size > found.offset + found.nbytes:
                raise InputError(
                    f"{path} has more data after its first array, as when each round is saved in turn: "
                    "load them all, and save them as one array"
                )
            return found
        if role not in found and len(found) != 1:
            raise InputError(
                f"{path} holds the arrays {', '.join(found.files[:5]) or '(none)'}: "
                f"save the {role} alone, or under the name {role}"
            )
        return np.asarray(found[role if role in found else found.files[0]])


def recording(source: object) -> dict[str, Any]:
    """If this file is a recording, its notes and the options of `audit` that it settles."""
    if not isinstance(source, str | PathLike) or (path := Path(source)).suffix.lower() != ".npz":
        return {}
    with _opened(path) as found:
        if isinstance(found, np.memmap):
            return {}
        options: dict[str, Any] = {role: path for role in ("iterates", "rates") if role in found}
        if recorder.HEADER not in found:
            return options
        header = json.loads(str(found[recorder.HEADER]))
        if header["version"] != recorder.VERSION:
            raise InputError(
                f"{path} has format version {header['version']}; this proofcheck reads {recorder.VERSION}"
            )
        names = "optimiser", "beta1", "beta2", "epsilon", "uncovered"
        settings = {name: str(header[name]) for name in names if name in header}
        return {**options, **settings, "columns": "all", "notes": [*map(str, header["notes"])]}


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """Mapping reads only the header, so the size is known at once."""
    try:
        found = np.load(path, mmap_mode="r")
        if isinstance(found, np.memmap):
            yield found
            return
        with found:
            if sum(member.file_size for member in found.zip.infolist()) > BYTES:
                raise InputError(f"{path} is too large: an archive may unpack to {BYTES:,} bytes")
            yield found
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except Exception:  # NumPy and zipfile report damage in many ways
        raise InputError(f"{path} is not a whole NumPy file of numbers; pickles are never read") from None
