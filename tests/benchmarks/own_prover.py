"""The same eight steps in proofcheck. The two scalar ones are stated as the peer states them."""

from sympy import Eq

from proofcheck.library import claims
from proofcheck.proving import eq, le, lemma, reals
from proofcheck.proving.laws import square

IDS = "geometric-series weighted-geometric sqrt-increment inverse-sqrt-sum"
IDS += " reciprocal-difference second-moment-bound"
LEMMAS = [claims()[id] for id in IDS.split()]
a, b, b0, beta, g, m, m0, q, r, r0, w, z, D = reals("a b b0 beta g m m0 q r r0 w z D")


@lemma()
def scalar_one_step(proof):
    proof.given(0 <= b, b < 1, a > 0, q > 0, Eq(m, b * m0 + (1 - b) * g), w**2 <= (z - a * m / q) ** 2)
    bound = (q * (z**2 - w**2) / a + a * m**2 / q + b * a * m0**2 / q + b * q * z**2 / a) / (2 * (1 - b))
    proof.claim(g * z <= bound)
    descent = proof.have(m * z <= q * (z**2 - w**2) / (2 * a) + a * m**2 / (2 * q))
    young = proof.have(-m0 * z <= a * m0**2 / (2 * q) + q * z**2 / (2 * a), by=square(a=a * m0 + q * z))
    proof.chain(g * z, eq((m * z - b * m0 * z) / (1 - b)), le(bound, by=[descent, young]))


@lemma()
def telescoping_step(proof):
    proof.given(0 <= b, b <= beta, 0 <= b0, b0 <= beta, beta < 1, 0 <= r0, r0 <= r, z**2 <= D**2)
    coefficient, cost = r / (1 - b) - r0 / (1 - b0), (r - r0) / (1 - beta) + b * r / (1 - beta) ** 2
    proof.claim(coefficient * z**2 <= D**2 * cost)
    bounded = proof.chain(
        coefficient,
        eq((r - r0) / (1 - b0) + r * (b - b0) / ((1 - b) * (1 - b0))),
        le((r - r0) / (1 - beta) + r * b / ((1 - b) * (1 - b0))),
        le(cost),
    )
    proof.chain(coefficient * z**2, le(cost * z**2, by=bounded), le(D**2 * cost))


def eight_steps():
    return [claim.theorem for claim in (*LEMMAS, scalar_one_step, telescoping_step)]
