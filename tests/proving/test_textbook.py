"""Steps that a paper would not spell out, each with no reason or the natural one, beside a false neighbour.

A row is the givens, the true claim, the false one, and perhaps a reason.
"""

from pathlib import Path

import pytest
from sympy import Abs, And, Eq, Max, Min, Rational, Sum, exp, log, sqrt

from proofcheck import coq, library
from proofcheck.printing.text import text
from proofcheck.proving import (
    INT,
    POINT,
    REAL,
    ForAll,
    ProofError,
    function,
    integers,
    lemma,
    reals,
    sequences,
    termwise,
)
from proofcheck.proving.laws import cauchy_schwarz, exchange, log_difference, telescoping
from proofcheck.proving.textbook import step

T, t, s, d, i, j = integers("T t s d i j")
a, b, c, eta, G = reals("a b c eta G")
w, x, y, g = sequences("w x y g")
M = sequences("M", indices=2)
phi, point = function("phi", [REAL]), function("point", [INT], POINT)
rounds, coordinates = (t, 1, T), (i, 1, d)


def over_t(term):
    return Sum(term, rounds)


def over_i(term):
    return Sum(term, coordinates)


def each_t(*formulas):
    return ForAll([rounds], *formulas)


def each_i(*formulas):
    return ForAll([coordinates], *formulas)


def norm(term):
    return sqrt(over_i(term**2))


