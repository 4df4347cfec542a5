"""The table that closes a test run. Its figures travel in the test reports, so they cross processes."""

from __future__ import annotations

from typing import Any, NamedTuple

import pytest

PROPERTY = "proofcheck"


class Finding(NamedTuple):
    """Of one test of one claim."""

    place: list[Any]  # the rank among the headline results, or 0; then the order of reading
    step: str
    id: str
    proof: bool  # or else runs
    runs: int = 0
    ties: int = 0
    ratio: float | None = None
    verdict: str = "yes"


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    claims: dict[tuple[Any, ...], list[tuple[Finding, str]]] = {}
    for outcome in "passed", "failed", "skipped":
        for report in terminalreporter.getreports(outcome):
            for name, fields in getattr(report, "user_properties", ()):
                if name == PROPERTY:
                    finding = Finding(*fields)
                    claims.setdefault((*finding.place, finding.step, finding.id), []).append(
                        (finding, outcome)
                    )
    if not claims:
        return
    keys = sorted(claims)
    heading = ("step", "claim", "proved", "runs", "ties", "tightest ratio")
    rows = [heading, *((*key[-2:], *_figures(claims[key])) for key in keys)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    first_headline = next((n for n, key in enumerate(keys, 1) if key[0]), None)
    terminalreporter.section("the proof, step by step")
    for n, row in enumerate(rows):
        if n == first_headline:
            terminalreporter.section("the headline results", "-")
        cells = [f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<<>>>", widths, strict=True)]
        terminalreporter.line("  ".join(cells), red="FAILED" in row)


def _figures(tests: list[tuple[Finding, str]]) -> tuple[str, ...]:
    """A dash stands for what was not selected, or has no ratio."""
    proofs = [test.verdict if outcome == "passed" else "FAILED" for test, outcome in tests if test.proof]
    attacks, outcomes = (
        [test for test, _ in tests if not test.proof],
        {o for test, o in tests if not test.proof},
    )
    proved = proofs[0] if proofs else "-"
    if outcomes != {"passed"}:
        return proved, "FAILED" if "failed" in outcomes else "skipped" if outcomes else "-", "-", "-"
    ratios = [test.ratio for test in attacks if test.ratio is not None]
    runs, ties = sum(test.runs for test in attacks), sum(test.ties for test in attacks)
    return proved, f"{runs:,}", f"{ties:,}", f"{max(ratios):.6f}" if ratios else "-"
