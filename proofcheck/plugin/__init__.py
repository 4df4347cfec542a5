"""`pytest FILE.py` proves each lemma of the file, and attacks it with exact runs.

Pytest loads this module in every project, so it imports nothing more until it meets a file of lemmas.
"""

from __future__ import annotations

import re
from collections.abc import Generator
from pathlib import Path

import pytest

from . import hooks
from .summary import pytest_terminal_summary as pytest_terminal_summary

_TESTS = re.compile(r"^(async def test|def test|def pytest_|class Test)", re.MULTILINE)
_IMPORTS = re.compile(r"^\s*(from|import)\s+(proofcheck|lemmas)\b|^@(lemma|refutation)\(", re.MULTILINE)


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hooks)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("lemma_folders", "folders in which every Python file may hold lemmas", type="paths")


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    """A file of lemmas is named, or lies in a listed folder. It uses this project, and has no tests."""
    collectors = yield
    folders = parent.config.getini("lemma_folders")
    if file_path.suffix != ".py" or not (
        parent.session.isinitpath(file_path) or any(map(file_path.is_relative_to, folders))
    ):
        return collectors
    source = file_path.read_text("utf-8-sig", "replace")
    if not _IMPORTS.search(source) or _TESTS.search(source):
        return collectors
    from .items import LemmaFile

    return [LemmaFile.from_parent(parent, path=file_path)]
