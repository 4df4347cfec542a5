import os
import shutil
from pathlib import Path

import pytest

from proofcheck import library
from proofcheck.cli import main


@pytest.fixture(scope="session")
def coq():
    if not (shutil.which("coqc") or shutil.which("rocq")):
        stop = pytest.fail if os.environ.get("PROOFCHECK_REQUIRE_COQ") == "1" else pytest.skip
        stop("Coq is not installed: apt-get install --no-install-recommends coq")


@pytest.fixture(scope="session")
def own_file():
    return Path(__file__).with_name("own_lemmas.py")


@pytest.fixture(scope="session")
def own(own_file):
    return list(library.load(own_file).values())


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main([*map(str, arguments)]), *capsys.readouterr())
