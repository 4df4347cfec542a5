"""Hypotheses, read as a system: equations that give symbols, bounds on the symbols left free, and conditions.

The reading is in the kernel's terms and computes nothing, so exact runs and float runs share it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from proofcheck.amsgrad import setting
from proofcheck.exact.clauses import Clause, clauses
from proofcheck.exact.ranges import premises
from proofcheck.kernel.terms import INT, ONE, POINT, ZERO, Term, var
from proofcheck.printing.text import text
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import conjuncts, subterms

from .rules import Rule, arity, entry, indexed, solutions

SUPPLIED = frozenset({setting.coord, setting.F, setting.mix, setting.ell})  # by the domain and the losses
SIZES = (setting.d, setting.T)


class Obstacle(ValueError):
    """Why no run can be made."""


class Condition(NamedTuple):
    formula: Term
    source: str  # the hypothesis


class System:
    """`equations[symbol]` exclude each other. An entry that none covers is free, within `bounds[symbol]`.

    A run that follows both meets the hypotheses if it also meets the `conditions`.
    """

    def __init__(self, hypotheses: tuple[Hypothesis, ...], symbols: frozenset[Term]) -> None:
        self.hypotheses = hypotheses
        self.symbols = sorted(symbols - SUPPLIED, key=lambda symbol: (symbol.name, str(symbol.sort)))
        self.names = {symbol.name: symbol for symbol in symbols}
        if clash := sorted(symbol.name for symbol in symbols if self.names[symbol.name] is not symbol):
            raise Obstacle(f"two symbols of different sorts are both called {clash[0]}")
        self.is_spatial = not symbols.isdisjoint({*SUPPLIED, setting.g})  # it has a domain and losses
        self.equations: dict[Term, list[Rule]] = {}
        self.bounds: dict[Term, list[Rule]] = {}
        self.conditions: list[Condition] = []
        self.unsolved: set[Condition] = set()  # equations that give no symbol: no draw is likely to meet them
        found = [(c, h.id) for h in hypotheses for c in clauses(h.formula, only_integers=True)]
        # What is said of all entries goes before what is said of some, as in "m = 0 wherever r = 0".
        found.sort(key=lambda pair: any(v.sort != INT for guard in pair[0].guards for v in guard.free))
        for clause, source in [pair for pair in found if not self._define(*pair)]:
            if not self._bound(clause, source) and not self._is_built_in(clause):
                self.conditions.append(Condition(clause.formula, source))
        self.numbers = self._ordered()
        self.is_bounded = any(setting.F in rule.reads for rules in self.bounds.values() for rule in rules)
        self.is_measured, self.tests = cache(self._is_measured), cache(self._tests)

    @staticmethod
    def of(stated: Any, names: Iterable[str] = ()) -> System:
        """The system of a statement, or of hypotheses in lists to any depth.

        It also has a number for each of the `names` that they do not mention.
        """
        if isinstance(stated, System):
            hypotheses, symbols = stated.hypotheses, frozenset(stated.names.values())
        elif isinstance(stated, Statement):
            hypotheses, symbols = _read(stated)
        else:
            hypotheses = tuple(dict.fromkeys(_flattened(stated)))
            symbols = frozenset().union(*(h.formula.free for h in hypotheses))
        known = {symbol.name: symbol for symbol in (*SIZES, setting.u, *symbols)}
        return _system(hypotheses, symbols.union(known.get(name, var(name)) for name in names))

    @property
    def step(self) -> Rule | None:
        """The projection that gives the iterates, if one does."""
        return next((rule for rule in self.equations.get(setting.x, ()) if rule.op == "nearest"), None)

    def is_free(self, symbol: Term) -> bool:
        """Whether equations give it no more than an initial value."""
        return all(r.indices and len({*r.span(r.indices[0])}) == 1 for r in self.equations.get(symbol, ()))

    def needs(self, symbols: Iterable[Term], watched: bool = False) -> set[Term]:
        """These symbols and all that they depend on. If `watched`, gradients may depend on the iterates."""
        found, pending = set[Term](), list(symbols)
        while pending:
            if (symbol := pending.pop()) not in found:
                found.add(symbol)
                for rule in self.equations.get(symbol, []) + self.bounds.get(symbol, []):
                    pending += rule.reads
                if watched and symbol in (setting.g, setting.ell, setting.u):
                    pending += [setting.x, setting.g]
        return found

    def _is_measured(self, number: Term) -> bool:
        """Whether the number waits for the run, as a bound on its gradients or its iterates does."""
        return any(arity(symbol) != 0 for symbol in self.needs([number]))

    def _tests(self, number: Term) -> list[Condition]:
        """The conditions on numbers alone that can be decided once this one is known, and no sooner."""
        known = set(self.numbers[: self.numbers.index(number) + 1])
        plain = [c for c in self.conditions if all(term.op != "forall" for term in subterms(c.formula))]
        return [c for c in plain if number in c.formula.free and c.formula.free <= known]

    def _define(self, clause: Clause, source: str) -> bool:
        if clause.atom.op == "forall":
            return self._project(clause, source)
        if clause.atom.op != "eq":
            return False
        found = [rules[0] for rules in solutions(clause, source)]
        # The equation gives the first symbol that it can be solved for, or else a bare right side.
        first = next((term for term in subterms(clause.atom) if entry(term)), ZERO)
        wanted = [
            symbol for term in (first, clause.atom.args[1]) for symbol, _ in filter(None, [entry(term)])
        ]
        for new in found:
            known = self.equations.get(new.symbol, [])
            if new.symbol in wanted and all(map(new.excludes, known)) and self._accepts(new):
                self.equations[new.symbol] = [*known, new]
                return not new.others  # which might give one entry two values
        if not any(new.symbol in self.equations for new in found):
            self.unsolved.add(Condition(clause.formula, source))
        return False

    def _project(self, clause: Clause, source: str) -> bool:
        p, body = clause.atom.args[0].args
        conditions, claim = premises(body)
        if (
            p.sort != POINT
            or conditions != [setting.F(p)]
            or not (step := setting.projection(p, claim))
            or self.step
        ):
            return False
        z, i, target, weight = step
        if z.args[:1] != (setting.x,) or i in clause.variables:
            return False
        inside = Clause((*clause.variables, i), (*clause.guards, ONE <= i, i <= setting.d), ZERO <= weight)
        new = indexed(inside, setting.x, (z.args[1], i), "nearest", target, source, weight)
        if new.others or not all(map(new.excludes, self.equations.get(setting.x, []))):
            return False
        self.equations.setdefault(setting.x, []).append(new)
        self.conditions.append(Condition(inside.formula, source))  # a negative weight would repel
        return True

    def _bound(self, clause: Clause, source: str) -> bool:
        """Let an inequality steer the draws of one symbol. True if that is sure to meet it."""
        whole = clause.atom.op != "forall"
        for part in [clause] if whole else clauses(clause.formula):
            found = [rules for rules in solutions(part, source) if rules[0].op != "eq"]
            for rules in sorted(found, key=lambda rules: self._reluctance(rules[0].symbol)):
                symbol = rules[0].symbol
                if (whole or not rules[0].indices) and self._accepts(rules[0]):
                    self.bounds.setdefault(symbol, []).extend(rules)
                    if whole:
                        return all(map(rules[0].excludes, self.equations.get(symbol, [])))
                    break
        return False

    def _is_built_in(self, clause: Clause) -> bool:
        """Whether the domains, the losses and the projection that are drawn all meet it."""
        atom, step = clause.atom, self.step
        if atom.op != "forall":
            if not step or atom.args[:1] != (setting.F,) or atom.args[1].args[:1] != (setting.x,):
                return False
            rule = indexed(clause, setting.x, atom.args[1].args[1:], "nearest", ZERO, "")
            return set(rule.guards) >= {guard for guard in step.guards if step.indices[1] not in guard.free}
        p, body = atom.args[0].args
        conditions, claim = premises(body)
        if p.sort != POINT or conditions != [setting.F(p)]:
            return False
        t = setting.tangent_round(p, claim)
        return (
            setting.says_convex(p, claim) if t is None else {ONE <= t, t <= setting.T} <= set(clause.guards)
        )

    def _reluctance(self, symbol: Term) -> int:
        """A schedule yields to its parameters, and they yield to the adversary and to the size of the run."""
        if arity(symbol):
            return 0 if self.is_free(symbol) and symbol.name not in ("g", "x", "u") else 2
        return 4 if symbol in self.equations else 3 if symbol in SIZES else 1

    def _accepts(self, new: Rule) -> bool:
        """Whether the rule can be followed without going round in a circle."""
        if new.indices:
            waited_for = [s for s in new.reads if s is not new.symbol and not (new.defines and arity(s))]
            return new.symbol not in self.needs(waited_for)
        if new.defines and (new.others or (new.symbol.sort == INT and new.value.sort != INT)):
            return False
        needed = self.needs(new.reads, watched=True)
        if new.symbol in SIZES and any(arity(symbol) != 0 for symbol in needed):
            return False
        return new.symbol not in needed

    def _ordered(self) -> list[Term]:
        """The numbers, each after those that it needs, and those that wait for the run last."""
        numbers = [*(s for s in self.symbols if arity(s) == 0 and s not in SIZES), *SIZES]
        order: dict[Term, None] = {}

        def visit(number: Term) -> None:
            for other in numbers:
                if other not in order and other is not number and other in needs[number]:
                    visit(other)
            order[number] = None

        needs = {number: self.needs([number], watched=True) for number in numbers}
        for number in sorted(numbers, key=self._is_measured):
            visit(number)
        return list(order)


def _flattened(stated: Any) -> Iterator[Hypothesis]:
    if isinstance(stated, Hypothesis):
        yield stated
    elif isinstance(stated, list | tuple):
        for part in stated:
            yield from _flattened(part)
    else:
        raise TypeError(f"expected hypotheses or a statement, not {stated!r}")


_system = cache(System)


@cache
def _read(statement: Statement) -> tuple[tuple[Hypothesis, ...], frozenset[Term]]:
    """The claim's own rounds, coordinates and points, with their givens, are left to `check`."""
    given = list(conjuncts(*statement.given))
    named = [h.formula for h in statement.hypotheses] + [c for c in given if c.op == "forall"]
    symbols = statement.formula.free
    own = symbols.difference(SIZES, [setting.u], *(formula.free for formula in named))
    left = {v for v in own if v.sort == POINT}
    while True:
        ranges = [
            c for c in given if all(v.sort == INT for v in c.free) and not c.free.isdisjoint({*SIZES, *left})
        ]
        more = {v for c in given for v in c.free & own if c in ranges or (c.free & left and arity(v) == 0)}
        if more <= left:
            break
        left |= more
    read = [Hypothesis(text(c), c) for c in given if c.free.isdisjoint(left)]
    return (*statement.hypotheses, *read), symbols - left
