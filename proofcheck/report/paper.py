"""A claim as LaTeX, ready to paste into a paper."""

from proofcheck.library import Claim, is_built_in
from proofcheck.printing.latex import LINE, aligned, escape, latex, tidy
from proofcheck.printing.legend import conventions, variables
from proofcheck.printing.linebreaks import lines
from proofcheck.proving import Lemma

from .outline import definitions


def paste(claim: Claim) -> str:
    """The statement with every hypothesis and definition. It defines no macro and no environment."""
    statement = claim.statement
    printer = latex.about(statement.formula)
    kind = "Claim" if isinstance(claim, Lemma) else "False claim"
    whose = "" if claim.built_in or not is_built_in(claim.id) else ", your own and not the project's"
    parts = [
        r"% Needs \usepackage{amsmath}.",
        rf"\noindent\textbf{{{kind}}} (\texttt{{{escape(claim.id)}}}{whose}).",
        *variables(statement, printer, _inline),
    ]
    if statement.hypotheses:
        parts += ["Assume the following.", r"\begin{description}"]
        for hypothesis in statement.hypotheses:
            clauses = [*printer.clauses(hypothesis.formula)]
            parts += [rf"\item[{{{escape(hypothesis.id)}}}]", _display(clauses, LINE - 6)]
        parts.append(r"\end{description}")
    if statement.given:
        parts += ["Suppose that", _display([*printer.clauses(*statement.given)])]
    parts += ["Then" if statement.hypotheses or statement.given else "We have"]
    parts.append(_display([*printer.clauses(*statement.claims)]))
    if named := definitions(statement):
        parts += ["where", _display([*map(printer.defined, named)])]
    return "\n".join(parts + conventions(statement, printer, _inline))


def _inline(formula: str) -> str:
    return f"${tidy(formula)}$"


def _display(formulas: list[str], limit: int = LINE) -> str:
    if len(formulas) == len(lines(formulas[0], limit)) == 1:
        return rf"\[ {tidy(formulas[0])} \]"
    return rf"\[ {aligned(formulas, limit)} \]"
