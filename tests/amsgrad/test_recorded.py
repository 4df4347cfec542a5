"""A run recorded from PyTorch, replayed exactly."""

import csv
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from proofcheck.amsgrad import AMSGrad, Box, RunModel
from proofcheck.exact import check
from proofcheck.library import claims
from tests.amsgrad.reference import agrees

DATA = Path(__file__).parent.parent / "data"
FIGURES = dict(re.findall(r"\| `?([a-z-]+)`? \| ([\d.]+) \|", (DATA / "README.md").read_text("utf-8")))


def rows(name):
    with open(DATA / name, newline="") as file:
        return [[Fraction(entry) for entry in row] for row in csv.reader(file)]


@cache
def recorded():
    box = Box([-1] * 10, [1] * 10)
    run = AMSGrad("0.5", "0.9", "0.999").run(box, [0] * 10, rows("logistic-gradients.csv"))
    return RunModel(run, fractions=["0.99"], reach=2)


def test_the_recorded_iterates_are_reproduced():
    pairs = zip(recorded().run.x.values(), rows("logistic-iterates.csv"), strict=True)
    assert max(abs(a - b) for x, row in pairs for a, b in zip(x, row, strict=True)) <= "1.6e-15"


def test_mpmath_agrees_to_50_digits():
    assert agrees(recorded().run)


@pytest.mark.parametrize("id", ["regret-bound", "regret-no-gamma", "regret-monotone", "regret-sharp"])
def test_the_statements_give_the_recorded_figures(id):
    (inequality,) = claims()[id].statement.claims
    regret, bound = (recorded().value(side).decimal(25) for side in inequality.args)
    assert (regret, bound) == (FIGURES["regret"], FIGURES[id])


@pytest.mark.parametrize("id", [id for id, lemma in claims().items() if lemma.maker.count(".") == 1])
def test_the_recorded_run_passes(id):
    statement = claims()[id].statement
    verdict = check(statement, recorded())
    other_schedules = {h.id for h in statement.hypotheses} & {"geometric-schedule", "reciprocal-schedule"}
    if other_schedules:
        assert (verdict.status, {verdict.reason}) == ("not-applicable", other_schedules)
    elif id == "zero-scale":  # no gradient of the first round is 0
        assert verdict.status == "not-applicable"
    else:
        assert verdict.status == "holds", verdict.reason
