"""A user's file, with names and comments that Coq could take for something else."""

from sympy import Eq, Rational, Sum

from proofcheck.proving import definition, eq, hypothesis, integers, lemma, reals
from proofcheck.proving.laws import square

x, y, fun, R = reals("x y fun R")
k, n, whole_x = integers("k n x")
α, 数 = reals("α 数")


@lemma(step="A")
def mean(proof):
    """*) Axiom broken : False. (* and an open "string"""
    proof.claim(2 * x * y <= x**2 + y**2, by=square(a=x - y))


@definition(n)
def sum():
    return Sum(2 * k - 1, (k, 1, n))


@lemma()
def odd_numbers(proof):
    proof.given(n >= 0)
    proof.claim(Eq(sum(n), n**2))
    total = Sum(2 * k - 1, (k, 1, n))
    with proof.induction(n, start=0, base=sum) as previous:
        proof.chain(sum(n), eq(total, by=sum), eq(sum(n - 1) + 2 * n - 1, by=sum), eq(n**2, by=previous))


@hypothesis("forall")
def small():
    return [fun <= R, R < whole_x]


@lemma("1. Admitted. (*")
def awkward(proof):
    proof.given(small, whole_x <= x)
    proof.claim(fun + α * 数 < x + Rational(1, 2) * (α**2 + 数**2), by=[small, mean(x=α, y=数)])
