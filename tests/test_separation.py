"""The machinery names no claim and no hypothesis of the mathematics."""

import re
from pathlib import Path

import proofcheck
from proofcheck import library


def ids():
    claims = library.select()
    named = {claim.id for claim in claims} | {h.id for claim in claims for h in claim.statement.hypotheses}
    return named - library.general_laws().keys() - {"weights"}  # which is also how a schedule is spelt


def mentions(source, ids):
    """An id with a hyphen counts anywhere. One that is a plain word counts only as a whole string."""
    words = set(re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)+", source))
    strings = set(re.findall(r"""["']([a-z]+)["']""", source))
    return (words | strings) & ids


def test_no_id_stands_in_the_machinery():
    root, known = Path(proofcheck.__file__).parent, ids()
    files = [file for file in root.rglob("*") if file.suffix in (".py", ".html", ".css", ".js", ".v")]
    found = {str(file.relative_to(root)): mentions(file.read_text(encoding="utf-8"), known) for file in files}
    assert {file: names for file, names in found.items() if names} == {}


def test_either_kind_of_id_would_be_seen():
    assert mentions('claims()["regret-bound"], {"diameter": 1}  # the horizon', ids()) == {
        "regret-bound",
        "diameter",
    }
