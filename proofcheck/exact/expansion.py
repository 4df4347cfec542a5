"""Decide whether a number is zero, opening no more of its history than that needs.

The number is held as a sum of terms c·√n·Π atom^(h/2), with c rational and n an integer. An atom is a number
that has not been opened yet. The newest is replaced by what it was made from, again and again, so both sides
of a tie meet at the atoms that they share, and cancel there.

When no atom is left, the sum is of roots of integers, no two of them with a square product. Such roots are
linearly independent over the rationals, so the sum is zero only if it is empty.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from math import comb, gcd, isqrt
from typing import TYPE_CHECKING, TypeAlias

from flint import arb, fmpq, fmpz

from proofcheck.exact.history import TRANSCENDENTAL, rationalise

if TYPE_CHECKING:
    from proofcheck.exact.real import Real

# Pairs (serial number of an atom, h), newest first. A negated serial marks an atom that is set aside:
# a logarithm, an exponential, or the root of a number not known to be rational.
Monomial: TypeAlias = tuple[tuple[int, int], ...]
Term: TypeAlias = tuple[Monomial, int, fmpq]  # the monomial, n and c

_STEP_BITS = 256  # a coefficient of this size costs as much as one more term
_PATIENCE = 256  # terms rewritten, to show that two atoms are the same
_PRIMES = (3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59)


class Expansion:
    """A positive multiple of Σ c·x over the given pairs (c, x)."""

    def __init__(self, parts: Iterable[tuple[int, Real]], patience: int = _PATIENCE) -> None:
        self.atoms: dict[int, Real] = {}
        self.groups: dict[int, dict[tuple[Monomial, int], fmpq]] = {0: {}}  # by newest atom; 0 if none
        self.queue: list[int] = []  # the groups to open, negated for the heap
        self.radicands = {_signature(1): [1]}
        self.finished, self.patience = False, patience
        self.aside: dict[float, Real] = {}  # the latest atom set aside near each value
        for c, x in parts:
            self._add(self._times(((), 1, fmpq(c)), x, 2))

    def is_zero(self) -> bool:
        return not any(self.groups.values())

    def is_stuck(self) -> bool:
        """Whether all is open, but atoms set aside leave it unknown whether the sum is zero."""
        return self.finished and any(monomial for monomial, _ in self.groups[0])

    def ball(self) -> arb:
        total = arb(0)
        for group in self.groups.values():
            for (monomial, n), c in group.items():
                term = arb(n).sqrt() * c
                for serial, h in monomial:
                    atom = self.atoms[abs(serial)].ball
                    term *= atom.sqrt() ** h if h % 2 else atom ** (h // 2)
                total += term
        return total

    def open(self, effort: int) -> None:
        """Open atoms, newest first, until about `effort` terms have been rewritten."""
        while effort > 0 and not self.finished:
            if self.queue:
                serial = -heappop(self.queue)
                if group := self.groups.pop(serial):
                    effort -= sum([c.height_bits() for c in group.values()]) // _STEP_BITS
                    effort -= self._open(self.atoms[serial], group)
            else:
                self.finished = not self._reconsider()

    def _open(self, x: Real, group: dict[tuple[Monomial, int], fmpq]) -> int:
        """Rewrite the terms whose newest atom is x, and count them."""
        add, times, op = self._add, self._times, x.op
        if x.exact is not None or not isinstance(op, str):
            value = x if x.exact is not None or isinstance(op, str) else op(*x.args)
            for (monomial, n), c in group.items():
                add(times((monomial[1:], n, c), value, monomial[0][1]))
            return len(group)

        stays = op in TRANSCENDENTAL or any(monomial[0][1] % 2 for monomial, _ in group)
        aside = -self._twin(x).serial if stays else 0
        terms: list[tuple[Term, int]] = []  # each a term times a whole power of x
        for (monomial, n), c in group.items():
            rest, (k, half) = monomial[1:], divmod(monomial[0][1], 2)
            terms.append(((_insert(rest, aside, 1) if half else rest, n, c), k))
        a, b = x.args[0], x.args[-1]
        if op == "*" or op == "/":
            for term, k in terms:
                add(times(times(term, a, 2 * k), b, 2 * k if op == "*" else -2 * k))
        elif op == "+" or op == "-":
            if (lowest := min([k for _, k in terms])) < 0:
                terms = self._clear_denominator(terms, x, -lowest)
            for (rest, n, c), k in terms:
                for j in range(k + 1):
                    weight = -comb(k, j) if op == "-" and j % 2 else comb(k, j)
                    add(times(times((rest, n, c if weight == 1 else c * weight), a, 2 * (k - j)), b, 2 * j))
        elif op in TRANSCENDENTAL:
            for (rest, n, c), k in terms:
                add((_insert(rest, aside, 2 * k) if k else rest, n, c))
        else:
            h = 1 if op == "sqrt" else 2 * int(b.exact)
            for term, k in terms:
                add(times(term, a, h * k))
        return len(terms)

    def _twin(self, x: Real) -> Real:
        """An atom set aside that is soon shown equal to x, as when a formula was computed twice; or x."""
        y = self.aside.setdefault(near := float(x.ball), x)
        if y is not x and self.patience and x.ball.overlaps(y.ball):
            a, b = (x.args[0], y.args[0]) if x.op == y.op in TRANSCENDENTAL else (x, y)
            gap = Expansion([(1, a), (-1, b)], self.patience // 4)
            gap.open(self.patience)
            if gap.is_zero():
                return y
            # Writing out a history slows all that shares it. For a radicand, that is left to the very end.
            if a is not x and 0 in gap.ball() and rationalise(a) and rationalise(b) and a.exact == b.exact:
                return y
        self.aside[near] = x
        return x

    def _clear_denominator(self, terms: list[tuple[Term, int]], x: Real, k: int) -> list[tuple[Term, int]]:
        """Multiply everything by |x|^k: a sum cannot be opened below the line."""
        for group in self.groups.values():
            terms += [((monomial, n, c), 0) for (monomial, n), c in group.items()]
            group.clear()
        sign = x.sign() ** k
        return [((monomial, n, c * sign), j + k) for (monomial, n, c), j in terms]

    def _reconsider(self) -> bool:
        """Take back the roots set aside that are squared by now, or whose radicand is rational after all."""
        changed = False
        group, self.groups[0] = self.groups[0], {}
        for (monomial, n), c in group.items():
            term: Term = ((), n, c)
            for serial, h in monomial:
                x = self.atoms[-serial]
                kept = h if x.op in TRANSCENDENTAL else 0 if rationalise(x) else h % 2
                changed |= kept != h
                term = self._times((_insert(term[0], serial, kept), *term[1:]) if kept else term, x, h - kept)
            self._add(term)
        return changed

    def _add(self, term: Term) -> None:
        monomial, n, c = term
        if not c:
            return
        serial = monomial[0][0] if monomial and monomial[0][0] > 0 else 0
        group = self.groups.get(serial)
        if group is None:
            self.groups[serial] = {(monomial, n): c}
            heappush(self.queue, -serial)
            return
        key = monomial, n
        earlier = group.pop(key, None)
        if earlier is None or (c := c + earlier):
            group[key] = c

    def _times(self, term: Term, x: Real, h: int) -> Term:
        """The term times x^(h/2). An odd h comes only from a root, and then x is positive."""
        if not h:
            return term
        monomial, n, c = term
        a = x.exact
        if a is None:
            if x.op == "sqrt" and h % 2 == 0:  # at once: an old root must meet a new one of the same number
                return self._times(term, x.args[0], h // 2)
            self.atoms[x.serial] = x
            return _insert(monomial, x.serial, h), n, c
        if h == 2:
            return monomial, n, c * a
        c = c * a ** (h // 2)
        if h % 2:  # √n·√(p/q) = √(n·pq)/q
            pq = int(a.p * a.q)
            common = gcd(n, pq)
            n, factor = self._root((n // common) * (pq // common))
            c = c * factor * common / a.q
        return monomial, n, c

    def _root(self, n: int) -> tuple[int, fmpq]:
        """√n as (m, c) with √n = c·√m, the same m for all n that differ by a square. Nothing is factored."""
        candidates = self.radicands.setdefault(_signature(n), [])
        for m in candidates:
            if m == n:
                return n, fmpq(1)
            root = isqrt(n * m)
            if root * root == n * m:
                return m, fmpq(root, m)
        candidates.append(n)
        return n, fmpq(1)


@lru_cache(maxsize=4096)
def _signature(n: int) -> tuple[int, ...]:
    """Quadratic characters, which a square factor leaves alone. They only narrow the search."""
    for p in _PRIMES:
        while n % (square := p * p) == 0:
            while n % (square * square) == 0:  # 10^t has t fives: take them off many at a time
                square *= square
            n //= square
    return tuple(map(fmpz(n).jacobi, _PRIMES))


def _insert(monomial: Monomial, serial: int, h: int) -> Monomial:
    """The monomial times an atom to the power h/2."""
    for k, (other, g) in enumerate(monomial):
        if other < serial:
            return (*monomial[:k], (serial, h), *monomial[k:])
        if other == serial:
            return monomial[:k] + (((serial, g + h),) if g + h else ()) + monomial[k + 1 :]
    return (*monomial, (serial, h))
