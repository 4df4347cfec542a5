"""The proof is the one that the text gives: its ids, its hypotheses and its reasons."""

import pytest

from proofcheck import library
from proofcheck.kernel.terms import ONE, Term, shape
from proofcheck.printing.symbolic import sympy_confirms
from proofcheck.proving import Lemma

LEMMAS = [claim for claim in library.claims().values() if isinstance(claim, Lemma)]
STEPS = {
    "F1": "scale-monotone",
    "F2": "zero-scale",
    "F3": "projection momentum-descent weighted-young one-step",
    "F4": "momentum-energy",
    "1.1": "summed-one-step",
    "1.2": "second-moment-bound scale-bound sqrt-increment inverse-sqrt-sum gradient-sum",
    "2.1": "energy-shift energy-terms",
    "2.2": "coefficient-split reciprocal-difference potential-telescoping potential-terms",
    "3.1": "regret-bound",
    "4.1": "geometric-series sum-reindex weighted-geometric geometric-schedule-sum reciprocal-schedule-sum "
    "rate-geometric rate-reciprocal",
    "beyond": "energy-no-gamma regret-no-gamma energy-monotone regret-monotone regret-sharp rate-monotone "
    "monotone-dominates regret-log-form",
}
ALGORITHM = {"first-moment", "second-moment", "running-maximum", "projected-step", "step-size"}
SETTING = {"horizon", "convex-domain", "diameter", "subgradient", "momentum-range", "second-moment-range"}
FURTHER = {
    "regret-bound": {"gamma"},
    "rate-geometric": {"gamma", "gradient-bound", "geometric-schedule"},
    "rate-reciprocal": {"gamma", "gradient-bound", "reciprocal-schedule"},
    "regret-no-gamma": set(),
    "regret-monotone": {"monotone-schedule"},
    "regret-sharp": {"monotone-schedule", "gradient-bound"},
    "rate-monotone": {"monotone-schedule", "gradient-bound"},
    "regret-log-form": {"gamma"},
}


@pytest.mark.parametrize("step", STEPS)
def test_the_public_ids_stand_in_their_steps(step):
    assert set(STEPS[step].split()) <= {claim.id for claim in library.select([step])}


@pytest.mark.parametrize("id", FURTHER)
def test_a_theorem_rests_on_the_setting_and_the_algorithm_alone(id):
    statement = library.claims()[id].statement
    assert {hypothesis.id for hypothesis in statement.hypotheses} == ALGORITHM | SETTING | FURTHER[id]
    assert not statement.given


def test_each_claim_lists_only_hypotheses_that_it_uses():
    unused = [
        (c.id, h.id)
        for c in LEMMAS
        for h in c.statement.hypotheses
        if shape(h.formula) not in c.theorem.hypotheses
    ]
    assert not unused


def test_each_cited_lemma_is_in_the_derivation():
    idle = []
    for claim in LEMMAS:
        cited = {used.theorem: used.id for used in claim.uses}
        seen, pending = set(), [claim.theorem]
        while pending:
            if (theorem := pending.pop()) not in seen:
                seen.add(theorem)
                pending += () if theorem in cited else theorem.premises
        idle += [(claim.id, id) for theorem, id in cited.items() if theorem not in seen]
    assert not idle


@pytest.mark.parametrize("claim", [c for c in LEMMAS if c.proof.closed_forms], ids=lambda claim: claim.id)
def test_sympy_sums_the_series_to_the_same_closed_form(claim):
    for closed_form in claim.proof.closed_forms:
        series, value = closed_form.args
        assert sympy_confirms(closed_form)
        assert not sympy_confirms(Term("eq", series, value + ONE))
