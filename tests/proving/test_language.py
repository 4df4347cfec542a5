"""What the lemma language proves unaided, and how it reports what it cannot."""

import re

import pytest
from sympy import Abs, Eq, Max, Ne, Rational, Sum, sqrt

from lemmas import setting
from lemmas.scales import scale_monotone
from proofcheck import library
from proofcheck.proving import (
    ForAll,
    ProofError,
    cases,
    definition,
    integers,
    le,
    lemma,
    reals,
    sequences,
    termwise,
)
from proofcheck.proving.laws import exchange
from proofcheck.runs.counterexample import explained

x, y, z = reals("x y z")
j, t, T = integers("j t T")
f, g = sequences("f g")
rounds = (t, 1, T)


def check(author):
    return lemma("attempt")(author).theorem


@pytest.mark.parametrize("law", library.general_laws().values(), ids=lambda law: law.id)
def test_each_law_is_proved_from_the_axioms_alone(law):
    assert not law.theorem.hypotheses


@pytest.mark.parametrize(
    "statement",
    [
        lambda: ([], Eq(Sum(2 * f(t) + x * g(t), rounds), x * Sum(g(j), (j, 1, T)) + 2 * Sum(f(t), rounds))),
        lambda: ([], Eq(f(t + 1 - 1), f(t))),
        lambda: ([], Eq(Sum(t**2, (t, 1, 4)), 30)),
        lambda: ([], Eq(Sum(f(t), (t, 3, 1)), 0)),
        lambda: ([], Eq(x / 0, 0)),
        lambda: ([], Eq(sqrt(Rational(9, 4)) + sqrt(-1), Rational(3, 2))),
        lambda: ([], 0 <= Sum(f(t) ** 2 / sqrt(t), rounds)),
        lambda: ([T >= 0], Eq(Sum(x, rounds), T * x)),
        lambda: ([t > 0], t >= 1),
        lambda: ([0 < x, x <= y, 0 <= z], z / y <= z / x),
        lambda: ([Ne(x, 0)], Eq(x * y / x, y)),
        lambda: ([], x * y + y * z + z * x <= x**2 + y**2 + z**2),
        lambda: ([], 0 < x**2 - x + 1),
        lambda: ([], Abs(x + y) <= Abs(x) + Abs(y)),
        lambda: ([], Eq(Max(x, y), (x + y + Abs(x - y)) / 2)),
        lambda: ([ForAll([j], f(j) <= f(j + 1))], f(t) <= f(t + 2)),
        lambda: ([x < 0], Ne(x, 0)),
        lambda: ([Eq(x, y)], Eq(sqrt(x), sqrt(y))),
        lambda: ([Abs(x) <= y], -y <= Max(x, z)),
        lambda: ([0 <= x, x < 1, (1 - x) * y**2 <= 0], y**2 <= 0),
    ],
)
def test_routine_claims_need_no_reason(statement):
    def author(proof):
        given, claim = statement()
        proof.given(given)
        proof.claim(claim)

    attempt = lemma("attempt")(author)
    assert attempt.theorem.formula is attempt.statement.conclusion and not attempt.theorem.hypotheses


def test_a_sum_may_reuse_the_name_of_a_constrained_variable():
    def author(proof, right):
        proof.given(0 <= f(t), 0 <= x)
        proof.claim(0 <= Sum(right(), rounds), by=termwise())

    assert check(lambda proof: author(proof, lambda: x * t))
    with pytest.raises(ProofError, match="goal: 0 ≤ f_{t'}"):
        check(lambda proof: author(proof, lambda: f(t)))


def test_a_failed_link_gives_its_line_goal_scope_and_counterexample():
    def author(proof):
        proof.given(0 <= x)
        proof.claim(x <= x**2 + 1)
        proof.chain(
            x,
            le(x**2),  # this line
            le(x**2 + 1),
        )

    with pytest.raises(ProofError) as caught:
        check(author)
    assert caught.value.where == (__file__, author.__code__.co_firstlineno + 5)
    assert explained(caught.value).splitlines()[1:] == [
        "  goal: x ≤ x²",
        "  in scope: 0 ≤ x",
        "  counterexample: x = 1/2",
    ]


