"""A page's figures. Which they are is said beside the mathematics, in `lemmas.page.figures`."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from proofcheck.library import claims
from proofcheck.statements.statement import Statement

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Plate(NamedTuple):
    caption: str
    setting: str  # the run behind it
    figure: Figure


def plates(passed: Mapping[str, Statement]) -> list[Plate]:
    return list(import_module("lemmas.page.figures").plates(passed))


def regret(schedule: str) -> Plate:
    """The regret under the geometric, reciprocal or constant schedule, against each bound that applies."""
    statements = {id: lemma.statement for id, lemma in claims().items()}
    return cast(Plate, import_module("lemmas.page.figures").regret(schedule, statements))
