"""What an audit found."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real, Verdict
from proofcheck.kernel.terms import Term
from proofcheck.statements.statement import Statement

from .iterates import Comparison
from .log import Log
from .numerals import exact
from .replay import OWN_REGRET, REGRET, Figures


@dataclass(frozen=True)
class Finding:
    statement: Statement
    verdict: Verdict
    sampled: list[str]  # the variables of which only some values were tried


@dataclass(frozen=True)
class Bound:
    value: Real
    terms: dict[str, Real]  # by their formulas
    formula: Term


@dataclass(frozen=True, repr=False)
class Audit:
    """The regret, the claims and the final iterate are those of the exact replay.

    Unless the user's iterates are certified as its own, there are no bounds: none covers their run.
    """

    figures: Figures
    regret: Real
    own_regret: Real | None  # of the user's iterates, if they were given and are finite
    trivial_bound: Real
    claims: dict[str, Finding]
    bounds: dict[str, Bound]
    iterates: Comparison | None
    notes: list[str]  # what was passed over or assumed
    given_box: bool

    @cached_property
    def final_iterate(self) -> Vector:
        return self.figures.final_iterate()

    @property
    def passed(self) -> bool:
        fine = all(c.verdict.status in ("holds", "not-applicable") for c in self.claims.values())
        return fine and (not self.iterates or self.iterates.certified)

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

    def curves(self) -> tuple[list[int], list[float], dict[str, list[float]]]:
        """Some rounds, and after each the regret, the user's own if it is known, and the bounds."""
        curve = self.figures.curve
        bounds = {id: curve(bound.formula) for id, bound in self.bounds.items()}
        return (
            self.figures.sampled.tolist(),
            curve(OWN_REGRET if self.own_regret is not None else REGRET),
            bounds,
        )

    def json(self) -> dict[str, Any]:
        replay, iterates = self.figures.replay, self.iterates
        names = "alpha", "beta1", "beta2", "epsilon", "D", "G"
        closest = iterates and iterates.closest
        return {
            "rounds": replay.T,
            "dimension": replay.d,
            "settings": {
                "optimiser": replay.setup.optimiser.name,
                **{name: replay.numbers[name].decimal() for name in names if name in replay.numbers},
                "schedule": replay.setup.schedule,
                "start": _decimals(replay.start),
                "box": [*map(_decimals, replay.box)],
            },
            "regret": self.regret.decimal(),
            "comparator": _decimals(replay.u),
            "final_iterate": [p_i.decimal() for p_i in self.final_iterate],
            "trivial_bound": self.trivial_bound.decimal(),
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
                **{n: getattr(iterates, n, None) for n in ("first_departure", "matches", "arithmetic")},
                "regret": None if self.own_regret is None else self.own_regret.decimal(),
                "candidates": iterates.candidates if iterates else [],
                "closest": closest
                and {"name": closest.name, "first_departure": closest.departure and closest.departure.round},
                "doubt": (iterates and iterates.doubt) or None,
            },
            "notes": self.notes,
        }


def _decimals(p: Log) -> list[str]:
    return [*map(cache(lambda x: exact(x).decimal()), p.entries[0].tolist())]
