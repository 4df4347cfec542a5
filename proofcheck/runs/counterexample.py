"""A quick, seeded look for exact values at which a step is false. Finding none proves nothing."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from proofcheck.exact import check, real
from proofcheck.exact.sign import impatience
from proofcheck.printing.text import text
from proofcheck.proving import ProofError
from proofcheck.proving.failure import StepError
from proofcheck.statements.statement import Statement
from proofcheck.statements.walks import subterms

from .describe import settings
from .draws import ADVERSARIES, PLAIN, Family, Unmet
from .generator import MOST, TAPE, draw, work
from .instances import whole
from .system import Obstacle, System

TRIES = 360  # for plain numbers and sequences; an optimiser gets a third of them
UNDECIDED = 2  # each takes long


def explained(error: ProofError) -> str:
    """The error's message. If a step does not follow, with a counterexample to it or to the whole claim."""
    if not isinstance(error, StepError):
        return str(error)
    if found := counterexample(error.step):
        return f"{error}\n  counterexample: {found}"
    if error.step != error.statement and (found := counterexample(error.statement)):
        return f"{error}\n  counterexample to the claim: {found}"
    return f"{error}\n  counterexample: none found; the step may need another reason, or smaller steps"


@impatience()
def counterexample(statement: Statement, tries: int = TRIES) -> str | None:
    """Values that meet every hypothesis, each of them decided, and break the claim."""
    with suppress(Obstacle, LookupError):
        system, undecided = System.of(statement), 0
        tries = min(tries // 3 if system.is_spatial else tries, MOST // work(statement))
        numerals = sorted({term.value for term in subterms(statement.formula) if term.op == "num"})
        pool = [z for z in map(real, numerals) if z not in PLAIN]
        for kind, tape in _plans(system, statement, tries):
            try:
                run = draw(system, kind, tape, pool, attempts=1)
            except (Unmet, Obstacle):
                continue
            run.model.horizon = None
            verdict = check(statement, run.model)
            if (
                verdict.status == "violated"
                and (verdict := check(statement, whole(run))).status == "violated"
            ):
                at = [f"{text.name(name)} = {value}" for name, value in verdict.witness.items()]
                if system.is_spatial:
                    return f"{verdict.reason}, with {'; '.join(settings(run))}"
                return ", ".join(at + settings(run)) or "the relation is false as it stands"
            if (undecided := undecided + (verdict.status == "undecided")) == UNDECIDED:
                break
    return None


def _plans(system: System, statement: Statement, tries: int) -> Iterator[tuple[Family, bytes]]:
    """Short runs and plain values first."""
    random = Random(0)
    for n in range(tries if system.symbols else 1):
        late = n > tries // 2
        kind = Family(ADVERSARIES[n % len(ADVERSARIES)] if late else "free", (0, 8), 1 + late, edges=late)
        if late and system.is_spatial and n % 2:  # a bound in √T seldom fails in a few rounds
            kind = Family("steady" if n % 3 else kind.adversary, (9, 20), 1)
        yield kind, bytes(random.randrange(min(2 + 60 * n // tries, 256)) for _ in range(TAPE))
    if (
        tries > 100 and statement.formula.height <= 1 + system.is_spatial
    ):  # a long run is cheap if no sums are nested
        for T in (50, 50, 50) if system.is_spatial else (50, 50, 1000):
            yield Family("reddi", (T, T), 1), random.randbytes(TAPE)
