"""A correct float run is never flagged, and each fault that real optimisers have had is, in its round."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from proofcheck.audit import audit, describe
from proofcheck.errors import InputError

DATA = Path(__file__).parents[1] / "data"
each_type = pytest.mark.parametrize("dtype", [np.float32, pytest.param(np.float64, marks=pytest.mark.slow)])


@np.errstate(invalid="ignore")
def play(gradients, dtype, fault=None, alpha=0.1, beta1=0.9, beta2=0.999, box=None, start=0.0, lam=1.0):
    """AMSGrad as a programmer would write it, with every constant and operation in `dtype`."""
    gradients = np.asarray(gradients, dtype).reshape(len(gradients), -1)
    alpha, beta1, beta2, lam = map(dtype, (alpha, beta1, beta2, lam))
    m = v = h = np.zeros_like(gradients[0])
    xs = [m + dtype(start)]
    for t, g in enumerate(gradients, 1):
        b, c1, c2 = beta1 * lam ** (t - 1), 1 - beta1**t, 1 - beta2**t
        m, old, v = b * m + (1 - b) * g, v, beta2 * v + (1 - beta2) * g * g
        top = np.maximum(old if fault == "last two" else h, v / c2 if fault == "corrected before" else v)
        h = {"never stored": h, "root stored": np.sqrt(top)}.get(fault, top)
        q = {
            "corrected after": np.sqrt(top / c2),
            "corrected momentum": np.sqrt(top) * c1,
            "ε outside": np.sqrt(top) + dtype(1e-8),
            "ε inside": np.sqrt(top + dtype(1e-8)),
            "0/0": np.sqrt(top),
        }.get(fault, np.where(top > 0, np.sqrt(top), 1))
        x = xs[-1] - alpha / np.sqrt(dtype(t)) * m / q
        xs.append(np.clip(x, *map(dtype, box)) if box else x)
    assert xs[-1].dtype == dtype
    return gradients, np.array(xs)


def compare(gradients, iterates, alpha="0.1", **settings):
    return audit(gradients, iterates=iterates, alpha=alpha, claims=[], **settings).iterates


def saved(folder, run, form):
    paths = folder / "g.csv", folder / "x.csv"
    for path, array in zip(paths, run, strict=True):
        np.savetxt(path, array, form, ",")
    return paths


@each_type
@pytest.mark.parametrize(
    "form", [None, *(pytest.param(f, marks=pytest.mark.slow) for f in ("%s", "%.18e", "%.6e"))]
)
@pytest.mark.parametrize(
    ("fault", "gradients", "round"),
    [
        ("corrected before", [2, 0], 1),
        ("corrected after", [2, 0], 1),
        ("last two", [2, 0, 0], 3),
        ("never stored", [2, 0], 2),
        ("root stored", [4, 0], 2),
        ("0/0", [0], 1),
        ("ε outside", [1e-8], 1),
        ("ε inside", [1e-8], 1),
        ("corrected momentum", [1], 1),
    ],
)
def test_each_fault_is_flagged_in_its_round(fault, gradients, round, form, dtype, tmp_path):
    for kind, expected in (fault, round), (None, None):
        run = play(gradients, dtype, kind)
        comparison = compare(*(saved(tmp_path, run, form) if form else run))
        assert comparison.first_departure == expected
        assert ("theorem" in comparison.candidates) == comparison.certified == (kind is None)


@pytest.mark.parametrize("name", ["pytorch", "keras", "optax", "pytorch-adam"])
def test_each_framework_is_recognised(name):
    result = audit(
        DATA / "spike-gradients.csv", iterates=DATA / f"spike-{name}.csv", alpha="0.01", claims="3.1"
    )
    assert (result.iterates.first_departure, result.iterates.matches) == (1, name.rpartition("-")[2])
    assert (result.passed, result.bounds, len(result.iterates.fits)) == (False, {}, 1)


@pytest.mark.slow
def test_another_epsilon_is_inferred_but_another_rate_is_not_excused():
    g = np.loadtxt(DATA / "spike-gradients.csv", delimiter=",")
    x, m, v, h = [np.zeros(3)], 0, 0, 0
    for t, g_t in enumerate(g, 1):
        m, v = 0.9 * m + 0.1 * g_t, 0.999 * v + 0.001 * g_t**2
        h = np.maximum(h, v)
        x.append(np.clip(x[-1] - 0.1 * m / (1 - 0.9**t) / (np.sqrt(h / (1 - 0.999**t)) + 3e-5), -0.2, 0.2))
    (fit,) = compare(g, x, box=("-0.2", "0.2")).fits
    assert (fit.name, fit.setup.numbers["epsilon"]) == ("pytorch", Fraction("3e-5"))
    assert compare(g, x, alpha="0.1001", box=("-0.2", "0.2")).matches is None


def gradients_of_every_kind(T):
    noise, t = np.random.default_rng(T).normal(size=(T, 6)), np.arange(T)
    kinds = [0 * t, 0 * t + 0.3, (-1.0) ** t, t == 3, np.where(t % 3, -1, 3), 1 + t / T, t > T // 2]
    return np.column_stack([noise * [1, 1e-9, 1e9, 1, 1, 1] + [0, 0, 0, 1, 0.1, -0.1], *kinds])


def check_correct_run(T, dtype, box, start, alpha, beta1, beta2, lam):
    run = play(gradients_of_every_kind(T), dtype, None, alpha, beta1, beta2, box, start, lam)
    typed = {"alpha": str(alpha), "beta1": str(beta1), "beta2": str(beta2), "box": box and [*map(str, box)]}
    comparison = compare(*run, **typed, schedule="constant" if lam == 1 else f"geometric:{lam}")
    assert (comparison.departure, comparison.arithmetic) == (None, dtype.__name__)
    assert comparison.certified or start > 1


BOXES = [(None, 0.0), ((-0.3, 0.1), 0.1), (None, 1000.1)]


@each_type
@pytest.mark.parametrize(("box", "start"), BOXES)
def test_a_correct_run_is_not_flagged(dtype, box, start):
    check_correct_run(300, dtype, box, start, 0.1, 0.9, 0.999, 1)


@pytest.mark.slow
@each_type
@pytest.mark.parametrize(("box", "start"), BOXES)
def test_a_long_correct_run_is_not_flagged(dtype, box, start):
    check_correct_run(30_000, dtype, box, start, 0.001, 0.9, 0.999, 1)
    for beta1, beta2, lam in product([0, 0.5, 0.999], [0, 0.9, 0.99999], [1, 0.999]):
        check_correct_run(1000, dtype, box, start, 0.3, beta1, beta2, lam)


@pytest.mark.slow
@pytest.mark.parametrize(("dtype", "nudge"), [(np.float32, 1e-5), (np.float64, 1e-13)])
def test_the_allowance_stays_tight_late_in_a_run(dtype, nudge):
    g, x = play(np.random.default_rng(0).normal(size=2000), dtype)
    x[1900:] += nudge
    assert compare(g, x).first_departure == 1900


def test_round_numbers_are_not_mistaken_for_coarse_printing():
    assert compare([1], ["0", "-0.3"]).first_departure == 1
    assert compare([1], [1000, 999.7]).first_departure == 1


def test_leaving_the_box_or_stopping_short_of_it_is_a_departure():
    free, boxed = (play([1, 1, 1], np.float64, box=box) for box in (None, (-0.5, 0.5)))
    assert compare(*free, box=("-0.5", "0.5")).first_departure == 2
    assert compare(*boxed).first_departure == 2


def test_the_first_iterate_is_the_start_unless_another_is_given():
    g, x = play([1, -2], np.float32, start=0.7)
    (start,) = audit(g, iterates=x, alpha="0.1", claims=[]).json()["settings"]["start"]
    assert float(start) == float(np.float32(0.7))
    assert compare(g, x, start="0.7").certified
    with pytest.raises(InputError, match="--start says 0"):
        compare(g, x, start=0)


@pytest.mark.parametrize(("gradients", "form"), [([2, 1, 0, 1], "%.4f"), ([[2, 1e-7], [1, 1e-7]], "%.6f")])
def test_digits_too_few_to_show_a_fault_are_refused(gradients, form, tmp_path):
    with pytest.raises(InputError, match="too few digits"):
        compare(*saved(tmp_path, play(gradients, np.float64), form), columns="all")


SPIKY = np.random.default_rng(1).normal(size=(24, 3)) * [1, 1e-2, 1e-4] * np.resize([1, 1, 9, 1e-2], (24, 1))


@np.errstate(all="ignore")
def framework(g, fault=None, dtype=np.float64, lr=0.01, epsilon=1e-8, decay=0.0):
    """PyTorch's AMSGrad, as a port of it might be."""
    m = v = h = np.zeros(g.shape[1], dtype)
    xs = [m + dtype(0.5)]
    for t, g_t in enumerate(g.astype(dtype), 1):
        c1, c2 = (1, 1) if fault == "no correction" else (1 - 0.9**t, 1 - 0.999**t)
        m, v = 0.9 * m + 0.1 * g_t, 0.999 * v + 0.001 * g_t * g_t
        h = v if fault == "no maximum" or (fault, t) == ("resumed", 13) else np.maximum(h, v)
        scale = np.sqrt(h / c2 + epsilon) if fault == "under root" else np.sqrt(h / c2) + epsilon
        xs.append(xs[-1] * (1 - lr * decay) - lr / c1 * m / scale)
    return g.astype(dtype), np.array(xs)


