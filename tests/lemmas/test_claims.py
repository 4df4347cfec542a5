"""The plugin proves and attacks each claim. These tests are of the runs that it uses."""

from itertools import islice

import pytest

from proofcheck.amsgrad import RunModel
from proofcheck.exact import meets
from proofcheck.library import claims
from proofcheck.runs.generator import draw, family, tapes
from proofcheck.runs.system import System
from tests.lemmas.corpus import PARAMETERS, WRITTEN, Corpus, by_hand

SAMPLE = 12  # runs of each kind
SYSTEMS = {System.of(lemma.statement): lemma.id for lemma in claims().values() if lemma.statement.hypotheses}


def unmet(system, corpus, count):
    """The hypotheses that fail on some run, when each is decided afresh."""
    runs = (corpus.case(system, family(n), tape).model.run for n, tape in enumerate(islice(tapes(), count)))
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


@pytest.mark.parametrize("count", [24, pytest.param(400, marks=pytest.mark.slow)])
def test_the_derived_run_is_the_one_written_by_hand(count):
    for n, tape in enumerate(islice(tapes(1), count)):
        derived = draw(WRITTEN[n % len(WRITTEN)], family(n), tape)
        written = by_hand(derived)
        assert derived.g == written.g
        for t in written.x:  # equal by exact algebra, which for two long histories would take too long
            pairs = zip(derived.x[t], written.x[t], strict=True)
            assert all(a == b if t < 5 else a.ball.overlaps(b.ball) for a, b in pairs)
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
