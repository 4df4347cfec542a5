"""Two processes give the verdicts that one would."""

from proofcheck.library.sharing import verify_all
from proofcheck.library.verification import verify
from proofcheck.proving import lemma, reals

x = reals("x")


def test_each_claim_keeps_its_verdict_and_its_place():
    def bound(n):
        return lemma(f"bound-{n}")(lambda proof: proof.claim(n * x <= x**2 + 1))

    circle = lemma("circle")(lambda proof: proof.claim(x < x, by=circle))
    unreadable = lemma("unreadable")(lambda proof: proof.claim(x <= 0.5))
    claims = [*map(bound, range(5)), circle, unreadable]
    results = verify_all(claims)
    assert [result.status for result in results] == ["proved"] * 3 + ["failed"] * 4
    assert results == [*map(verify, claims)]
