"""Each rule refuses what its side condition forbids, and nothing else makes a theorem."""

import ast
import copy
import pickle
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

from proofcheck import kernel
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.rules import (
    Theorem,
    apply,
    arithmetic,
    assume,
    axiom,
    discharge,
    generalise,
    specialise,
    unfold,
)
from proofcheck.kernel.terms import (
    FALSE,
    INT,
    ONE,
    REAL,
    ZERO,
    KernelError,
    Term,
    eq,
    forall,
    num,
    shape,
    substitute,
    summation,
    var,
)
from proofcheck.statements.statement import Hypothesis, Statement

x, y = var("x"), var("y")
k, n, t = var("k", INT), var("n", INT), var("t", INT)
f = var("f", (INT, REAL))
one = Fraction(1)
double = Term("def", x + x, value="double")
positive = assume(ZERO < x)
nonnegative = assume(ZERO <= x)
forged = SimpleNamespace(formula=FALSE, hypotheses=frozenset())

REFUSED = {
    "only the kernel's rules": lambda: Theorem(FALSE),
    "theorems cannot be changed": lambda: setattr(positive, "hypotheses", frozenset()),
    "terms cannot be changed": lambda: setattr(x, "op", "num"),
    "a premise is not a theorem": lambda: apply(specialise(axiom("absurd"), x < x), forged),
    "only a formula": lambda: assume(x),
    "not the one that the implication needs": lambda: apply(discharge(ZERO < x, positive), nonnegative),
    "x is not arbitrary": lambda: generalise(x, positive),
    "x is not arbitrary: an open": lambda: generalise(x, discharge(ZERO < y, assume(ZERO < double))),
    "x cannot vary here": lambda: generalise(x, unfold(double)),
    "x cannot vary here: a definition": lambda: substitute(double, {x: y}),
    "only a universal statement": lambda: specialise(positive, y),
    "sort integer, not real": lambda: specialise(axiom("discrete"), num(Fraction(1, 2))),
    "of sort integer": lambda: Term("power", x, y),
    "only a definition": lambda: unfold(f(t)),
    "malformed term: var": lambda: var("count", (REAL, INT)),
    "malformed term: num": lambda: num(0.5),
    "malformed term: pow": lambda: Term("pow", x, value=-1),
    "malformed term: lambda": lambda: Term("lambda", x + x, x),
    "not a polynomial identity": lambda: arithmetic(ZERO <= x * y, [(one, [nonnegative])]),
    "is not a polynomial": lambda: arithmetic(eq(x * Term("inv", x), ONE)),
    "a positive weight": lambda: arithmetic(x <= ZERO, [(-one, [nonnegative])]),
    "needs a positive weight": lambda: arithmetic(FALSE, [(Fraction(0), [])]),
    "an inequality to prove": lambda: arithmetic(eq(ZERO, x), [(one, [nonnegative])]),
    "a strict inequality needs": lambda: arithmetic(ZERO < x * x, [(one, [x])]),
    "a product of strict inequalities": lambda: arithmetic(ZERO < x * x, [(one, [positive, nonnegative])]),
    "of kind eq, not le": lambda: arithmetic(ZERO <= x * y, multiples=[(y, nonnegative)]),
    "of kind le or lt, not eq": lambda: arithmetic(ZERO < x, [(one, [assume(eq(ZERO, x))])]),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_step_is_refused(reason):
    with pytest.raises(KernelError, match=reason):
        REFUSED[reason]()


def test_a_theorem_cannot_be_copied_into_being():
    for clone in copy.copy, lambda theorem: pickle.loads(pickle.dumps(theorem)):
        with pytest.raises(KernelError):
            clone(positive)
    with pytest.raises(TypeError):
        AXIOMS["everything"] = FALSE


def test_a_theorem_keeps_its_hypotheses_and_derivation():
    theorem = arithmetic(ZERO <= x * y * y, [(one, [nonnegative, y])])
    assert (theorem.rule, theorem.premises) == ("arithmetic", (nonnegative,))
    assert theorem.hypotheses == {ZERO <= x}
    assert not discharge(ZERO <= x, theorem).hypotheses


def test_substitution_does_not_capture():
    scaled = summation(t, ONE, n, x * t)
    assert shape(substitute(scaled, {x: t})) is shape(summation(k, ONE, n, t * k))
    assert shape(substitute(scaled, {x: t})) is not shape(summation(t, ONE, n, t * t))


def test_a_free_variable_cannot_pose_as_a_bound_one():
    (impostor,) = shape(forall(x, x <= x)).args[0].args[:1]
    assert shape(forall(x, x <= impostor)) is not shape(forall(x, x <= x))


def test_a_statement_accepts_only_its_own_theorem():
    with pytest.raises(KernelError, match="is not the statement"):
        Statement((), (), (ZERO < y,)).require(positive)
    with pytest.raises(KernelError, match="does not list"):
        Statement((), (), (ZERO < x,)).require(positive)
    Statement((Hypothesis("positive", ZERO < x),), (), (ZERO < x,)).require(positive)


def test_the_kernel_is_small_and_stands_alone():
    sources = [path.read_text(encoding="utf-8") for path in Path(kernel.__file__).parent.glob("*.py")]
    assert sum(len(source.splitlines()) for source in sources) <= 800
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        assert not isinstance(node, ast.Assert)
        assert getattr(node, "attr", None) not in ("simplify", "subs", "doit", "ask", "equals", "evalf")
        if isinstance(node, ast.ImportFrom):
            assert node.level <= 1 and not node.module.startswith(("proofcheck", "lemmas"))


def test_no_other_code_reaches_behind_the_rules():
    root = Path(kernel.__file__).parents[2]
    paths = [*root.glob("proofcheck/**/*.py"), *root.glob("lemmas/**/*.py")]
    assert [path.name for path in paths if "_derive(" in path.read_text(encoding="utf-8")] == ["rules.py"]
