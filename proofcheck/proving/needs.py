"""How to tell an author that a condition of a cited fact is not met."""

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BASE, Term, shape
from proofcheck.printing.text import text

from .authored import Authored
from .interpretation import changes, interpreted
from .script import Citation


def need(citation: Citation, condition: Term) -> tuple[str, str]:
    """A label and what stands after it. A named hypothesis goes by its name."""
    source, values = citation.source, citation.values
    if isinstance(source, Authored):
        for hypothesis in source.statement.hypotheses:
            if shape(interpreted(hypothesis.formula, values)) is not shape(condition):
                continue
            label = f"{source.id} needs {hypothesis.id}"
            if changes(hypothesis.formula, values):
                return (
                    f"{label}, which here reads",
                    f"{text(condition)}. Cite what proves it, in the same step",
                )
            symbols = sorted(condition.free - {COORDINATE}, key=lambda v: (v.sort in BASE, v.name))
            example = f"{source.id.replace('-', '_')}({', '.join(f'{v.name}=…' for v in symbols)})"
            return f"{label} among the givens", (
                "list it, or cite what proves it. "
                f"To interpret it, say what stands for any of its symbols: {example}"
            )
    return "a cited fact needs", text(condition)
