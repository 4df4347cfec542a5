"""What the figures draw is what the runs give."""

from math import sqrt

import pytest

from lemmas.page import figures
from proofcheck.amsgrad import AMSGrad, Box, RunModel
from proofcheck.exact import check
from proofcheck.library import claims
from proofcheck.report import plots
from proofcheck.report.figures import regret


def statements(*ids):
    return {id: claims()[id].statement for id in ids}


def curves(figure):
    return {line.get_label(): dict(zip(*line.get_data(), strict=True)) for line in figure.axes[0].lines}


def model(losses, **options):
    return RunModel(AMSGrad(alpha=1, beta1=0, beta2="3/4").run(Box(-1, 1), 1, losses, **options))


def test_regret_and_bound_on_a_run_known_by_hand():
    """The first step reaches u = −1 and stays, so the regret is 2. D = 2 and G = 1 make the rate 4√T."""
    run, rounds = model([1] * 400), plots.spaced(400)
    left, right = (
        plots.curve(run, side, rounds) for side in claims()["rate-monotone"].statement.claims[0].args
    )
    figure = plots.curves_figure(rounds, left, {"rate": right})
    regret, rate = (curves(figure)[name] for name in ("regret", "rate"))
    assert set(regret.values()) == {2} and {1, 2, 400} <= set(regret) and len(regret) <= plots.SAMPLES
    assert rate == pytest.approx({t: 4 * sqrt(t) for t in regret})
    (axes,) = figure.axes
    assert (
        (axes.get_xscale(), axes.get_yscale()) == ("log", "log") and axes.get_xlabel() and axes.get_ylabel()
    )


@pytest.mark.parametrize("last", [-2, 0])
def test_a_regret_that_is_not_positive_stays_in_view(last):
    low, high = plots.curves_figure([1, 2], [0, last], {}).axes[0].get_ylim()
    assert low < last < high


def test_slack_is_the_factor_between_the_sides():
    (axes,) = plots.slack_figure(
        model([1]), {"inverse-sqrt-sum": claims()["inverse-sqrt-sum"].statement}
    ).axes
    assert list(axes.lines[0].get_xdata()) == [1, 2] and axes.texts[0].get_text() == "×2.00"


def test_adam_crosses_the_bound_and_amsgrad_does_not():
    plate = figures.adam(statements("regret-bound"))
    last = {name: curve[300] for name, curve in curves(plate.figure).items()}
    assert last["AMSGrad: regret"] == pytest.approx(60.247752) and last["AMSGrad: right side"] > 61
    assert (last["Adam: regret"], last["Adam: right side"]) == pytest.approx((207.82073, 101.32782))


def test_the_regret_lies_between_bounds_that_apply_to_its_runs():
    bounds = statements("regret-lower-bound", "rate-monotone")
    assert check(bounds["rate-monotone"], figures.against_adversary(8)).status == "holds"
    drawn = curves(figures.between(bounds).figure)
    for T, value in drawn["regret"].items():
        lower, upper = (drawn[id][T] for id in bounds)
        assert lower < value < upper and (lower, upper) == pytest.approx((sqrt(T / 3), sqrt(8 * T)))


def test_a_figure_needs_its_claims():
    assert not list(figures.plates(statements("regret-lower-bound", "regret-sharp")))


@pytest.mark.slow
def test_the_manual_draws_the_bounds_that_hold_for_a_constant_weight():
    figure = regret("constant").figure
    assert set(figures.BOUNDS) - set(curves(figure)) == {
        "rate-geometric",
        "rate-reciprocal",
        "regret-lower-bound",
    }
    assert plots.svg(figure) == plots.svg(regret("constant").figure)
