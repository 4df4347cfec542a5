"""The search reaches its targets unaided, and reports only what is exactly so."""

import numpy as np
import pytest

from proofcheck import library
from proofcheck.amsgrad import RunModel
from proofcheck.exact import check
from proofcheck.refutation import Refutation
from proofcheck.search import Witness, search, without
from proofcheck.search.arrays import OPERATIONS

BRIEF = {"rounds": 2, "effort": 0.4}
NEED_LONG_RUNS = ("oscillating-schedule", "adam-lemma-10-4", "coordinatewise-projection")
TARGETS = {"regret-sharp": "0.99", "energy-no-gamma": "0.99", "regret-bound": "0.70"}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def statement(id):
    return library.one(id).statement


def breaks(claim, finding):
    """Decided afresh, on the run alone."""
    return finding.instance.violated and check(claim, RunModel(finding.witness.run())).status == "violated"


@pytest.mark.parametrize("budget", [BRIEF, slow({})], ids=["brief", "full"])
@pytest.mark.parametrize("id", TARGETS)
def test_a_true_bound_is_approached(id, budget):
    finding = search(statement(id), **budget)
    assert not finding.instance.violated and TARGETS[id] <= finding.instance.ratio <= 1


@pytest.mark.slow
def test_after_a_long_silence_the_theorem_is_nearly_attained():
    assert "0.9" <= search(statement("regret-bound"), seed=1, rounds=256).instance.ratio <= 1


@pytest.mark.parametrize("id", [slow(id) if id in NEED_LONG_RUNS else id for id in library.refutations()])
def test_a_witness_is_rediscovered(id, monkeypatch):
    monkeypatch.setattr(Refutation, "witness", property(lambda _: pytest.fail("the stored run was read")))
    assert breaks(statement(id), search(statement(id)))


@pytest.mark.parametrize("id", ["energy-monotone", slow("regret-monotone"), slow("regret-sharp")])
def test_the_schedule_must_be_monotone(id):
    finding = search(statement(id), ["monotone-schedule"])
    assert breaks(without(statement(id), ["monotone-schedule"]), finding)
    verdict = check(statement(id), finding.model)
    assert (verdict.status, verdict.reason) == ("not-applicable", "monotone-schedule")


def test_without_the_running_maximum_the_counterexample_is_adam():
    finding = search(statement("regret-bound"), ["running-maximum"])
    assert finding.witness.optimiser == "Adam"
    assert breaks(without(statement("regret-bound"), ["running-maximum"]), finding)


@pytest.mark.slow
@pytest.mark.parametrize("id", [h.id for h in statement("regret-bound").hypotheses if h.id != "horizon"])
def test_the_theorem_breaks_without(id):
    assert breaks(without(statement("regret-bound"), [id]), search(statement("regret-bound"), [id]))


def test_the_seed_determines_the_result():
    first, again, other = (search(statement("regret-bound"), seed=n, rounds=1, effort=0.1) for n in (1, 1, 2))
    assert first.witness == again.witness != other.witness


def test_the_number_of_cores_does_not(monkeypatch):
    def witness(cores):
        monkeypatch.setattr("proofcheck.workers.CORES", cores)
        return search(statement("regret-bound"), rounds=64, effort=0.05).witness

    assert witness(1) == witness(3)


def test_floats_cannot_make_a_counterexample(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "abs", np.zeros_like)
    finding = search(statement("energy-no-gamma"), rounds=1, effort=0.1)  # W = 0, as the floats have it
    assert not finding.instance.violated and finding.instance.ratio <= 1


def test_a_run_that_fails_a_hypothesis_is_no_finding():
    witness = Witness(1, [["1"]], ["1"], alpha="1", beta1="0.75", beta2="0.25", schedule="weights:0")
    assert witness.decide(without(statement("regret-bound"), ["gamma"])).instance.violated
    assert witness.decide(statement("regret-bound")) is None