STEPS = {
    # Rewriting under a sum and inside an argument
    "under-sum": lambda: (
        [each_i(Eq(y(i), x(i) - g(i))), c <= over_i(y(i) ** 2)],
        c <= over_i((x(i) - g(i)) ** 2),
        c <= over_i((x(i) + g(i)) ** 2),
    ),
    "under-sum-termwise": lambda: (*STEPS["under-sum"](), termwise),
    "under-root": lambda: (
        [each_i(Eq(y(i), x(i) - g(i)))],
        Eq(norm(y(i)), norm(x(i) - g(i))),
        Eq(norm(y(i)), norm(x(i))),
    ),
    "under-two-sums": lambda: (
        [ForAll([rounds, coordinates], Eq(M(t, i), w(t) * x(i)))],
        Eq(over_t(over_i(M(t, i))), over_t(w(t)) * over_i(x(i))),
        Eq(over_t(over_i(M(t, i))), over_t(w(t))),
    ),
    "under-sum-by-scalar": lambda: (
        [Eq(a, b)],
        Eq(over_t(phi(a * g(t))), over_t(phi(b * g(t)))),
        Eq(over_t(phi(a * g(t))), over_t(phi(g(t)))),
    ),
    "empty-sum-in-argument": lambda: (
        [],
        Eq(phi(Sum(g(s), (s, 1, 0))), phi(0)),
        Eq(phi(Sum(g(s), (s, 1, 1))), phi(0)),
    ),
    "last-term-in-argument": lambda: (
        [t >= 1],
        Eq(phi(Sum(g(s), (s, 1, t))), phi(Sum(g(s), (s, 1, t - 1)) + g(t))),
        Eq(phi(Sum(g(s), (s, 1, t))), phi(g(t))),
    ),
    "last-term-under-root": lambda: (
        [t >= 1],
        Eq(sqrt(Sum(g(s) ** 2, (s, 1, t))), sqrt(Sum(g(s) ** 2, (s, 1, t - 1)) + g(t) ** 2)),
        Eq(sqrt(Sum(g(s) ** 2, (s, 1, t))), g(t)),
    ),
    "cancelling-in-argument": lambda: ([a > 0], Eq(phi(a * b / a), phi(b)), Eq(phi(c * b / c), phi(b))),
    "recurrence-in-argument": lambda: (
        [each_t(Eq(x(t + 1), x(t) - eta * g(t))), (s, 2, T)],
        Eq(phi(x(s)), phi(x(s - 1) - eta * g(s - 1))),
        Eq(phi(x(s)), phi(x(s - 1) - eta * g(s))),
    ),
    "nested-arguments": lambda: (
        [a <= b, b <= a],
        Eq(phi(phi(a) + 1), phi(1 + phi(b))),
        Eq(phi(phi(a)), phi(b)),
    ),
    "clip": lambda: ([Eq(c, Max(-1, Min(1, b))), a <= 1, a <= b], And(a <= c, c <= 1), c <= b),
    "coordinate-of-iterate": lambda: ([], 0 <= point(t)(i) ** 2, 0 <= point(t)(i)),
    "both-ways-to-a-coordinate": lambda: ([], Eq(point(t)(i), point(t, i)), Eq(point(t)(i), point(i, t))),
    # Term by term
    "cited-for-all": lambda: (
        [each_t(x(t) <= y(t))],
        over_t(x(t)) <= over_t(y(t)),
        over_t(x(t)) < over_t(y(t)),
    ),
    "another-index": lambda: (
        [each_t(x(t) <= y(t)), rounds],
        Sum(x(s), (s, 1, t)) <= Sum(y(s), (s, 1, t)),
        Sum(x(s), (s, 0, t)) <= Sum(y(s), (s, 0, t)),
    ),
    "weighted": lambda: (
        [each_t(x(t) <= y(t), 0 <= w(t))],
        over_t(w(t) * x(t)) <= over_t(w(t) * y(t)),
        over_t(g(t) * x(t)) <= over_t(g(t) * y(t)),
    ),
    "constant-bound": lambda: ([T >= 0, each_t(x(t) <= G)], over_t(x(t)) <= G * T, over_t(x(t)) <= G),
    "bound-on-squares": lambda: (
        [T >= 1, each_t(Abs(g(t)) <= G)],
        over_t(g(t) ** 2) <= T * G**2,
        over_t(g(t) ** 2) <= T * G,
    ),
    "norm-of-bounded": lambda: (
        [d >= 1, G >= 0, each_i(Abs(g(i)) <= G)],
        norm(g(i)) <= G * sqrt(d),
        norm(g(i)) <= G,
    ),
    "no-reason": lambda: (
        [],
        over_i(2 * x(i) * y(i)) <= over_i(x(i) ** 2) + over_i(y(i) ** 2),
        over_i(3 * x(i) * y(i)) <= over_i(x(i) ** 2) + over_i(y(i) ** 2),
    ),
    "in-a-denominator": lambda: (
        [d >= 1, each_i(0 < x(i), x(i) <= y(i))],
        1 / over_i(y(i)) <= 1 / over_i(x(i)),
        1 / over_i(x(i)) <= 1 / over_i(y(i)),
    ),
    "all-zero": lambda: ([each_t(Eq(g(t), 0))], Eq(over_t(w(t) * g(t)), 0), Eq(over_t(w(t) + g(t)), 0)),
    "inverse-roots": lambda: ([T >= 1], sqrt(T) <= over_t(1 / sqrt(t)), T <= over_t(1 / sqrt(t))),
    "bound-on-a-table": lambda: (
        [T >= 1, d >= 1, ForAll([rounds, coordinates], Abs(M(t, i)) <= G)],
        over_t(over_i(M(t, i) ** 2)) <= T * d * G**2,
        over_t(over_i(M(t, i) ** 2)) <= T * G**2,
    ),
    # A part against the whole
    "term": lambda: ([(j, 1, d)], g(j) ** 2 <= over_i(g(i) ** 2), g(j) <= over_i(g(i))),
    "last-term": lambda: ([d >= 1, each_i(0 <= w(i))], w(d) <= over_i(w(i)), w(d + 1) <= over_i(w(i))),
    "first-term": lambda: ([d >= 1], Abs(g(1)) <= over_i(Abs(g(i))), Abs(g(0)) <= over_i(Abs(g(i)))),
    "term-of-differences": lambda: (
        [(j, 1, d)],
        (x(j) - y(j)) ** 2 <= over_i((x(i) - y(i)) ** 2),
        x(j) ** 2 <= over_i((x(i) - y(i)) ** 2),
    ),
    "term-and-norm": lambda: ([(j, 1, d)], Abs(g(j)) <= norm(g(i)), Abs(g(j)) < norm(g(i))),
    "term-of-double-sum": lambda: (
        [(s, 1, T), (j, 1, d)],
        M(s, j) ** 2 <= over_t(over_i(M(t, i) ** 2)),
        M(j, s) ** 2 <= over_t(over_i(M(t, i) ** 2)),
    ),
    "two-terms": lambda: (
        [d >= 2, each_i(0 <= w(i))],
        w(1) + w(d) <= over_i(w(i)),
        w(1) + w(2) + w(d) <= over_i(w(i)),
    ),
    "zero-norm": lambda: ([(j, 1, d), Eq(over_i(g(i) ** 2), 0)], Eq(g(j), 0), Eq(g(j + 1), 0)),
    "prefix": lambda: (
        [rounds],
        Sum(g(s) ** 2, (s, 1, t)) <= Sum(g(s) ** 2, (s, 1, T)),
        Sum(g(s), (s, 1, t)) <= Sum(g(s), (s, 1, T)),
    ),
    "middle": lambda: (
        [1 <= s, s <= j, j <= T, each_t(0 <= w(t))],
        Sum(w(t), (t, s, j)) <= over_t(w(t)),
        over_t(w(t)) <= Sum(w(t), (t, s, j)),
    ),
    "prefix-under-root": lambda: (
        [rounds],
        sqrt(Sum(g(s) ** 2, (s, 1, t))) <= sqrt(Sum(g(s) ** 2, (s, 1, T))),
        sqrt(Sum(g(s) ** 2, (s, 0, t))) <= sqrt(Sum(g(s) ** 2, (s, 1, T))),
    ),
    "share": lambda: ([(j, 1, d), each_i(0 < w(i))], w(j) / over_i(w(i)) <= 1, w(j) / over_i(w(i)) < 1),
    "perhaps-empty": lambda: (
        [],
        Sum(g(t) ** 2, (t, 3, T)) <= over_t(g(t) ** 2),
        Sum(g(t) ** 2, (t, 0, T)) <= over_t(g(t) ** 2),
    ),
    # Ranges
    "halves": lambda: (
        [T >= 0],
        Eq(Sum(g(t), (t, 1, 2 * T)), over_t(g(t)) + over_t(g(t + T))),
        Eq(Sum(g(t), (t, 1, 2 * T)), 2 * over_t(g(t))),
    ),
    "split": lambda: (
        [rounds],
        Eq(Sum(g(s), (s, 1, T)), Sum(g(s), (s, 1, t)) + Sum(g(s), (s, t + 1, T))),
        Eq(Sum(g(s), (s, 1, T)), Sum(g(s), (s, 1, t)) + Sum(g(s), (s, t, T))),
    ),
    "split-around": lambda: (
        [(j, 1, d)],
        Eq(over_i(g(i)), Sum(g(i), (i, 1, j - 1)) + g(j) + Sum(g(i), (i, j + 1, d))),
        Eq(over_i(g(i)), Sum(g(i), (i, 1, j - 1)) + Sum(g(i), (i, j + 1, d))),
    ),
    "shift": lambda: (
        [],
        Eq(over_t(g(t - 1)), Sum(g(s), (s, 0, T - 1))),
        Eq(over_t(g(t - 1)), Sum(g(s), (s, 0, T))),
    ),
    "reverse": lambda: (
        [],
        Eq(over_t(a ** (T - t)), Sum(a**s, (s, 0, T - 1))),
        Eq(over_t(a ** (T - t)), over_t(a**t)),
    ),
    "rectangle": lambda: (
        [],
        Eq(over_t(w(t) * over_i(M(t, i))), over_i(over_t(w(t) * M(t, i)))),
        Eq(over_t(over_i(M(t, i))), over_i(over_t(M(i, t)))),
    ),
    "triangle": lambda: (
        [],
        Eq(Sum(M(s, t), (s, 1, t), rounds), Sum(M(s, t), (t, s, T), (s, 1, T))),
        Eq(Sum(M(s, t), (s, 1, t), rounds), Sum(M(s, t), (t, 1, s), (s, 1, T))),
        exchange,
    ),
    "triangle-with-factors": lambda: (
        [],
        Eq(
            over_t(w(t) * Sum(a ** (t - s) * g(s), (s, 1, t))),
            Sum(g(s) * Sum(w(t) * a ** (t - s), (t, s, T)), (s, 1, T)),
        ),
        Eq(over_t(w(t) * Sum(g(s), (s, 1, t))), over_t(w(t)) * over_t(g(t))),
        exchange,
    ),
    "strict-triangle": lambda: (
        [T >= 1],
        Eq(Sum(M(s, t), (s, 1, t - 1), rounds), Sum(M(s, t), (t, s + 1, T), (s, 1, T))),
        Eq(Sum(M(s, t), (s, 1, t - 1), rounds), Sum(M(s, t), (t, s, T), (s, 1, T))),
        exchange,
    ),
    "triangle-counted": lambda: (
        [],
        Eq(Sum(g(s), (s, 1, t), rounds), over_t((T - t + 1) * g(t))),
        Eq(Sum(g(s), (s, 1, t), rounds), over_t(t * g(t))),
        exchange,
    ),
    # Strict sums
    "one-strict-term": lambda: (
        [T >= 1, each_t(x(t) <= y(t)), x(1) < y(1)],
        over_t(x(t)) < over_t(y(t)),
        Sum(x(t), (t, 2, T)) < Sum(y(t), (t, 2, T)),
    ),
    "positive": lambda: ([d >= 1, each_i(w(i) > 0)], 0 < over_i(w(i)), 1 < over_i(w(i)), termwise),
    "strictly-less": lambda: (
        [d >= 1, each_i(x(i) < y(i))],
        over_i(x(i)) < over_i(y(i)),
        Sum(x(i), (i, 2, d)) < Sum(y(i), (i, 2, d)),
    ),
    "strictly-less-termwise": lambda: (*STEPS["strictly-less"](), termwise),
    "one-positive-term": lambda: ([(j, 1, d), 0 < g(j)], 0 < over_i(g(i) ** 2), 0 < over_i(g(i))),
    "partition-function": lambda: (
        [d >= 1],
        Eq(over_i(exp(g(i)) / over_i(exp(g(i)))), 1),
        Eq(over_i(g(i) / over_i(g(i))), 1),
    ),
    # The triangle and Cauchy–Schwarz inequalities
    "triangle-inequality": lambda: (
        [],
        Abs(over_t(g(t))) <= over_t(Abs(g(t))),
        over_t(Abs(g(t))) <= Abs(over_t(g(t))),
        termwise,
    ),
    "weighted-triangle": lambda: (
        [each_t(0 <= w(t))],
        Abs(over_t(w(t) * g(t))) <= over_t(w(t) * Abs(g(t))),
        Abs(over_t(x(t) * g(t))) <= over_t(x(t) * Abs(g(t))),
    ),
    "triangle-of-differences": lambda: (
        [],
        Abs(over_t(x(t)) - over_t(y(t))) <= over_t(Abs(x(t) - y(t))),
        Abs(over_t(x(t)) - over_t(y(t))) <= over_t(Abs(x(t) + y(t))),
    ),
    "hoelder": lambda: (
        [each_i(Abs(g(i)) <= G)],
        Abs(over_i(g(i) * x(i))) <= G * over_i(Abs(x(i))),
        Abs(over_i(g(i) * x(i))) <= G * Abs(over_i(x(i))),
    ),
    "three-points": lambda: (
        [],
        Abs(a - c) <= Abs(a - b) + Abs(b - c),
        Abs(a - c) <= Abs(a - b) - Abs(b - c),
    ),
    "reverse-triangle": lambda: ([], Abs(Abs(a) - Abs(b)) <= Abs(a - b), Abs(a - b) <= Abs(Abs(a) - Abs(b))),
    "squared": lambda: (
        [],
        over_i(x(i) * y(i)) ** 2 <= over_i(x(i) ** 2) * over_i(y(i) ** 2),
        over_i(x(i) * y(i)) <= over_i(x(i) ** 2) * over_i(y(i) ** 2),
        cauchy_schwarz,
    ),
    "absolute": lambda: (
        [],
        Abs(over_i(x(i) * y(i))) <= norm(x(i)) * norm(y(i)),
        norm(x(i)) * norm(y(i)) <= Abs(over_i(x(i) * y(i))),
        cauchy_schwarz,
    ),
    "with-a-difference": lambda: (
        [],
        over_i(g(i) * (x(i) - y(i))) <= norm(x(i) - y(i)) * norm(g(i)),
        over_i(g(i) * (x(i) - y(i))) <= norm(x(i)) * norm(g(i)),
        cauchy_schwarz,
    ),
    "with-weights": lambda: (
        [each_i(0 < w(i))],
        over_i(x(i) * y(i)) ** 2 <= over_i(w(i) * x(i) ** 2) * over_i(y(i) ** 2 / w(i)),
        over_i(x(i) * y(i)) ** 2 <= over_i(w(i) * x(i) ** 2) * over_i(y(i) ** 2),
        cauchy_schwarz,
    ),
    "against-ones": lambda: (
        [d >= 1],
        over_i(x(i)) ** 2 <= d * over_i(x(i) ** 2),
        over_i(x(i)) ** 2 <= over_i(x(i) ** 2),
        cauchy_schwarz,
    ),
    "one-norm": lambda: (
        [d >= 1],
        over_i(Abs(x(i))) <= sqrt(d) * norm(x(i)),
        over_i(Abs(x(i))) <= norm(x(i)),
        cauchy_schwarz,
    ),
    "minkowski": lambda: (
        [],
        norm(x(i) + y(i)) <= norm(x(i)) + norm(y(i)),
        norm(x(i) + y(i)) <= norm(x(i)),
        cauchy_schwarz,
    ),
    # Telescoping
    "forward": lambda: (
        [T >= 1],
        Eq(over_t(w(t) - w(t + 1)), w(1) - w(T + 1)),
        Eq(over_t(w(t) - w(t + 1)), w(1) - w(T)),
        telescoping,
    ),
    "scaled": lambda: (
        [T >= 1, eta > 0],
        Eq(over_t((w(t) - w(t - 1)) / eta), (w(T) - w(0)) / eta),
        Eq(over_t((w(t) - w(t - 1)) / eta), w(T) - w(0)),
        telescoping,
    ),
    "of-squares": lambda: (
        [T >= 1, eta > 0],
        over_t(((x(t) - a) ** 2 - (x(t + 1) - a) ** 2) / (2 * eta)) <= (x(1) - a) ** 2 / (2 * eta),
        over_t((x(t) - a) ** 2 - (x(t + 1) - a) ** 2) <= (x(T + 1) - a) ** 2,
        telescoping,
    ),
    "with-the-index": lambda: (
        [T >= 0],
        Eq(over_t((t - 1) * w(t - 1) - t * w(t)), -T * w(T)),
        Eq(over_t(t * w(t - 1) - t * w(t)), -T * w(T)),
        telescoping,
    ),
    "of-logs": lambda: (
        [T >= 1],
        Eq(over_t(log(t + 1) - log(t)), log(T + 1)),
        Eq(over_t(log(t + 1) - log(t)), log(T)),
        telescoping,
    ),
    "of-inverses": lambda: (
        [T >= 1],
        over_t(1 / t - 1 / (t + 1)) <= 1,
        over_t(1 / t - 1 / (t + 1)) <= Rational(1, 2),
        telescoping,
    ),
    "of-powers": lambda: (
        [T >= 1],
        Eq(over_t(a ** (t - 1) - a**t), 1 - a**T),
        Eq(over_t(a ** (t - 1) - a**t), a - a**T),
        telescoping,
    ),
    "with-a-remainder": lambda: (
        [T >= 1, each_t(g(t) <= w(t) - w(t + 1) + c)],
        over_t(g(t)) <= w(1) - w(T + 1) + c * T,
        over_t(g(t)) <= w(1) + c * T,
        telescoping,
    ),
    "of-sums": lambda: (
        [T >= 1],
        Eq(over_t(over_i(M(t, i) - M(t + 1, i))), over_i(M(1, i) - M(T + 1, i))),
        Eq(over_t(over_i(M(t, i) - M(t + 1, i))), over_i(M(1, i))),
        telescoping,
    ),
    # Young and AM–GM
    "young": lambda: (
        [eta > 0],
        a * b <= a**2 / (2 * eta) + eta * b**2 / 2,
        a * b <= a**2 / (2 * eta) + eta * b**2 / 3,
    ),
    "young-absolute": lambda: (
        [eta > 0],
        Abs(a * b) <= eta * a**2 + b**2 / (4 * eta),
        Abs(a * b) <= eta * a**2 + b**2 / (5 * eta),
    ),
    "young-by-a-sum": lambda: (
        [0 <= c, c < 1, eta > 0],
        2 * a * b <= (1 - c) * a**2 / eta + eta * b**2 / (1 - c),
        2 * a * b <= (1 - c) * a**2 + b**2,
    ),
    "young-termwise": lambda: (
        [each_i(0 < w(i))],
        over_i(x(i) * y(i)) <= over_i(w(i) * x(i) ** 2) / 2 + over_i(y(i) ** 2 / w(i)) / 2,
        over_i(x(i) * y(i)) <= over_i(w(i) * x(i) ** 2),
    ),
    "peter-paul": lambda: (
        [eta > 0],
        (a + b) ** 2 <= (1 + eta) * a**2 + (1 + 1 / eta) * b**2,
        (a + b) ** 2 <= (1 + eta) * a**2 + b**2,
    ),
    "convex-square": lambda: (
        [0 <= c, c <= 1],
        (c * a + (1 - c) * b) ** 2 <= c * a**2 + (1 - c) * b**2,
        c * a**2 + (1 - c) * b**2 <= (c * a + (1 - c) * b) ** 2,
    ),
    "am-gm": lambda: ([a >= 0, b >= 0], 2 * sqrt(a * b) <= a + b, 2 * sqrt(a * b) < a + b),
    "am-gm-weighted": lambda: (
        [a >= 0, b >= 0, eta > 0],
        2 * sqrt(a * b) <= a / eta + eta * b,
        2 * sqrt(a * b) <= a / eta + b,
    ),
    "best-step": lambda: (
        [T >= 1, eta > 0],
        a * G * sqrt(T) <= a**2 / (2 * eta) + eta * G**2 * T / 2,
        a * G * T <= a**2 / (2 * eta) + eta * G**2 * T / 2,
    ),
    "plus-inverse": lambda: ([a > 0], 2 <= a + 1 / a, 2 < a + 1 / a),
    # Roots of squares
    "root-of-square": lambda: ([], Eq(sqrt(a**2), Abs(a)), Eq(sqrt(a**2), a)),
    "root-of-product": lambda: (
        [G >= 0, T >= 1],
        Eq(sqrt(G**2 * T), G * sqrt(T)),
        Eq(sqrt(a**2 * T), a * sqrt(T)),
    ),
    "root-of-quotient": lambda: (
        [a >= 0, b > 0],
        Eq(c * sqrt(a / b), c * sqrt(a) / sqrt(b)),
        Eq(c * sqrt(a / b), c * sqrt(a) / b),
    ),
    "root-in-a-sum": lambda: (
        [],
        Eq(over_t(sqrt(g(t) ** 2)), over_t(Abs(g(t)))),
        Eq(over_t(sqrt(g(t) ** 2)), over_t(g(t))),
    ),
    "subadditive": lambda: (
        [a >= 0, b >= 0],
        sqrt(a + b) <= sqrt(a) + sqrt(b),
        sqrt(a) + sqrt(b) <= sqrt(a + b),
    ),
    "from-squares": lambda: ([a**2 <= G**2, G >= 0], Abs(a) <= G, Abs(a) <= G**2),
    "hypotenuse": lambda: ([], sqrt(a**2 + b**2) <= Abs(a) + Abs(b), sqrt(a**2 + b**2) <= a + b),
    "nesterov": lambda: ([Eq(b, (1 + sqrt(1 + 4 * a**2)) / 2)], Eq(b**2 - b, a**2), Eq(b**2 + b, a**2)),
    "nesterov-grows": lambda: ([Eq(b, (1 + sqrt(1 + 4 * a**2)) / 2)], a + Rational(1, 2) <= b, a + 1 <= b),
    # Monotone sequences and powers
    "falls": lambda: ([T >= 1, each_t(w(t + 1) <= w(t))], w(T + 1) <= w(1), w(T + 2) <= w(1)),
    "rises": lambda: ([each_t(w(t - 1) <= w(t)), 0 <= s, s <= j, j <= T], w(s) <= w(j), w(j) <= w(s)),
    "rises-in-one-index": lambda: (
        [ForAll([rounds, coordinates], M(t - 1, i) <= M(t, i)), rounds, coordinates],
        sqrt(M(t, i)) <= sqrt(M(T, i)),
        M(t, i) <= M(T, d),
    ),
    "accumulates": lambda: ([each_t(Eq(w(t), w(t - 1) + g(t) ** 2)), rounds], w(t) <= w(T), w(T) <= w(t)),
    "running-maximum": lambda: ([each_t(Eq(w(t), Max(w(t - 1), g(t)))), rounds], g(t) <= w(T), g(T) <= w(t)),
    "quotient-rises": lambda: (
        [each_t(x(t - 1) / y(t - 1) <= x(t) / y(t)), rounds],
        x(t) / y(t) <= x(T) / y(T),
        x(t) <= x(T),
    ),
    "last-iterate": lambda: (
        [T >= 1, each_t(w(t + 1) <= w(t))],
        T * w(T) <= over_t(w(t)),
        T * w(1) <= over_t(w(t)),
    ),
    "bases": lambda: ([0 <= a, a <= b, T >= 0], a**T <= b**T, a**T < b**T),
    "literal-power": lambda: ([0 <= a, a <= b], a**5 <= b**5, a**5 <= b**4),
    "exponents": lambda: ([0 <= a, a <= 1, 0 <= s, s <= t], a**t <= a**s, a**s <= a**t),
    "correction": lambda: ([0 <= a, a < 1, t >= 1], 1 / (1 - a**t) <= 1 / (1 - a), 1 / (1 - a**t) <= 1),
    "power-of-product": lambda: ([t >= 0], Eq((a * b) ** t, a**t * b**t), Eq((a + b) ** t, a**t + b**t)),
    "exponents-add": lambda: ([s >= 0, t >= 0], Eq(a ** (s + t), a**s * a**t), Eq(a ** (s - t), a**s * a**t)),
    "bernoulli": lambda: ([0 <= a, a <= 1, t >= 0], 1 - t * a <= (1 - a) ** t, (1 - a) ** t <= 1 - t * a),
    "even-power": lambda: ([t >= 0], 0 <= a ** (2 * t), 0 <= a ** (2 * t + 1)),
    "power-of-root": lambda: ([a >= 0, t >= 0], Eq(sqrt(a**t), sqrt(a) ** t), Eq(sqrt(b**t), sqrt(b) ** t)),
    # log and exp
    "below-exp": lambda: ([0 <= a, a <= 1, T >= 0], (1 - a) ** T <= exp(-a * T), exp(-a * T) <= (1 - a) ** T),
    "log-of-a-gain": lambda: ([a > 0, b >= 0], b / (a + b) <= log((a + b) / a), b / a <= log((a + b) / a)),
    "logs-joined": lambda: ([T >= 1], log(T + 1) <= log(2) + log(T), log(T + 2) <= log(2) + log(T)),
    "logs-under-a-sum": lambda: (
        [T >= 1],
        Eq(over_t(log((t + 1) / t)), log(T + 1)),
        Eq(over_t(log((t + 1) / t)), log(T)),
        telescoping,
    ),
    "log-nonnegative": lambda: ([T >= 1], 0 <= log(T), 0 < log(T)),
    "log-nonpositive": lambda: ([0 <= a, a < 1], log(1 - a) <= 0, log(a) <= 0),
    "log-monotone": lambda: ([0 < a, a <= b], log(a) <= log(b), log(a) < log(b)),
    "log-reflects": lambda: ([0 < a, 0 < b, log(a) <= log(b)], a <= b, a < b),
    "log-product": lambda: (
        [0 < a, 0 < b],
        Eq(log(a * b), log(a) + log(b)),
        Eq(log(a * c), log(a) + log(c)),
        log_difference,
    ),
    "log-quotient": lambda: (
        [0 < a, 0 < b],
        Eq(log(a / b), log(a) - log(b)),
        Eq(log(a / b), log(b) - log(a)),
    ),
    "log-of-powers": lambda: (
        [0 < a, T >= 0],
        Eq(log(a**T) + log(a**3), (T + 3) * log(a)),
        Eq(log(a**T), log(a) ** T),
    ),
    "log-of-root": lambda: ([0 < a], Eq(log(sqrt(a)), log(a) / 2), Eq(log(sqrt(a)), log(a))),
    "log-increment": lambda: ([t >= 1], 1 / (t + 1) <= log(t + 1) - log(t), 1 / t <= log(t + 1) - log(t)),
    "log-tangent": lambda: ([a > -1], log(1 + a) <= a, a <= log(1 + a)),
    "log-of-a-ratio": lambda: (
        [t >= 1],
        Eq(log(1 + 1 / t), log(t + 1) - log(t)),
        Eq(log(1 + 1 / t), log(t + 1)),
    ),
    "exp-of-sum": lambda: ([], Eq(exp(a - b), exp(a) / exp(b)), Eq(exp(a - b), exp(a) - exp(b))),
    "exp-and-log": lambda: ([0 < a, log(a) <= b], a <= exp(b), exp(b) <= a),
    "exp-quadratic": lambda: ([0 <= a], exp(-a) <= 1 - a + a**2, exp(-a) <= 1 - a),
}


