"""The audit's shortcuts change no verdict: it agrees with the plain evaluator on the plain exact run."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from proofcheck.amsgrad import AMSGrad, Arbitrary, Box, Constant, Geometric, Reciprocal, RunModel
from proofcheck.amsgrad.record import Point
from proofcheck.amsgrad.vectors import vector
from proofcheck.audit import audit, auditing, deciding, describe, scope, tiles
from proofcheck.audit.identities import Kind, State, is_identity, is_rational
from proofcheck.audit.replay import REGRET
from proofcheck.audit.settings import catalogue
from proofcheck.exact import Verdict, check, meets
from proofcheck.kernel.terms import INT, ONE, POINT, REAL, Term, eq, var
from proofcheck.library import claims, refutations
from proofcheck.runs.instances import parts
from proofcheck.runs.system import System

FREE, PROJECTED = State(True, True, False), State(True, True, True)
SCHEDULES = {
    "constant": Constant(),
    "reciprocal": Reciprocal(),
    "geometric:1/3": Geometric("1/3"),
    "weights:0,1/2": Arbitrary([0, "1/2"]),
}
NAMES = [optimiser.name for optimiser in catalogue.OPTIMISERS]


def seeds(quick, slow):
    return pytest.mark.parametrize(
        "seed", [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, slow))]
    )


def random_audit(seed):
    """Small numbers, so that zeros, ties and projections are common."""
    pick = random.Random(seed).choice
    gradients = [[pick([0, 0, 1, -1, "1/3", 2]) for _ in range(1 + seed % 3)] for _ in range(pick([1, 6, 9]))]
    box = pick([None, (-1, 1), ("-1/3", 0), (0, 0)])
    betas = {"beta1": "1/2" if seed % 5 else 0, "beta2": pick([0, "0.1", "3/4"])}
    return audit(gradients, alpha=pick(["1/2", "0.1"]), **betas, schedule=[*SCHEDULES][seed % 4], box=box)


@seeds(2, 60)
def test_it_agrees_with_the_plain_evaluator_on_the_run_written_by_hand(seed):
    result = random_audit(seed)
    replay = result.figures.replay
    numbers, setup = replay.numbers, replay.setup
    optimiser = AMSGrad(numbers["alpha"], numbers["beta1"], numbers["beta2"], SCHEDULES[setup.schedule])
    box, gradients = Box(*(end.row(0) for end in replay.box)), map(replay.gradients.row, range(replay.T))
    run = optimiser.run(box, replay.start.row(0), gradients)
    assert (result.regret, result.final_iterate) == (run.regret(), run.x[run.T + 1])
    assert (replay.u.row(0), numbers["G"], numbers["D"]) == (run.u, run.G, run.D)
    plain = RunModel(run)
    plain.values |= {name: replay.whole.value(name) for name in ("lam", "M")}
    assert all(meets(h, plain) for h in scope.Scope(setup).constructed)
    plain.sample = replay.whole.model.sample
    for id, finding in result.claims.items():
        verdicts = [check(part, plain) for part in parts(finding.statement) or [finding.statement]]
        assert finding.verdict.status == max((v.status for v in verdicts), key=deciding.GRAVITY.index), id
        assert finding.verdict.status in ("holds", "not-applicable"), id
        if id != "regret-adaptive":  # whose M is that of each prefix
            assert finding.verdict.ties == sum(verdict.ties for verdict in verdicts), id


@seeds(7, 140)
def test_the_sweep_encloses_the_exact_run_however_it_is_tiled(seed, monkeypatch):
    pick, name = random.Random(seed).choice, NAMES[seed % len(NAMES)]
    monkeypatch.setattr(tiles, "ENTRIES", pick([8, 12, 2**15]))
    monkeypatch.setattr(tiles, "WIDTH", 2)
    monkeypatch.setattr(auditing, "FEW", 0)
    monkeypatch.setattr(scope, "FEW", 0)
    T, d = pick([1, 2, 9, 14]), pick([1, 3, 5])
    entries = [0, 0, 1, -1, "1/3", "-0.7", 0.1, 3e7, "2e-30"]
    settings = {"rates": [pick(["0.1", 0.5, 2]) for _ in range(T)]} if seed % 3 else {"alpha": "0.3"}
    if name in ("theorem", "adagrad", "adamx"):
        settings["schedule"] = pick([*SCHEDULES])
    if name not in ("theorem", "adamx"):
        settings["epsilon"] = pick([None, 0, 5])
    gradients, box = [[pick(entries) for _ in range(d)] for _ in range(T)], pick([None, (-1, 1), ("-0.1", 0)])
    result = audit(gradients, optimiser=name, beta1=pick([0, "0.9"]), box=box, **settings)
    figures, replay = result.figures, result.figures.replay
    assert result.passed and figures.curves  # or else the sweep gave up
    found = {REGRET: result.regret, **{bound.formula: bound.value for bound in result.bounds.values()}}
    pairs = [(value, replay.whole.model.value(term)) for term, value in found.items()]
    for value, exact in [*pairs, *zip(result.final_iterate, replay.whole.iterate(T + 1), strict=True)]:
        assert value.ball.overlaps(exact.ball) and value.ball.rad() < 1e-20 * (1 + abs(float(exact)))
    assert all(meets(h, replay.whole.model) for h in scope.Scope(replay.setup).constructed)
    for finding in result.claims.values():
        assert check(finding.statement, replay.whole.model).status == finding.verdict.status


def test_what_doubles_cannot_hold_is_left_to_the_exact_run():
    gradients = [[3, 1], [-1, 1], [2, -5]]
    plain = audit(gradients, alpha=1, box=(-1, 1), claims=["regret-bound"])
    assert audit([3e-200, -1e-200], alpha=1, claims=[]).json()["settings"]["D"].startswith("4.")
    for scale in "e-400", "e200":
        scaled = audit(
            [[f"{z}{scale}" for z in row] for row in gradients], alpha=1, box=(-1, 1), claims="3.1"
        )
        assert scaled.regret == plain.regret * f"1{scale}"
        assert scaled.bounds["regret-bound"].value == plain.bounds["regret-bound"].value * f"1{scale}"


@pytest.mark.slow
def test_a_large_log_gets_only_the_bounds_unless_all_claims_are_asked_for(monkeypatch):
    for module in scope, auditing, deciding:
        monkeypatch.setattr(module, "FEW", 12)
    gradients = np.random.default_rng(0).normal(size=(3, 5))
    few, every = (audit(gradients, alpha=1, claims=claims) for claims in (None, ["all"]))
    assert "only the regret bounds" in few.notes[0] and "whole" not in vars(few.figures.replay)
    assert {id for id, c in few.claims.items() if c.verdict.status == "holds"} == few.bounds.keys()
    assert every.passed and "blocks" in every.notes[0] and every.bounds.keys() == few.bounds.keys()
    assert every.claims["scale-bound"].verdict.instances == 15


def test_every_round_and_coordinate_is_decided():
    result = audit([[(-1) ** t * t, 1, "1/3"] for t in range(1, 12)], alpha=1, schedule="reciprocal")
    counts = {id: result.claims[id].verdict.instances for id in ("one-step", "projection", "regret-bound")}
    assert set(counts.values()) == {11}
    assert result.claims["scale-bound"].verdict.instances == 33
    assert not any(finding.sampled for finding in result.claims.values())


def test_the_claims_left_out_are_about_numbers_or_have_a_parameter():
    decided = audit([1], alpha=1).claims.keys()
    assert decided >= {"one-step", "regret-bound", "regret-adaptive", "regret-sharp"}
    assert decided.isdisjoint(
        {"sqrt-increment", "no-gain-on-segment", "maximum-bounds-all", "regret-pytorch"}
    )


@pytest.mark.slow
def test_any_claim_can_be_asked_for_and_says_if_it_was_sampled():
    result = audit([[1, 0], [-2, 1], [1, 1]], alpha=1, claims=[*claims(), *refutations()])
    assert result.claims["regret-pytorch"].verdict.status == "not-applicable"
    assert all(
        result.claims[id].verdict.status in ("holds", "not-applicable")
        for id in claims().keys() & result.claims
    )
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
    model = audit(
        [[5, -5, 0], [1, -1, "0.1"]], alpha="0.3", box=(-1, 1), claims=["projection"]
    ).figures.replay.whole.model
    left, right = claims()["projection"].statement.claims[0].args
    (tried,) = model.sample(var("p", POINT), {var("t", INT): 2})
    slacks = [model.value(right - left, t=2, p=Point(vector(p))) for p in product((-1, 1), repeat=3)]
    assert model.value(right - left, t=2, p=tried) == min(slacks) < max(slacks)


def test_a_bound_is_decided_without_the_exact_run():
    result = audit([[1, "0.3"], [-2, 0]] * 20, alpha="0.1", box=(-1, 1), claims=["regret-bound"])
    assert result.json()["claims"]["regret-bound"]["verdict"] == "holds"
    assert "whole" not in vars(result.figures.replay)


def test_the_terms_add_up_to_the_bound():
    bound = audit([1, -2, 3], alpha=1, claims=["regret-bound"]).bounds["regret-bound"]
    assert len(bound.terms) == 3
    assert sum(bound.terms.values()) == bound.value


def test_the_default_box_just_holds_the_path():
    gradients = [[1, 0, 1], [-9, 0, 1], [-9, 0, 1], [9, 0, 1]]
    lows, highs = (end.row(0) for end in audit(gradients, alpha=1, start="1/3", claims=[]).figures.replay.box)
    free = AMSGrad(1).run(Box([-99] * 3, [99] * 3), ["1/3"] * 3, gradients)
    for low, path, high in zip(lows, zip(*free.x.values(), strict=True), highs, strict=True):
        assert 0 <= min(path) - low <= (high - low) / 10**8
        assert 0 <= high - max(path) <= (high - low) / 10**8


@pytest.mark.parametrize(
    ("settings", "id", "hypothesis"),
    [
        ({"beta2": "0.81"}, "regret-bound", "gamma"),
        ({"schedule": "weights:0,0.9"}, "regret-sharp", "monotone-schedule"),
        ({"schedule": "weights:0.95"}, "one-step", "momentum-range"),
        ({"optimiser": "pytorch", "rates": [1, 1, 2], "alpha": None}, "regret-pytorch", "monotone-rates"),
        ({"optimiser": "adam", "rates": [0, 1, 1], "alpha": None}, "regret-adaptive", "positive-rates"),
        ({"schedule": "weights:" + "0.5," * 8 + "0.6"}, "regret-sharp", "monotone-schedule"),
        ({"schedule": "reciprocal"}, "rate-geometric", "geometric-schedule"),
    ],
)
def test_a_failed_hypothesis_is_named_and_its_bound_withheld(settings, id, hypothesis):
    result = audit([1, -1, 2] * (1 if "rates" in settings else 3), claims=[id], **{"alpha": 1, **settings})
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
    assert is_identity(System.of(catalogue.OPTIMISERS[0].update), relation, kind) == ties


def test_what_depends_on_signs_or_chance_zeros_is_never_taken_for_an_identity():
    m = var("m", (INT, INT, REAL))(var("t", INT), var("i", INT))
    for relation in eq(Term("abs", m), m), eq(m * Term("inv", m), ONE):
        assert not is_rational(relation)


def test_any_claim_can_be_described_as_the_tightest():
    """Some are about a round t, some about T rounds, and some about neither."""
    log = [[2, 1], [0, "-1/3"], [-1, 1], [3, -2]]
    whole = audit(log, alpha="0.1", box=(-1, 1))
    alone = [audit(log, alpha="0.1", box=(-1, 1), claims=[id]) for id in whole.claims]
    texts = {result.tightest: describe(result) for result in alone if result.tightest}
    assert len(texts) > 10 and all(f"tightest step: {id}, with" in text for id, text in texts.items())
    assert " in round " in texts["one-step"] and " in round " in texts["regret-bound"]
