"""The audit's shortcuts change no verdict: it agrees with the plain evaluator on the plain exact run."""

import random
from dataclasses import replace
from itertools import product

import pytest

from proofcheck.amsgrad import Box, RunModel
from proofcheck.amsgrad.vectors import vector
from proofcheck.audit import audit, scope
from proofcheck.audit.identities import Kind, State, is_identity, is_rational
from proofcheck.audit.model import Point
from proofcheck.exact import Verdict, check, meets, sqrt
from proofcheck.kernel.terms import INT, ONE, POINT, REAL, Term, eq, var
from proofcheck.library import claims, refutations
from proofcheck.runs.instances import parts
from proofcheck.statements.statement import Hypothesis

FREE, PROJECTED = State(True, True, False), State(True, True, True)
SCHEDULES = ["constant", "reciprocal", "geometric:1/3", "weights:0,1/2"]


def random_audit(seed):
    """Small numbers, so that zeros, ties and projections are common."""
    pick = random.Random(seed).choice
    gradients = [[pick([0, 0, 1, -1, "1/3", 2]) for _ in range(1 + seed % 3)] for _ in range(pick([1, 6, 9]))]
    box = pick([None, (-1, 1), ("-1/3", 0), (0, 0)])
    betas = {"beta1": "1/2" if seed % 5 else 0, "beta2": pick([0, "0.1", "3/4"])}
    return audit(gradients, alpha=pick(["1/2", "0.1"]), **betas, schedule=SCHEDULES[seed % 4], box=box)


SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 100))]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_agrees_with_the_plain_evaluator(seed):
    result = random_audit(seed)
    run = result.model.replay.run
    assert (result.regret, result.final_iterate) == (run.regret(), run.x[run.T + 1])
    assert (result.model.replay.u, result.model.values["G"]) == (run.u, run.G)
    plain = RunModel(run)
    plain.values["lam"] = result.model.values["lam"]
    for formula, truth in result.model.truths.items():  # among them those that hold by construction
        assert meets(Hypothesis("", formula), plain) == truth
    plain.sample = result.model.sample
    for id, finding in result.claims.items():
        verdicts = [check(part, plain) for part in parts(finding.statement)]
        assert finding.verdict.status in ("holds", "not-applicable"), id
        assert finding.verdict.ties == sum(verdict.ties for verdict in verdicts), id


def test_every_round_and_coordinate_is_decided():
    result = audit([[(-1) ** t * t, 1, "1/3"] for t in range(1, 12)], alpha=1, schedule="reciprocal")
    counts = {id: result.claims[id].verdict.instances for id in ("one-step", "projection", "regret-bound")}
    assert set(counts.values()) == {11}
    assert result.claims["scale-bound"].verdict.instances == 33
    assert not any(finding.sampled for finding in result.claims.values())
    few = {id for id, finding in result.claims.items() if 0 < finding.verdict.instances < 10}
    assert few == {"starts-at-rest"}  # which is about round 0


def test_the_claims_left_out_are_about_numbers_or_have_a_parameter():
    assert {*claims()} - {claim.id for claim in scope.choose(None)} == {
        *("sqrt-increment", "inverse-sqrt-sum", "root-below", "harmonic-sum"),
        *("geometric-series", "sum-reindex", "geometric-tail", "weighted-geometric"),
        *("no-gain-on-segment", "maximum-is-least", "stale-momentum", "regret-by-alignment"),
        *("maximum-bounds-all", "inverse-step-increasing"),
    }


def test_any_claim_can_be_asked_for_and_says_if_it_was_sampled():
    result = audit([[1, 0], [-2, 1], [1, 1]], alpha=1, claims=[*claims(), *refutations()])
    assert result.claims["maximum-bounds-all"].sampled == ["s"]
    assert result.claims["oscillating-schedule"].verdict.status == "holds"
    assert "regret-sharp" in result.bounds
    assert not result.bounds.keys() & refutations()


def test_one_step_ties_in_every_round_without_momentum():
    result = audit(
        [[t % 3, (-2) ** t] * 5 for t in range(60)], alpha="0.1", beta1=0, claims=["one-step", "1.1"]
    )
    assert [finding.verdict.ties for finding in result.claims.values()] == [60, 60]


@pytest.mark.parametrize(
    "near_miss",
    [
        {"box": ("-1.70710678118654752440084436210484903928483593768847", 0)},  # just above x_3 = −1 − 1/√2
        {"box": (-9, 0), "beta1": "1/2", "schedule": "weights:0,1e-60"},
    ],
)
def test_a_round_that_only_just_misses_a_tie_is_not_counted(near_miss):
    result = audit([1, 1], **{"alpha": 1, "beta1": 0, "beta2": 0, "claims": ["one-step"], **near_miss})
    verdict = result.claims["one-step"].verdict
    assert (verdict.status, verdict.instances, verdict.ties) == ("holds", 2, 1)


