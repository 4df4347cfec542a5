"""The printer is tested by reading its output back."""

import re
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from proofcheck.exact import Model, real, sqrt
from proofcheck.kernel.terms import INT, ONE, Term, num, summation, var
from proofcheck.printing.latex import latex
from proofcheck.printing.text import text

VALUES = {"x": real("7/3"), "y": real("-5/2"), "n": 3, "k": 2}
x, y, n, k = var("x"), var("y"), var("n", INT), var("k", INT)

terms = st.recursive(
    st.sampled_from([x, y, n, k, ONE, num(2), num(-3), num(Fraction(2, 7)), num(Fraction(-1, 2))]),
    lambda parts: st.one_of(
        st.builds(Term, st.sampled_from(["neg", "inv"]), parts),
        st.builds(Term, st.sampled_from(["add", "mul", "max"]), parts, parts),
        st.builds(Term, st.sampled_from(["add", "mul"]), parts, parts, parts),
        st.builds(lambda a, b: a * Term("inv", b), parts, parts),
        st.builds(lambda a, b: Term("neg", Term("max", Term("neg", a), Term("neg", b))), parts, parts),
        st.builds(lambda a: Term("pow", a, value=2), parts),
        st.builds(lambda a: Term("power", a, n - ONE), parts),
        st.builds(lambda a: summation(k, ONE, n, a), parts),
        st.sampled_from([Term("sqrt", x), Term("sqrt", n + ONE), Term("abs", y - x)]),
    ),
    max_leaves=8,
)

TO_TEXT = [
    (r"\\lvert ", "⌈"),
    (r"\\rvert ", "|"),
    (r"\\left|\\right|\\(?=m)", ""),
    (r"\\sum_\{k=1\}\^\{n\} ", "Σ_{k=1..n} "),
    (r"\\, ", " "),
    (r" \\cdot ", "·"),
    (r"\\sqrt", "√"),
    (r"\\frac", "÷"),
    ("-", "−"),
]


class Reader:
    """The usual conventions: Σ takes the whole product after it, and a minus sign the whole product too."""

    def __init__(self, printed):
        self.tokens = re.findall(r"Σ_\{k=1\.\.n\}|max|min|\d+|\S", printed)

    def take(self, *options):
        return self.tokens.pop(0) if self.tokens and (not options or self.tokens[0] in options) else None

    def sum(self):
        parts = [(self.take("−"), self.product())]
        while sign := self.take("+", "−"):
            parts.append((sign, self.product()))
        return lambda at: sum((-part(at) if sign == "−" else part(at) for sign, part in parts), real(0))

    def product(self):
        value = self.power()
        while sign := self.take("·", "/") or self.juxtaposed():
            value = combined(value, self.power(), (lambda a, b: a * b) if sign == "·" else lambda a, b: a / b)
        return value

    def juxtaposed(self):
        return "·" if self.tokens and self.tokens[0] not in "+−)},|" else None

    def power(self):
        base = self.atom()
        if self.take("²"):
            return lambda at: base(at) ** 2
        return combined(base, self.atom(), lambda a, b: a ** int(str(b))) if self.take("^") else base

    def until(self, closing):
        inside = self.sum()
        assert self.take(closing)
        return inside

    def atom(self):
        token = self.take()
        if token in "({":
            return self.until(")" if token == "(" else "}")
        if token in ("max", "min") and self.take("("):
            return combined(self.until(","), self.until(")"), max if token == "max" else min)
        if token == "÷":
            return combined(self.atom(), self.atom(), lambda a, b: a / b)
        if token in "√|⌈":
            inside = self.atom() if token == "√" else self.until("|")
            return lambda at: sqrt(inside(at)) if token == "√" else abs(inside(at))
        if token.startswith("Σ"):
            body = self.product()
            return lambda at: sum((body(at | {"k": index}) for index in range(1, at["n"] + 1)), real(0))
        return lambda at: real(at.get(token, token))


def combined(first, second, operation):
    return lambda at: operation(first(at), second(at))


@given(terms)
def test_both_notations_read_back_to_the_same_value(term):
    from_latex = latex(term)
    for pattern, replacement in TO_TEXT:
        from_latex = re.sub(pattern, replacement, from_latex)
    for printed in text(term), from_latex:
        reader = Reader(printed)
        assert reader.sum()(VALUES) == Model(VALUES).value(term), printed
        assert not reader.tokens


def test_names_are_set_as_on_paper():
    names = [var(name) for name in ("beta1", "vhat", "lam", "R_T", "Q", "my_own_rate")]
    assert [*map(text, names)] == ["β₁", "v̂", "λ", "R_T", "Q", "my_own_rate"]
    assert latex(names[0]) == r"\beta _{1}"
    assert latex(Term("pow", var("t'"), value=2)) == "{t'}^{2}"


def test_a_name_cannot_hold_a_latex_command():
    assert latex(var(r"\input{x}_%")) == r"\mathrm{?input?x?\_?}"
