from dataclasses import replace

import pytest
import sympy

from proofcheck.amsgrad import RunModel
from proofcheck.exact import check
from proofcheck.kernel.gate import read
from proofcheck.proving import ProofError
from tests.mutation.neighbours import restated


@pytest.fixture
def refute():
    """Asserts that the run meets the lemma but breaks another claim, which the same proof cannot give."""

    def refute(lemma, claim, run):
        with sympy.evaluate(False):
            neighbour = replace(lemma.statement, claims=(read(claim()),))
        assert check(lemma.statement, RunModel(run)).status == "holds"
        assert check(neighbour, RunModel(run)).status == "violated"
        with pytest.raises(ProofError, match="does not follow"):
            _ = restated(lemma, neighbour).theorem

    return refute
