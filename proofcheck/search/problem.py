"""What a statement asks of a search: the system to play, and the relations to press on."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property

from proofcheck import library
from proofcheck.amsgrad import setting
from proofcheck.errors import InputError
from proofcheck.kernel.terms import INT, POINT, REAL, ZERO, Term, conjunction, eq, num, var
from proofcheck.printing.text import text
from proofcheck.runs.draws import Family, Unmet
from proofcheck.runs.generator import draw, tapes
from proofcheck.runs.instances import parts
from proofcheck.runs.rules import Rule, arity, unfolded
from proofcheck.runs.system import SIZES, System
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import conjuncts


def without(statement: Statement, ids: Iterable[str]) -> Statement:
    """The stronger claim that does without these named hypotheses."""
    ids, listed = list(ids), [hypothesis.id for hypothesis in statement.hypotheses]
    for id in ids:
        if id not in listed:
            raise InputError(f"the claim has no hypothesis {id!r}; it has {', '.join(listed) or 'none'}")
    return replace(statement, hypotheses=tuple(h for h in statement.hypotheses if h.id not in ids))


class Problem:
    """`rest` are more hypotheses to play by, which the claim itself does not ask for."""

    def __init__(
        self,
        statement: Statement,
        dropped: Sequence[str],
        fixed: Mapping[str, float],
        rest: Sequence[Hypothesis] = (),
    ) -> None:
        self.statement = without(statement, dropped)
        self.parts = parts(self.statement)
        if not self.parts:
            raise InputError("the claim has no equation or inequality to search on")
        gone = [h for h in statement.hypotheses if h not in self.statement.hypotheses]
        system = reading(self.statement, rest)
        self.fixed = {name: _fixed(name, value) for name, value in fixed.items()}
        held = [Hypothesis(name, eq(var(name), num(value))) for name, value in self.fixed.items()]
        self.system = reading(
            self.statement, [*rest, *(h for h in held if h.formula.free <= {*system.symbols})]
        )

        # Without the hypothesis that holds it in place, x_1, u or the loss may be off by any factor.
        atoms = list(conjuncts(*(h.formula for h in gone)))
        places = {"x": setting.F(setting.x(num(1))), "u": setting.F(setting.u)}
        self.loose = {name for name, atom in places.items() if atom in atoms}
        self.loose |= {"ell" for atom in atoms if setting.ell in atom.free}
        self.met = {h.formula for h in self.system.hypotheses}  # by each run that is scored
        self.circle, self.unknowns = cache(self._circle), cache(self._unknowns)
        self.recurrence, self.guard = cache(_recurrence), cache(_guard)
        self.integers = [z for z in self.system.symbols if z.sort == INT and z not in SIZES]  # parameters
        # A number that only bounds the run is taken as low as it can be. Other bounds are checked.
        system, bounds = self.system, self.system.bounds
        lows = [z for z in bounds if z.sort == REAL and all(rule.op == "ge" for rule in bounds[z])]
        self.tight = {z for z in lows if system.is_measured(z) and z not in system.equations}
        self.checked = [rule for symbol in bounds if symbol not in self.tight for rule in bounds[symbol]]
        self.checked += [rule for size in SIZES for rule in system.equations.get(size, [])]

    @cached_property
    def slopes(self) -> dict[Term, str]:
        """Each function of a real is linear, with the slope that it has in a run that was drawn."""
        functions = [symbol for symbol in self.system.symbols if arity(symbol) is None]
        with suppress(Unmet):
            run = (
                draw(self.system, Family(rounds=(4, 4), adversary="reddi"), next(tapes()))
                if functions
                else None
            )
            return {symbol: run.chosen[symbol][()] for symbol in functions if run}
        return dict.fromkeys(functions, "")

    @cached_property
    def is_written(self) -> bool:
        """Whether its moments and step, if any, are the main theorem's or those of a refuted twin of that.

        Another optimiser's run may be AMSGrad's too by chance, but is not to be shown as that.
        """
        own = [rule.source for s, rules in self.system.equations.items() if arity(s) == 2 for rule in rules]
        written = [h for statement in (_main_theorem(), *_twins()) for h in statement.hypotheses]
        return all(h in written for h in self.system.hypotheses if h.id in own)

    def _circle(self, symbol: Term) -> list[Term]:
        """The sequence, and those that both need it and are needed by it."""
        needed = self.system.needs([symbol])
        others = [s for s in self.system.symbols if arity(s) and s in needed and s is not symbol]
        return [symbol, *(s for s in others if symbol in self.system.needs([s]))]

    def starts_freely(self, symbol: Term) -> bool:
        """Whether the sequence has equations, but none before round 2."""
        return all(rule.span(rule.indices[0])[0] > 1 for rule in self.system.equations[symbol])

    def _unknowns(self, part: Statement, sort: str) -> list[Term]:
        known = {*self.system.symbols, *SIZES}
        return sorted((v for v in part.formula.free - known if v.sort == sort), key=repr)


def _guard(rule: Rule) -> Term:
    """But for p ∈ F, since only corners of F are tried."""
    return conjunction(ZERO <= ZERO, *(guard for guard in rule.guards if guard.args[:1] != (setting.F,)))


def _recurrence(rule: Rule) -> tuple[Term, Term]:
    """The rule's value, with the definitions that read its symbol written out; and the entry before."""
    value = unfolded(rule.value, rule.symbol)
    before = (rule.indices[0] + num(-1), *rule.indices[1:])
    if rule.symbol.sort == (INT, POINT):
        return value, setting.coord(rule.symbol(before[0]), before[1])
    return value, setting.coord(rule.symbol, *before) if rule.symbol.sort == POINT else rule.symbol(*before)


