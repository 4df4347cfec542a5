"""The steps that a textbook takes without comment. They are tried only where the plain search is stuck.

Each rule looks at the terms of the step and offers instances of laws. Their conditions, such as f ≤ g
for every index, are smaller steps of their own, proved from the same reasons with less effort.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from copy import copy
from typing import NamedTuple

from proofcheck.kernel.rules import Theorem

from ..effort import ALLOWANCE
from ..scope import Scope
from .functions import (
    bounds,
    defining,
    equal_arguments,
    joined,
    monotone,
    orders,
    products,
    radicands,
    squared,
    squares_of_bounds,
)
from .ranges import exchanged, pieces, shifted, single_terms, subranges
from .step import Step
from .sums import cauchy_schwarz, compared, summed, termwise, triangle

__all__ = ["Step", "persevere"]

Rules = Sequence[Callable[[Step], Iterable[Theorem]]]


class Plan(NamedTuple):
    """Each starts afresh, so that its facts do not bury another's."""

    opening: Rules  # if these find nothing, the plan is dropped
    rest: Rules
    law: str = ""  # citing this puts the plan first


instances = Step.instances
CLOSING = [bounds, defining, orders, equal_arguments]
PLAIN = Plan([], [radicands, instances, squares_of_bounds, products, *CLOSING])
PLANS = [
    Plan([triangle], []),
    Plan([termwise], []),
    Plan([products], [orders]),
    PLAIN,
    Plan([joined], [orders]),
    Plan([subranges], CLOSING),
    Plan([summed, shifted, shifted, pieces], CLOSING, "telescoping"),
    Plan([exchanged], [pieces, compared], "exchange"),
    Plan([single_terms], [summed, single_terms, instances, *CLOSING]),
    Plan([instances, monotone], CLOSING),
    Plan([compared], CLOSING),
    Plan([cauchy_schwarz], [compared], "cauchy-schwarz"),
    Plan([radicands, squared], []),
]


def persevere(stuck: Step, cited: Container[str]) -> tuple[Theorem, Scope] | None:
    """The goal, with the scope of the facts that gave it."""
    plans = sorted(PLANS, key=lambda plan: plan.law not in cited) if stuck.depth > 1 else [PLAIN]
    for opening, rest, _ in plans:
        step = copy(stuck)
        with step.scope.effort.limited(ALLOWANCE // 3):
            theorem = _follow(opening, step)
            if not opening or step.scope is not stuck.scope:
                theorem = theorem or _follow(rest, step)
        is_new = step.scope is not stuck.scope or (step.thorough and not opening)
        if theorem := theorem or (step.shows(step.goal) if is_new else None):
            return theorem, step.scope
    return None


def _follow(rules: Rules, step: Step) -> Theorem | None:
    for rule in rules:
        if (
            step.scope.effort.spend(1)
            and step.learn(rule(step))
            and (theorem := step.scope.routine(step.goal))
        ):
            return theorem
    return None
