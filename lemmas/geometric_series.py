"""Step 4.1. The finite geometric series [F10].

The identity is stated without dividing by 1 − r, and with 0⁰ = 1, so that it covers r = 0:
the schedule that uses momentum in its first round only.
"""

from lemmas.setting import *

r = reals("r")
k, N = integers("k N")


@lemma(step="4.1")
def geometric_series(proof: Proof) -> None:
    """Multiplied by 1 − r, the series telescopes."""
    proof.given(0 <= r, r < 1, N >= 0)
    series = Sum(r**k, (k, 0, N))
    proof.claim(Eq((1 - r) * series, 1 - r ** (N + 1)), 1 - r ** (N + 1) <= 1)
    proof.chain(
        (1 - r) * series,
        eq(Sum(r**k - r ** (k + 1), (k, 0, N)), by=termwise()),
        eq(1 - r ** (N + 1), by=telescoping(f=Lambda(k, -(r ** (k + 1))))),
    )
    proof.cross_check(series, (1 - r ** (N + 1)) / (1 - r))
