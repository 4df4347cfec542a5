"""What an audit found."""

from dataclasses import dataclass
from typing import Any

from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real, Verdict
from proofcheck.statements.statement import Statement

from .iterates import Comparison
from .model import ReplayModel


@dataclass(frozen=True)
class Finding:
    statement: Statement
    verdict: Verdict
    sampled: list[str]  # the variables of which only some values were tried


@dataclass(frozen=True)
class Bound:
    value: Real
    terms: dict[str, Real]  # by their formulas


@dataclass(frozen=True, repr=False)
class Audit:
    """The regret, the claims and the final iterate are those of the exact replay.

    If the user's iterates depart from it, there are no bounds: none covers their run.
    """

    model: ReplayModel
    regret: Real
    final_iterate: Vector
    claims: dict[str, Finding]
    bounds: dict[str, Bound]
    iterates: Comparison | None
    notes: list[str]  # what was passed over or assumed in reading

    @property
    def passed(self) -> bool:
        fine = all(c.verdict.status in ("holds", "not-applicable") for c in self.claims.values())
        return fine and not (self.iterates and self.iterates.departure)

    @property
    def tightest(self) -> str | None:
        """Of the inequalities about the iterates, the one with the largest left/right.

        One that ties would always win, so it counts only if all do.
        """
        ranked = {
            id: (not c.verdict.ties, c.verdict.ratio)
            for id, c in self.claims.items()
            if c.verdict.ratio is not None and any(v.name == "x" for v in c.statement.conclusion.free)
        }
        return max(ranked, key=ranked.__getitem__, default=None)

    def json(self) -> dict[str, Any]:
        replay, iterates = self.model.replay, self.iterates
        return {
            "rounds": replay.T,
            "dimension": replay.d,
            "settings": {
                **{name: self.model.values[name].decimal() for name in ("alpha", "beta1", "beta2", "D", "G")},
                "schedule": replay.settings.schedule,
                "start": _decimals(replay.settings.start),
                "box": [_decimals(replay.box.low), _decimals(replay.box.high)],
            },
            "regret": self.regret.decimal(),
            "comparator": _decimals(replay.u),
            "final_iterate": _decimals(self.final_iterate),
            "bounds": {id: bound.value.decimal() for id, bound in self.bounds.items()},
            "terms": {
                id: {formula: value.decimal() for formula, value in bound.terms.items()}
                for id, bound in self.bounds.items()
            },
            "claims": {
                id: {
                    "verdict": c.verdict.status,
                    "ties": c.verdict.ties,
                    "instances": c.verdict.instances,
                    "reason": c.verdict.reason,
                    "sampled": c.sampled,
                }
                for id, c in self.claims.items()
            },
            "tightest": self.tightest,
            "iterates": {
                name: getattr(iterates, name, None) for name in ("first_departure", "matches", "arithmetic")
            },
            "notes": self.notes,
        }


def _decimals(p: Vector) -> list[str]:
    return [p_i.decimal() for p_i in p]
