"""Figures. Every plotted value is one side of a statement, evaluated exactly on a run."""

from collections.abc import Mapping, Sequence
from io import StringIO
from math import floor, isfinite, log10

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from proofcheck.amsgrad import RunModel
from proofcheck.exact import Model
from proofcheck.kernel.terms import Term
from proofcheck.library import claims
from proofcheck.statements.statement import Statement

# The bounds that the report draws. Each keeps its colour from figure to figure.
BOUNDS = (
    "regret-bound",
    "rate-geometric",
    "rate-reciprocal",
    "regret-log-form",
    "regret-no-gamma",
    "rate-monotone",
    "regret-monotone",
    "regret-sharp",
)
SAMPLES = 120

_style = rc_context(
    {
        "font.family": "STIXGeneral",  # it comes with Matplotlib
        "font.size": 12,
        "mathtext.fontset": "stix",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "figure.constrained_layout.use": True,
        "svg.hashsalt": "proofcheck",  # or the ids in an SVG are random
    }
)


@_style
def regret_figure(model: Model, bounds: Mapping[str, Statement]) -> Figure:
    """The regret, and the right side of each bound, after t rounds."""
    rounds = sorted({round(model.values["T"] ** (n / SAMPLES)) for n in range(SAMPLES + 1)})
    figure = Figure((5, 4.4))
    axes = figure.add_subplot(xlabel="round $t$", xscale="log")
    colours = [*BOUNDS, *bounds]
    curves = {id: _curve(model, statement.claims[-1].args[1], rounds) for id, statement in bounds.items()}
    regret = _curve(model, _regret(), rounds)
    _logarithmic(axes, [value for curve in [regret, *curves.values()] for value in curve])
    marker = "o" * (len(rounds) < 10)  # a single round would draw no line
    for id, curve in sorted(curves.items(), key=lambda item: -item[1][-1]):
        dashes = "--" if id.startswith("rate") else ":" if id == "regret-sharp" else "-"  # it hugs another
        axes.plot(rounds, curve, dashes, color=f"C{colours.index(id)}", marker=marker, label=id)
    axes.plot(rounds, regret, color="black", linewidth=2, marker=marker, label="regret")
    figure.legend(loc="outside lower center", ncols=2)
    return figure


@_style
def comparison_figure(models: Mapping[str, RunModel], bound: Statement, rounds: Sequence[int]) -> Figure:
    """For each optimiser, its regret against what the bound's right side comes to on its run."""
    figure = Figure((5, 3.8))
    axes = figure.add_subplot(xlabel="round $t$")
    for (name, model), colour in zip(models.items(), ("C3", "C0"), strict=True):
        left, right = (_curve(model, side, rounds) for side in bound.claims[-1].args)
        axes.plot(rounds, left, color=colour, label=f"{name}: regret")
        axes.plot(rounds, right, "--", color=colour, label=f"{name}: right side")
    figure.legend(loc="outside lower center", ncols=2)
    return figure


@_style
def slack_figure(model: RunModel, steps: Mapping[str, Statement]) -> Figure:
    """A bar from the left side of each inequality to its right side, with the factor between them."""
    figure = Figure((5, 0.8 + 0.27 * len(steps)))
    axes = figure.add_subplot(xlabel="left side $\\bullet$ and right side $\\circ$", xscale="log")
    for row, statement in enumerate(steps.values()):
        sides = statement.claims[0].args[0], statement.claims[-1].args[1]
        left, right = (float(model.value(side)) for side in sides)
        axes.plot([left, right], [row, row], color="C0", linewidth=2)
        axes.plot(right, row, "o", color="C0", markerfacecolor="white", markersize=7)
        axes.plot(left, row, "o", color="C0", markersize=4)
        factor = right / left
        label = f"×{factor:,.0f}" if factor >= 100 else f"×{factor:#.3g}"
        axes.annotate(label, (right, row), (7, 0), textcoords="offset points", va="center", size=10)
    axes.set_yticks(range(len(steps)), list(steps))
    axes.invert_yaxis()
    return figure


@_style
def svg(figure: Figure) -> str:
    """The same text on every run."""
    figure.savefig(out := StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return out.getvalue()


def _regret() -> Term:
    return claims()["regret-bound"].statement.claims[0].args[0]


def _curve(model: Model, term: Term, rounds: Sequence[int]) -> list[float]:
    return [float(model.value(term, T=t)) for t in rounds]


def _logarithmic(axes: Axes, values: list[float]) -> None:
    """Regret may be 0 or negative. Then the axis is linear near 0, and logarithmic on both sides of that."""
    sizes = [abs(value) for value in values if value and isfinite(value)]
    if sizes and min(values) > 0:
        axes.set_yscale("log")
    elif sizes:
        smallest = max(min(sizes), max(sizes) / 1e8)
        axes.set_yscale("symlog", linthresh=10.0 ** floor(log10(smallest)))
