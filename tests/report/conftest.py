import os
import shutil

import pytest

from proofcheck.cli import main


@pytest.fixture(scope="session")
def program():
    """The path of a program that a test needs. Without it the test is skipped, but in CI it fails."""

    def find(name):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not on PATH")
        return path

    return find


@pytest.fixture(scope="session")
def whole_report(tmp_path_factory):
    file = tmp_path_factory.mktemp("report") / "proof.html"
    assert main(["report", str(file)]) == 0
    return file
