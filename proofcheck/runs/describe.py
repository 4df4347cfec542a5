"""A run, and both sides of a claim on it, as plain text."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import islice

from proofcheck.amsgrad import Run
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real
from proofcheck.printing.text import text

from .instances import Instance


def settings(run: Run) -> list[str]:
    """A run in four lines, with long sequences cut short."""

    def number(x: Real) -> str:
        decimal = Decimal(x.decimal(12)).normalize()
        return f"{decimal:f}" if x == decimal else str(x)

    def point(p: Vector) -> str:
        return number(p[0]) if len(p) == 1 else f"({', '.join(map(number, p))})"

    def first(values: Iterable[str]) -> str:
        return ", ".join([*islice(values, 6), *["…"] * (run.T > 6)])

    optimiser, domain = run.optimiser, str(run.domain).replace("'", "")
    parameters = (
        f"α = {number(optimiser.alpha)}, β₁ = {number(optimiser.beta1)}, β₂ = {number(optimiser.beta2)}"
    )
    return [
        f"{type(optimiser).__name__} with {parameters}, for T = {run.T}",
        f"F = {domain}, x_1 = {point(run.x[1])}, u = {point(run.u)}",
        f"b = {first(map(number, run.b.values()))}",
        f"g = {first(map(point, run.g.values()))}",
    ]


def sides(instance: Instance) -> list[str]:
    at = ", ".join(f"{text.name(name)} = {value}" for name, value in instance.at.items())
    return [f"at {at}"] * bool(at) + [f"left  {instance.left}", f"right {instance.right}"]
