"""Which figures a page has. One is drawn only if the claims that it shows are on the page, and passed."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from matplotlib.figure import Figure

from proofcheck.amsgrad import AMSGrad, Run, RunModel
from proofcheck.exact import check
from proofcheck.library import claims, refutations
from proofcheck.runs.instances import whole
from proofcheck.statements.statement import Statement

from .examples import PERIOD, PLOTTED, plotted
from .plots import BOUNDS, comparison_figure, regret_figure, slack_figure


class Plate(NamedTuple):
    caption: str
    run: Run
    figure: Figure


def regret(schedule: str, statements: Mapping[str, Statement] | None = None) -> Plate:
    """The regret under one of the schedules PLOTTED, against each bound whose hypotheses the run meets."""
    statements = statements or {id: lemma.statement for id, lemma in claims().items()}
    model = whole(plotted(PLOTTED[schedule]))
    bounds = _applicable({id: statements[id] for id in BOUNDS if id in statements}, model)
    caption = f"Regret against each bound that applies, when b_t is {schedule} and g_t has period {PERIOD}."
    return Plate(caption, model.run, regret_figure(model, bounds))


def plates(statements: Mapping[str, Statement]) -> Iterator[Plate]:
    if "regret-bound" in statements:
        for schedule in PLOTTED:
            yield regret(schedule, statements)
        yield _slack(statements)
    if "adam-regret" in statements:
        yield _adam()


def _applicable(statements: Mapping[str, Statement], model: RunModel) -> dict[str, Statement]:
    return {id: s for id, s in statements.items() if check(s, model).status != "not-applicable"}


def _slack(statements: Mapping[str, Statement]) -> Plate:
    model = whole(plotted(PLOTTED["geometric"]))
    steps = {
        id: lemma.statement
        for id, lemma in claims().items()
        if id in statements and lemma.step != "beyond" and _is_closed_chain(lemma.statement, model)
    }
    caption = "The slack lost at each step that speaks of a whole run: the factor between its two sides."
    return Plate(caption, model.run, slack_figure(model, _applicable(steps, model)))


def _is_closed_chain(statement: Statement, model: RunModel) -> bool:
    """Whether it reads a ≤ b ≤ …, and the run alone gives each side its value."""
    first, *_ = relations = statement.claims
    return (
        all(relation.op == "le" and all(map(model.interprets, relation.free)) for relation in relations)
        and all(earlier.args[1] is later.args[0] for earlier, later in pairwise(relations))
        and model.value(first.args[0]) > 0
    )


def _adam() -> Plate:
    adam = refutations()["adam-regret"].witness
    twin = AMSGrad(**vars(adam.optimiser)).run(adam.domain, adam.x[1], adam.losses.values(), u=adam.u)
    models = {"Adam": RunModel(adam), "AMSGrad": RunModel(twin)}
    caption = (
        "Adam against AMSGrad on Reddi, Kale and Kumar's sequence, each with the right side of "
        "`regret-bound` on its own run, at the end of each period. "
        "Adam's regret is linear and crosses it: that is `adam-regret`."
    )
    period_ends = range(3, adam.T + 1, 3)  # in between, Adam's scale, and with it the right side, is larger
    return Plate(caption, adam, comparison_figure(models, claims()["regret-bound"].statement, period_ends))
