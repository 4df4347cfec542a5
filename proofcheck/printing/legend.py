"""What a reader must be told to read a printed statement as it was checked.

Each function gives sentences, whose formulas have passed through `math`. The words need no escaping.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BASE, BOOL, INT, ONE, POINT, ZERO, Term, eq
from proofcheck.printing.text import Printer
from proofcheck.statements.statement import Statement
from proofcheck.statements.walks import conjuncts, parts

Math = Callable[[str], Any]


def legend(statement: Statement, printer: Printer, math: Math = str) -> list[str]:
    return variables(statement, printer, math) + conventions(statement, printer, math)


def variables(statement: Statement, printer: Printer, math: Math = str) -> list[str]:
    """Their sorts, which of them are bound, and which symbols are primed."""

    def say(terms: Iterable[Term], of_one: str, of_several: str) -> list[str]:
        *others, last = [str(math(printer(term))) for term in terms] or [""]
        return [f"{', '.join(others)} and {last} {of_several}" if others else f"{last} {of_one}"] * bool(last)

    found, free = parts(statement.formula), statement.formula.free
    every = [term for term in found if term.op == "var" and term is not COORDINATE]
    bound = dict.fromkeys(term.args[-1].args[0] for term in found if term.op in ("sum", "forall"))
    sorts = [
        *say((v for v in every if v.sort == INT), "is an integer", "are integers"),
        *say((v for v in every if v.sort == POINT), "is a point", "are points"),
        *say((v for v in every if _takes_brackets(v)), "is a function", "are functions"),
        *say((v for v in every if v.sort == BOOL), "is a proposition", "are propositions"),
    ]
    sorts.append("all other numbers are real." if sorts else "All numbers are real.")
    binders = [
        *say((v for v in bound if v not in free), "is bound", "are bound"),
        *say(
            (v for v in bound if v in free),
            "is bound only under a sum or quantifier that names it",
            "are bound only under a sum or quantifier that names them",
        ),
    ]
    return [
        *["; ".join(sorts)] * bool(every),
        *["; ".join([*binders, "free variables are arbitrary."])] * bool(binders),
        *say(
            printer.primes,
            "is primed because another symbol looks the same.",
            "are primed because other symbols look the same.",
        ),
    ]


def conventions(statement: Statement, printer: Printer, math: Math = str) -> list[str]:
    """Each that makes an operation total, unless the statement plainly rules out the case."""
    zero = math("0")
    sentences = {
        "inv": f"A quotient with denominator {zero} is taken to be {zero}.",
        "sqrt": f"The root of a negative number is taken to be {zero}.",
        "log": f"The logarithm of a number that is not positive is taken to be {zero}.",
        "pow": f"We take {math(printer(eq(Term('pow', ZERO, value=0), ONE)))}.",
        "power": f"A negative power of {zero} is taken to be {zero}.",
        "sum": f"A sum that ends before it starts is {zero}.",
    }
    needed = set(_needed(statement.formula, []))
    return [sentence for op, sentence in sentences.items() if op in needed]


def _takes_brackets(variable: Term) -> bool:
    """So that f(x + 1) is not read as a product."""
    return variable.sort not in (*BASE, (POINT, BOOL)) and set(variable.sort[:-1]) != {INT}


def _needed(term: Term, known: list[Term]) -> Iterator[str]:
    """`known` holds the inequalities that are assumed around the term."""
    op, args = term.op, term.args
    if op == "pow" and term.value == 0 or op in ("inv", "log", "power"):
        nonzero = op != "log" and args[0].op == "num" and args[0].value
        if not nonzero and not _plainly(ZERO < args[0], known):
            yield from [op, "pow"] if op == "power" else [op]
    if op == "sqrt" and not _plainly(ZERO <= args[0], known):
        yield op
    if op == "sum" and not _plainly(args[0] <= args[1], known):
        yield op
    if op == "lambda":
        known = [fact for fact in known if fact.free.isdisjoint(args[:-1])]
    if op == "sum":
        index, body = args[2].args
        facts = [fact for fact in known if index not in fact.free]
        yield from _needed(body, facts + [args[0] <= index] * (index not in args[0].free))
    elif op == "implies":
        yield from _needed(args[0], known)
        yield from _needed(args[1], known + [fact for fact in conjuncts(args[0]) if fact.op in ("le", "lt")])
    else:
        for arg in args:
            yield from _needed(arg, known)


def _plainly(goal: Term, known: list[Term]) -> bool:
    """It is assumed, or compares numerals, or follows from an assumed bound by a numeral."""
    low, high = goal.args
    return goal in known or any(
        low.op == bound.op == "num"
        and (low.value < bound.value or low is bound and (goal.op == "le" or op == "lt"))
        for op, bound in [("le", high), *((fact.op, fact.args[0]) for fact in known if fact.args[1] is high)]
    )
