"""Hypothesis profiles, and the table that closes a test run."""

import gc
from collections import defaultdict

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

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


def pytest_terminal_summary(terminalreporter):
    """One row for each claim. The figures travel in the test reports, so they cross processes."""
    claims = defaultdict(list)
    for outcome in "passed", "failed":
        for report in terminalreporter.getreports(outcome):
            facts = dict(getattr(report, "user_properties", ()))
            if "claim" in facts:
                claims[tuple(facts["claim"])].append({**facts, "passed": report.passed})
    if not claims:
        return
    rows = [("step", "claim", "proved", "runs", "ties", "tightest ratio")]
    rows += [(step, id, *_figures(tests)) for (_, step, id), tests in sorted(claims.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    terminalreporter.section("the proof, step by step")
    for row in rows:
        cells = [f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<<>>>", widths, strict=True)]
        terminalreporter.line("  ".join(cells), red="FAILED" in row)


def _figures(tests):
    """A dash stands for what was not run, or has no ratio."""
    proofs = [test["passed"] for test in tests if test["check"] == "proof"]
    attacks = [test for test in tests if test["check"] == "runs"]
    proved = "-" if not proofs else "yes" if all(proofs) else "FAILED"
    if not attacks or not all(test["passed"] for test in attacks):
        return proved, "FAILED" if attacks else "-", "-", "-"
    runs, ties = (sum(test[name] for test in attacks) for name in ("runs", "ties"))
    ratios = [test["ratio"] for test in attacks if test["ratio"] is not None]
    return proved, f"{runs:,}", f"{ties:,}", f"{max(ratios):.6f}" if ratios else "-"
