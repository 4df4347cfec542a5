"""For lemmas/ and tests/ alike: seeded profiles for Hypothesis, and the runs that the lemmas share."""

import gc

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

pytest_plugins = ["pytester"]

# Seeded, and with no clock in any verdict. `pytest --hypothesis-profile=deep -n auto` goes 50 times as far.
settings.register_profile(
    "seeded",
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("deep", settings.get_profile("seeded"), max_examples=10_000)
settings.load_profile("seeded")

# Hypothesis mixes in constants from whichever source files are loaded, which would make the runs depend on
# the selection of tests. It has no setting for this.
providers.is_local_module_file = lambda path: False

gc.set_threshold(100_000)  # the shared runs are millions of small objects, and none is garbage


def pytest_proofcheck_pool(tapes, built_in):
    from tests.lemmas.corpus import Corpus

    return Corpus(tapes) if built_in else None


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections would walk through all of those runs
