"""Decide a formula or a statement in a model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, cast

from proofcheck.exact.clauses import is_hereditary
from proofcheck.exact.history import PRECISION, sharpen
from proofcheck.exact.model import Model, Values, identify, interpret
from proofcheck.exact.ranges import bounds, candidates, extremes, premises, reader
from proofcheck.exact.real import Real
from proofcheck.exact.sign import Undecided
from proofcheck.exact.translate import runs, varying
from proofcheck.kernel.terms import BOOL, INT, REAL, Term, conjunction, var
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import conjuncts, subterms

Test = Callable[[Values], bool]
Scope = frozenset[Term]

SIGNS = {"lt": (-1,), "le": (-1, 0), "eq": (0,)}  # of left − right, where the relation holds


@dataclass
class Tally:
    """What became of one relation of a claim."""

    instances: int = 0
    ties: int = 0
    ratio: float | None = None  # the largest left/right with right > 0; for display, it decides nothing
    at: Values = field(default_factory=dict, compare=False)  # where that ratio was first reached

    def observe(self, ratio: float, bound: Values) -> None:
        if self.ratio is None or ratio > self.ratio:
            self.ratio, self.at = ratio, dict(bound)


@dataclass
class Verdict:
    status: Literal["holds", "violated", "not-applicable", "undecided"] = "holds"
    reason: str = ""  # the hypothesis that fails, the counterexample, or what could not be decided
    witness: dict[str, Any] = field(default_factory=dict)  # the variables at the counterexample
    relations: list[Tally] = field(default_factory=list)

    @property
    def instances(self) -> int:
        return sum(tally.instances for tally in self.relations)

    @property
    def ties(self) -> int:
        return sum(tally.ties for tally in self.relations)

    @property
    def ratio(self) -> float | None:
        return max((tally.ratio for tally in self.relations if tally.ratio is not None), default=None)


def holds(formula: Term, values: Mapping[Any, Any] | Model, **sampling: Any) -> bool:
    """Whether the formula is true, or `Undecided`. Variables with no value are universal.

    `values` is a model, or maps variables (or their names) to ints, Fractions, points and Python functions.
    `sampling` goes to `Model`. A ∀ over anything but a bounded range of integers is only sampled,
    so that the answer is then no certainty. `meets` and `check` assume nothing on the strength of samples.
    """
    if not isinstance(values, Model):
        given = {v: values[key] for v in formula.free for key in (v.name, v) if key in values}
        values = Model({v.name: interpret(v, value) for v, value in given.items()}, **sampling)
    return _Compiler(values).closed(formula)


def meets(hypothesis: Hypothesis, model: Model) -> bool:
    """Whether the hypothesis holds, or `Undecided`. Many claims share it, so the model remembers."""
    if hypothesis.formula not in model.truths:
        try:
            model.truths[hypothesis.formula] = _Compiler(model, certain=True).closed(hypothesis.formula)
        except Undecided as error:
            raise Undecided(f"{hypothesis.id}: {error}") from None
    return model.truths[hypothesis.formula]


def check(statement: Statement, model: Model) -> Verdict:
    """Decide every instance of the statement: under its hypotheses, at each value of its own variables."""
    verdict = Verdict()
    try:
        # A hypothesis about a variable with no value, such as λ, only narrows that variable's range.
        open_ended = [
            h for h in statement.hypotheses if h.formula not in model.truths and _unknowns(model, h.formula)
        ]
        for hypothesis in statement.hypotheses:
            if hypothesis not in open_ended and not meets(hypothesis, model):
                return Verdict("not-applicable", hypothesis.id)
        start, claim = _start(model), conjunction(*statement.claims)
        given = [c for c in conjuncts(*statement.given) if not (c.op == "forall" and model.truths.get(c))]
        conditions = [*(h.formula for h in open_ended), *given]
        variables = _unknowns(model, conjunction(*conditions, claim))
        variables += [T for T in start if T in claim.free and _has_prefixes(statement, T)]
        if not _Compiler(model, verdict).every(variables, conditions, claim, frozenset(start), True)(start):
            verdict.status = "violated"
        elif not verdict.instances:
            verdict.status = "not-applicable"
            verdict.reason = open_ended[0].id if open_ended else "its conditions are never met"
    except Undecided as error:
        verdict.status, verdict.reason = "undecided", str(error)
    return verdict


@cache
def _has_prefixes(statement: Statement, horizon: Term) -> bool:
    """Whether what is tested once, on the whole run, then holds of each of its beginnings."""
    conditions = [
        *conjuncts(*statement.given),
        *(c for claim in statement.claims for c in premises(claim)[0]),
    ]
    once = [*(h.formula for h in statement.hypotheses), *(c for c in conditions if c.op == "forall")]
    return all(is_hereditary(formula, horizon) for formula in once)


def _start(model: Model) -> Values:
    return {T: model.values[T.name]} if model.interprets(T := var(model.horizon or "", INT)) else {}


def _unknowns(model: Model, formula: Term) -> list[Term]:
    return sorted((v for v in formula.free if not model.interprets(v)), key=repr)


class _Compiler:
    """Turns formulas into tests. A verdict gets a record of what is asserted, not of what is assumed.

    A `certain` test raises Undecided rather than pass on samples. So does all that a verdict assumes.
    """

    def __init__(self, model: Model, verdict: Verdict | None = None, certain: bool = False) -> None:
        self.model, self.verdict, self.certain = model, verdict, certain

    def closed(self, formula: Term) -> bool:
        start = _start(self.model)
        return self.every(_unknowns(self.model, formula), [], formula, frozenset(start))(start)

    def test(self, formula: Term, scope: Scope) -> Test:
        if formula.op == "and":
            left, right = (self.test(arg, scope) for arg in formula.args)
            return lambda bound: left(bound) and right(bound)
        if formula.op == "implies":
            return self.every([], [formula.args[0]], formula.args[1], scope)
        if formula.op == "forall":
            variable, body = formula.args[0].args
            return self.every([variable], [], body, scope - {variable})
        atom = self.relation(formula, scope) if formula.op in SIGNS else self.predicate(formula, scope)
        verdict = self.verdict
        if verdict is None:
            return atom

        def recorded(bound: Values) -> bool:
            if atom(bound):
                return True
            verdict.witness = {v.name: bound[v] for v in bound}
            sides = [
                str(reader(self.model, a, scope, REAL)(bound)) for a in formula.args if formula.op in SIGNS
            ]
            where = ", ".join(f"{name} = {value}" for name, value in verdict.witness.items())
            verdict.reason = " against ".join(sides or [repr(formula)]) + (f" at {where}" if where else "")
            return False

        return recorded

    def every(
        self, variables: list[Term], conditions: list[Term], claim: Term, scope: Scope, prefixes: bool = False
    ) -> Test:
        """Nested loops over the variables, each condition tested as soon as its variables are bound.

        With `prefixes`, the one variable in scope is the horizon, and takes its smaller values too.
        """
        more, claim = premises(claim)
        conditions = [*conjuncts(*conditions), *more]
        horizon = scope.intersection(variables) if prefixes else frozenset()
        whole = scope
        # What is assumed of all rounds is tested once, on the whole run.
        waits = {
            c: c.free.intersection(variables) - (horizon if c.op == "forall" else set()) for c in conditions
        }
        order = sorted(variables, key=lambda v: _rank(v, horizon, waits.values()))
        assumed = _Compiler(self.model, certain=self.certain or self.verdict is not None)

        def loops(k: int, scope: Scope) -> Test:
            if k == len(order):
                return self.test(claim, scope)
            variable, inner = order[k], scope | {order[k]}
            ready = [c for c in conditions if variable in waits[c] and waits[c].issubset(order[: k + 1])]
            deciding = extremes(self.model, variable, ready, claim, scope) if self.certain else None
            if variable in horizon:
                values = _prefixes(variable, _is_linear(claim, conditions, variable, variables))
            else:
                values = candidates(self.model, variable, ready, scope)
                if variable.sort == INT:
                    if prefixes and self.model.reach and _is_paired(variable, conditions, scope - whole):
                        values = _ends(values, self.model.reach)
                    ready = [c for c in ready if not any(bounds(c, variable))]  # the range meets these
            body = _guarded([assumed.test(c, inner) for c in ready], loops(k + 1, inner))

            def loop(outer: Values) -> bool:
                bound, enough = dict(outer), deciding(outer) if deciding else None
                for value in self.model.watch(variable, values(outer) if enough is None else enough):
                    bound[variable] = value
                    if not body(bound):
                        return False
                if self.certain and enough is None:
                    raise Undecided(f'"for all {variable.name}" can only be sampled')
                return True

            return loop

        return _guarded([assumed.test(c, scope) for c in conditions if not waits[c]], loops(0, scope))

    def tally(self) -> Tally:
        tally = Tally()
        if self.verdict:
            self.verdict.relations.append(tally)
        return tally

    def predicate(self, formula: Term, scope: Scope) -> Test:
        read, tally = reader(self.model, formula, scope, BOOL), self.tally()

        def test(bound: Values) -> bool:
            tally.instances += 1
            return bool(read(bound))

        return test

    def relation(self, formula: Term, scope: Scope) -> Test:
        parameters, signs, tally = varying(formula, scope), SIGNS[formula.op], self.tally()
        left_ball, right_ball = (self.model.function(side, parameters, True) for side in formula.args)
        left_exact, right_exact = (self.model.function(side, parameters) for side in formula.args)
        wants_ratio = self.verdict is not None and formula.op != "eq"
        # Sums that tie once tend to tie again one term later. Then only that term needs deciding.
        moving = [parameters.index(v) for v in _moving_ends(formula, frozenset(parameters))]
        ties: dict[tuple[Any, ...], tuple[Real, Real]] = {}
        precision = PRECISION  # near misses come in streaks too: this is what the last one needed

        evident = self.model.evident_ties(formula)

        def exact_sign(bound: Values, args: list[Any]) -> int:
            nonlocal precision
            if evident(bound):
                return 0
            left: Real = left_exact(*args)
            right: Real = right_exact(*args)
            if left is right and not moving:
                return 0
            sharpen([left, right], precision)
            key = identify(args)
            sign = left.compare(right, ties.pop(tuple(key), None))
            precision = min(left.precision, right.precision) if sign else PRECISION
            if moving and not sign:
                key[moving[0]] += 1
                ties[tuple(key)] = left, right
            return sign

        def test(bound: Values) -> bool:
            args = [bound[v] for v in parameters]
            left, right = left_ball(*args), right_ball(*args)
            sign = (
                -1 if left < right else 1 if left > right else 0 if left == right else exact_sign(bound, args)
            )
            tally.instances += 1
            tally.ties += not sign
            if wants_ratio and right > 0 and (ratio := left / right).rad() < 1e-9:
                tally.observe(float(ratio), bound)
            return sign in signs

        return test


def _guarded(conditions: list[Test], claim: Test) -> Test:
    if not conditions:
        return claim
    return lambda bound: not all(condition(bound) for condition in conditions) or claim(bound)


def _rank(variable: Term, horizon: Scope, conditions: Iterable[Scope]) -> int:
    """Loop order: parameters first, so that sums are shared; what depends on an index comes after it."""
    if variable.sort == INT:
        return 1 if variable in horizon else 2
    indexed = any(variable in waits and any(v.sort == INT for v in waits) for waits in conditions)
    if variable.sort == REAL:
        return 3 if indexed else 0
    return -1 if isinstance(variable.sort, tuple) else 4


def _prefixes(horizon: Term, linear: bool) -> Callable[[Values], Iterable[Any]]:
    """Every value of the horizon, or only the first few and the last if each would cost a whole pass."""
    return lambda bound: [n for n in range(1, bound[horizon] + 1) if linear or n <= 3 or n == bound[horizon]]


def _ends(values: Callable[[Values], Iterable[int]], reach: int) -> Callable[[Values], Iterable[Any]]:
    def ends(bound: Values) -> list[int]:
        indices = cast(range, values(bound))
        return [*indices[:reach], *indices[reach:][-reach:]]

    return ends


def _is_paired(index: Term, conditions: list[Term], outer: Scope) -> bool:
    """Whether the index bounds another, or is bounded by one, so that the work is quadratic."""
    return any(
        _ends_a_range(index, c) or (any(bounds(c, index)) and any(v.sort == INT for v in c.free & outer))
        for c in conditions
    )


def _ends_a_range(variable: Term, formula: Term) -> bool:
    return any(term.op == "implies" and variable in term.args[0].free for term in subterms(formula))


def _is_linear(claim: Term, conditions: list[Term], horizon: Term, variables: list[Term]) -> bool:
    """Whether one more round costs the claim only a bounded amount of work."""
    indices = {v for v in variables if v.sort == INT and v is not horizon}
    if any(c.op != "forall" and horizon in c.free and c.free & indices for c in conditions):
        return False
    sums = [term.args for term in subterms(claim) if term.op == "sum"]
    return not _ends_a_range(horizon, claim) and not any(horizon in end.free & f.free for _, end, f in sums)


@cache
def _moving_ends(formula: Term, scope: Scope) -> list[Term]:
    """The variables that are the upper ends of running sums."""
    ends = [varying(term.args[1], scope) for term in subterms(formula) if runs(term, scope)]
    return [v for end in ends for v in end if v.sort == INT]
