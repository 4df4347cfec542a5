"""Decide a formula or a statement in a model."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from proofcheck.exact.clauses import is_hereditary
from proofcheck.exact.history import PRECISION, sharpen
from proofcheck.exact.loops import Loop, Scope, nest
from proofcheck.exact.model import Model, Unmet, Values, identify, interpret
from proofcheck.exact.ranges import extremes, premises, reader
from proofcheck.exact.real import Real
from proofcheck.exact.sign import Undecided
from proofcheck.exact.translate import runs, varying
from proofcheck.kernel.terms import BOOL, INT, REAL, Term, conjunction, var
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import conjuncts, subterms

Test = Callable[[Values], bool]

STREAK = 8  # ties in a row, after which a streak of near misses counts as over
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
        variables = _unknowns(model, whole := conjunction(*conditions, claim))
        start = {T: n for T, n in start.items() if T in whole.free}
        variables += [T for T in start if T in claim.free and _has_prefixes(statement, T)]
        if not _Compiler(model, verdict).every(variables, conditions, claim, frozenset(start), True)(start):
            verdict.status = "violated"
        elif not verdict.instances:
            verdict.status = "not-applicable"
            verdict.reason = open_ended[0].id if open_ended else "its conditions are never met"
    except Undecided as error:
        verdict.status, verdict.reason = "undecided", str(error)
    except Unmet as error:
        verdict.status, verdict.reason = "not-applicable", str(error)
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
    return sorted([v for v in formula.free if not model.interprets(v)], key=repr)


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
        """With `prefixes`, the one variable in scope is the horizon, and may take its smaller values too."""
        first, loops, claim = nest(tuple(variables), tuple(conditions), claim, scope, prefixes)
        assumed = _Compiler(self.model, certain=self.certain or self.verdict is not None)
        test = self.test(claim, scope.union(variables))
        for loop in reversed(loops):
            guards = [assumed.test(c, loop.scope | {loop.variable}) for c in loop.tested]
            test = self.loop(loop, claim, _guarded(guards, test))
        return _guarded([assumed.test(c, scope) for c in first], test)

    def loop(self, loop: Loop, claim: Term, body: Test) -> Test:
        model, variable, certain = self.model, loop.variable, self.certain
        values = loop.values(model)
        deciding = extremes(model, variable, loop.ready, claim, loop.scope) if certain else None

        def test(outer: Values) -> bool:
            bound, enough = dict(outer), deciding(outer) if deciding else None
            for value in model.watch(variable, values(outer) if enough is None else enough):
                bound[variable] = value
                if not body(bound):
                    return False
            if certain and enough is None:
                raise Undecided(f'"for all {variable.name}" can only be sampled')
            return True

        return test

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
        exact: list[Callable[..., Real]] = []  # made only if a ball is not enough
        wants_ratio = self.verdict is not None and formula.op != "eq"
        # Sums that tie once tend to tie again one term later. Then only that term needs deciding.
        moving = [parameters.index(v) for v in _moving_ends(formula, frozenset(parameters))]
        ties: dict[tuple[Any, ...], tuple[Real, Real]] = {}
        precision = PRECISION  # near misses come in streaks too: this is what the last one needed
        tied = STREAK  # ties since then

        evident = self.model.evident_ties(formula)

        def exact_sign(bound: Values, args: list[Any]) -> int:
            nonlocal precision, tied
            if evident(bound):
                return 0
            if not exact:
                exact.extend(self.model.function(side, parameters) for side in formula.args)
            left, right = exact[0](*args), exact[1](*args)
            if left is right and not moving:
                return 0
            sharpen([left, right], precision)
            key = identify(args)
            sign = left.compare(right, ties.pop(tuple(key), None))
            tied = 0 if sign else tied + 1
            precision = min(left.precision, right.precision) if tied < STREAK else PRECISION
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
                tally.observe(0.0 if 0 in ratio else float(ratio), bound)
            return sign in signs

        return test


def _guarded(conditions: list[Test], claim: Test) -> Test:
    if not conditions:
        return claim
    return lambda bound: not all(condition(bound) for condition in conditions) or claim(bound)


@cache
def _moving_ends(formula: Term, scope: Scope) -> list[Term]:
    """The variables that are the upper ends of running sums."""
    ends = [varying(term.args[1], scope) for term in subterms(formula) if runs(term, scope)]
    return [v for end in ends for v in end if v.sort == INT]
