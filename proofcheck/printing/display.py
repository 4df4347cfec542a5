"""A statement as a notebook shows it, and as SymPy takes it."""

from textwrap import wrap
from typing import Any

from proofcheck.kernel.terms import Term, conjunction
from proofcheck.printing.latex import aligned, escape, latex
from proofcheck.printing.legend import legend
from proofcheck.printing.symbolic import to_sympy
from proofcheck.statements import statement
from proofcheck.statements.walks import conjuncts


class Statement(statement.Statement):
    def to_sympy(self, unfold: bool = False) -> Any:
        """The claims as ordinary SymPy, without their conditions. `unfold` writes out the definitions.

        A "for all" that opens a claim is dropped if its variable is used nowhere else, since free variables
        are universal. Any other stays, as a ForAll.
        """
        taken = set(self.formula.free)

        def opened(claim: Term) -> Term:
            if claim.op != "forall" or claim.args[0].args[0] in taken:
                return claim
            variable, body = claim.args[0].args
            taken.add(variable)
            return opened(body)

        return to_sympy(conjunction(*map(opened, conjuncts(*self.claims))), unfold)

    def _repr_latex_(self, title: str = "") -> str:
        printer, ids = latex.about(self.formula), ", ".join(hypothesis.id for hypothesis in self.hypotheses)
        rows = [rf"\textbf{{{escape(title)}}}"] * bool(title) + [*printer.clauses(*self.claims)]
        rows += [r"\text{given }" + printer.listing(list(self.given))] * bool(self.given)
        rows += map(_words, map(escape, wrap(ids and f"assuming {ids}", 80, break_on_hyphens=False)))
        rows += map(_words, legend(self, printer, lambda formula: rf"}}{formula}\text{{"))
        return f"$${aligned(rows)}$$"


def _words(words: str) -> str:
    return rf"\text{{{words}}}".replace(r"\text{}", "")
