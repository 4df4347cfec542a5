"""A claim with its proof, or with the run that refutes it, as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from textwrap import indent

from proofcheck.library import is_built_in
from proofcheck.printing.legend import legend
from proofcheck.printing.text import Printer, text
from proofcheck.proving import Lemma
from proofcheck.proving.script import formulas_in
from proofcheck.refutation import Refutation
from proofcheck.runs.describe import settings, sides

from .outline import Piece, definitions, outline

Sections = dict[str, Iterable[str]]


def describe(claim: Lemma | Refutation) -> str:
    statement, is_lemma = claim.statement, isinstance(claim, Lemma)
    width = max((len(hypothesis.id) for hypothesis in statement.hypotheses), default=0)
    steps = claim.proof.body.steps if isinstance(claim, Lemma) else []
    printer = text.about(statement.formula, *formulas_in(steps))
    sections: Sections = {
        "Claim" if is_lemma else "False claim": map(printer, statement.claims),
        "Given": [printer.listing(list(statement.given))] * bool(statement.given),
        "Hypotheses": (f"{h.id:<{width}}  {printer(h.formula)}" for h in statement.hypotheses),
        "Where": map(printer.defined, definitions(statement, formulas_in(steps))),
        "Conventions": legend(statement, printer),
        **(_proved(claim, printer) if isinstance(claim, Lemma) else _refuted(claim)),
    }
    title = f"{claim.id}  [{claim.step}]" if claim.step else claim.id
    if not claim.built_in and is_built_in(claim.id):
        title += f"  (your own claim in {claim.where.file}, not the project's)"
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


def _proved(lemma: Lemma, printer: Printer) -> Sections:
    return {
        "Proof": _proof(lemma, printer),
        "Cross-check by SymPy's summation (no part of the proof)": map(printer, lemma.proof.closed_forms),
        "Uses": [", ".join(used.id for used in lemma.uses)] * bool(lemma.uses),
    }


def _refuted(claim: Refutation) -> Sections:
    lemma = claim.avoided_by
    return {
        "Origin": [claim.source],
        "Witness": [*settings(claim.witness), *sides(claim.violation)],
        "Avoided by": [f"{lemma.id}  [{lemma.step}]", *map(text, lemma.statement.claims)] if lemma else [],
    }


def _proof(lemma: Lemma, printer: Printer) -> Iterator[str]:
    def joined(pieces: list[Piece]) -> str:
        return "".join(piece.text for piece in pieces)

    for line in outline(lemma, printer):
        margin = f"{f'({line.number})' if line.number else '':<4}" + "  " * line.depth
        yield margin + joined(line.pieces)
        if line.reasons:
            yield f"{'':<{len(margin) + 6}}by {joined(line.reasons)}"
