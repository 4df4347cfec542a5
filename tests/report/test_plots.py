"""What the figures draw is what the runs give."""

from math import sqrt

import pytest

from proofcheck.amsgrad import AMSGrad, Box, RunModel
from proofcheck.library import claims
from proofcheck.report.figures import plates
from proofcheck.report.plots import SAMPLES, regret_figure, slack_figure


def curves(figure):
    return {line.get_label(): dict(zip(*line.get_data(), strict=True)) for line in figure.axes[0].lines}


def model(losses, **options):
    return RunModel(AMSGrad(alpha=1, beta1=0, beta2="3/4").run(Box(-1, 1), 1, losses, **options))


def test_regret_and_bound_on_a_run_known_by_hand():
    """The first step reaches u = −1 and stays, so the regret is 2. D = 2 and G = 1 make the rate 4√t."""
    figure = regret_figure(model([1] * 400), {"rate-monotone": claims()["rate-monotone"].statement})
    regret, rate = (curves(figure)[name] for name in ("regret", "rate-monotone"))
    assert set(regret.values()) == {2} and {1, 2, 400} <= set(regret) and len(regret) <= SAMPLES
    assert rate == pytest.approx({t: 4 * sqrt(t) for t in regret})
    assert (figure.axes[0].get_xscale(), figure.axes[0].get_yscale()) == ("log", "log")


@pytest.mark.parametrize(("losses", "last"), [([1, 1], -2), ([0], 0)])
def test_a_regret_that_is_not_positive_stays_in_view(losses, last):
    figure = regret_figure(model(losses, u=1), {})
    low, high = figure.axes[0].get_ylim()
    assert low < curves(figure)["regret"][len(losses)] == last < high


def test_slack_is_the_factor_between_the_sides():
    (axes,) = slack_figure(model([1]), {"inverse-sqrt-sum": claims()["inverse-sqrt-sum"].statement}).axes
    assert list(axes.lines[0].get_xdata()) == [1, 2] and axes.texts[0].get_text() == "×2.00"


def test_adam_crosses_the_bound_and_amsgrad_does_not():
    (plate,) = plates({"adam-regret": None})
    last = {name: curve[300] for name, curve in curves(plate.figure).items()}
    assert last["AMSGrad: regret"] == pytest.approx(60.247752) and last["AMSGrad: right side"] > 61
    assert (last["Adam: regret"], last["Adam: right side"]) == pytest.approx((207.82073, 101.32782))
