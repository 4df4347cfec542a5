"""What `proofcheck audit` knows of the mathematics: the optimisers that it replays, and their rivals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from lemmas.adaptive.setting import *
from proofcheck.statements.statement import Hypothesis

from . import GENERAL as GENERAL
from . import adagrad, adam, adamx, keras, optax, pytorch, rivals, theorem

# These hold of every replay, by its choice of the box, the losses, u, D, G and M.
SETTING = [*convex_problem, diameter, gradient_bound, bounded_momentum]
SCHEDULES = {
    "constant": constant_schedule,
    "reciprocal": reciprocal_schedule,
    "geometric": geometric_schedule,
}
REGRET = R_T
COSTLY = [theorem.total_rise]  # decided only if named: its ties cost half as much as all other claims


@dataclass(frozen=True)
class Optimiser:
    name: str
    title: str
    update: Sequence[Hypothesis]
    defaults: Mapping[str, str]
    general: Lemma | None = None
    rates: Hypothesis = constant_rates  # what --alpha means to it
    # A parameter to infer from a log, and the power of a step that is affine in that parameter.
    inferred: tuple[str, int] | None = ("epsilon", -1)
    single: bool = False  # it computes its rate in float32, whatever the type of x
    scheduled: bool = False  # only a schedule for b_t tells it from the theorem's algorithm
    minor: bool = False  # it can differ from one of OPTIMISERS by its ε alone; it is named if none fits


def stated(module: ModuleType, title: str, **more: Any) -> Optimiser:
    name, general = module.__name__.rpartition(".")[2], module.general
    return Optimiser(name, title, module.update, module.defaults, general, **more)


OPTIMISERS = [
    stated(theorem, "the theorem's algorithm", rates=step_size, inferred=None),
    stated(pytorch, "PyTorch's AMSGrad"),
    stated(keras, "Keras's AMSGrad", single=True),
    stated(optax, "optax's AMSGrad"),
    stated(adam, "plain Adam"),
    stated(adagrad, "AdaGrad"),
    stated(adamx, "AdamX", rates=decaying_rates, inferred=None, scheduled=True),
]


def variants(name: str, title: str, target: Callable[[Expr], Expr], **more: Any) -> Iterator[Optimiser]:
    """With the running maximum, and without it."""
    for family, second in ("AMSGrad", vhat), ("Adam", v):
        update = [*constant_momentum, *scales, rivals.step(name, target, second)]
        defaults = {**pytorch.defaults, **({"decay": "0.01"} if target is rivals.decoupled else {})}
        yield Optimiser(name, f"{family} with {title}", update, defaults, **more)


UNDER_ROOT: dict[str, Any] = {"inferred": ("epsilon", -2), "minor": True}
RIVALS = [
    Optimiser(
        "no-maximum",
        "the theorem's algorithm with no running maximum",
        [*moments, rivals.step("no-maximum", rivals.paper, v)],
        theorem.defaults,
        rates=step_size,
        inferred=None,
    ),
    Optimiser(
        "adam",
        "Keras's plain Adam",
        [*constant_momentum, *scales, rivals.step("folded", rivals.folded, v)],
        keras.defaults,
        single=True,
    ),
    *variants("no-correction", "no bias correction", rivals.uncorrected, minor=True),
    *variants("epsilon-under-root", "ε under the root", rivals.under_root, **UNDER_ROOT),
    *variants("epsilon-under-root", "ε under the root of the raw v", rivals.folded_under_root, **UNDER_ROOT),
    *variants("adamw", "decoupled weight decay (AdamW)", rivals.decoupled, inferred=("decay", 1)),
]
