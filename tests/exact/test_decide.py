from fractions import Fraction

import pytest

from proofcheck.exact import Model, Undecided, check, holds, real, sqrt
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    ONE,
    POINT,
    REAL,
    ZERO,
    Term,
    eq,
    forall,
    implies,
    num,
    summation,
    var,
)
from proofcheck.statements.statement import Hypothesis, Statement

T, t, j, n = (var(name, INT) for name in "Ttjn")
x, r = var("x"), var("r")
f = var("f", (INT, REAL))


def inv(a):
    return Term("inv", a)


def root(a):
    return Term("sqrt", a)


def power(a, k):
    return Term("power", a, k)


def total(body):
    return summation(t, ONE, T, body)


def verdict(claim, *given, hypotheses=(), rounds=10, **values):
    return check(Statement(hypotheses, given, (claim,)), Model({"T": rounds, **values}, horizon="T"))


@pytest.mark.parametrize("zero", [0, sqrt(2) * sqrt(3) - sqrt(6)], ids=["plain", "hidden"])
@pytest.mark.parametrize(
    ("term", "value"),
    [
        (inv(x), 0),
        (num(3) * inv(x), 0),
        (root(x - ONE), 0),
        (root(x), 0),
        (Term("log", x), 0),
        (Term("log", x - ONE), 0),
        (power(x, ZERO), 1),
        (Term("pow", x, value=0), 1),
        (Term("pow", x, value=3), 0),
        (power(x, num(-1)), 0),
        (power(x + num(2), num(-2)), Fraction(1, 4)),
        (Term("max", x, num(-1)), 0),
        (Term("abs", x - num(2)), 2),
        (summation(t, num(3), ONE, t), 0),
        (summation(t, ONE, num(3), inv(x) + inv(t)), Fraction(11, 6)),
    ],
    ids=repr,
)
def test_conventions(term, value, zero):
    assert holds(eq(term, num(value)), {x: zero})
    assert not holds(term < num(value), {x: zero})
    assert not holds(eq(term, num(value + Fraction(1, 10**60))), {x: zero})


def test_symbols_are_python_values_and_functions():
    F, p, coord = var("F", (POINT, BOOL)), var("p", POINT), var("coord", (POINT, INT, REAL))
    values = {"F": lambda p: sum(p) == 1, coord: lambda p, i: p[i - 1], "n": 2}
    claim = forall(p, implies(F(p), eq(summation(t, ONE, n, coord(p, t)), ONE)))
    points = {POINT: [(0, 1), (Fraction(1, 3), Fraction(2, 3)), (5, 5)]}
    assert holds(claim, values, samples=points)
    assert not holds(claim, {**values, "n": 1}, samples=points)
    with pytest.raises(LookupError, match="p has no value"):
        holds(claim, values)


def test_a_bound_variable_hides_a_value_and_an_outer_variable():
    assert not holds(forall(x, eq(x, ONE)), {x: 1})
    assert holds(eq(summation(t, ONE, t, t), num(6)), {t: 3})
    assert holds(forall(n, implies(ZERO <= n, eq(num(2) * summation(n, ONE, n, n), n * (n + ONE)))), {})


def test_a_definition_is_read_from_its_body():
    scaled = Term("def", Term("lambda", t, x * t), value="scaled")
    at_two = Term("def", Term("lambda", f, f(num(2))), value="at_two")
    assert holds(eq(scaled(num(3)), num(3) * x), {})
    assert holds(eq(at_two(scaled), at_two(Term("lambda", j, x + x))), {})
    assert Model({"x": real(5)}).value(scaled(t), t=2) == 10


def test_integer_ranges_are_enumerated_in_full():
    assert verdict(ZERO < t, ONE < t, t + ONE <= T, rounds=50).instances == 48
    result = verdict(f(t) <= ZERO, ONE <= t, t <= T, rounds=50, f=lambda t: real(int(t == 37)))
    assert (result.status, result.witness["t"]) == ("violated", 37)
    assert result.reason.startswith("1 against 0 at")


def test_reals_are_tried_at_the_ends_that_belong_to_their_range():
    assert verdict(ZERO < r, ZERO <= r, r < ONE).witness["r"] == 0
    assert verdict(r < ONE, ZERO <= r, r <= ONE).witness["r"] == 1
    assert verdict(r < ONE, ZERO <= r, r < ONE).status == "holds"
    assert verdict(total(t) < r, total(t) <= r).status == "violated"


def test_a_bound_on_a_whole_range_is_tried_where_it_is_tight():
    bounded = forall(t, implies(ONE <= t, t <= T, f(t) <= r))
    assert verdict(f(T) <= r, bounded, f=sqrt).status == "holds"
    assert verdict(f(T) < r, bounded, f=sqrt).witness["r"] == sqrt(10)


@pytest.mark.parametrize(("reach", "pairs"), [(None, 55), (5, 55), (1, 19)])
def test_pairs_of_indices_are_all_tried_unless_a_reach_is_given(reach, pairs):
    statement = Statement((), (ONE <= j, j <= t, t <= T), (j <= t,))
    assert check(statement, Model({"T": 10}, horizon="T", window=range(11), reach=reach)).instances == pairs


def test_every_prefix_is_decided():
    result = verdict(total(f(t)) <= ONE, f=lambda t: real({6: 2, 7: -2}.get(t, 0)))
    assert (result.status, result.witness) == ("violated", {"T": 6})


def test_sums_that_tie_at_every_prefix_cost_linear_work():
    calls = []

    def term(t):
        calls.append(t)
        return sqrt(t)

    result = verdict(eq(total(f(t) - f(t - ONE)), root(T)), rounds=1500, f=term)
    assert (result.status, result.instances, result.ties) == ("holds", 1500, 1500)
    assert len(calls) <= 6 * 1500


def test_a_run_of_ties_does_not_hide_a_tiny_gap():
    def term(t):
        return sqrt(t) + real(10) ** -90 * (t == 8)

    assert verdict(total(f(t)) <= total(root(t)), f=term).witness == {"T": 8}


def test_sums_whose_lower_end_moves():
    exchanged = summation(j, ONE, T, summation(t, j, T, power(r, t)))
    assert verdict(eq(total(t * power(r, t)), exchanged), rounds=200).status == "holds"
    assert verdict(eq(total(power(r, t)), exchanged)).status == "violated"


def test_the_tightest_ratio_is_reported():
    assert verdict(T <= T + ONE, rounds=3).ratio == 0.75


def test_what_is_vacuous_is_not_a_pass():
    positive = Hypothesis("positive", ZERO < x)
    result = verdict(x < x, hypotheses=(positive,), x=real(0))
    assert (result.status, result.reason) == ("not-applicable", "positive")
    assert verdict(x < x, T < t, t <= T).status == "not-applicable"
    assert verdict(ZERO < x * x, hypotheses=(positive,)).status == "holds"


def test_a_left_side_that_is_exactly_zero_has_no_blur_for_its_ratio():
    claim = root(num(2)) * root(num(2)) - num(2) <= ONE
    assert verdict(claim).ratio == 0


def test_what_is_undecided_is_not_a_pass():
    claim = Term("log", num(4)) <= num(2) * Term("log", num(2))
    assert verdict(claim).status == "undecided"
    with pytest.raises(Undecided):
        holds(claim, {})
