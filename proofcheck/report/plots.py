"""Drawing figures. Matplotlib is imported only then, since `lemmas` imports this module."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import StringIO
from math import floor, isfinite, log10
from typing import TYPE_CHECKING, Any, NamedTuple

from proofcheck.exact import Model
from proofcheck.kernel.terms import Term
from proofcheck.statements.statement import Statement

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Curves = Mapping[str, Sequence[float]]

SAMPLES = 120
STYLE: Any = {
    "font.family": "STIXGeneral",  # it comes with Matplotlib
    "font.size": 12,
    "mathtext.fontset": "stix",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "svg.hashsalt": "proofcheck",  # or the ids in an SVG are random
}


class Plate(NamedTuple):
    caption: str
    setting: str  # the run behind it
    figure: Figure


def spaced(last: int) -> list[int]:
    """Rounds up to the last, spread evenly on a logarithmic axis."""
    return sorted({round(last ** (n / SAMPLES)) for n in range(SAMPLES + 1)})


def curve(model: Model, term: Term, rounds: Sequence[int]) -> list[float]:
    return [float(model.value(term, T=t)) for t in rounds]


def curves_figure(
    rounds: Sequence[int], regret: Sequence[float], bounds: Curves, formats: Mapping[str, str] = {}
) -> Figure:
    """The regret under its bounds, on logarithmic axes."""
    curves = {**dict(sorted(bounds.items(), key=lambda item: -item[1][-1])), "regret": regret}
    figure = lines_figure(rounds, curves, {"regret": "k-", **formats})
    _logarithmic(figure.axes[0], [value for values in curves.values() for value in values])
    return figure


def lines_figure(rounds: Sequence[int], curves: Curves, formats: Mapping[str, str]) -> Figure:
    """`formats` are Matplotlib's, such as "C0--"."""
    with _drawing(4.4, xlabel="number of rounds $T$", ylabel="regret $R_T$ and its bounds") as (figure, axes):
        marker = "o" * (len(rounds) < 10)  # a single round would draw no line
        for label, values in curves.items():
            axes.plot(rounds, values, formats.get(label, "-"), marker=marker, label=label)
        figure.legend(loc="outside lower center", ncols=2)
    return figure


def slack_figure(model: Model, steps: Mapping[str, Statement]) -> Figure:
    """A bar from the left side of each inequality to its right side, with the factor between them."""
    sides = r"left side $\bullet$ and right side $\circ$"
    with _drawing(0.8 + 0.22 * len(steps), xlabel=sides, ylabel="step", xscale="log") as (figure, axes):
        for row, statement in enumerate(steps.values()):
            ends = statement.claims[0].args[0], statement.claims[-1].args[1]
            left, right = (float(model.value(side)) for side in ends)
            axes.plot([left, right], [row, row], color="C0", linewidth=2)
            axes.plot(right, row, "o", color="C0", markerfacecolor="white", markersize=7)
            axes.plot(left, row, "o", color="C0", markersize=4)
            factor = right / left
            label = f"×{factor:,.0f}" if factor >= 100 else f"×{factor:#.3g}"
            axes.annotate(label, (right, row), (7, 0), textcoords="offset points", va="center", size=10)
        axes.set_yticks(range(len(steps)), list(steps))
        axes.invert_yaxis()
    return figure


def svg(figure: Figure) -> str:
    """The same text on every run."""
    from matplotlib import rc_context

    with rc_context(STYLE):
        figure.savefig(out := StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return out.getvalue()


@contextmanager
def _drawing(height: float, **settings: Any) -> Iterator[tuple[Figure, Axes]]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(STYLE):
        figure = Figure((5, height))
        yield figure, figure.add_subplot(**settings)


def _logarithmic(axes: Axes, values: list[float]) -> None:
    """Regret may be 0 or negative. Then the axis is linear near 0, and logarithmic on both sides of that."""
    axes.set_xscale("log")
    sizes = [abs(value) for value in values if value and isfinite(value)]
    if sizes and min(values) > 0:
        axes.set_yscale("log")
    elif sizes:
        smallest = max(min(sizes), max(sizes) / 1e8)
        axes.set_yscale("symlog", linthresh=10.0 ** floor(log10(smallest)))
