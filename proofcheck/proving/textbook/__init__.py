"""The steps that a textbook takes without comment. They are tried only where the plain search is stuck.

Each rule looks at the terms of the step and offers instances of laws. Their conditions, such as f ≤ g
for every index, are smaller steps of their own, proved from the same reasons with less effort.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from proofcheck.kernel.rules import Theorem

from ..effort import ALLOWANCE
from ..scope import Scope
from .functions import bounds, defining, equal_arguments, monotone, orders, products, radicands, squared
from .ranges import exchanged, pieces, shifted, single_terms
from .step import Step
from .sums import cauchy_schwarz, compared, summed, termwise, triangle

__all__ = ["Step", "persevere"]

Rules = Sequence[Callable[[Step], Iterable[Theorem]]]
Plan = tuple[Rules, Rules]

instances = Step.instances
CLOSING = [bounds, defining, orders, equal_arguments]
PLAIN: Plan = [], [radicands, instances, products, *CLOSING]
# Each plan starts afresh, so that its facts do not bury another's. It ends if its opening finds nothing.
PLANS: list[Plan] = [
    ([triangle], []),
    ([termwise], []),
    PLAIN,
    ([summed, shifted, pieces], CLOSING),
    ([exchanged], [pieces, compared]),
    ([single_terms], [single_terms, instances, *CLOSING]),
    ([instances, monotone], CLOSING),
    ([compared], CLOSING),
    ([cauchy_schwarz], [compared]),
    ([radicands, squared], []),
]


def persevere(stuck: Step) -> tuple[Theorem, Scope] | None:
    """The goal, with the scope of the facts that gave it."""
    for opening, rest in PLANS if stuck.depth > 1 else [PLAIN]:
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
