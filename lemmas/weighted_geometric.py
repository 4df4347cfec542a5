"""Step 4.1. Σ t λ^(t−1) ≤ 1/(1 − λ)², whatever T is.

Write the term t λ^(t−1) as t copies of λ^(t−1), stacked in rows j = 1..t. Each row is then the
tail of a geometric series, and the rows' totals form another one. No derivative or limit is needed.
"""

from lemmas.geometric_series import geometric_series
from lemmas.setting import *

j, k = integers("j k")


@lemma(step="4.1")
def sum_reindex(proof: Proof) -> None:
    """Count the triangle j ≤ t by rows. A further round adds one copy of its term to every row."""
    proof.given(T >= 0)
    weighted, by_rows = Sum(t * lam ** (t - 1), rounds), Sum(lam ** (t - 1), (t, j, T), (j, 1, T))
    proof.claim(Eq(weighted, by_rows))
    with proof.induction(T, start=0) as previous:
        proof.chain(
            weighted,
            eq(Sum(lam ** (t - 1), (t, j, T - 1), (j, 1, T - 1)) + T * lam ** (T - 1), by=previous),
            eq(Sum(Sum(lam ** (t - 1), (t, j, T - 1)) + lam ** (T - 1), (j, 1, T))),
            eq(by_rows, by=termwise()),
        )


@lemma(step="4.1")
def geometric_tail(proof: Proof) -> None:
    """A row is its first term times a geometric series."""
    proof.given(0 <= lam, lam < 1, (j, 1, T))
    row = Sum(lam ** (t - 1), (t, j, T))
    proof.claim(row <= lam ** (j - 1) / (1 - lam))
    proof.chain(
        row,
        eq(Sum(lam ** (k + j - 1), (k, 0, T - j)), by=shift),
        eq(lam ** (j - 1) * Sum(lam**k, (k, 0, T - j)), by=termwise(power_add(a=lam, m=j - 1, n=k))),
        le(lam ** (j - 1) / (1 - lam), by=geometric_series(r=lam, N=T - j)),
    )
    proof.cross_check(row, (lam ** (j - 1) - lam**T) / (1 - lam))


@lemma(step="4.1")
def weighted_geometric(proof: Proof) -> None:
    """The weights t cost only a second factor 1/(1 − λ)."""
    proof.given(0 <= lam, lam < 1, T >= 1)
    weighted = Sum(t * lam ** (t - 1), rounds)
    proof.claim(weighted <= 1 / (1 - lam) ** 2)
    proof.chain(
        weighted,
        eq(Sum(lam ** (t - 1), (t, j, T), (j, 1, T)), by=sum_reindex),
        le(Sum(lam ** (j - 1) / (1 - lam), (j, 1, T)), by=termwise(geometric_tail)),
        le(1 / (1 - lam) ** 2, by=geometric_tail(j=1)),
    )
    proof.cross_check(weighted, (1 - (T + 1) * lam**T + T * lam ** (T + 1)) / (1 - lam) ** 2)
