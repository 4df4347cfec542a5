"""The tightest run that a search finds for each inequality of the library.

To search afresh: python -m proofcheck.report.tightness notes/tightness.jsonl
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import Any

from tqdm import tqdm

from proofcheck.kernel.terms import ZERO
from proofcheck.library import claims
from proofcheck.runs.instances import parts
from proofcheck.search import search
from proofcheck.statements.statement import Statement

SETTINGS = {"any": {}, "usual": {"beta1": 0.9, "beta2": 0.999}}
ROUNDS = 128


def inequalities() -> Iterator[tuple[str, str, Statement]]:
    """The step, a name and the statement of each inequality that has a ratio: neither side is a plain 0."""
    for claim in claims().values():
        found = [p for p in parts(claim.statement, ("le", "lt")) if ZERO not in p.claims[0].args]
        for n, part in enumerate(found, 1):
            yield claim.step, f"`{claim.id}`" + f" ({n})" * (len(found) > 1), part


def records() -> Iterator[dict[str, Any]]:
    for _, name, part in tqdm(list(inequalities()), disable=None):
        has_weights = any(variable.name in SETTINGS["usual"] for variable in part.formula.free)
        for setting, fixed in list(SETTINGS.items())[: 1 + has_weights]:
            finding = search(part, fixed=fixed, rounds=3)
            if (finding.instance.ratio or 0) < 1 - Decimal("1e-4"):
                finding = search(part, fixed=fixed, rounds=ROUNDS)
            if finding.instance.ratio is not None:
                yield {"name": name, "setting": setting, "witness": asdict(finding.witness)}


if __name__ == "__main__":
    _, target = sys.argv
    lines = [json.dumps(record, separators=(",", ":")) + "\n" for record in records()]
    Path(target).write_text("".join(lines), encoding="utf-8")
