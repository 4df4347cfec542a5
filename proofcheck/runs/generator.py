"""Seeded runs that meet a system's hypotheses: for the tests, the report and counterexamples alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from proofcheck.exact import Real, Undecided, meets
from proofcheck.exact.sign import impatience
from proofcheck.kernel.terms import INT, Term
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import subterms

from .derived import Derived
from .draws import ADVERSARIES, Draws, Family, Tape, Unmet
from .rules import constant
from .system import Obstacle, System

TAPE = 96  # bytes; few runs read more
ATTEMPTS = 60  # at one run
MOST = 100_000  # terms to evaluate for one claim, where its numerals set the ranges
REACH = 4  # of all s ≤ t, this many at each end are tried, which leaves out nothing of a short run


def family(n: int, brief: bool = False) -> Family:
    """What the n-th run is like. The adversaries take turns, so that none is left to chance.

    A bound in √T seldom fails in a few rounds. But `brief` runs are cheap, where many claims are tried.
    """
    adversary = ADVERSARIES[(n + n // 50) % len(ADVERSARIES)]
    if n % 200 == 30:
        return Family(adversary, (201, 220), 2)
    if n % 100 == 15 or (n % 3 == 1 and not brief):
        return Family(adversary, (12, 40), 2)
    return Family(adversary) if n % 3 == 0 else Family(adversary, (1, 3), 2)


def tapes(seed: int = 0) -> Iterator[bytes]:
    random = Random(seed)
    return (random.randbytes(TAPE) for _ in count())


@impatience()
def draw(
    system: System, kind: Family, data: bytes, numerals: Sequence[Real] = (), attempts: int = ATTEMPTS
) -> Derived:
    """The run that the bytes spell out, or the next that meets the hypotheses. Raises Unmet, or Obstacle."""
    tape, failures = Tape(data), Counter[tuple[bool, str]]()
    for attempt in range(attempts):
        # Some hypotheses rule out an adversary, as those of linear losses do the kinks.
        inputs = Draws(
            kind._replace(adversary="free") if attempt > ATTEMPTS // 2 else kind,
            tape,
            numerals,
            attempt,
        )
        try:
            return _checked(Derived(system, inputs))
        except (Unmet, Obstacle, Undecided) as failure:
            failures[isinstance(failure, Unmet), str(failure)] += 1
    (((unmet, reason), _),) = failures.most_common(1)
    raise Unmet(reason) if unmet else Obstacle(reason)


def _checked(run: Derived) -> Derived:
    system, model = run.system, run.model
    run.complete()
    for condition in system.conditions:
        formula, source = condition
        if not meets(Hypothesis(source, formula), model):
            if condition in system.unsolved:
                raise Obstacle(f"{source}: it has an equation that gives no symbol in terms of the others")
            raise Unmet(source)
    model.truths |= {hypothesis.formula: True for hypothesis in system.hypotheses}
    model.reach = REACH
    return run


def work(statement: Statement) -> int:
    """Roughly, how many terms the statement's own numerals may make a run add up or try. Raises Obstacle."""
    terms = set(subterms(statement.formula))
    if not any(term.op in ("sum", "forall", "power") for term in terms):
        return 1
    places = [
        a for term in terms if term.op in ("sum", "power", "app", "le", "lt", "eq") for a in _integers(term)
    ]
    largest = max(
        [abs(constant(part) or 0) for a in places for part in subterms(a) if not part.free], default=1
    )
    if (terms_tried := largest ** max(statement.formula.height, 1) if largest > 20 else 1) > MOST:
        raise Obstacle("its ranges are too long to evaluate")
    return int(terms_tried)


def _integers(term: Term) -> list[Term]:
    """The arguments that are there as integers, and not as reals that happen to be whole."""
    if term.op in ("le", "lt", "eq"):
        return list(term.args) * (all(a.sort == INT for a in term.args) and bool(term.free))
    return [a for a in term.args[term.op == "power" :] if a.sort == INT]