def attempt(name, true, cite=False):
    def author(proof):
        givens, *claims = STEPS[name]()
        given = proof.given(givens)
        natural = [reason(given) if reason is termwise else reason for reason in claims[2:]]
        proof.claim(claims[not true], by=[given] * cite + natural)

    return lemma(name)(author)


@pytest.mark.parametrize("cite", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * bool(n % 6)) for n, name in enumerate(STEPS)]
)
def test_the_step_is_proved(name, cite):
    assert attempt(name, True, cite).theorem


@pytest.mark.slow
@pytest.mark.parametrize("name", STEPS)
def test_its_false_neighbour_is_refused(name):
    with pytest.raises(ProofError, match="does not follow"):
        _ = attempt(name, true=False).theorem


def test_side_steps_end_with_the_allowance(monkeypatch):
    """A maximum of 50 terms has 1,176 pairs of maxima whose arguments might be equal."""
    asked, settle, f = [], step.settle, sequences("f")
    monkeypatch.setattr(step, "settle", lambda *question: asked.append(None) or settle(*question))
    with pytest.raises(ProofError, match="does not follow"):
        _ = lemma("widest")(lambda proof: proof.claim(Max(*map(f, range(50))) <= f(1))).theorem
    assert 0 < len(asked) < 500


@pytest.mark.slow
def test_coq_accepts_them_all():
    assert coq.recheck([attempt(name, true=True) for name in STEPS]).accepted


@pytest.mark.slow
def test_hedge_has_its_regret_bound():
    hedge = library.load(Path(__file__).with_name("hedge.py"))["hedge-regret"]
    assert text(*hedge.statement.claims).endswith("≤ log(d)/η + η·T")
    assert coq.recheck([hedge]).accepted
