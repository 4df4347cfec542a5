"""Hedge (Freund and Schapire): with d experts and losses in [0, 1], the regret is at most log(d)/η + ηT."""

from sympy import Sum, exp, log

from proofcheck.proving import *
from proofcheck.proving.laws import telescoping

T, d, t, s, i, j = integers("T d t s i j")
eta = reals("eta")
loss = sequences("loss", indices=2)
rounds, experts = (t, 1, T), (i, 1, d)


@hypothesis()
def game():
    return [T >= 1, d >= 1, eta > 0, ForAll([rounds, experts], 0 <= loss(t, i), loss(t, i) <= 1)]


@definition(t, i)
def w():
    """An expert's weight after round t."""
    return exp(-eta * Sum(loss(s, i), (s, 1, t)))


@definition(t)
def Z():
    return Sum(w(t, i), experts)


@definition(t)
def paid():
    """The learner's expected loss."""
    return Sum(w(t - 1, i) * loss(t, i), experts) / Z(t - 1)


@lemma()
def potential_falls(proof):
    proof.given(game, rounds)
    proof.claim(eta * paid(t) - eta**2 <= log(Z(t - 1)) - log(Z(t)))
    with proof.suppose(experts):
        factor = proof.chain(
            exp(-eta * loss(t, i)),
            le(1 / (1 + eta * loss(t, i))),
            le(1 - eta * loss(t, i) + (eta * loss(t, i)) ** 2),
            le(1 - eta * loss(t, i) + eta**2),
        )
        each = proof.chain(
            w(t, i),
            eq(w(t - 1, i) * exp(-eta * loss(t, i)), by=w),
            le(w(t - 1, i) * (1 - eta * loss(t, i) + eta**2), by=factor),
        )
    total = proof.chain(
        Z(t),
        le((1 + eta**2) * Z(t - 1) - eta * Sum(w(t - 1, i) * loss(t, i), experts), by=termwise(each)),
        eq(Z(t - 1) * (1 - eta * paid(t) + eta**2), by=paid),
    )
    proof.chain(eta * paid(t) - eta**2, le(1 - Z(t) / Z(t - 1), by=total), le(log(Z(t - 1)) - log(Z(t))))


@lemma()
def hedge_regret(proof):
    proof.given(game, (j, 1, d))
    best = Sum(loss(s, j), (s, 1, T))
    proof.claim(Sum(paid(t), rounds) - best <= log(d) / eta + eta * T)
    start = proof.chain(Z(0), eq(Sum(1, experts), by=termwise(w)), eq(d))
    one = proof.have(w(T, j) <= Z(T), by=Z)
    end = proof.chain(-eta * best, eq(log(w(T, j)), by=w), le(log(Z(T)), by=one))
    proof.chain(
        eta * Sum(paid(t), rounds) - eta**2 * T,
        le(Sum(log(Z(t - 1)) - log(Z(t)), rounds), by=potential_falls),
        eq(log(Z(0)) - log(Z(T)), by=telescoping),
        le(log(d) + eta * best, by=[start, end]),
    )
