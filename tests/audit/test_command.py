"""`proofcheck audit`: its options, its output and its exit status."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from proofcheck.cli import main
from tests.amsgrad.test_recorded import FIGURES

DATA = Path(__file__).parents[1] / "data"
SPIKE = DATA / "spike-gradients.csv"


@pytest.fixture
def run(capsys):
    def run(log, options, *more):
        return main(["audit", str(log), *options.split(), *map(str, more)]), *capsys.readouterr()

    return run


def test_the_recorded_run_gives_the_recorded_figures(run):
    bounds = FIGURES.keys() - {"regret"}
    options = f"--alpha 0.5 --box -1 1 --json --claims {' '.join(bounds)} --iterates"
    status, out, _ = run(DATA / "logistic-gradients.csv", options, DATA / "logistic-iterates.csv")
    report = json.loads(out)
    assert (status, report["rounds"], report["dimension"], len(report["final_iterate"])) == (0, 569, 10, 10)
    assert report["iterates"] == {"first_departure": None, "matches": "theorem", "arithmetic": "float64"}
    for name, figure in {"regret": report["regret"], **report["bounds"]}.items():
        assert figure == f"{Decimal(FIGURES[name]):.20g}"
    assert report["bounds"].keys() == bounds


def test_a_departure_exits_1_and_shows_no_bound(run):
    status, out, _ = run(SPIKE, "--alpha 0.01 --claims regret-bound --iterates", DATA / "spike-optax.csv")
    assert status == 1
    assert "departs in round 1" in out and "optax's AMSGrad" in out
    assert "≤" not in out


def test_a_violated_claim_exits_1(run, tmp_path):
    (log := tmp_path / "g.txt").write_text("1010\n-10\n")
    status, out, _ = run(
        log, "--alpha 1e-3 --schedule geometric:1e-3 --box -1 1 --start 1 --claims naive-telescoping"
    )
    assert status == 1
    assert "violated" in out and "1998.61526" in out


def test_negative_numbers_and_fractions_are_values(run):
    status, out, _ = run(SPIKE, "--alpha 1/3 --box -1/2 1e-3 --start -1e-1,-.25,0 --claims feasible")
    assert status == 0
    assert "from -0.5 to 0.001" in out and "x_1 = (-0.1, -0.25, 0)" in out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--alpha"),
        ("--alpha 0", "--alpha must be positive"),
        ("--alpha nan", "--alpha: nan is not a finite"),
        ("--alpha 1e999999999", "exponent"),
        ("--alpha 1 --beta1 1", "--beta1 must be"),
        ("--alpha 1 --beta2 -0.1", "--beta2 must be"),
        ("--alpha 1 --schedule geometric:1", "λ must be"),
        ("--alpha 1 --beta2 0." + "9" * 60, "too near 1"),
        ("--alpha 1 --schedule cosine", "--schedule takes"),
        ("--alpha 1 --box 1 -1", "LOW exceeds HIGH"),
        ("--alpha 1 --box 1 2", "outside --box"),
        ("--alpha 1 --start 1,2", "--start has 2 coordinates"),
        ("--alpha 1 --claims one-stop", "the nearest is one-step"),
        ("--alpha 1 --columns 2-4", "are 1-3"),
        ("--alpha 1 --iterates absent.npy", "absent.npy: No such file"),
        ("--alpha 1 --plot log.csv", "must end in"),
        ("--alpha 1 --plot absent/plot.png", "no folder"),
    ],
)
def test_bad_input_gets_one_line(run, options, message):
    status, out, err = run(SPIKE, options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.slow
def test_the_plot_has_the_regret_and_each_bound(run, tmp_path):
    status, _, _ = run(
        SPIKE, "--alpha 0.1 --claims regret-bound regret-sharp --plot", plot := tmp_path / "plot.svg"
    )
    assert status == 0
    assert all(
        f"<!-- {label} -->" in plot.read_text() for label in ("regret", "regret-bound", "regret-sharp")
    )
