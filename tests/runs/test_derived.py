"""Runs follow from hypotheses, in each form in which people write them."""

from itertools import islice

import pytest

from lemmas.setting import *  # noqa: F403
from proofcheck import amsgrad as exact
from proofcheck.amsgrad import AMSGrad, Box, RunModel, Simplex, Space, adversaries
from proofcheck.exact import check, meets, real
from proofcheck.library import claims
from proofcheck.runs import Obstacle, play
from proofcheck.runs.attack import attack
from proofcheck.runs.counterexample import counterexample
from proofcheck.runs.generator import draw, family, tapes
from proofcheck.runs.system import System
from proofcheck.search import search

# ruff: noqa: F405
w, z = sequences("w z")
P, j = integers("P j")
A, M = reals("A M")
loss = function("loss", [INT, REAL])

SEQUENCES = {
    "a recurrence": (lambda: [Eq(w(0), 1), ForAll([rounds], Eq(w(t), 2 * w(t - 1)))], [2, 4, 8, 16]),
    "one that looks ahead": (lambda: [Eq(w(1), 1), ForAll([rounds], Eq(w(t + 1), w(t) + t))], [1, 2, 4, 7]),
    "a difference": (lambda: [Eq(w(0), 0), ForAll([rounds], Eq(w(t) - w(t - 1), t))], [1, 3, 6, 10]),
    "right to left": (lambda: ForAll([rounds], Eq(t**2, w(t))), [1, 4, 9, 16]),
    "a closed form": (lambda: ForAll([rounds], Eq(w(t), Sum(s, (s, 1, t)))), [1, 3, 6, 10]),
    "two in turn": (
        lambda: [Eq(z(0), 1), ForAll([rounds], Eq(w(t), z(t - 1) + 1), Eq(z(t), 2 * w(t)))],
        [2, 5, 11, 23],
    ),
    "pieces by round": (
        lambda: ForAll([rounds], Implies(t <= 2, Eq(w(t), t)), Implies(t > 2, Eq(w(t), 0))),
        [1, 2, 0, 0],
    ),
    "pieces by value": (
        lambda: [
            Eq(w(0), 0),
            ForAll(
                [rounds], Implies(w(t - 1) < 2, Eq(w(t), w(t - 1) + 1)), Implies(w(t - 1) >= 2, Eq(w(t), 0))
            ),
        ],
        [1, 2, 0, 1],
    ),
    "periods": (lambda: ForAll([(j, 0, T), (s, 1, 2)], Eq(w(2 * j + s), s)), [1, 2, 1, 2]),
}

DRAWN = {
    "nested ranges": lambda: [0 < A, A < M, M < 1, ForAll([rounds], A <= w(t), w(t) < M)],
    "a rising sequence": lambda: [ForAll([(t, 2, T)], w(t - 1) < w(t)), 0 <= w(1)],
    "a bound on a sum": lambda: ForAll([rounds], Sum(Abs(g(t, i)), coordinates) <= M),
    "a bound that the step uses": lambda: [
        G > 0,
        ForAll([rounds, coordinates], Abs(g(t, i)) <= G),
        ForAll([rounds, coordinates], Eq(x(t + 1, i), x(t, i) - g(t, i) / G)),
    ],
    "iterates in a cube": lambda: [D > 0, ForAll([rounds, coordinates], Abs(x(t, i)) <= D / 2)],
    "a Euclidean diameter": lambda: ForAll(
        [(p, F(p)), (p2, F(p2))], Sum((p(i) - p2(i)) ** 2, coordinates) <= M
    ),
    "the whole space": lambda: ForAll([p], F(p)),
    "whole periods": lambda: [P >= 3, j >= 1, Eq(T, j * P)],
    "a loss on the line": lambda: [
        D > 0,
        ForAll([rounds, (theta, A, A + D)], loss(t, z(t)) + w(t) * (theta - z(t)) <= loss(t, theta)),
    ],
}


