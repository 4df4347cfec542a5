"""How symbols are set, how look-alikes are told apart, and what the legend says."""

import pytest

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import (
    INT,
    ONE,
    POINT,
    REAL,
    ZERO,
    Term,
    eq,
    forall,
    implies,
    num,
    summation,
    var,
)
from proofcheck.printing.display import Statement
from proofcheck.printing.latex import latex
from proofcheck.printing.legend import conventions, variables
from proofcheck.printing.text import DEFINITIONS, Notation, text

x, y, n, k = var("x"), var("y"), var("n", INT), var("k", INT)


def sequence(name):
    return var(name, (INT, REAL))


def noted(name, pattern):
    DEFINITIONS[term := Term("def", Term("lambda", n, k, n + k), value=name)] = Notation("", pattern)
    return term


def test_names_are_set_as_on_paper():
    names = [var(name) for name in ("beta1", "vhat", "lam", "R_T", "Q", "my_own_rate")]
    assert [*map(text, names)] == ["β₁", "v̂", "λ", "R_T", "Q", "my_own_rate"]
    assert latex(names[0]) == r"\beta _{1}"
    assert latex(Term("pow", var("t'"), value=2)) == "{t'}^{2}"


def test_a_name_cannot_hold_a_latex_command():
    assert latex(var(r"\input{x}_%")) == r"\mathrm{?input?x?\_?}"


@pytest.mark.parametrize(
    "first, second",
    [
        (n, var("n")),
        (var("lam"), var("lambda")),
        (var("alpha"), var("α")),
        (Term("def", ONE, value="C"), Term("def", num(2), value="C")),
        (Term("def", ONE, value="x"), x),
        (sequence("alpha")(n), sequence("alpha_t")(n)),
        (var("beta1"), sequence("beta")(ONE)),
        (var("R_n"), sequence("R")(n)),
        (var("my_own_n"), sequence("my_own")(n)),
        (COORDINATE(var("p", POINT), n), sequence("p")(n)),
        (Term("log", x), var("log", (REAL, REAL))(x)),
        (noted("one", "N_{n,k}")(n, k), noted("other", "N_{n,k}")(n, k)),
        (noted("forgetful", "N_{n}")(n, ONE), noted("forgetful", "N_{n}")(n, k)),
        (COORDINATE(Term("def", var("p", POINT), value="start"), n), COORDINATE(var("p", POINT), n)),
    ],
)
def test_different_symbols_never_print_alike(first, second):
    for printer in text.about(first, second), latex.about(first, second):
        assert printer(first) != printer(second)


def test_symbols_that_only_share_a_letter_keep_their_names():
    assert not text.about(var("alpha"), sequence("alpha_t")(n), var("beta1"), var("beta2")).primes
    assert not text.about(var("c"), noted("c", None)(n, k)).primes


def test_two_conditions_do_not_read_as_one_range():
    assert text.listing([ZERO < x, y < ONE]) == "0 < x and y < 1"
    assert text.listing([ZERO < x, x < ONE, ONE <= n]) == "0 < x < 1, 1 ≤ n"


def test_the_legend_gives_sorts_and_binders():
    statement = Statement((), (ZERO < n,), (forall(x, summation(k, ONE, n, x) * k <= var("n")),))
    assert variables(statement, text.about(statement.formula)) == [
        "n and k are integers; all other numbers are real.",
        "x is bound; k is bound only under a sum or quantifier that names it; free variables are arbitrary.",
        "n' is primed because another symbol looks the same.",
    ]


@pytest.mark.parametrize(
    "given, term, said",
    [
        ([], Term("inv", x), ["quotient"]),
        ([ZERO <= x], Term("inv", x), ["quotient"]),
        ([ZERO < x], Term("inv", x) + Term("inv", num(-2)) + Term("log", x) + Term("sqrt", x), []),
        ([x < ZERO], Term("sqrt", x), ["root"]),
        ([], Term("def", Term("log", x), value="hidden"), ["logarithm"]),
        ([], Term("pow", x, value=0), ["0^0 = 1"]),
        ([], Term("power", x, n), ["0^0 = 1", "negative power"]),
        ([ZERO <= n], summation(k, ONE, n, Term("sqrt", k)), ["A sum"]),
        ([ONE <= n], summation(k, ONE, n, Term("sqrt", k)), []),
        ([ONE <= k], summation(k, num(-1), ONE, Term("sqrt", k)), ["root"]),
    ],
)
def test_a_convention_is_stated_unless_it_plainly_cannot_matter(given, term, said):
    sentences = conventions(Statement((), tuple(given), (eq(term, y),)), text)
    assert len(sentences) == len(said) and all(map(str.__contains__, sentences, said))


def test_sympy_keeps_what_a_quantifier_binds_and_tells_namesakes_apart():
    def shown(given, claim):
        return Statement((), given, (claim,)).to_sympy()

    inner = shown((), implies(forall(x, x <= y), x <= ONE))
    assert str(inner.args[0]) == "ForAll(((x,),), x <= y)" and str(inner.args[0].free_symbols) == "{y}"
    assert inner.args[0].subs("x", 0) == inner.args[0] != inner.args[0].subs("y", 0)
    assert str(shown((), forall(x, x <= y))) == "x <= y"
    assert str(shown((ZERO < x,), forall(x, x <= y))).startswith("ForAll")
    assert str(shown((), Term("def", ONE, value="C") < Term("def", num(2), value="C"))) == "C < C'"
    assert str(shown((), eq(x * Term("inv", x), ONE))) == "Eq(x/x, 1)"