def test_no_corner_is_worse_for_the_projection_than_the_one_tried():
    model = audit([[5, -5, 0], [1, -1, "0.1"]], alpha="0.3", box=(-1, 1), claims=[]).model
    left, right = claims()["projection"].statement.claims[0].args
    (tried,) = model.sample(var("p", POINT), {var("t", INT): 2})
    slacks = [model.value(right - left, t=2, p=Point.at(vector(p))) for p in product((-1, 1), repeat=3)]
    assert model.value(right - left, t=2, p=tried) == min(slacks) < max(slacks)


def test_the_exact_run_fits_in_as_if_it_had_been_made_first():
    """Otherwise a tie would open the whole history, or blow up on denominators that should have cancelled."""
    result = audit([1, -2, 3], alpha=1, claims=["regret-bound"])
    run = result.model.replay.run
    assert 0 < run.x[4][0].serial < result.regret.serial < sqrt(2).serial
    assert result.model.values["alpha_t"](2) is run.alpha_t[2]


def test_a_bound_is_decided_without_the_exact_run():
    result = audit([[1, "0.3"], [-2, 0]] * 20, alpha="0.1", box=(-1, 1), claims=["regret-bound"])
    assert result.json()["claims"]["regret-bound"]["verdict"] == "holds"
    assert "run" not in vars(result.model.replay)


def test_the_terms_add_up_to_the_bound():
    bound = audit([1, -2, 3], alpha=1, claims=["regret-bound"]).bounds["regret-bound"]
    assert len(bound.terms) == 3
    assert sum(bound.terms.values()) == bound.value


def test_the_default_box_just_holds_the_path():
    replay = audit(
        [[1, 0, 1], [-9, 0, 1], [-9, 0, 1], [9, 0, 1]], alpha=1, start="1/3", claims=[]
    ).model.replay
    free = replay.settings.optimiser.run(
        Box([-99] * 3, [99] * 3), replay.settings.start, replay.run.g.values()
    )
    for low, path, high in zip(
        replay.box.low, zip(*free.x.values(), strict=True), replay.box.high, strict=True
    ):
        assert 0 <= min(path) - low <= (high - low) / 10**8
        assert 0 <= high - max(path) <= (high - low) / 10**8


@pytest.mark.parametrize(
    ("settings", "id", "hypothesis"),
    [
        ({"beta2": "0.81"}, "regret-bound", "gamma"),
        ({"schedule": "weights:0,0.9"}, "regret-sharp", "monotone-schedule"),
        ({"schedule": "weights:0.95"}, "one-step", "momentum-range"),
        ({"schedule": "reciprocal"}, "rate-geometric", "geometric-schedule"),
    ],
)
def test_a_failed_hypothesis_is_named_and_its_bound_withheld(settings, id, hypothesis):
    result = audit([1, -1, 2], alpha=1, claims=[id], **settings)
    verdict = result.claims[id].verdict
    assert (verdict.status, verdict.reason, result.bounds) == ("not-applicable", hypothesis, {})


def test_undecided_is_not_a_pass():
    result = audit([1], alpha=1, claims=["one-step"])
    undecided = replace(result.claims["one-step"], verdict=Verdict("undecided"))
    assert result.passed
    assert not replace(result, claims={"one-step": undecided}).passed


@pytest.mark.parametrize(
    ("id", "kind", "ties"),
    [
        ("momentum-descent", Kind(True, (FREE, FREE)), True),
        ("momentum-descent", Kind(True, (FREE, PROJECTED)), False),
        ("obtuse-angle", Kind(True, (FREE, PROJECTED)), True),
        ("one-step", Kind(False, (State(False, False, False), FREE)), True),
        ("one-step", Kind(True, (FREE,)), False),
    ],
)
def test_a_tie_is_an_identity_only_in_rounds_of_the_right_kind(id, kind, ties):
    (relation,) = claims()[id].statement.claims
    assert is_rational(relation)
    assert is_identity(relation, kind) == ties


def test_what_depends_on_signs_or_chance_zeros_is_never_taken_for_an_identity():
    m = var("m", (INT, INT, REAL))(var("t", INT), var("i", INT))
    for relation in eq(Term("abs", m), m), eq(m * Term("inv", m), ONE):
        assert not is_rational(relation)