def stated(body):
    return hypothesis("stated")(body)


@pytest.mark.parametrize("name", SEQUENCES)
def test_a_sequence_follows_its_equations(name):
    body, values = SEQUENCES[name]
    run = play(rule := stated(body), T=4)
    assert [run.value("w", t) for t in range(1, 5)] == values
    assert meets(rule, RunModel(run))


@pytest.mark.parametrize("name", DRAWN)
def test_drawn_runs_meet_their_hypotheses_and_replay(name):
    system = System.of([horizon, rule := stated(DRAWN[name])])
    for n, tape in enumerate(islice(tapes(), 10)):
        run = draw(system, family(n), tape)
        again = eval(repr(run), vars(exact) | {"play": play, "statement": [horizon, rule]})
        assert meets(rule, RunModel(run)) and meets(rule, again.model)
        assert repr(again) == repr(run)


ROWS = {
    "each coordinate after the one before": (
        lambda: ForAll([rounds], Eq(m(t, 0), t), ForAll([coordinates], Eq(m(t, i), m(t, i - 1) + g(t, i)))),
        lambda t: [t + 1, t + 3, t + 6],
    ),
    "two that feed each other across coordinates": (
        lambda: ForAll(
            [rounds],
            Eq(v(t, 0), 0),
            ForAll([coordinates], Eq(m(t, i), v(t, i - 1) + 1), Eq(v(t, i), 2 * m(t, i))),
        ),
        lambda t: [1, 3, 7],
    ),
    "a norm, the coordinate and a lag of two": (
        lambda: ForAll(
            [coordinates],
            *(Eq(m(n, i), 0) for n in (-1, 0)),
            ForAll([rounds], Eq(m(t, i), m(t - 2, i) + i * Sum(g(t, j), (j, 1, d)))),
        ),
        lambda t: [6 * i * ((t + 1) // 2) for i in (1, 2, 3)],
    ),
}


@pytest.mark.parametrize("name", ROWS)
def test_a_round_may_read_any_coordinates(name):
    body, row = ROWS[name]
    run = play(stated(body), Space(3), losses=[[1, 2, 3]] * 30)
    assert all([run.value("m", t, i) for i in (1, 2, 3)] == row(t) for t in range(1, 31))


def test_a_circle_within_a_round_is_an_obstacle():
    circle = stated(lambda: ForAll([rounds, coordinates], Eq(m(t, i), v(t, i) + 1), Eq(v(t, i), m(t, i) / 2)))
    with pytest.raises(Obstacle, match="stated: .* cannot be computed from what comes before it"):
        play(circle, T=2, d=2)


def test_a_long_run_needs_no_deep_recursion_and_decides_its_ties():
    gradients = adversaries.play(2000, adversaries.scale_ties(2, "3/4"))
    run = play([amsgrad, constant_schedule], Box(-1, 1), 0, gradients, alpha=1, beta1="0.9", beta2="3/4")
    assert run.value("vhat", 2000, 1).exact == 1
    written = AMSGrad(1, "0.9", "3/4").run(Box(-1, 1), 0, gradients)
    assert run.x[2001][0].decimal(25) == written.x[2001][0].decimal(25)


def test_without_a_domain_nothing_is_projected_and_D_is_the_distance_to_u():
    run = play([amsgrad, constant_schedule], start=0, losses=[1, 0], u=1, alpha=1, beta1=0, beta2="3/4")
    assert (run.x[2], run.D, run.regret()) == ((-2,), 3, -1)


def test_a_bound_is_by_default_the_least():
    run = play([diameter, gradient_bound], Simplex(2), [1, 0], [[1, -3]])
    assert (run.value("D"), run.value("G")) == (1, 3)


def test_a_run_outside_the_stated_range_is_made_but_not_covered():
    statement = claims()["regret-bound"].statement
    run = play(statement, Box(-1, 1), 0, [1], alpha=1, beta1="0.9", beta2="1/4", b=0)
    assert (verdict := check(statement, run.model)).status == "not-applicable" and verdict.reason == "gamma"


@pytest.mark.parametrize(
    "change, error, message",
    [
        ({"alpha": None}, Obstacle, "give a value for alpha"),
        ({"b": None}, Obstacle, "give values for b"),
        ({"alpha": 0.1}, TypeError, "is a float"),
        ({"losses": []}, ValueError, "at least one round"),
        ({"losses": [[1, 2]]}, ValueError, "2 coordinate"),
        ({"T": 3}, ValueError, "1 losses"),
        ({"vhat": 1}, ValueError, "equations give vhat"),
    ],
)
def test_bad_input_is_named(change, error, message):
    values = {"domain": Box(-1, 1), "losses": [1], "alpha": 1, "beta2": 0, "b": 0} | change
    with pytest.raises(error, match=message):
        play(amsgrad, **{name: value for name, value in values.items() if value is not None})


def test_a_false_claim_is_broken_and_a_true_one_holds():
    assert attack(claims()["regret-sharp"].statement, 10).runs == 10
    doubled = lemma("doubled")(
        lambda proof: (proof.given(scales, rounds, coordinates), proof.claim(2 * v(t, i) <= vhat(t, i)))
    )
    assert attack(doubled.statement).status == "violated"


def test_a_rate_that_fails_only_after_some_rounds_is_broken():
    """AdaDelta's roots are nested, and this bound holds for T ≤ 4 whatever the optimiser."""
    step, size = sequences("step size", indices=2)

    @hypothesis()
    def adadelta():
        root = Eq(step(t, i), sqrt(size(t - 1, i) + A) / sqrt(v(t, i) + A) * g(t, i))
        mean = Eq(size(t, i), beta2 * size(t - 1, i) + (1 - beta2) * step(t, i) ** 2)
        scale = [A > 0, ForAll([coordinates], Eq(size(0, i), 0), ForAll([rounds], root, mean))]
        return [scale, nearest(x(t, i) - step(t, i), weight=1)]

    @lemma()
    def rate(proof):
        proof.given(horizon, convex_domain, diameter, subgradient, gradient_bound)
        proof.given(second_moment, second_moment_range, adadelta)
        proof.claim(R_T <= 2 * d * D * G * sqrt(T))

    assert attack(rate.statement).status == "violated"
    assert search(rate.statement, rounds=6).instance.violated


def test_weight_decay_is_searched_on_long_runs_though_its_factor_may_be_negative():
    @lemma()
    def rate(proof):
        proof.given(horizon, convex_domain, diameter, subgradient, gradient_bound, A > 0, alpha >= 0)
        proof.given(stated(lambda: nearest((1 - A * alpha) * x(t, i) - A * g(t, i), weight=1)))
        proof.claim(R_T <= 7 * d * D * G * sqrt(T))  # true for T ≤ 49

    assert search(rate.statement, rounds=128, effort=0.3).instance.violated


def test_the_counterexample_to_a_failed_proof_may_need_many_rounds():
    @lemma()
    def rate(proof):
        proof.given(horizon, convex_domain, diameter, subgradient, gradient_bound, A > 0)
        proof.given(stated(lambda: nearest(x(t, i) - A * g(t, i) / sqrt(t), weight=1)))
        proof.claim(R_T <= 3 * d * D * G * sqrt(T))  # true for T ≤ 9

    assert "against" in counterexample(rate.statement)


def test_the_lower_bound_adversary_forces_its_regret():
    T, box = 48, Box([-1, -1], [1, 1])
    run = AMSGrad(1, 0, 0).run(box, [0, 1], [adversaries.potential(T, [0, 0], 2, 3)] * T)
    assert run.regret() >= 2 * 2 * 3 * (real(T) / 12).sqrt()
