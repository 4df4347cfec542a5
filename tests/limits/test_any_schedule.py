"""The bound of 2018, on the runs that break its first proof and the bound for monotone schedules."""

import pytest

from lemmas.beyond.any_schedule import energies_term, regret_2018, regret_any_schedule
from lemmas.beyond.regret import potential_bound
from lemmas.refuted.amsgrad import in_resonance, naive_telescoping
from lemmas.setting import R_T, D, S
from proofcheck.amsgrad import AMSGrad, Box, RunModel
from proofcheck.exact import check
from proofcheck.runs import play


def test_the_bound_holds_on_the_run_that_refutes_its_first_proof():
    assert naive_telescoping.violation.violated
    assert check(regret_2018.statement, RunModel(naive_telescoping.witness)).status == "holds"


def test_the_bound_and_the_wrong_step_name_each_other():
    assert "`naive-telescoping`" in regret_2018.doc and "`regret-2018`" in naive_telescoping.doc


def test_a_run_attains_the_bound_for_any_schedule():
    run = AMSGrad(alpha=2, beta1=0, beta2=0).run(Box(-1, 1), start=1, losses=[3])
    verdict = check(regret_any_schedule.statement, RunModel(run))
    assert (verdict.status, verdict.ties) == ("holds", 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "alpha"),
    [
        (lambda: R_T <= D**2 * S / 2 + energies_term(), "1/10"),
        (lambda: R_T <= potential_bound() + D**2 * S / 2, 2),
    ],
    ids=["distance", "energy"],
)
def test_the_bound_is_false_without_a_term(refute, claim, alpha):
    run = play(regret_any_schedule.statement, Box(-1, 1), 1, [3], alpha=alpha, beta1=0, beta2=0, b=0)
    refute(regret_any_schedule, claim, run)


@pytest.mark.slow
def test_a_schedule_that_rises_needs_the_term_s(refute):
    refute(regret_any_schedule, lambda: R_T <= potential_bound() + energies_term(), in_resonance())
