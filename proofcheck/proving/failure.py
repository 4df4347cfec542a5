"""What to tell the author of a step that does not follow."""

from proofcheck.notation import text

from .tactics import Unproved


def explain(failure: Unproved) -> str:
    lines = [f"  goal: {text(failure.goal)}"]
    lines += [f"  cited: {text(fact.formula)}" for fact in failure.cited]
    lines += [f"  unmet: {text(fact)}" for fact in failure.unmet]
    lines += [f"  in scope: {text(fact.formula)}" for fact in failure.scope.relations]
    return "\n".join(lines)
