"""A claim with its proof, or with the run that refutes it, as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from textwrap import indent
from typing import TYPE_CHECKING

from proofcheck.amsgrad import Run
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real
from proofcheck.instances import Instance
from proofcheck.notation import text
from proofcheck.proving import Lemma
from proofcheck.proving.script import formulas_in
from proofcheck.refutation import Refutation

from .outline import Piece, definitions, outline

if TYPE_CHECKING:  # `show` needs no NumPy
    from proofcheck.search import Finding

Sections = dict[str, Iterable[str]]


def describe(claim: Lemma | Refutation) -> str:
    statement, is_lemma = claim.statement, isinstance(claim, Lemma)
    width = max((len(hypothesis.id) for hypothesis in statement.hypotheses), default=0)
    steps = claim.proof.body.steps if isinstance(claim, Lemma) else []
    sections: Sections = {
        "Claim" if is_lemma else "False claim": map(text, statement.claims),
        "Given": [text.listing(list(statement.given))] * bool(statement.given),
        "Hypotheses": (f"{h.id:<{width}}  {text(h.formula)}" for h in statement.hypotheses),
        "Where": map(text.defined, definitions(statement, formulas_in(steps))),
        **(_proved(claim) if isinstance(claim, Lemma) else _refuted(claim)),
    }
    title = f"{claim.id}  [{claim.step}]" if claim.step else claim.id
    parts = [
        f"{name}\n{indent(body, '  ')}" for name, lines in sections.items() if (body := "\n".join(lines))
    ]
    return "\n\n".join(
        [
            "\n".join(filter(None, [title, claim.doc])),
            *parts,
            f"Source: {claim.where}. To check it, run `proofcheck verify`.",
        ]
    )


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
    return "\n  ".join([f"{title}: {outcome}, checked exactly:", *lines])


def settings(run: Run) -> list[str]:
    """A run in four lines, with long sequences cut short."""

    def number(x: Real) -> str:
        decimal = Decimal(x.decimal(12)).normalize()
        return f"{decimal:f}" if x == decimal else str(x)

    def point(p: Vector) -> str:
        return number(p[0]) if len(p) == 1 else f"({', '.join(map(number, p))})"

    def first(values: Iterable[str]) -> str:
        return ", ".join([*islice(values, 6), *["…"] * (run.T > 6)])

    optimiser, domain = run.optimiser, str(run.domain).replace("'", "")
    parameters = (
        f"α = {number(optimiser.alpha)}, β₁ = {number(optimiser.beta1)}, β₂ = {number(optimiser.beta2)}"
    )
    return [
        f"{type(optimiser).__name__} with {parameters}, for T = {run.T}",
        f"F = {domain}, x_1 = {point(run.x[1])}, u = {point(run.u)}",
        f"b = {first(map(number, run.b.values()))}",
        f"g = {first(map(point, run.g.values()))}",
    ]


def sides(instance: Instance) -> list[str]:
    at = ", ".join(f"{text.name(name)} = {value}" for name, value in instance.at.items())
    return [f"at {at}"] * bool(at) + [f"left  {instance.left}", f"right {instance.right}"]


def _proved(lemma: Lemma) -> Sections:
    return {
        "Proof": _proof(lemma),
        "Cross-check by SymPy's summation (no part of the proof)": map(text, lemma.proof.closed_forms),
        "Uses": [", ".join(used.id for used in lemma.uses)] * bool(lemma.uses),
    }


def _refuted(claim: Refutation) -> Sections:
    lemma = claim.avoided_by
    return {
        "Origin": [claim.source],
        "Witness": [*settings(claim.witness), *sides(claim.violation)],
        "Avoided by": [f"{lemma.id}  [{lemma.step}]", *map(text, lemma.statement.claims)] if lemma else [],
    }


def _proof(lemma: Lemma) -> Iterator[str]:
    def joined(pieces: list[Piece]) -> str:
        return "".join(piece.text for piece in pieces)

    for line in outline(lemma, text):
        margin = f"{f'({line.number})' if line.number else '':<4}" + "  " * line.depth
        yield margin + joined(line.pieces)
        if line.reasons:
            yield f"{'':<{len(margin) + 6}}by {joined(line.reasons)}"
