"""Remembering the answers to routine questions, across nested scopes.

Each answer is kept with what was consulted to reach it. A scope takes over its parent's answer
unless it has news about one of those things.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from proofcheck.kernel.terms import Term

A = TypeVar("A")
S = TypeVar("S")
Memory = dict[tuple[object, Term], tuple[Any, set[Hashable]]]
Question = Callable[[S, Term], A | None]

DEEPEST = 48  # a sequence whose sign depends on its own past would otherwise raise questions for ever

_consulted: list[set[Hashable]] = []  # one set for each question being answered


def consult(things: Iterable[Hashable]) -> None:
    if _consulted:
        _consulted[-1].update(things)


def remembered(final: Callable[[Any], Any]) -> Callable[[Question[S, A]], Question[S, A]]:
    """Decorate a method of `Scope`. No news can improve an answer that is `final`."""

    def decorate(question: Question[S, A]) -> Question[S, A]:
        def recall(scope: Any, term: Term) -> tuple[A | None, set[Hashable]]:
            key = question, term
            if entry := scope.memory.get(key):
                return entry  # type: ignore[no-any-return]
            if scope.parent and term.free.isdisjoint(scope.introduced):
                answer, consulted = scope.memory[key] = recall(scope.parent, term)
                is_aside = scope.index is not None and term.height  # the range says nothing of other sums
                if final(answer) or is_aside or consulted.isdisjoint(scope.news):
                    return answer, consulted
            consulted = set()
            if len(_consulted) > DEEPEST:
                return None, consulted
            scope.memory[key] = None, consulted  # a question that leads back to itself has no answer
            _consulted.append(consulted)
            try:
                answer = question(scope, term)
            finally:
                _consulted.pop()
            scope.memory[key] = answer, set() if final(answer) else consulted
            return answer, consulted

        def ask(scope: Any, term: Term) -> A | None:
            answer, consulted = scope.memory.get((question, term)) or recall(scope, term)
            if consulted and _consulted:
                _consulted[-1].update(consulted)
            return answer

        return ask

    return decorate
