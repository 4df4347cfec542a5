"""What is checked is what was typed, or else it is refused. So is whatever is past a limit."""

import pytest

SQUARE = "x**2 >= 0"
REFUSED = {
    "cannot test a formula": [
        f"ForAll([k], f(k) < f(k)) and {SQUARE}",
        f"Implies(x > 0, x < 0) and {SQUARE}",
        f"not And(x > 0, y > 0) or {SQUARE}",
        f"{SQUARE} if And(x > 0, y > 0) else x < x",
        f"all([Implies(x > 0, x < 0)]) and {SQUARE}",
        "(x or y) <= x",
        "0 <= x <= 1",
        "x <= max(x, y)",
    ],
    "write Eq(a, b) or Ne(a, b)": [
        f"And(x != 0, {SQUARE})",
        f"And(0 != f(k), {SQUARE})",
        f"And(Rational(1, 2) != x, {SQUARE})",
        f"sqrt(x) != 0 and {SQUARE}",
        f"Abs(x) == 5 or {SQUARE}",
        f"x not in [0, 1] and {SQUARE}",
        f"Abs(x) not in {{0, 1}} and {SQUARE}",
        f"(x, y) != (y, x) and {SQUARE}",
        f"And(1 + 1e-20 <= 1, {SQUARE})",
    ],
    "is not exact": [
        "3 * Rational(1/3) < 1",
        "3 * Rational(1/3, 1) < 1",
        "Integer(0.5) <= x**2",
        "3 * Fraction(1/3) < 1 + x**2",
        "3 * Fraction.from_float(1/3) < 1 + x**2",
        "nsimplify(0.33333333333333) * 3 <= 1",
        f"Rational(1, 3) > 1/3 and {SQUARE}",
        "x * 0.0 <= 0",
    ],
}
KEPT = [
    "Eq(Rational('0.1') * 10, 1)",
    "Eq(Fraction(1, 2) * x, x * HALF)",
    "Rational(6004799503160661, 2**54) * 3 < 1",
    "Sum(x**2, ROUNDS) >= 0",
    "x <= x if HALF == Rational(1, 2) and x != None and 2 in [1, 2] else x < x",
    "{x + 1: x}[x + 1] <= after(n - 1) - n + x",
    "z**2 >= 0",
    "Eq(sum(x for _ in range(300)), 300 * x)",
    "Eq(sum(x for _ in range(1000)), 1000 * x)",
]


def claiming(*claims):
    return "\n".join(f"@lemma({claim!r})\ndef _(proof): proof.claim({claim})" for claim in claims)


def test_python_cannot_decide_or_round_a_part_of_a_claim(write, verdicts):
    reasons = {claim: reason for reason, claims in REFUSED.items() for claim in claims}
    status, found = verdicts(write("own.py", claiming(*reasons)))
    assert status == 1 and [claim for claim, error in found if reasons[claim] in error] == list(reasons)


def test_python_and_sympy_still_do_what_keeps_its_meaning(write, verdicts):
    constants = """
        from functools import cache
        HALF, ROUNDS, z = Rational(1, 4) * 2, (k, 1, n), Symbol("z")
        assert expand((Symbol("w") + 1) ** 2) != 0
        after = cache(lambda t: t + 1)
    """
    file = write("own.py", constants, claiming("after(n - 1) <= n", *KEPT))
    assert {outcome for _, outcome in verdicts(file)[1]} == {"proved"}


@pytest.mark.parametrize(
    "outside, claim",
    [
        ("e = {'ratio': (x + 1) / (x + 1) + y}", "Eq(e['ratio'], 1 + y)"),
        ("e = lambda root=sqrt(x + 1) ** 2: root", "Eq(e(), x + 1)"),
        ("e = exp(log(x))", "Eq(e, x)"),
        ("e = x != 0", f"e and {SQUARE}"),
        ("e = Rational(1/3)", "3 * e < 1 + x**2"),
        ("e = nsimplify(0.33333333333333)", "3 * e <= 1 + x**2"),
        ("z = Symbol('z'); e = z / z", "Eq(e, 1)"),
        ("z = Symbol('z'); e = sqrt(z) ** 2", "Eq(e, z)"),
        ("e = sqrt(-1) ** 2", "Eq(e, -1)"),
        ("with evaluate(False): w = x + 1\ne = w / w", "Eq(e, 1)"),
    ],
)
def test_nothing_is_simplified_outside_a_lemma(write, run, outside, claim):
    status, out, err = run("verify", write("own.py", outside, claiming(claim)))
    assert status and any(why in out + err for why in ("inside a lemma", "outside any", "a bool", "a float"))


def test_a_tuple_of_relations_is_no_range(write, verdicts):
    source = "@lemma()\ndef lossy(proof):\n    proof.given((n >= 5, k >= 1))\n    proof.claim(k >= 1)"
    status, [(_, error)] = verdicts(write("own.py", source))
    assert status == 1 and "own.py:8: a tuple is a range" in error


@pytest.mark.parametrize(
    "claim, limit",
    [
        ("(x + y + n + k + f(k)) ** 200 >= 0", "multiplying out a term is 10,000"),
        ("prod(f(j) + 1 for j in range(40)) >= 0", "multiplying out a term is 10,000"),
        ("(x**200) ** 200 >= 0", "degree is 1,000"),
        ("x ** 10**9 >= 0", "exponent is 200"),
        ("x <= x + 10**5000", "4,000 digits"),
        ("(Integer(2) ** 200) ** 200 >= 0", "4,000 digits"),
        ("repeat(Abs, 600) >= 0", "depth is 500"),
        ("repeat(Abs, 6000) >= 0", "depth is 500"),
        ("repeat(lambda z: definition()(lambda: z * (1 - z)), 26) >= 0", "size is 100,000"),
        ("And(repeat(lambda z: z + z, 60) >= 0, x <= x)", "size is 100,000"),
    ],
)
def test_past_a_limit_there_is_one_line_and_no_verdict(write, run, claim, limit):
    repeat = "def repeat(step, count, z=x):\n    for _ in range(count): z = step(z)\n    return z"
    status, out, err = run("verify", write("own.py", repeat, claiming(claim)))
    assert (status, out, err.count("\n"), err.count("own.py:")) == (2, "", 1, 1) and limit in err


def test_show_says_what_was_checked(write, run):
    claim = "Implies(ForAll([(y, x <= y)], sqrt(y) > n), -Sum(f(k), (k, 1, 2)) * k < Symbol('n') / 2)"
    out = run("show", write("own.py", claiming(claim).replace(repr(claim), "'mixed'")))[1]
    for part in (
        "(for all y: x ≤ y ⟹ n < √y) ⟹ (−Σ_{k=1..2} f_k)·k < n'/2",
        "n and k are integers",
        "y is bound",
        "n' is primed",
        "The root of a negative number is taken to be 0.",
    ):
        assert part in out
