"""The axioms: logic, induction, and the defining equations of each operation.

Each holds for all values of its variables, functions and predicates included.
"""

from types import MappingProxyType

from .terms import BOOL, FALSE, INT, ONE, REAL, ZERO, Term, eq, forall, implies, summation, var

a, b = var("a"), var("b")
k, m, n = var("k", INT), var("m", INT), var("n", INT)
f = var("f", (INT, REAL))
P, Q = var("P", BOOL), var("Q", BOOL)
of_real, of_integer = var("P", (REAL, BOOL)), var("P", (INT, BOOL))


def _for(variables: list[Term], *formulas: Term) -> Term:
    """∀ variables: the formulas but the last imply the last."""
    return forall(variables[0], _for(variables[1:], *formulas)) if variables else implies(*formulas)


AXIOMS = MappingProxyType(
    {
        "both": _for([P, Q], P, Q, Term("and", P, Q)),
        "first": _for([P, Q], Term("and", P, Q), P),
        "second": _for([P, Q], Term("and", P, Q), Q),
        "absurd": _for([P], FALSE, P),
        "cases": _for([P, a, b], implies(a <= b, P), implies(b < a, P), P),
        "antisymmetry": _for([a, b], a <= b, b <= a, eq(a, b)),
        "equal_reals": _for([of_real, a, b], eq(a, b), of_real(a), of_real(b)),
        "equal_integers": _for([of_integer, m, n], eq(m, n), of_integer(m), of_integer(n)),
        "discrete": _for([m, n], m < n, m + ONE <= n),
        "induction": _for(
            [of_integer, m],
            of_integer(m),
            _for([n], m < n, of_integer(n - ONE), of_integer(n)),
            _for([n], m <= n, of_integer(n)),
        ),
        "sum_empty": _for([f, m, n], n < m, eq(summation(k, m, n, f(k)), ZERO)),
        "sum_last": _for(
            [f, m, n], m <= n, eq(summation(k, m, n, f(k)), summation(k, m, n - ONE, f(k)) + f(n))
        ),
        "power_zero": _for([a], eq(Term("power", a, ZERO), ONE)),
        "power_step": _for([a, n], ONE <= n, eq(Term("power", a, n), a * Term("power", a, n - ONE))),
        "inverse": _for([a], implies(eq(a, ZERO), FALSE), eq(a * Term("inv", a), ONE)),
        "inverse_zero": eq(Term("inv", ZERO), ZERO),
        "sqrt_sign": _for([a], ZERO <= Term("sqrt", a)),
        "sqrt_square": _for([a], ZERO <= a, eq(Term("sqrt", a) * Term("sqrt", a), a)),
        "sqrt_negative": _for([a], a <= ZERO, eq(Term("sqrt", a), ZERO)),
        "max_left": _for([a, b], b <= a, eq(Term("max", a, b), a)),
        "max_right": _for([a, b], a <= b, eq(Term("max", a, b), b)),
        "abs_positive": _for([a], ZERO <= a, eq(Term("abs", a), a)),
        "abs_negative": _for([a], a <= ZERO, eq(Term("abs", a), Term("neg", a))),
        "exp_add": _for([a, b], eq(Term("exp", a + b), Term("exp", a) * Term("exp", b))),
        "exp_tangent": _for([a], ONE + a <= Term("exp", a)),
        "exp_log": _for([a], ZERO < a, eq(Term("exp", Term("log", a)), a)),
    }
)
