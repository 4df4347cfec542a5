"""`show --latex`, line breaks, Jupyter and SymPy."""

import re
import subprocess

import pytest
import sympy

from proofcheck.cli import main
from proofcheck.library import claims, general_laws, refutations, select
from proofcheck.printing.latex import latex
from proofcheck.printing.linebreaks import pieces, width
from proofcheck.proving import hypothesis, lemma, reals
from proofcheck.report.paper import paste
from proofcheck.report.typeset import NARROW, inline, prose

TRICKY = "\\input{x} 100% a_b & $#^~<]> \n\\end{document} β"
eta, accented = reals("η é_1")


@hypothesis(TRICKY)
def positive():
    return eta > accented


@lemma(TRICKY)
def tricky(proof):
    proof.given(positive)
    proof.claim(accented <= eta)


def test_show_latex_gives_the_statement_with_all_that_it_needs(capsys):
    assert main(["show", "--latex", "gradient-sum", "adam-regret"]) == 0
    true, false = capsys.readouterr().out.split("\n\n\n")
    assert r"\sum_{t=1}^{T} \frac{\lvert g_{t,i}\rvert}{\sqrt{t}} \le 2 G \sqrt{T}" in true
    assert r"\lvert g_{t,i}\rvert \le G \quad \text{for all }1 \le t \le T,\; 1 \le i \le d" in true
    assert "False claim" in false and r"\gamma = \frac{\beta_{1}}{\sqrt{\beta_{2}}}" in false


def test_breaking_a_formula_loses_nothing_and_each_piece_stands_alone():
    def letters(formula):
        return re.sub(r"\\(left|right|biggl|biggr)|\s", "", formula)

    for formula in (latex(claim.statement.conclusion) for claim in select()):
        parts = pieces(formula, NARROW)
        assert letters("".join(parts)) == letters(formula)
        assert all(part.count(r"\left") == part.count(r"\right") for part in parts)
        assert max(map(width, parts)) <= NARROW + 5, formula
        assert inline(formula).count("<math") == len(parts)


def test_a_fraction_is_as_wide_as_its_wider_half():
    assert width(r"\frac{a + b}{\sqrt{c}}") == width(r"\frac{1}{a + b}") == width("a + b") + 1


def test_prose_sets_symbols_and_leaves_words_and_markup_as_text():
    assert prose("a my_rate <b>isn't</b> in `x<y`", {}) == (
        "a my_rate &lt;b&gt;isn&#39;t&lt;/b&gt; in <code>x&lt;y</code>"
    )
    assert inline(r"\sqrt{1 − β_{2}}") in prose("over √(1 − β₂).", {})
    assert inline(r"\hat{v}_{t+1}") in prose("v̂_{t+1}", {})


def test_an_id_cannot_hold_a_command():
    for printed in paste(tricky), tricky._repr_latex_():
        assert r"\input" not in printed and r"\end{document}" not in printed and r"100\% a\_b" in printed


def test_jupyter_shows_the_claim_its_conditions_and_whether_it_is_refuted():
    lemma = claims()["gradient-sum"]
    shown = lemma._repr_latex_()
    assert shown.startswith("$$") and r"\le 2 G \sqrt{T}" in shown
    assert r"\text{given }1 \le i \le d" in shown and "gradient-bound" in shown
    assert r"\le 2 G \sqrt{T}" in lemma.statement._repr_latex_()
    assert "adam-regret [refuted]" in refutations()["adam-regret"]._repr_latex_()


def test_claims_hand_over_ordinary_sympy():
    T, lam, beta1, beta2 = sympy.Symbol("T", integer=True), *sympy.symbols("lam beta1 beta2")
    at = claims()["weighted-geometric"].to_sympy().subs({T: 3, lam: sympy.Rational(1, 2)})
    assert at.doit() == sympy.true
    assert claims()["weighted-geometric"].to_sympy().lhs.subs(T, 3).doit() == 1 + 2 * lam + 3 * lam**2
    bound = claims()["regret-bound"]
    assert bound.to_sympy().has(sympy.Symbol("gamma")) and bound.to_sympy(unfold=True).has(
        beta1 / beta2**sympy.S.Half
    )
    assert all(isinstance(claim.to_sympy(), sympy.logic.boolalg.Boolean) for claim in select())


@pytest.mark.slow
def test_every_claim_compiles_as_pasted_and_fits_the_page(program, tmp_path):
    body = "\n\n".join(map(paste, [*select(), *general_laws().values(), tricky]))
    preamble = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "paper.tex").write_text(f"{preamble}\n{body}\n\\end{{document}}\n", "utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]
    assert not re.findall(r"Overfull \\hbox.*detected", done.stdout)  # that is, in a display
