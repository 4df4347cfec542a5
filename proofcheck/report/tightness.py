"""The table of how tight each inequality can be. Only runs are stored; the ratios are recomputed exactly.

To search afresh: python -m proofcheck.report.tightness notes/tightness.jsonl
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from decimal import ROUND_DOWN, Decimal
from pathlib import Path
from typing import Any

from tqdm import tqdm

from proofcheck.instances import parts
from proofcheck.kernel.terms import ZERO
from proofcheck.library import claims
from proofcheck.search import Witness, search
from proofcheck.statement import Statement

from .tables import markdown

SETTINGS = {"any": {}, "usual": {"beta1": 0.9, "beta2": 0.999}}
ROUNDS = 128


def inequalities() -> Iterator[tuple[str, str, Statement]]:
    """The step, a name and the statement of each inequality that has a ratio: neither side is a plain 0."""
    for claim in claims().values():
        found = [p for p in parts(claim.statement, ("le", "lt")) if ZERO not in p.claims[0].args]
        for n, part in enumerate(found, 1):
            yield claim.step, f"`{claim.id}`" + f" ({n})" * (len(found) > 1), part


def records() -> Iterator[dict[str, Any]]:
    for _, name, part in tqdm(list(inequalities())):
        has_weights = any(variable.name in SETTINGS["usual"] for variable in part.formula.free)
        for setting, fixed in list(SETTINGS.items())[: 1 + has_weights]:
            finding = search(part, fixed=fixed, rounds=3)
            if (finding.instance.ratio or 0) < 1 - Decimal("1e-4"):
                finding = search(part, fixed=fixed, rounds=ROUNDS)
            yield {"name": name, "setting": setting, "witness": asdict(finding.witness)}


def table(path: str | Path) -> str:
    stored: dict[str, dict[str, Witness]] = {}
    for record in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        stored.setdefault(record["name"], {})[record["setting"]] = Witness(**record["witness"])
    rows = [
        [step, name, *(cell for setting in SETTINGS for cell in _cells(part, stored[name].get(setting)))]
        for step, name, part in inequalities()
    ]
    return markdown(["step", "inequality", "any β₁, β₂", "T", "β₁ = 0.9, β₂ = 0.999", "T"], rows)


def _cells(part: Statement, witness: Witness | None) -> list[str]:
    if witness is None:
        return ["", ""]
    finding = witness.decide(part)
    if not finding or finding.instance.violated or (ratio := finding.instance.ratio) is None:
        raise ValueError(f"this run fails a hypothesis, breaks the claim or has no ratio: {witness}")
    cut = Decimal(ratio.decimal()).quantize(Decimal("0.0001"), ROUND_DOWN)
    return ["1" if ratio == 1 else str(min(cut, Decimal("0.9999"))), str(witness.rounds)]


if __name__ == "__main__":
    _, target = sys.argv
    lines = [json.dumps(record, separators=(",", ":")) + "\n" for record in records()]
    Path(target).write_text("".join(lines), encoding="utf-8")
