"""The gate reads what the author typed, and refuses what SymPy would get wrong."""

import pytest
import sympy
from sympy import Eq, Function, Min, Piecewise, Rational, Sum, Symbol, sqrt

from proofcheck.kernel.gate import read
from proofcheck.kernel.terms import KernelError
from proofcheck.printing.text import text
from proofcheck.proving import ProofError, integers, lemma, reals, sequences

x, y = reals("x y")
t, T = integers("t T")
f = sequences("f")
simplified_already = [(x + y) / (x + y)]


@pytest.mark.parametrize(
    "typed, printed",
    [
        (lambda: x / x, "x/x"),
        (lambda: sqrt(x) ** 2, "(√x)²"),
        (lambda: x * (y**2 / x), "x·(y²/x)"),
        (lambda: x - (y - x), "x − (y − x)"),
        (lambda: Min(x, y), "min(x, y)"),
        (lambda: 0 <= x, "0 ≤ x"),
        (lambda: Sum(f(t) / f(t), (t, 1, T)), "Σ_{t=1..T} f_t/f_t"),
        (lambda: Sum(x, (t, 3, 1)), "Σ_{t=3..1} x"),
    ],
)
def test_an_expression_stays_as_typed(typed, printed):
    with sympy.evaluate(False):
        assert text(read(typed())) == printed


@pytest.mark.parametrize(
    "claim, reason",
    [
        (lambda: x == x, r"a bool \(True\)"),
        (lambda: 1 <= 2, r"a bool \(True\)"),
        (lambda: x <= 1 / 3, r"a float \(0.333"),
        (lambda: 1 <= t <= T, "write a <= b <= c as the two relations"),
        (lambda: Symbol("z", positive=True) >= x, "carries assumptions"),
        (lambda: x <= Function("h")(x), "h is not part of the language"),
        (lambda: x <= Piecewise((x, x > 0), (y, True)), "Piecewise is not part of the language"),
        (lambda: Sum(x, (t, 1, sympy.oo)) <= x, "Infinity is not part of the language"),
        (lambda: x ** Rational(1, 3) <= x, "exponent must be an integer"),
        (lambda: x**10**9 <= x, "at most 200"),
        (lambda: f(x) <= x, "sort integer, not real"),
        (lambda: x + y, "expected a relation"),
        (lambda: "x <= x", "a str is not a SymPy expression"),
    ],
)
def test_a_doubtful_statement_is_refused_by_name(claim, reason):
    with pytest.raises(ProofError, match=f"test_gate.py:[0-9]+: .*{reason}"):
        _ = lemma("doubtful")(lambda proof: proof.claim(claim())).statement


@pytest.mark.parametrize("build", [lambda: sqrt(x) ** 2, lambda: x * y / y, lambda: f(t) / f(t)])
def test_a_root_or_quotient_cannot_be_built_where_sympy_would_simplify_it(build):
    with pytest.raises(KernelError, match="build this inside a lemma"):
        build()


def test_an_expression_built_outside_the_lemma_is_refused():
    @lemma()
    def quotient(proof):
        proof.claim(Eq(*simplified_already, 1))

    with pytest.raises(ProofError, match="simplified_already was built outside"):
        _ = quotient.theorem
