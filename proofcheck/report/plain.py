"""A claim and its proof as plain text."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from proofcheck.notation import text
from proofcheck.proving import Lemma
from proofcheck.proving.script import formulas_in

from .outline import Piece, definitions, outline


def describe(lemma: Lemma) -> str:
    statement, proof = lemma.statement, lemma.proof
    width = max((len(hypothesis.id) for hypothesis in statement.hypotheses), default=0)
    sections: dict[str, Iterable[str]] = {
        "Claim": map(text, statement.claims),
        "Given": [text.listing(list(statement.given))] * bool(statement.given),
        "Hypotheses": (f"{h.id:<{width}}  {text(h.formula)}" for h in statement.hypotheses),
        "Where": map(text.defined, definitions(statement, formulas_in(proof.body.steps))),
        "Proof": _proof(lemma),
        "Cross-check by SymPy's summation (no part of the proof)": map(text, proof.closed_forms),
        "Uses": [", ".join(used.id for used in lemma.uses)] * bool(lemma.uses),
    }
    title = f"{lemma.id}  [{lemma.step}]" if lemma.step else lemma.id
    parts = [
        f"{name}\n{indent(body, '  ')}" for name, lines in sections.items() if (body := "\n".join(lines))
    ]
    return "\n\n".join(
        [
            "\n".join(filter(None, [title, lemma.doc])),
            *parts,
            f"Source: {lemma.where}. To check it, run `proofcheck verify`.",
        ]
    )


def _proof(lemma: Lemma) -> Iterator[str]:
    def joined(pieces: list[Piece]) -> str:
        return "".join(piece.text for piece in pieces)

    for line in outline(lemma, text):
        margin = f"{f'({line.number})' if line.number else '':<4}" + "  " * line.depth
        yield margin + joined(line.pieces)
        if line.reasons:
            yield f"{'':<{len(margin) + 6}}by {joined(line.reasons)}"
