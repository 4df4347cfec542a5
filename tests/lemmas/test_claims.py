"""The plugin proves and attacks each claim. These tests are of the runs that it uses."""

from contextlib import suppress
from itertools import islice

import pytest

from proofcheck.amsgrad import AMSGrad, RunModel
from proofcheck.exact import meets
from proofcheck.library import claims
from proofcheck.runs.draws import Unmet
from proofcheck.runs.generator import draw, family, tapes
from proofcheck.runs.system import System
from tests.lemmas.corpus import PARAMETERS, WRITTEN, Corpus, by_hand

SAMPLE = 12  # runs of each kind
SYSTEMS = {System.of(lemma.statement): lemma.id for lemma in claims().values() if lemma.statement.hypotheses}


def unmet(system, corpus, count):
    """The hypotheses that fail on some run, when each is decided afresh."""
    runs = []
    for n, tape in enumerate(islice(tapes(), count)):
        with suppress(Unmet):  # weights of any sign seldom leave a nearest point in every round of a long run
            runs.append(corpus.case(system, family(n), tape).model.run)
    assert len(runs) > 0.9 * count
    return {h.id for model in map(RunModel, runs) for h in system.hypotheses if not meets(h, model)}


@pytest.fixture(scope="module")
def corpus():
    return Corpus(tapes())


@pytest.mark.parametrize("system", WRITTEN, ids=range(len(WRITTEN)))
def test_the_optimiser_written_by_hand_meets_the_hypotheses(system, corpus):
    assert not unmet(system, corpus, SAMPLE)


@pytest.mark.parametrize("count", [1, pytest.param(40, marks=pytest.mark.slow)])
def test_a_drawn_run_meets_what_it_is_taken_to_meet(corpus, count):
    assert not {id: failed for system, id in SYSTEMS.items() if (failed := unmet(system, corpus, count))}


def in_step_with(derived):
    """AMSGrad, which goes on from the derived iterate once its own is shown to be exactly equal.

    By induction the runs are equal, and no comparison needs more than one step of their histories.
    """
    iterates = iter([*derived.x.values()][1:])

    class InStep(AMSGrad):
        def project(self, domain, y, q):
            assert super().project(domain, y, q) == (x := next(iterates))
            return x

    return InStep


@pytest.mark.parametrize("count", [32, pytest.param(400, marks=pytest.mark.slow)])
def test_the_derived_run_is_the_one_written_by_hand(count):
    for n, tape in enumerate(islice(tapes(1), count)):
        derived = draw(WRITTEN[n % len(WRITTEN)], family(n), tape)
        written = by_hand(derived, in_step_with(derived))
        assert (derived.g, derived.x) == (written.g, written.x)
        for name in "m", "v", "vhat":
            for t, row in getattr(written, name).items():
                assert row == tuple(derived.value(name, t, i + 1) for i in range(derived.d))


def test_runs_reach_the_extreme_parameters(corpus):
    lacking = set(PARAMETERS)
    for case in islice(corpus.cases(claims()["one-step"].statement, 200), 200):
        if not (lacking := lacking - case.features):
            break
    assert not lacking


def test_each_step_of_the_written_proof_is_attacked_by_hand(corpus):
    for lemma in claims().values():
        if lemma.maker.count(".") == 1 and System.of(lemma.statement).is_spatial:
            assert corpus.hosts_of(lemma.statement)[0] in WRITTEN, lemma.id
