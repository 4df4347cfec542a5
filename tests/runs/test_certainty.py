"""A claim is called false only on a run where every hypothesis is decided, or holds by construction."""

from random import Random

import pytest

from lemmas.setting import *  # noqa: F403
from proofcheck.amsgrad import AMSGrad, Box, Linear, RunModel
from proofcheck.exact import check
from proofcheck.kernel import terms
from proofcheck.library.verification import verify
from proofcheck.refutation import refutation
from proofcheck.runs import play
from proofcheck.runs.attack import attack
from proofcheck.runs.counterexample import counterexample
from proofcheck.runs.instances import NoViolation, violation
from proofcheck.statements.statement import Hypothesis, Statement
from tests.monkey import VARIABLES, Monkey

# ruff: noqa: F405
z = reals("z")


def short_run():
    return AMSGrad(alpha="0.23").run(Box(-1, 1), start=1, losses=[1, 1])


def on_an_interval(proof):
    h = proof.given(ForAll([(theta, 0, 1)], theta * (1 - theta) <= alpha))
    proof.claim(Rational(1, 4) <= alpha, by=h(theta=Rational(1, 2)))


def in_every_later_round(proof):
    h = proof.given(ForAll([(t, t >= 1)], g(t, 1) >= 1), T >= 1)
    proof.claim(g(T + 1, 1) >= 1, by=h(t=T + 1))


def at_every_point(proof):
    h = proof.given(ForAll([(p, F(p))], 1 <= p(1) ** 2))
    inside = proof.given(F(mix(x(1), u, Rational(1, 2))))
    proof.claim(1 <= mix(x(1), u, Rational(1, 2), 1) ** 2, by=[h(p=mix(x(1), u, Rational(1, 2))), inside])


def inside_the_claim(proof):
    premise = ForAll([(theta, 0, 1)], theta * (1 - theta) <= alpha)
    proof.claim(Implies(premise, Rational(1, 4) <= alpha))
    with proof.suppose(premise) as h:
        proof.have(Rational(1, 4) <= alpha, by=h(theta=Rational(1, 2)))


@hypothesis("range")
def long_run():
    return T >= 5


@hypothesis("range")
def unit():
    return [0 <= z, z <= 1]


def under_two_hypotheses_of_one_name(proof):
    proof.given(long_run, unit)
    proof.claim(4 + z <= T)


PROVABLE = [
    on_an_interval,
    in_every_later_round,
    at_every_point,
    inside_the_claim,
    under_two_hypotheses_of_one_name,
]


@pytest.mark.parametrize("author", PROVABLE, ids=lambda author: author.__name__)
def test_what_is_proved_is_not_refuted(author):
    assert verify(proved := lemma("true")(author)).status == "proved"
    result = verify(refutation("false", witness=short_run)(author))
    assert result.status == "failed" and "does not refute" in result.error
    assert counterexample(proved.statement) is None


def test_a_prefix_that_fails_a_hypothesis_is_not_tried():
    statement = lemma("true")(under_two_hypotheses_of_one_name).statement
    assert check(statement, RunModel(AMSGrad(1).run(Box(-1, 1), 1, [1] * 5))).status == "holds"


def test_a_convex_condition_is_decided_at_the_ends():
    def author(proof):
        proof.given(ForAll([(theta, -1, 1)], theta**2 <= 5 * alpha), ForAll([(p, F(p))], Abs(p(1)) <= 1))
        proof.claim(1 <= alpha)

    assert verify(refutation("false", witness=short_run)(author)).status == "refuted"


def test_a_loss_of_unknown_kind_is_not_taken_to_be_convex():
    class Dented(Linear):
        def __call__(self, p):
            return super().__call__(p) - 9 * (abs(p[0]) < 1)

    def author(proof):
        proof.given(subgradient)
        proof.claim(R_T <= 0)

    statement = lemma("false")(author).statement
    assert violation(statement, play(statement, Box(-1, 1), 1, [1])).violated
    with pytest.raises(NoViolation, match="subgradient.*sampled"):
        violation(statement, play(statement, Box(-1, 1), 1, [Dented(1)]))


@pytest.mark.parametrize("seed", range(2))
def test_no_instance_of_a_hypothesis_is_refuted(seed):
    """Each statement is proved by one use of ∀-elimination, at a value that samples are likely to miss."""
    monkey, random, tried = Monkey(seed), Random(seed), 0
    for _ in range(25):
        sort = random.choice([terms.INT, terms.REAL])
        try:
            variable, body = random.choice(VARIABLES[sort]), monkey.term(terms.BOOL, 3)
        except terms.KernelError:
            continue
        value = (
            terms.num(random.choice([7, -9, 50]))
            if sort == terms.INT
            else terms.num(1) * terms.Term("inv", terms.num(7))
        )
        guards = [terms.num(-10) <= variable, variable <= terms.num(60)][: random.randrange(3)]
        if variable in body.fixed or variable not in body.free:
            continue
        assumed = terms.forall(variable, terms.implies(*guards, body))
        claim = (terms.substitute(body, {variable: value}),)
        named = random.random() < 0.5
        statement = Statement((Hypothesis("h", assumed),) * named, (assumed,) * (not named), claim)
        assert counterexample(statement, tries=15) is None, statement
        tried += 1
    assert tried >= 4


def test_a_run_that_only_seems_to_break_a_claim_is_no_pass():
    def author(proof):
        proof.given(ForAll([(t, t >= 1)], Eq(b(t), t)), horizon)
        proof.claim(b(T) <= 30)  # only the longest runs break it

    outcome = attack(lemma("rare")(author).statement, 40)
    assert outcome.status == "undecided" and "can only be sampled" in outcome.reason
