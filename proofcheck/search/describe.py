"""What a search found, as plain text."""

from proofcheck.printing.text import text
from proofcheck.runs.describe import settings, sides

from .witness import Finding


def found(title: str, finding: Finding) -> str:
    """What a search found."""
    instance, factors = finding.instance, finding.witness.factors
    outcome = (
        "false. This run breaks it" if instance.violated else "no counterexample found. The tightest run"
    )
    lines = [
        *settings(finding.model.run),
        *(f"{text.name(name)} is off by the factor {factor}" for name, factor in factors.items()),
        text(instance.relation),
        *sides(instance),
        *([] if instance.ratio is None else [f"ratio {instance.ratio}"]),
    ]
    doubt = f"\nBut another run seems to break it, and could not be decided: {finding.doubt}"
    return "\n  ".join([f"{title}: {outcome}, checked exactly:", *lines]) + doubt * bool(finding.doubt)
