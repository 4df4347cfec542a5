import operator
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from flint import ctx
from hypothesis import given
from hypothesis import strategies as st

from proofcheck.exact import Undecided, fused, log, real, sqrt
from proofcheck.exact.real import deferred
from proofcheck.exact.sign import impatience

TINY = real(10) ** -400


@fused
def average(b, m, g):
    return b * m + (1 - b) * g


def lazy(x):
    """The same number, with nothing to show that it is rational."""
    return average(real(Fraction(1, 3**400)), real(x), real(x))


TIES = {
    "products of roots merge": lambda: (sqrt(2) * sqrt(3), sqrt(6)),
    "square factors come out": lambda: (sqrt(8) + sqrt("1/2"), sqrt(50) / 2),
    "nothing is factored": lambda: (sqrt(7 * (2**521 - 1) ** 2), (2**521 - 1) * sqrt(7)),
    "a quotient": lambda: (1 / (sqrt(3) - sqrt(2)), sqrt(3) + sqrt(2)),
    "a negative denominator": lambda: (1 / (1 - sqrt(2)) ** 3, -((1 + sqrt(2)) ** 3)),
    "a continued fraction": lambda: (1 + 1 / (2 + 1 / (1 + sqrt(2))), sqrt(2)),
    "a nested root, squared": lambda: (sqrt(5 + 2 * sqrt(6)) ** 2, (sqrt(2) + sqrt(3)) ** 2),
    "the root of a lazy rational": lambda: (sqrt(lazy(18)), 3 * sqrt(lazy(2))),
    "a large power": lambda: (real("2/3") ** 9000 * real("3/2") ** 8999, real("2/3")),
    "equal logarithms": lambda: (log(3) * sqrt(4), log(3) + log(3)),
    "a power of a hidden zero": lambda: ((sqrt(2) * sqrt(2) - 2) ** 3, real(0)),
}


@pytest.mark.parametrize("name", TIES)
def test_ties_are_exact_and_near_misses_are_not_ties(name):
    for offset, sign in [(0, 0), (TINY, -1), (-TINY, 1)]:
        left, right = TIES[name]()
        assert left.compare(right + offset) == sign


def test_conventions_are_the_kernels():
    hidden_zero = sqrt(2) * sqrt(3) - sqrt(6)
    for zero in real(0), hidden_zero:
        assert 5 / zero == sqrt(zero) == log(zero) == zero**-2 == 0
        assert zero**0 == 1
    assert sqrt(-1) == sqrt(hidden_zero - TINY) == log(-2) == log(1) == 0
    assert real(2) ** -3 == Fraction(1, 8)


def test_division_by_what_the_ball_cannot_tell_from_zero():
    assert 1 / (sqrt(2) + TINY - sqrt(2)) == 10**400


@pytest.mark.parametrize(
    "tie", [lambda: (log(6), log(2) + log(3)), lambda: (sqrt(5 + 2 * sqrt(6)), sqrt(2) + sqrt(3))]
)
def test_ties_outside_the_scheme_are_undecided_but_near_misses_are_decided(tie):
    left, right = tie()
    with pytest.raises(Undecided):
        left.compare(right)
    assert left < right + TINY


def test_a_near_miss_among_roots_of_rationals_has_no_cap():
    digits = 12_000
    below = real(int(mpmath.libmp.isqrt(2 * 100**digits))) / 10**digits
    assert below < sqrt(2) < below + Fraction(1, 10**digits)


def test_deep_histories_need_no_recursion():
    x = y = sqrt(2)
    for _ in range(5000):
        x, y = x + sqrt(3), average(real("1/2"), y, sqrt(2))
    assert x == sqrt(2) + 5000 * sqrt(3)
    assert y.decimal(60) == sqrt(2).decimal(60)


def test_a_tie_opens_only_the_history_that_it_needs():
    opened = []

    @fused
    def watched(x):
        opened.append(x)
        return x + 1

    x = watched(sqrt(2))
    opened.clear()
    assert (x + 1) ** 2 == x * x + 2 * x + 1
    assert not opened
    assert x == sqrt(2) + 1
    assert opened


