"""A lemma about AMSGrad serves another algorithm, once that one's functions stand for its symbols."""

import pytest

from lemmas.energy_terms import momentum_odds
from lemmas.momentum_energy import momentum_sum
from lemmas.projection import projection
from lemmas.setting import *
from proofcheck import coq

eta = reals("eta")
squares = sequences("squares", indices=2)


@hypothesis()
def adagrad():
    return nearest(x(t, i) - eta * g(t, i) / sqrt(squares(t, i)), weight=sqrt(squares(t, i)))


def nearer():
    def distance(point):
        return Sum(sqrt(squares(t, i)) * (point - u(i)) ** 2, coordinates)

    return distance(x(t + 1, i)) <= distance(x(t, i) - eta * g(t, i) / sqrt(squares(t, i)))


@lemma()
def adagrad_projection(proof):
    proof.given(convex_domain, adagrad, rounds)
    proof.claim(nearer(), by=[projection(vhat=squares, m=g, alpha_t=eta, p=u), adagrad])


@lemma()
def constant_weights(proof):
    proof.given(0 <= beta1, beta1 < 1)
    proof.claim(momentum_range(b=beta1), monotone_schedule(b=Lambda(t, beta1)))


def failure(author):
    with pytest.raises(ProofError) as error:
        _ = lemma()(author).theorem
    return str(error.value)


def test_adagrad_cites_the_projection_with_its_own_functions():
    assert [h.id for h in adagrad_projection.statement.hypotheses] == ["convex-domain", "adagrad"]
    assert not {vhat.term, m.term} & adagrad_projection.theorem.formula.free


def test_an_interpreted_hypothesis_can_be_claimed_and_then_cited():
    @lemma()
    def odds(proof):
        proof.given(0 <= beta1, beta1 < 1, rounds)
        proof.claim(beta1 / 2 / (1 - beta1 / 2) <= beta1 / (1 - beta1), by=momentum_odds(b=beta1 / 2))

    assert constant_weights.theorem and odds.theorem


def test_the_horizon_can_be_another_though_definitions_depend_on_it():
    @lemma()
    def halfway(proof):
        proof.given(horizon, momentum_range, first_moment, step_size, (s, 1, T))
        left = Sum(alpha_t(t) * Sum(Abs(m(t, i)), coordinates), (t, 1, s))
        right = alpha * Sum(Abs(g(t, i)) / sqrt(t), coordinates, (t, 1, s)) / (1 - beta1)
        from lemmas.momentum_energy import size

        proof.claim(left <= right, by=[momentum_sum(T=s), size, first_moment, step_size, momentum_range])

    assert halfway.theorem


def test_a_hypothesis_that_is_not_given_may_be_proved():
    @lemma()
    def odds(proof):
        proof.given(constant_schedule, 0 <= beta1, beta1 < 1, rounds)
        proof.claim(b(t) / (1 - b(t)) <= beta1 / (1 - beta1), by=[momentum_odds, constant_schedule])

    assert odds.theorem


def test_a_hypothesis_that_fails_for_the_new_functions_is_shown_in_them():
    def wrong_weights(proof):
        proof.given(convex_domain, adagrad, rounds)
        proof.claim(nearer(), by=[projection(vhat=Lambda((t, i), 1), m=g, alpha_t=eta, p=u), adagrad])

    message = failure(wrong_weights)
    assert "projection needs projected-step, which here reads" in message and "v̂" not in message


def test_a_given_hypothesis_does_not_carry_over_to_other_functions():
    def disguised(proof):
        proof.given(momentum_range, rounds)
        proof.claim(2 * b(t) / (1 - 2 * b(t)) <= beta1 / (1 - beta1), by=momentum_odds(b=Lambda(t, 2 * b(t))))

    assert "momentum-odds needs momentum-range" in failure(disguised)


def test_a_missing_hypothesis_comes_with_the_way_to_interpret_it():
    def uninterpreted(proof):
        proof.given(convex_domain, adagrad, rounds)
        proof.claim(nearer(), by=projection(p=u))

    message = failure(uninterpreted)
    assert "needs projected-step among the givens" in message and "vhat=…" in message


def test_a_definition_is_set_through_its_symbols():
    def by_definition(proof):
        proof.given(convex_domain, adagrad, rounds)
        proof.claim(nearer(), by=projection(q=squares))

    assert "q is a definition: set the symbols that it is built from, vhat" in failure(by_definition)


@pytest.mark.slow
def test_coq_accepts_an_interpretation():
    verdict = coq.recheck([adagrad_projection, constant_weights])
    assert verdict.accepted and "adagrad-projection" in verdict.theorems