def test_a_false_step_about_amsgrad_gets_a_run_as_its_counterexample():
    def author(proof):
        proof.given(setting.scales, setting.rounds, setting.coordinates)
        proof.claim(setting.v(t - 1, setting.i) <= setting.v(t, setting.i))

    with pytest.raises(ProofError) as caught:
        check(author)
    assert re.search(r"counterexample: .* against .* with T = .*β₂ = ", explained(caught.value))


def test_a_cited_lemma_brings_no_hypothesis_with_it():
    with pytest.raises(ProofError, match="scale-monotone needs running-maximum among the givens"):
        check(lambda proof: proof.claim(x <= y, by=scale_monotone))
    with pytest.raises(ProofError, match="diameter is cited but is not among the givens"):
        check(lambda proof: proof.claim(x <= y, by=setting.diameter))


def test_an_assumption_does_not_outlive_its_block():
    def author(proof):
        proof.claim(0 <= x)
        with proof.suppose(0 <= x) as supposed:
            inside = proof.have(0 <= x)
        proof.have(0 <= x, by=supposed if leak else inside)

    for leak, reason in (True, "not in force here"), (False, "a cited fact needs: 0 ≤ x"):  # noqa: B007
        with pytest.raises(ProofError, match=reason):
            check(author)


def test_induction_covers_nothing_before_its_start():
    def author(proof):
        proof.claim(0 <= T)
        with proof.induction(T, start=0) as previous:
            proof.have(0 <= T, by=previous)

    with pytest.raises(ProofError, match="in scope: T < 0"):
        check(author)


def test_contradictory_givens_are_refused():
    def author(proof):
        proof.given(0 < t, t < 1)
        proof.claim(x < x)

    with pytest.raises(ProofError, match="givens contradict each other"):
        check(author)


def test_a_lemma_cannot_rest_on_itself_or_on_a_failure():
    @lemma()
    def circular(proof):
        proof.claim(x <= y, by=circular)

    with pytest.raises(ProofError, match="it cites circular, which fails"):
        _ = circular.theorem
    with pytest.raises(ProofError, match="it cites circular, which fails"):
        check(lambda proof: proof.claim(x <= y, by=circular))


def test_a_definition_stays_folded_until_cited():
    @definition(t)
    def gap():
        return f(t) - g(t)

    assert check(lambda proof: proof.claim(Eq(gap(1) + g(1), f(1)), by=gap))
    with pytest.raises(ProofError, match="does not follow"):
        check(lambda proof: proof.claim(Eq(gap(1) + g(1), f(1))))


def test_a_triangle_is_not_exchanged_as_a_rectangle():
    triangle, swapped = (lambda: Sum(f(j), (j, 1, t), rounds)), (lambda: Sum(f(j), rounds, (j, 1, t)))
    with pytest.raises(ProofError, match="does not follow"):
        check(lambda proof: proof.claim(Eq(triangle(), swapped()), by=exchange))


@pytest.mark.parametrize(
    "author, reason",
    [
        (lambda proof: None, "claims nothing"),
        (lambda proof: proof.claim(), "claims nothing"),
        (lambda proof: [proof.claim(x <= y), proof.given(x <= y)], "given must come before claim"),
        (lambda proof: proof.claim(x <= y, by=x <= y), "a reason must be"),
        (lambda proof: proof.claim(x <= y, by=[termwise(), cases(x <= y)]), "nest termwise and cases"),
        (lambda proof: proof.claim(x <= undefined), "NameError"),  # noqa: F821
    ],
)
def test_a_malformed_lemma_gets_a_located_message(author, reason):
    with pytest.raises(ProofError, match=f"test_language.py:[0-9]+: .*{reason}"):
        check(author)
