"""No printed proof looks unfinished."""

from lemmas.setting import *
from proofcheck.library import claims
from proofcheck.printing.text import text
from proofcheck.report.outline import outline


def lines(lemma):
    def joined(pieces):
        return "".join(piece.text for piece in pieces)

    return [(joined(line.pieces), joined(line.reasons)) for line in outline(lemma, text)]


def test_an_impossible_case_is_called_so_and_the_remaining_one_is_named():
    angle = lines(claims()["adaptive-angle"])
    assert [reason for line, reason in angle if "contradiction" in line] == ["(1)", "(2)"]
    assert angle[-1][0].startswith("In the remaining case, 0 ≤ ") and angle[-1][1] == "algebra"


def test_cases_that_cover_everything_leave_none():
    for id in "reciprocal-difference", "inverse-step-monotone", "zero-scale":
        assert not [line for line, _ in lines(claims()[id]) if "remaining" in line or "contradiction" in line]


def test_a_line_with_no_reason_is_by_algebra():
    assert lines(claims()["reciprocal-difference"])[-1] == ("≤ b_t/(1 − β₁)²", "algebra")


def test_a_function_in_a_citation_stands_at_its_indices():
    @lemma()
    def cites(proof):
        proof.claim(D <= D, by=claims()["projection"](vhat=Lambda((t, i), g(t, i) ** 2), m=q, alpha_t=alpha))

    assert lines(cites)[0][1] == "projection [v̂_{t,i} := g_{t,i}², m_{t,i} := q_{t,i}, α_t := α]"
