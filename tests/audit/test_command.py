"""`proofcheck audit`: its options, its output and its exit status."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from proofcheck.cli import main
from proofcheck.exact import real
from tests.amsgrad.test_recorded import FIGURES

DATA = Path(__file__).parents[1] / "data"
SPIKE = DATA / "spike-gradients.csv"


@pytest.fixture
def run(capsys):
    def run(log, options, *more):
        return main(["audit", str(log), *options.split(), *map(str, more)]), *capsys.readouterr()

    return run


def test_the_recorded_run_gives_the_recorded_figures(run):
    bounds = FIGURES.keys() - {"regret", "regret-pytorch"}
    options = f"--alpha 0.5 --box -1 1 --json --claims {' '.join(bounds)} --iterates"
    status, out, _ = run(DATA / "logistic-gradients.csv", options, DATA / "logistic-iterates.csv")
    report = json.loads(out)
    assert (status, report["rounds"], report["dimension"], len(report["final_iterate"])) == (0, 569, 10, 10)
    expected = {
        "first_departure": None,
        "matches": "theorem",
        "candidates": ["theorem"],
        "arithmetic": "float64",
    }
    assert report["iterates"].items() >= expected.items()
    for name, figure in {"regret": report["regret"], **report["bounds"]}.items():
        assert figure == f"{Decimal(FIGURES[name]):.20g}"
    assert report["bounds"].keys() == bounds


def test_a_departure_exits_1_and_shows_no_bound(run):
    status, out, _ = run(SPIKE, "--alpha 0.01 --iterates", DATA / "spike-optax.csv")
    assert status == 1
    assert "departs in round 1" in out and "optax's AMSGrad" in out
    assert "add --optimiser optax" in out and "regret of your iterates" in out
    assert "≤" not in out and "holds:" not in out and "replay" not in out


def test_a_stock_pytorch_run_gets_its_bounds(run):
    folder, bounds = DATA / "pytorch-steplr", "--claims regret-adaptive regret-pytorch"
    files = "--rates", folder / "rates.csv", "--iterates", folder / "iterates.npy"
    status, out, _ = run(folder / "gradients.npy", f"--optimiser pytorch --box -2 2 --json {bounds}", *files)
    report = json.loads(out)
    assert (status, report["iterates"]["matches"]) == (0, "pytorch")
    figures = [report["regret"], *report["bounds"].values(), report["trivial_bound"]]
    recorded = re.findall(r"\| ([\d.]+) \|", (DATA / "README.md").read_text("utf-8").partition("StepLR")[2])
    assert figures == [f"{Decimal(figure):.20g}" for figure in recorded]
    g, x = (np.load(folder / f"{name}.npy").astype(float).T.tolist() for name in ("gradients", "iterates"))
    own = sum(
        Fraction(a) * Fraction(b) + 2 * Fraction(a) * (1 if sum(gs) > 0 else -1)
        for gs, xs in zip(g, x, strict=True)
        for a, b in zip(gs, xs, strict=False)
    )
    assert report["iterates"]["regret"] == real(own).decimal() != report["regret"]


def test_a_plot_never_replaces_another_file(run, tmp_path):
    (path := tmp_path / "figure.svg").write_text("mine")
    status, _, err = run(SPIKE, "--alpha 1 --plot", path)
    assert (status, path.read_text()) == (2, "mine") and "left alone" in err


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
        ("--alpha 1e999", "give --box"),
        ("--alpha 1 --optimiser sgd", "takes theorem, pytorch"),
        ("--alpha 1 --epsilon 1e-8", "has no --epsilon"),
        ("--alpha 1 --optimiser adam --epsilon -1", "cannot be negative"),
        ("--alpha 1 --optimiser keras --schedule reciprocal", "leave out --schedule"),
        ("--alpha 1 --rates rates.csv", "either --alpha or --rates"),
        (f"--rates {DATA / 'pytorch-steplr/rates.csv'}", "40 rounds need one rate each"),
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


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_a_plot_may_replace_an_earlier_one(run, tmp_path, suffix):
    options = "--alpha 0.1 --claims regret-bound --plot", tmp_path / f"plot.{suffix}"
    assert [run(SPIKE, *options)[0] for _ in range(2)] == [0, 0]
