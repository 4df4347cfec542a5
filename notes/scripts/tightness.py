"""The table of how tight each inequality can be. Only runs are stored; the ratios are recomputed exactly."""

import json
from decimal import ROUND_DOWN, Decimal
from pathlib import Path

from proofcheck.report.tightness import SETTINGS, inequalities
from proofcheck.search import Witness
from proofcheck.statements.statement import Statement

from .tables import markdown


def table(path: str | Path) -> str:
    stored: dict[str, dict[str, Witness]] = {}
    for record in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        stored.setdefault(record["name"], {})[record["setting"]] = Witness(**record["witness"])
    rows = [
        [step, name, *(cell for setting in SETTINGS for cell in _cells(part, stored[name].get(setting)))]
        for step, name, part in inequalities()
        if name in stored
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