def test_refining_leaves_the_precision_of_flint_alone():
    before = ctx.prec
    sqrt(2).decimal(500)
    assert ctx.prec == before


def test_decimals_survive_cancellation():
    assert sqrt(2).decimal() == "1.4142135623730950488"
    assert Decimal((sqrt(1 + TINY) - 1).decimal()) == Decimal("5e-401")
    assert (sqrt(2) ** 2 - 2).decimal() == "0"


def test_input_is_exact_or_refused():
    assert real("0.1") == real("1/10") == real("1e-1") == real(Decimal("0.1")) != real(Fraction(0.1))
    for use in real, real(1).__add__, real(1).__eq__:
        with pytest.raises(TypeError, match="0.1 is a float"):
            use(0.1)
    for text in "nan", "1/0", "one":
        with pytest.raises(ValueError, match="not a number"):
            real(text)


leaves = st.tuples(st.integers(-6, 6), st.sampled_from([1, 2, 3, 6, 8, 12]))
trees = st.recursive(leaves, lambda tree: st.tuples(st.sampled_from("+-*/"), tree, tree), max_leaves=8)


def evaluate(tree, root, divide):
    if len(tree) == 2:
        return tree[0] * root(tree[1])
    apply = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide}[tree[0]]
    return apply(evaluate(tree[1], root, divide), evaluate(tree[2], root, divide))


@given(trees, trees, trees)
def test_random_expressions_agree_with_mpmath_and_obey_the_field_laws(a, b, c):
    x, y, z = (evaluate(tree, sqrt, operator.truediv) for tree in (a, b, c))
    with mpmath.workdps(200):
        reference = evaluate(a, mpmath.sqrt, lambda p, q: p / q if abs(q) > 1e-150 else mpmath.mpf(0))
        assert mpmath.almosteq(mpmath.mpf(x.decimal(60)), reference, 1e-58, 1e-150)
    assert x * (y + z) == x * y + z * x
    assert x * (y + z) - TINY < x * y + z * x
    assert (x / y) * y == (x if y else 0)


def test_the_same_formula_computed_twice_ties_through_nested_roots_and_logarithms():
    x = real(1)
    for k in range(2, 40):  # a history that no algebra could open
        x = 1 / (x + sqrt(k))
    for formula in lambda: sqrt(x + 1) / sqrt(x + sqrt(x + 2)) * x, lambda: x * log(x + 1) + (x + 1).exp():
        with impatience():
            assert formula() == formula() < formula() + real("1e-60")
    assert sqrt(x + 1) * x < sqrt(x + 1 + real("1e-60")) * x


def test_a_near_miss_between_roots_does_not_write_out_their_history():
    x, y, v = real(1), real(1), [real(0)]
    for k in range(2, 40):  # so that precision is quicker than algebra
        x, y = 1 / (x + sqrt(k)), 1 / (y + sqrt(k))
    for _ in range(400):  # converges, with a digit more in each round
        v.append(deferred(v[-1].ball / 10 + 2, lambda last: last / 10 + 2, (v[-1],)))
    assert sqrt(v[-1]) + x > sqrt(v[-100]) + y
    assert v[-2].exact is None


def test_a_norm_ties_with_what_it_was_scaled_to():
    a, b = 2 / sqrt(13), 3 / sqrt(13)
    assert sqrt(a**2 + b**2) == 1 == sqrt(b * b + a * a)
    assert sqrt((a - b) ** 2) == b - a


def test_with_impatience_a_tie_that_would_take_long_is_given_up(monkeypatch):
    def nested():
        x = real(1)
        for k in range(2, 14):
            x = 1 / (x + sqrt(k))
        return x

    monkeypatch.setattr("proofcheck.exact.sign.HASTY_EFFORT", 256)
    with impatience(), pytest.raises(Undecided, match="quickly"):
        nested().compare(nested() * 3 / 3)
