"""The neighbours of a claim: the same statement with one small change."""

from dataclasses import replace
from fractions import Fraction

from proofcheck.kernel.terms import ZERO, Term, num
from proofcheck.proving import Lemma

HAIR = Fraction(1, 100)


def neighbours(statement):
    """Each as (the kind of change, the changed statement)."""
    for n, claim in enumerate(statement.claims):
        for kind, changed in _changed(claim):
            yield (
                kind,
                replace(statement, claims=(*statement.claims[:n], changed, *statement.claims[n + 1 :])),
            )


def _changed(formula):
    if formula.op in ("forall", "lambda", "implies"):
        *context, body = formula.args
        yield from ((kind, Term(formula.op, *context, changed)) for kind, changed in _changed(body))
    elif formula.op == "and":
        first, second = formula.args
        yield from ((kind, Term("and", changed, second)) for kind, changed in _changed(first))
        yield from ((kind, Term("and", first, changed)) for kind, changed in _changed(second))
    elif formula.op in ("le", "lt", "eq"):
        left, right = formula.args
        for shorter in _dropped(right):
            yield "dropped", Term(formula.op, left, shorter)
        smaller = right - num(HAIR) if left is ZERO or right is ZERO else num(1 - HAIR) * right
        yield "shrunk", Term(formula.op, left, smaller)
        if formula.op != "eq":
            yield "reversed", Term(formula.op, right, left)


def _dropped(term):
    """The term without one of its summands. Those in a numerator or a Σ count, but not in a divisor."""
    if term.op in ("add", "mul", "sum", "lambda"):
        for n, arg in enumerate(term.args):
            before, after = term.args[:n], term.args[n + 1 :]
            if term.op == "add":
                yield Term("add", *before, ZERO, *after)
            if term.op in ("add", "mul") or not after:
                yield from (Term(term.op, *before, shorter, *after) for shorter in _dropped(arg))


def restated(lemma, statement):
    """A lemma that offers the same proof for another claim. An induction assumes the new claim too."""

    def author(proof):
        def claim(*formulas, by=()):
            type(proof).claim(proof, *formulas, by=by)
            proof._claims = statement.claims

        proof.claim = claim
        lemma._author(proof)

    return Lemma(author, lemma.id, lemma.step)
