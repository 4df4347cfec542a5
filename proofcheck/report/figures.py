"""One of the page's figures, by itself. Which they are is said beside the mathematics."""

from importlib import import_module
from typing import cast

from proofcheck.library import claims

from .plots import Plate


def regret(schedule: str) -> Plate:
    """The regret under the geometric, reciprocal or constant schedule, against each bound that applies."""
    statements = {id: lemma.statement for id, lemma in claims().items()}
    return cast(Plate, import_module("lemmas.page.figures").regret(schedule, statements))
