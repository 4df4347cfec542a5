"""Ties that hold in every round of one kind, shown once.

While nothing is projected, several steps of the proof are equalities, and algebra on each
round would take most of an audit. So it is done on a round whose inputs are unknowns. If both sides then
cancel, they are the same rational function, and equal in each round that has the same zeros and projections.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from proofcheck.amsgrad import setting
from proofcheck.amsgrad.vectors import Vector, dot
from proofcheck.exact import ZERO, Model, Real, log
from proofcheck.exact.expansion import Expansion
from proofcheck.exact.model import Values
from proofcheck.kernel.terms import INT, ONE, Term
from proofcheck.runs.derived import Derived
from proofcheck.runs.system import System

EFFORT = 10_000  # terms rewritten, for each coordinate


class State(NamedTuple):
    """Of one coordinate in round t."""

    was_moving: bool  # q_{t−1} > 0
    is_moving: bool  # q_t > 0
    at_end: bool  # x_{t+1} is an end of the box; otherwise it is y_{t+1}


class Kind(NamedTuple):
    has_momentum: bool  # b_t ≠ 0
    states: tuple[State, ...]  # sorted: no relation can tell the coordinates apart


def evident_ties(run: Derived, relation: Term) -> Callable[[Values], bool]:
    """For a run of the theorem's algorithm, the `Model.evident_ties` of a relation."""
    of_the_run = any(v.name in ("m", "vhat") for v in relation.free)
    if not (of_the_run and setting.t in relation.free and is_rational(relation)):
        return lambda bound: False
    ties, alone = cache(partial(is_identity, run.system, relation)), setting.i in relation.free
    (low, high), b, vhat = run.domain.corners(), run.value("b"), run.value("vhat")

    def evident(bound: Values) -> bool:
        if not 2 <= (t := bound[setting.t]) <= run.T:
            return False
        x = run.iterate(t + 1)
        states = (
            State(bool(vhat(t - 1, i)), bool(vhat(t, i)), x[i - 1] is low[i - 1] or x[i - 1] is high[i - 1])
            for i in ([bound[setting.i]] if alone else range(1, run.d + 1))
        )
        return ties(Kind(bool(b(t)), tuple(sorted(states))))

    return evident


@cache
def is_rational(term: Term) -> bool:
    """Whether it is one rational function of a round's numbers, whatever their values and the round's own."""
    match term.op, term.args:
        case "num", _:
            return True
        case "var", _:
            return term.sort != INT
        case "def", (body,):
            return term.name == "q" or is_rational(body)  # an unknown's root is as good as an unknown
        case "lambda", (*_, body):
            return is_rational(body)
        case "app", args:
            return all(bool(a.free) if a.sort == INT else is_rational(a) for a in args)
        case "sum", (low, high, summand):
            return low is ONE and high is setting.d and is_rational(summand)
        case "inv", (denominator,):
            return _never_vanishes(denominator) and is_rational(denominator)
    return term.op in ("eq", "le", "lt", "add", "mul", "neg", "pow") and all(map(is_rational, term.args))


def _never_vanishes(term: Term) -> bool:
    """Unless the round's kind says so. z/0 = 0, so a chance zero would spoil an identity."""
    match term.op, term.args:
        case "mul", factors:
            return all(map(_never_vanishes, factors))
        case "app", (head, *_):
            return head.name in ("q", "alpha_t")
        case "add", (one, Term(op="neg", args=(Term(op="app", args=(head, _)),))):
            return one is ONE and head.name == "b"
    return term.op == "num"


def is_identity(system: System, relation: Term, kind: Kind) -> bool:
    """Whether both sides are equal in every round t ≥ 2 of this kind, at its worst corner p.

    If the relation is about one coordinate i, the kind has only that one.
    """
    logarithms = map(log, count(2))  # an expansion never looks inside one, so they serve as unknowns

    def unknown(nonzero: bool = True) -> Real:
        return next(logarithms) if nonzero else ZERO

    def point(nonzero: Callable[[State], bool] = lambda state: True) -> Vector:
        return tuple(unknown(nonzero(state)) for state in kind.states)

    t = 0  # any number will do: the tables below hold this round and its neighbours alone
    b, alpha_t = {t - 1: unknown(), t: unknown(kind.has_momentum)}, {t - 1: unknown(), t: unknown()}
    g, x = {t: point(lambda state: state.is_moving)}, {t: point()}
    vhat = {t - 1: point(lambda state: state.was_moving), t: point(lambda state: state.is_moving)}
    m = {t - 1: point(lambda state: state.was_moving)}

    def table(rows: dict[int, Vector]) -> Callable[[int, int], Real]:
        return lambda t, i: rows[t][i - 1]

    values = {"t": t, "u": point(), "coord": lambda p, i: p[i - 1]}
    values |= {"g": table(g), "m": table(m), "vhat": table(vhat)}
    values |= {"b": b.__getitem__, "alpha_t": alpha_t.__getitem__, "x": x.__getitem__}
    average, descend = (
        Model(values).function((rule := system.equations[system.names[name]][-1]).value, rule.indices)
        for name in "mx"
    )
    states = dict(enumerate(kind.states, 1))
    m[t] = tuple(average(t, i) for i in states)
    x[t + 1] = tuple(unknown() if s.at_end and s.is_moving else descend(t + 1, i) for i, s in states.items())
    values["p"] = tuple(x[t + 1][i - 1] if s.at_end else unknown() for i, s in states.items())
    alone = setting.i in relation.free
    values |= {"i": 1} if alone else {"d": len(states), "ell": lambda t, p: dot(g[t], p)}
    try:
        left, right = map(Model(values).value, relation.args)
    except LookupError:  # it speaks of more than this round
        return False
    difference = Expansion([(1, left), (-1, right)])
    difference.open(EFFORT * len(kind.states))
    return difference.is_zero()
