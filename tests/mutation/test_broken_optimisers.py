"""Each broken optimiser fails a named hypothesis: on a run made for it, and in the default suite."""

import pytest

from proofcheck.amsgrad import AMSGrad, Box, RunModel, Simplex
from proofcheck.exact import check
from proofcheck.library import claims
from proofcheck.runs.generator import tapes
from tests.lemmas import test_claims as suite
from tests.lemmas.corpus import WRITTEN, Corpus
from tests.mutation import faults

EXPOSED = {
    faults.CorrectedBeforeMaximum: ([2, 0], "running-maximum"),
    faults.CorrectedAfterMaximum: ([2, 0], "projected-step"),
    faults.BiasCorrected: ([1], "projected-step"),
    faults.MaximumOfLastTwo: ([2, 0, 0], "running-maximum"),
    faults.MaximumNeverStored: ([2, 0], "running-maximum"),
    faults.RootStored: ([4, 0], "running-maximum"),
    faults.EpsilonUnderRoot: (["1e-8"], "running-maximum"),
    faults.EpsilonTwice: (["1e-8"], "projected-step"),
    faults.UnweightedProjection: ([[4, 1]], "projected-step"),
    faults.StepOverT: ([1, 1], "step-size"),
}
each_fault = pytest.mark.parametrize("fault", EXPOSED, ids=lambda fault: fault.__name__)


def verdict(kind, gradients):
    setting = (Simplex(2), ["1/2", "1/2"]) if isinstance(gradients[0], list) else (Box(-1, 1), 0)
    run = kind("1/10", "1/4", "3/4").run(*setting, gradients)
    result = check(claims()["regret-bound"].statement, RunModel(run))
    return result.status, result.reason


@each_fault
def test_a_few_gradients_expose_it(fault):
    gradients, hypothesis = EXPOSED[fault]
    assert verdict(AMSGrad, gradients) == ("holds", "")
    assert verdict(fault, gradients) == ("not-applicable", hypothesis)


@pytest.mark.slow
@each_fault
def test_the_default_suite_fails_with_it(fault):
    corpus, hypothesis = Corpus(tapes(), fault), EXPOSED[fault][1]
    assert any(hypothesis in suite.unmet(system, corpus, suite.SAMPLE) for system in WRITTEN)


def test_the_default_suite_reaches_zero_over_zero():
    assert verdict(AMSGrad, [0]) == ("holds", "")
    with pytest.raises(ZeroDivisionError):
        suite.unmet(WRITTEN[0], Corpus(tapes(), faults.ZeroOverZero), suite.SAMPLE)
