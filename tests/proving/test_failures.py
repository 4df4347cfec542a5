"""A lemma whose givens clash is refused, and a failure speaks only of what its author wrote."""

import pytest
from sympy import Eq, Implies, Ne, Sum, log

from proofcheck.cli import main
from proofcheck.proving import (
    ForAll,
    ProofError,
    cases,
    hypothesis,
    integers,
    lemma,
    reals,
    sequences,
    termwise,
)
from proofcheck.proving.laws import lagging, square, telescoping

T, d, t, i = integers("T d t i")
x, y = reals("x y")
w, z = sequences("w z")
rounds = (t, 1, T)


def failure(author):
    with pytest.raises(ProofError) as caught:
        _ = lemma()(author).theorem
    return str(caught.value)


@hypothesis()
def decreasing():
    return ForAll([t, i], w(t) < w(i))


def least_real(proof):
    least = proof.given(ForAll([y], x <= y))
    proof.claim(Eq(x, x + 1), by=least(y=x - 1))


def named(proof):
    proof.given(decreasing)
    proof.claim(Eq(x, x + 1), by=decreasing(t=0, i=0))


def modus_ponens(proof):
    proof.claim(Eq(x, x + 1), by=proof.given(Implies(x > 0, x < 0), x > 0))


def true_all_the_same(proof):
    least = proof.given(ForAll([y], x <= y))
    proof.claim(x <= x, by=least(y=x - 1))


def in_two_steps(proof):
    both = proof.given(ForAll([t], 0 < w(t) * z(t)), ForAll([t], w(t + 1) * z(t + 1) < 0))
    proof.claim(0 < w(2) * z(2))
    proof.have(w(2) * z(2) < 0, by=both(t=1))
    proof.have(0 < w(2) * z(2), by=both(t=2))


def nonlinear(proof):
    proof.claim(Eq(y, 7), by=proof.given(Eq(x * y, 1), Eq(x, 0)))


def by_a_disequation(proof):
    zero = proof.given(ForAll([t], Eq(w(t), 0)), Ne(w(1), 0))
    proof.claim(x < x, by=zero(t=1))


def in_every_round(proof):
    each = proof.given(T >= 1, ForAll([rounds], w(t) < z(t), z(t) < w(t)))
    proof.claim(Sum(1, rounds) <= 0, by=termwise(each))


@pytest.mark.parametrize(
    "author",
    [
        least_real,
        named,
        modus_ponens,
        true_all_the_same,
        in_two_steps,
        nonlinear,
        by_a_disequation,
        in_every_round,
    ],
)
def test_givens_that_clash_are_refused(author):
    assert "contradict each other, so the lemma would say nothing\n  at odds: " in failure(author)


def test_the_facts_at_odds_are_named():
    assert failure(least_real).endswith("at odds: x ≤ x − 1")


def test_a_contradiction_inside_a_case_is_an_argument():
    @lemma()
    def by_cases(proof):
        given = proof.given(Implies(x < 0, 0 < x))
        proof.claim(0 <= x, by=cases(x < 0, given))

    @lemma()
    def no_rounds(proof):
        each = proof.given(ForAll([rounds], w(t) < z(t), z(t) < w(t)))
        proof.claim(Sum(1, rounds) <= 0, by=termwise(each))

    assert by_cases.theorem and no_rounds.theorem


def test_a_cited_lemma_keeps_its_own_bound():
    @lemma()
    def squares(proof):
        proof.given(d >= 1)
        proof.claim(Sum(w(i) - w(i - 1), (i, 1, d)) <= w(d) - w(0), by=telescoping)

    @lemma()
    def beside_another_sum(proof):
        proof.given(d >= 1, Sum(z(t) - z(t - 1), rounds) <= 0)
        proof.claim(Sum(z(t) - z(t - 1), rounds) + Sum(w(i) - w(i - 1), (i, 1, d)) <= w(d) - w(0), by=squares)

    assert beside_another_sum.theorem
    message = failure(lambda proof: proof.claim(Sum(z(t) - z(t - 1), rounds) <= w(d), by=squares))
    assert "needs: 1 ≤ d" in message and "1 ≤ T" not in message


@pytest.mark.parametrize("law, call", [(square, "square(a=…)"), (telescoping, "telescoping(f=…, m=…, n=…)")])
def test_a_law_that_fits_nothing_asks_for_its_values(law, call):
    message = failure(lambda proof: proof.claim(x <= y, by=law))
    assert f"set it, as in {call}" in message and "cited" not in message


def test_a_law_is_shown_with_the_authors_index():
    message = failure(lambda proof: proof.claim(Sum(w(t), rounds) <= Sum(z(t), rounds), by=lagging(c=0)))
    assert "a cited fact needs: 1 ≤ T" in message and "k" not in message.partition("\n")[2]


def test_a_sum_with_no_partner_is_not_compared_with_zero():
    message = failure(lambda proof: proof.claim(x <= Sum(w(t), rounds), by=termwise()))
    assert "goal: x ≤ Σ_{t=1..T} w_t" in message


def test_a_fact_about_every_index_asks_which_one():
    def author(proof):
        each = proof.given(ForAll([rounds], w(t) <= x))
        proof.claim(log(x) <= y, by=each)

    assert "set it, as in fact(t=…)" in failure(author)


def test_the_law_of_log_can_be_shown(capsys):
    assert main(["show", "log_difference"]) == 0
    assert "1 − b/a ≤ log(a) − log(b)" in capsys.readouterr().out
