"""The gate reads what the author typed, and refuses what SymPy would get wrong."""

import pytest
import sympy
from sympy import Eq, Function, Min, Piecewise, Rational, Sum, Symbol, sqrt

from proofcheck.kernel.gate import read
from proofcheck.kernel.terms import KernelError
from proofcheck.printing.text import text
from proofcheck.proving import BOOL, INT, ProofError, function, integers, lemma, reals, sequences

x, y = reals("x y")
t, T = integers("t T")
f = sequences("f")
P = function("P", [INT], BOOL)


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
        (lambda: x == x, "write Eq"),
        (lambda: 1 <= 2, r"a bool \(True\)"),
        (lambda: x <= 1 / 3, r"a float \(0.333"),
        (lambda: 1 <= t <= T, "write a <= b <= c as the two relations"),
        (lambda: Symbol("z", positive=True) >= x, "carries assumptions"),
        (lambda: x <= Function("h")(x), "h is not part of the language"),
        (lambda: x <= Piecewise((x, x > 0), (y, True)), "Piecewise is not part of the language"),
        (lambda: Sum(x, (t, 1, sympy.oo)) <= x, "Infinity is not part of the language"),
        (lambda: x ** Rational(1, 3) <= x, "exponent must be an integer"),
        (lambda: f(x) <= x, "sort integer, not real"),
        (lambda: x + y, "expected a relation"),
        (lambda: "x <= x", "a str is not a SymPy expression"),
    ],
)
def test_a_doubtful_statement_is_refused_by_name(claim, reason):
    with pytest.raises(ProofError, match=f"test_gate.py:[0-9]+: .*{reason}"):
        _ = lemma("doubtful")(lambda proof: proof.claim(claim())).statement


@pytest.mark.parametrize(
    "build",
    [
        lambda: x + 1,
        lambda: 2 * f(t),
        lambda: -x,
        lambda: x / x,
        lambda: x**2,
        lambda: x <= y,
        lambda: sqrt(x),
        lambda: abs(x),
        lambda: sympy.log(f(t)),
        lambda: sympy.exp(x),
        lambda: sympy.Max(x, y),
        lambda: Min(x, 1),
        lambda: Sum(f(t), (t, 1, 3)),
        lambda: Sum(1, (t, 1, T)),
        lambda: sympy.Lambda(t, 1),
        lambda: Eq(x, x),
        lambda: sympy.And(P(t), P(t)),
        lambda: sympy.Implies(P(t), P(t)),
        lambda: sympy.Mul(x, 0),
        lambda: sympy.simplify(x),
    ],
)
def test_sympy_cannot_touch_our_symbols_where_it_would_simplify(build):
    with pytest.raises(KernelError, match="build this inside a lemma"):
        build()


def test_a_long_sum_is_read_flat_and_a_short_one_as_typed():
    with sympy.evaluate(False):
        short, long = (read(sum([x] * length, y)) for length in (399, 400))
    assert (len(short.args), len(long.args)) == (2, 401)
