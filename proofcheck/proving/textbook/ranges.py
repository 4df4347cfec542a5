"""Moving, cutting and exchanging the ranges of sums. Telescoping is a move and two cuts."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, ONE, Term, fresh, shape, substitute, var

from ..matching import matches
from ..operations import written_out
from ..polynomial import ATOMS, monomial_term
from .step import Step

MOST_CUTS = 8


def shifted(step: Step) -> Iterator[Theorem]:
    """Where moving or reversing one sum's index gives another's summand."""
    for first, second in permutations(step.atoms("sum"), 2):
        (m, n, f), (low, _, g) = first.args, second.args
        k = fresh(g.args[0], first.free | second.free)
        j = fresh(var("j", INT), first.free | second.free | {k})
        for name, index in ("shift", k + j), ("reverse", j - k):
            offsets = [z for z in matches(j, f(index), [g(k)], step.scope.algebra) if k not in z.free]
            for offset in offsets or [step.tidy(m - low if name == "shift" else n + low)]:
                is_forward = name == "reverse" or any(c > 0 for c in step.normal(offset).values())
                moved = step.normal(f(substitute(index, {j: offset})))
                if is_forward and step.normal(g(k)).keys() & moved.keys() - {()} and shape(f) is not shape(g):
                    yield from step.use(name, f=f, j=offset, m=m, n=n)
    for m, n, f in (total.args for total in step.atoms("sum")):
        if f.args[1] is f.args[0]:
            yield from step.use("sum_index", m=m, n=n)


def pieces(step: Step) -> Iterator[Theorem]:
    """Cut the sums of one summand at each other's ends."""
    for total in step.atoms("sum"):
        yield from written_out(total, step.plain)
    for f, ends in _by_summand(step, step.having("sum")):
        yield from _cut(step, f, ends)


def subranges(step: Step) -> Iterator[Theorem]:
    """Nonnegative terms over a part of their range, which may be empty."""
    for (m2, n2, f), (m, n, g) in permutations((total.args for total in step.sums()), 2):
        if step.summand(f) is step.summand(g):
            yield from step.use("sum_subrange", f=f, m=m, n=n, m2=m2, n2=n2)


def single_terms(step: Step) -> Iterator[Theorem]:
    """Cut each sum around those of its terms that the step has on their own."""
    for f, ends in _by_summand(step, step.sums()):
        k = fresh(f.args[0], f.free.union(*(term.free for term in step.terms)))
        singles = [
            j
            for j in matches(k, f(k), step.terms, step.scope.algebra)
            if any(step.shows(end < j) for end in ends) and any(step.shows(j <= end) for end in ends)
        ]
        yield from _cut(
            step, f, [*ends, *(step.tidy(end) for j in singles for end in (j - ONE, j))] if singles else []
        )


def _by_summand(step: Step, sums: list[Term]) -> Iterable[tuple[Term, list[Term]]]:
    """Each summand with the ends of its sums. The sum from m to n has the ends m − 1 and n."""
    groups: dict[Term, tuple[Term, list[Term]]] = {}
    for low, high, f in (total.args for total in sums if total.args[2].args[1] is not ONE):
        groups.setdefault(step.summand(f), (f, []))[1].extend([step.tidy(low - ONE), step.tidy(high)])
    return groups.values()


def _cut(step: Step, f: Term, cuts: list[Term]) -> Iterator[Theorem]:
    cuts = list(dict.fromkeys(cuts))[:MOST_CUTS]
    after = {p: [q for q in cuts if q is not p and step.shows(p <= q)] for p in cuts if cuts[2:]}
    for p in after:
        for q in after[p]:
            if any(q in after[r] and p not in after[r] and r not in after[q] for r in after[p]):
                continue  # a nearer cut comes first
            piece = Term("sum", step.tidy(p + ONE), q, f)
            yield from written_out(piece, step.plain)
            if step.normal(q - p).atoms():
                yield from step.plain.bounds(piece) or step.use("sum_sign", f=f, m=piece.args[0], n=q)
            for r in after[q]:
                yield from step.use("sum_split", f=f, m=p + ONE, j=q, n=r) if r is not p else ()


def exchanged(step: Step) -> Iterator[Theorem]:
    """A double sum in the other order, over a rectangle or a triangle."""
    for m, n, f in (total.args for total in step.atoms("sum")):
        k, (monomial,) = f.args[0], step.normal(f.args[1]) or [()]
        inner = [pair for pair in monomial if ATOMS[pair[0]].op == "sum"]
        if [power for _, power in inner] != [1]:
            continue
        low, high, g = ATOMS[inner[0][0]].args
        j = fresh(g.args[0], f.args[1].free | {k})
        body = monomial_term(tuple(pair for pair in monomial if pair not in inner)) * g(j)
        above, below = step.tidy(high - k), step.tidy(k - low)
        if k not in low.free | high.free:
            yield from step.use("exchange", w=Term("lambda", k, j, body), m=m, n=n, m2=low, n2=high)
        elif k not in low.free | above.free:
            yield from step.use("exchange_triangle", w=Term("lambda", k, j, body), m=m, n=n, m2=low, n2=above)
        elif k not in high.free | below.free:
            w = Term("lambda", j, k, body)
            yield from step.use("exchange_triangle", w=w, m=m - below, n=high, m2=m, n2=below)
