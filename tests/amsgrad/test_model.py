"""The hypotheses, decided on a run, tell the theorem's algorithm and setting from anything else."""

import pytest

from proofcheck.amsgrad import Adam, AMSGrad, Arbitrary, Box, Linear, RunModel, Simplex, adversaries
from proofcheck.amsgrad.vectors import vector
from proofcheck.exact import check, meets
from proofcheck.library import claims
from tests.amsgrad.reference import agrees


class Unweighted(AMSGrad):
    @staticmethod
    def project(domain, y, q):
        return domain.project(y, vector([1] * len(q)))


class Hasty(AMSGrad):
    def step_size(self, t):
        return self.alpha / t


class Undamped(AMSGrad):
    @staticmethod
    def first_moment(b, m, g):
        return b * m + g


class Forgetful(AMSGrad):
    @staticmethod
    def second_moment(beta2, v, g):
        return g * g


class Unprojected(AMSGrad):
    @staticmethod
    def project(domain, y, q):
        return y


class Misreported(Linear):
    def subgradient(self, p):
        return vector([0, 0])


GRADIENTS = [[4, 1], [0, -1], [-1, 0]]


def run(kind=AMSGrad, start=("1/2", "1/2"), losses=GRADIENTS, schedule=None, **setting):
    return kind("1/10", "1/2", "3/4", schedule).run(Simplex(2), start, losses, **setting)


def failing(run):
    model = RunModel(run)
    hypotheses = {h for id in ("regret-bound", "regret-sharp") for h in claims()[id].statement.hypotheses}
    return {h.id for h in hypotheses if not meets(h, model)}


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({}, set()),
        ({"kind": Adam}, {"running-maximum"}),
        ({"kind": Unweighted}, {"projected-step"}),
        ({"kind": Unprojected}, {"projected-step"}),
        ({"kind": Hasty}, {"step-size"}),
        ({"kind": Undamped}, {"first-moment"}),
        ({"kind": Forgetful}, {"second-moment"}),
        ({"start": [1, 1]}, {"convex-domain"}),
        ({"u": [1, 1]}, {"convex-domain"}),
        ({"D": "0.99"}, {"diameter"}),
        ({"G": "3.99"}, {"gradient-bound"}),
        ({"losses": [Misreported([1, 0])]}, {"subgradient"}),
        ({"schedule": Arbitrary([0, "1/2"])}, {"monotone-schedule"}),
        ({"schedule": Arbitrary(["0.51"])}, {"momentum-range"}),
    ],
    ids=lambda value: "-".join(value) or "none",
)
def test_each_fault_breaks_its_own_hypothesis(change, broken):
    assert failing(run(**change)) == broken


def test_a_claim_names_the_hypothesis_that_fails():
    verdict = check(claims()["one-step"].statement, RunModel(run(Adam)))
    assert (verdict.status, verdict.reason) == ("not-applicable", "running-maximum")


def test_one_step_ties_in_every_round_without_momentum_or_projection():
    gradients = adversaries.play(100, adversaries.rare_spikes(9, 40, -1), adversaries.sign_flips("1/3"))
    free = AMSGrad("1/100", 0).run(Box([-99, -99], [99, 99]), [0, 0], gradients)
    verdict = check(claims()["one-step"].statement, RunModel(free))
    assert (verdict.status, verdict.instances, verdict.ties) == ("holds", 100, 100)


def test_a_simplex_tie_does_not_open_the_history_behind_an_old_scale():
    gradients = adversaries.play(60, *(adversaries.rare_spikes(100 * k, 99, k) for k in (1, 2, 3)))
    inside = AMSGrad("1/1000", "1/4", "0.1").run(Simplex(3), ["1/3"] * 3, gradients)
    verdict = check(claims()["obtuse-angle"].statement, RunModel(inside))
    assert (verdict.status, verdict.ties) == ("holds", 120)


def test_mpmath_agrees_to_50_digits_on_a_simplex():
    gradients = adversaries.play(60, adversaries.reddi(5), adversaries.sign_flips(2, 7), adversaries.reddi(3))
    setting = Simplex(3), ["1/2", "1/4", "1/4"], gradients
    assert agrees(AMSGrad("1/4", "1/2", "0.9").run(*setting))
    assert not agrees(Unweighted("1/4", "1/2", "0.9").run(*setting))


def test_mirrored_coordinates_on_the_simplex_tie_without_opening_the_whole_run():
    """Each step lands on the simplex only because m_1 = −m_2, which is the work of all earlier rounds."""
    signs = [1, -1, -1, 1, -1, 1] * 8
    run = AMSGrad("1/10", "0.433012701887", "3/4").run(Simplex(2), ["1/2", "1/2"], [[s, -s] for s in signs])
    assert run.m[run.T][0].exact == -run.m[run.T][1].exact
    verdict = check(claims()["projection"].statement, RunModel(run))
    assert verdict.status == "holds" and verdict.ties == verdict.instances