@each_type
@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"fault": "no correction"}, "no-correction"),
        ({"fault": "under root"}, "epsilon-under-root"),
        ({"fault": "under root", "epsilon": 2e-6}, "epsilon-under-root"),
        ({"decay": 0.3}, "adamw"),
    ],
)
def test_what_differs_is_named(settings, name, dtype):
    comparison = compare(*framework(SPIKY, dtype=dtype, **settings), alpha="0.01", optimiser="pytorch")
    assert (comparison.matches, comparison.certified) == (name, False)


def test_the_recorded_adamw_is_recognised():
    folder = DATA / "pytorch-adamw"
    run = folder / "gradients.npy", folder / "iterates.npy"
    assert compare(*run, alpha=None, rates=folder / "rates.csv", optimiser="pytorch").matches == "adamw"


def test_where_nothing_fits_the_closest_is_given_with_its_round():
    g, x = framework(SPIKY * np.where(np.arange(24) > 10, 1e-3, 1)[:, None], "resumed")
    found = audit(g, iterates=x, alpha="0.01").json()
    assert found["iterates"]["closest"] == {"name": "pytorch", "first_departure": 13}
    assert (found["iterates"]["candidates"], found["claims"], found["bounds"]) == ([], {}, {})


def test_optimisers_that_the_log_cannot_tell_apart_are_all_listed():
    run = framework(1 + np.random.default_rng(0).random((20, 3)), "no maximum", np.float32)
    comparison = compare(*run, alpha="0.01")
    assert comparison.matches is None and {"pytorch", "adam"} <= {*comparison.candidates}


@pytest.mark.parametrize(("alpha", "start"), [(2e-5, 1.0), (2e-6, 1.0), (1e-5, 1000.0)])
def test_steps_near_rounding_certify_no_run_that_has_no_maximum(alpha, start):
    g = np.random.default_rng(0).normal(size=(600, 3)) * np.where(np.arange(600) == 2, 30, 1)[:, None]
    g, x = play(g, np.float32, "never stored", alpha=alpha, start=start)
    result = audit(g, iterates=x, alpha=str(alpha))
    assert not result.passed and not result.bounds and result.iterates.matches != "theorem"
    assert ("below the rounding" in describe(result)) == (start == 1000)


def test_an_infinite_iterate_is_named():
    g, x = framework(SPIKY, dtype=np.float16)
    result = audit(g, iterates=x, alpha="0.01")
    assert "inf in coordinate" in describe(result).partition("\n\n")[0]
    assert (result.own_regret, result.iterates.arithmetic, result.passed) == (None, "float16", False)
