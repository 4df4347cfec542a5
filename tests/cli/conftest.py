import json
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from proofcheck.cli import main

OPENING = """\
import os, sys
from fractions import Fraction
from sympy import *
from proofcheck.proving import ForAll, definition, hypothesis, integers, lemma, reals, sequences
x, y = reals("x y"); n, k = integers("n k"); f = sequences("f")
"""


@pytest.fixture
def run(capfd):
    return lambda *arguments: (main([*map(str, arguments)]), *capfd.readouterr())


@pytest.fixture
def write(tmp_path, monkeypatch):
    """A user's file in the current folder, with the usual imports and the symbols x, y, n, k and f."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])

    def write(name, *sources, opening=OPENING):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(opening + "\n".join(map(dedent, sources)), encoding="utf-8")
        return name

    return write


@pytest.fixture
def verdicts(run):
    """The exit status of `verify --json`, and each claim's error, or its status if it has none."""

    def verdicts(*names):
        status, out, _ = run("verify", "--json", *names)
        return status, [
            (claim["id"], claim["error"] or claim["status"]) for claim in json.loads(out)["claims"]
        ]

    return verdicts
