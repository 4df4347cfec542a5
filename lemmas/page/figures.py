"""The report's figures. Each plotted value is one side of a statement, evaluated exactly on a run."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from proofcheck.amsgrad import AMSGrad, Box, Constant, Geometric, Reciprocal, RunModel, adversaries
from proofcheck.exact import Model, check, sqrt
from proofcheck.kernel.terms import Term
from proofcheck.library import claims, refutations
from proofcheck.report import plots
from proofcheck.report.plots import Plate
from proofcheck.runs.instances import whole
from proofcheck.statements.statement import Statement

Statements = Mapping[str, Statement]

# Each bound keeps its colour and its dashes from figure to figure.
BOUNDS = {
    "regret-bound": "C0-",
    "rate-geometric": "C1--",
    "rate-reciprocal": "C2--",
    "regret-2018": "C3-",
    "regret-no-gamma": "C4-",
    "rate-monotone": "C5--",
    "regret-monotone": "C6-",
    "regret-sharp": "C7:",
    "regret-lower-bound": "C9-.",
}
SCHEDULES = {
    "geometric": (Geometric("0.9"), "0.9^t"),
    "reciprocal": (Reciprocal(), "0.9/t"),
    "constant": (Constant(), "0.9"),
}
ROUNDS = 1000


def plates(passed: Statements) -> Iterator[Plate]:
    """The figures whose claims are on the page, and passed their checks."""
    if "regret-bound" in passed:
        yield from (regret(schedule, passed) for schedule in SCHEDULES)
        yield slack(passed)
    if {"regret-bound", "adam-regret"} <= passed.keys():
        yield adam(passed)
    if {"regret-lower-bound", "rate-monotone"} <= passed.keys():
        yield between(passed)


def regret(schedule: str, passed: Statements) -> Plate:
    model, rounds = _spikes(schedule), plots.spaced(ROUNDS)
    bounds = _applicable({id: passed[id] for id in BOUNDS if id in passed}, model)
    curves = {id: plots.curve(model, bound.claims[0].args[1], rounds) for id, bound in bounds.items()}
    regret = plots.curve(model, passed["regret-bound"].claims[0].args[0], rounds)
    return Plate(
        rf"The regret, and each bound that applies, when $b_t = {SCHEDULES[schedule][1]}$.",
        r"""AMSGrad with $\alpha = 1/2$, $\beta_1 = 0.9$ and $\beta_2 = 0.999$ on $F = [-1, 1]$, with
        $x_1 = 1$ and $u = -1$. The losses are linear, with $g_t = 10$ in rounds $1, 11, 21, \ldots$ and
        $-1$ otherwise.""",
        plots.curves_figure(rounds, regret, curves, BOUNDS),
    )


def slack(passed: Statements) -> Plate:
    model = _spikes("geometric")
    written = {id: lemma.statement for id, lemma in claims().items() if lemma.maker.count(".") == 1}
    steps = {id: step for id, step in written.items() if id in passed and _is_closed_chain(step, model)}
    return Plate(
        "The slack in each step that speaks of a whole run: the factor between its two sides.",
        rf"The run with $b_t = {SCHEDULES['geometric'][1]}$ above, at $T = {ROUNDS}$.",
        plots.slack_figure(model, _applicable(steps, model)),
    )


def adam(passed: Statements) -> Plate:
    run = refutations()["adam-regret"].witness
    twin = AMSGrad("1/2", 0, "0.1").run(run.domain, run.x[1], run.losses.values(), u=run.u)
    period_ends = range(3, run.T + 1, 3)  # in between, Adam's scale, and with it the right side, is larger
    curves = {
        f"{name}: {label}": plots.curve(model, side, period_ends)
        for name, model in [("Adam", RunModel(run)), ("AMSGrad", RunModel(twin))]
        for label, side in zip(("regret", "right side"), passed["regret-bound"].claims[0].args, strict=True)
    }
    return Plate(
        """Adam and AMSGrad, each with the right side of `regret-bound` on its own run. Adam's regret is
        linear and crosses it: that is `adam-regret`.""",
        r"""Both with $\alpha = 1/2$, $\beta_1 = 0$ and $\beta_2 = 0.1$ on $F = [-1, 1]$, with $x_1 = 1$ and
        $u = -1$. The gradients $3, -1, -1$ repeat, and $T$ is a multiple of 3.""",
        plots.lines_figure(
            period_ends, curves, dict(zip(curves, ("C3-", "C3--", "C0-", "C0--"), strict=True))
        ),
    )


def between(passed: Statements) -> Plate:
    horizons = [2**n for n in range(9)]
    models = [against_adversary(T) for T in horizons]

    def curve(side: Term) -> list[float]:
        return [float(model.value(side)) for model in models]

    lower, regret = passed["regret-lower-bound"].claims[0].args
    bounds = {
        "rate-monotone": curve(passed["rate-monotone"].claims[0].args[1]),
        "regret-lower-bound": curve(lower),
    }
    return Plate(
        r"""The rate $\sqrt{T}$ is the right one. The regret lies between `regret-lower-bound` and
        `rate-monotone`, which differ by the factor $\sqrt{24}$.""",
        r"""AMSGrad with $\alpha = \sqrt{2}$ and $\beta_1 = \beta_2 = 0$ on $F = [-1, 1]$, from $x_1 = 0$,
        against the adversary's $g_t = \pm 1$. The adversary knows $T$, so each point is a run of its own.""",
        plots.curves_figure(horizons, curve(regret), bounds, BOUNDS),
    )


def against_adversary(T: int) -> Model:
    """α = D/√2 makes the upper bound least."""
    return whole(AMSGrad(sqrt(2), 0, 0).run(Box(-1, 1), 0, [adversaries.potential(T, 0, D=2)] * T))


def _spikes(schedule: str) -> Model:
    optimiser = AMSGrad("1/2", "0.9", "0.999", SCHEDULES[schedule][0])
    return whole(optimiser.run(Box(-1, 1), 1, adversaries.play(ROUNDS, adversaries.reddi(10)), u=-1))


def _applicable(statements: Statements, model: Model) -> Statements:
    return {id: s for id, s in statements.items() if check(s, model).status != "not-applicable"}


def _is_closed_chain(statement: Statement, model: Model) -> bool:
    """Whether it reads a ≤ b ≤ …, and the run alone gives each side its value."""
    first, *_ = relations = statement.claims
    return (
        all(relation.op == "le" and all(map(model.interprets, relation.free)) for relation in relations)
        and all(earlier.args[1] is later.args[0] for earlier, later in pairwise(relations))
        and model.value(first.args[0]) > 0
    )
