"""The stated updates are the real ones: their derived runs follow what the frameworks recorded."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from lemmas.adaptive.setting import constant_rates, gradient_bound
from lemmas.optimisers import adagrad, adam, keras, optax, pytorch, theorem
from lemmas.setting import constant_schedule, step_size
from proofcheck.amsgrad import Box, RunModel
from proofcheck.exact import check
from proofcheck.runs import play

DATA = Path(__file__).parent.parent / "data"
SPIKES = {pytorch: "pytorch", keras: "keras", optax: "optax", adam: "pytorch-adam"}
ROUNDING = {pytorch: 1e-15, keras: 1e-6, optax: 1e-15, adam: 1e-15}  # Keras computes partly in float32


def table(name):
    path = DATA / name
    return np.load(path) if path.suffix == ".npy" else np.loadtxt(path, delimiter=",")


def exact(array):
    return [[Fraction(float(entry)) for entry in row] for row in array]


def error(run, iterates):
    return np.abs([[float(entry) for entry in run.x[t + 1]] for t in range(run.T + 1)] - iterates).max()


@cache
def spike(optimiser):
    gradients = exact(table("spike-gradients.csv"))
    hypotheses = [optimiser.update, constant_schedule, constant_rates]
    return play(hypotheses, losses=gradients, d=3, u=[0] * 3, alpha="0.01", **optimiser.defaults)


@pytest.mark.parametrize("optimiser", SPIKES, ids=SPIKES.values())
def test_an_update_reproduces_its_own_recording_and_no_other(optimiser):
    errors = {other: error(spike(optimiser), table(f"spike-{name}.csv")) for other, name in SPIKES.items()}
    assert [other for other in SPIKES if errors[other] <= ROUNDING[other]] == [optimiser]


@pytest.mark.slow
def test_adagrad_follows_pytorch():
    torch = pytest.importorskip("torch")
    x = torch.zeros(3, dtype=torch.float64)
    optimiser, iterates = torch.optim.Adagrad([x], lr=0.01), [x.tolist()]
    for gradient in table("spike-gradients.csv"):
        x.grad = torch.tensor(gradient)
        optimiser.step()
        iterates.append(x.tolist())
    assert error(spike(adagrad), np.array(iterates)) <= 1e-15


@cache
def scheduled(folder):
    rates, gradients = (DATA / folder / "rates.csv").read_text().split(), table(f"{folder}/gradients.npy")
    hypotheses = [pytorch.general.statement.hypotheses, gradient_bound]
    return play(
        hypotheses, Box([-2] * 8, [2] * 8), losses=exact(gradients), eta=rates, D=4, **pytorch.defaults
    )


def sides(lemma, run, digits):
    (inequality,) = lemma.statement.claims
    return [run.model.value(side).decimal(digits) for side in inequality.args]


def test_pytorch_under_a_scheduler_is_reproduced_but_adamw_is_not():
    assert error(scheduled("pytorch-steplr"), table("pytorch-steplr/iterates.npy")) < 7.35e-7
    assert error(scheduled("pytorch-adamw"), table("pytorch-adamw/iterates.npy")) > 1e-3


def test_the_statements_give_the_recorded_figures_to_22_digits():
    page = (DATA / "README.md").read_text("utf-8")
    regret, general, own, _ = re.findall(r"\| ([\d.]+) \|", page[page.index("on pytorch-steplr") :])
    run = scheduled("pytorch-steplr")
    assert sides(pytorch.general, run, 22) == [regret, general]
    assert sides(pytorch.regret_pytorch, run, 22) == [regret, own]


@pytest.mark.slow
@pytest.mark.parametrize("lemma", [pytorch.general, pytorch.regret_pytorch], ids=["general", "own"])
def test_the_scheduled_run_meets_every_hypothesis(lemma):
    assert check(lemma.statement, RunModel(scheduled("pytorch-steplr"))).status == "holds"


@pytest.mark.slow
def test_the_general_bound_beats_the_trivial_one_on_the_logistic_run():
    gradients = table("logistic-gradients.csv")
    hypotheses = [theorem.general.statement.hypotheses, constant_schedule, step_size]
    run = play(
        hypotheses, Box([-1] * 10, [1] * 10), losses=exact(gradients), alpha="0.5", D=2, **theorem.defaults
    )
    assert sides(theorem.general, run, 4) == ["45.99", "225.4"]
    assert round(2 * np.abs(gradients).sum()) == 756
