"""A quick, seeded look for exact values at which a step is false. Finding none proves nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain
from random import Random
from typing import Any

from proofcheck.amsgrad import AMSGrad, Arbitrary, Box, Constant, Geometric, Reciprocal, RunModel
from proofcheck.exact import Undecided, check, holds
from proofcheck.kernel.terms import BASE, BOOL, INT, POINT, REAL, Term, implies
from proofcheck.printing.text import text
from proofcheck.statements.statement import Statement
from proofcheck.statements.walks import subterms

SMALL = [Fraction(n) for n in ("0", "1", "-1", "1/2", "2", "1/4", "1/3", "3/4", "-2", "-1/2", "3", "9/10")]
TRIES, RUNS = 600, 60


def counterexample(assumptions: Sequence[Term], goal: Term) -> str | None:
    """Values that meet every assumption and break the goal."""
    if not all(map(_is_decidable, assumptions)):
        return None
    formula = implies(*assumptions, goal)
    sorts = {sort for v in formula.free for sort in ([v.sort] if v.sort in BASE else v.sort)}
    on_runs = (
        _on_runs(assumptions, goal) if {v.name for v in formula.free} & {"m", "v", "coord"} else iter(())
    )
    # A run may not give the symbols the meanings that this lemma has for them.
    with suppress(LookupError, TypeError, AttributeError):
        return next(chain(_on_tables(formula) if sorts.isdisjoint((POINT, BOOL)) else (), on_runs), None)
    return None


def _is_decidable(formula: Term) -> bool:
    """Each ∀ is over a finite range, or over the points of a run's domain."""
    if formula.op != "forall":
        return formula.op not in ("and", "implies") or all(map(_is_decidable, formula.args))
    k, body = formula.args[0].args
    if k.sort == POINT:
        return True
    conditions: list[Term] = []
    while body.op == "implies":
        conditions, body = [*conditions, body.args[0]], body.args[1]
    sides = {c.args.index(k) for c in conditions if c.op in ("le", "lt") and k in c.args}
    return k.sort == INT and sides == {0, 1} and _is_decidable(body)


def _on_tables(formula: Term) -> Iterator[str]:
    random, variables = Random(0), sorted(formula.free, key=lambda variable: variable.name)
    pool = SMALL + sorted({term.value for term in subterms(formula) if term.op == "num"} - set(SMALL))
    has_functions = any(variable.sort not in BASE for variable in variables)
    for attempt in range(TRIES):
        reach = 2 + attempt // 20  # small values first
        tables: dict[Term, dict[tuple[Any, ...], Fraction]] = {}
        values: dict[Term, Any] = {}
        for variable in variables:
            if variable.sort == INT:
                longest = 4 if has_functions or attempt < TRIES // 2 else random.choice([8, 50, 1000])
                values[variable] = random.randint(
                    -(attempt % 4 == 3), min(reach, 4) if longest == 4 else longest
                )
            elif variable.sort == REAL:
                values[variable] = random.choice(pool[: reach + 1] if attempt < 200 else pool)
            else:
                draw = partial(random.choice, random.sample(SMALL[: reach + 1], random.randint(1, 3)))
                values[variable] = partial(_entry, tables.setdefault(variable, {}), draw)
        with suppress(Undecided):
            if not holds(formula, values):
                shown = [f"{text(v)} = {values[v]}" for v in variables if v not in tables]
                for function, table in tables.items():
                    shown += [f"{text(function)}({', '.join(at)}) = {table[at]}" for at in sorted(table)]
                yield ", ".join(shown) or "the relation is false as it stands"
        if not variables:
            return


def _entry(table: dict[tuple[Any, ...], Fraction], draw: Callable[[], Fraction], *args: Any) -> Fraction:
    return table.setdefault(tuple(map(str, args)), draw())


def _on_runs(assumptions: Sequence[Term], goal: Term) -> Iterator[str]:
    random, statement = Random(0), Statement((), tuple(assumptions), (goal,))
    for attempt in range(RUNS):
        beta1 = random.choice([Fraction(0), Fraction(1, 2), Fraction(3, 4)])
        schedule = random.choice([Constant(), Reciprocal(), Geometric("1/2"), Arbitrary([0, beta1])])
        optimiser = AMSGrad(
            random.choice(["1/10", "1", "4"]), beta1, random.choice(["3/4", "99/100"]), schedule
        )
        gradients = [random.choice([-3, -1, 0, 1, 2]) for _ in range(1 + attempt % 6)]
        run = optimiser.run(Box(-1, 1), random.choice([-1, 0, 1]), gradients, u=random.choice([-1, 1]))
        if (verdict := check(statement, RunModel(run))).status == "violated":
            yield f"{verdict.reason}, on {run}"