def _fixed(name: str, value: float) -> Fraction:
    if not (value == 0 or 1e-12 <= abs(value) <= 1e12):
        raise InputError(f"{name} cannot be fixed at {value}")
    return Fraction(str(value))


def reading(statement: Statement, more: Sequence[Hypothesis] = ()) -> System:
    """The claim's own integers and points are left out, since a search tries all their values on each run."""
    named = frozenset().union(*(h.formula.free for h in statement.hypotheses))
    own = {v for v in statement.formula.free - named - {*SIZES, setting.u} if v.sort in (INT, POINT)}
    given = [Hypothesis(text(c), c) for c in conjuncts(*statement.given) if c.free.isdisjoint(own)]
    symbols = statement.formula.free.union(*(h.formula.free for h in more)) - own
    return System((*statement.hypotheses, *given, *more), symbols)


def _main_theorem() -> Statement:
    return library.claims()[library.headline_ids()[0]].statement


def _twins() -> list[Statement]:
    """The refuted claims about an optimiser that takes the main theorem's step, as Adam does."""
    step = System.of(_main_theorem()).step
    statements = [claim.statement for claim in library.refutations().values()]
    return [s for s in statements if step and any(h.id == step.source for h in s.hypotheses)]


def stand_ins(dropped: Sequence[str]) -> list[Hypothesis]:
    """What such a twin has in place of just these hypotheses."""
    theorem = _main_theorem().hypotheses
    for twin in _twins() if dropped else ():
        if {h.id for h in theorem if h not in twin.hypotheses} == {*dropped}:
            return [h for h in twin.hypotheses if h not in theorem]
    return []


def rest_of_algorithm(statement: Statement, given: Container[str] = ()) -> list[Hypothesis]:
    """If the claim shares an equation with the main theorem, what that says of the sequences left open.

    Those that are `given` values stay open.
    """
    theorem = System.of(_main_theorem())
    by_id, rest = {h.id: h for h in theorem.hypotheses}, list[Hypothesis]()
    if not any(by_id[r.source] in statement.hypotheses for rs in theorem.equations.values() for r in rs):
        return []
    while True:
        system = reading(statement, rest)
        sources = [
            rule.source
            for s in system.symbols
            if arity(s) and s not in system.equations and s not in system.bounds and s.name not in given
            for rule in theorem.equations.get(s) or theorem.bounds.get(s, [])
        ]
        if not (more := [h for id in dict.fromkeys(sources) if (h := by_id[id]) not in system.hypotheses]):
            return rest
        rest += more
