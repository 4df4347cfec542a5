"""A claim as LaTeX, ready to paste into a paper."""

from proofcheck.library import Claim
from proofcheck.printing.latex import LINE, aligned, escape, latex, tidy
from proofcheck.printing.linebreaks import lines
from proofcheck.proving import Lemma

from .outline import definitions


def paste(claim: Claim) -> str:
    """The statement with every hypothesis and definition. It defines no macro and no environment."""
    statement = claim.statement
    kind = "Claim" if isinstance(claim, Lemma) else "False claim"
    parts = [
        r"% Needs \usepackage{amsmath}.",
        rf"\noindent\textbf{{{kind}}} (\texttt{{{escape(claim.id)}}}).",
    ]
    if statement.hypotheses:
        parts += ["Assume the following.", r"\begin{description}"]
        for hypothesis in statement.hypotheses:
            clauses = [*latex.clauses(hypothesis.formula)]
            parts += [rf"\item[{{{escape(hypothesis.id)}}}]", _display(clauses, LINE - 6)]
        parts.append(r"\end{description}")
    if statement.given:
        parts += ["Suppose that", _display([*latex.clauses(*statement.given)])]
    parts += ["Then" if statement.hypotheses or statement.given else "We have"]
    parts.append(_display([*latex.clauses(*statement.claims)]))
    if named := definitions(statement):
        parts += ["where", _display([*map(latex.defined, named)])]
    if any(
        r"\frac" in part for part in parts
    ):  # some claims need it, and a paper's reader would not assume it
        parts.append("A quotient with denominator $0$ is taken to be $0$.")
    return "\n".join(parts)


def _display(formulas: list[str], limit: int = LINE) -> str:
    if len(formulas) == len(lines(formulas[0], limit)) == 1:
        return rf"\[ {tidy(formulas[0])} \]"
    return rf"\[ {aligned(formulas, limit)} \]"
