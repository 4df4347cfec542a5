"""What a conftest.py may change."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from proofcheck.runs.attack import Pool


@pytest.hookspec(firstresult=True)
def pytest_proofcheck_pool(tapes: Iterator[bytes], built_in: bool) -> Pool | None:
    """The runs, drawn from these tapes, for the project's lemmas or for others. By default none is shared."""
