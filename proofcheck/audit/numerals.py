"""What counts as a number in a log or a setting. Nothing is evaluated, and nothing is rounded."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from math import inf, isfinite, ulp
from numbers import Rational
from typing import TypeAlias

import numpy as np
from flint import fmpq

from proofcheck.errors import InputError
from proofcheck.exact import Real, real

Entry: TypeAlias = str | float  # a decimal or a fraction as typed, or a binary float

LONGEST = 1200  # characters; any double can be written out in full
_TOO_LONG = 10**LONGEST
_CONTEXT = Context(prec=28)

NUMERAL = r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?0*[0-9]{1,3})?|[0-9]+/0*[1-9][0-9]*)"
NOT_FINITE = r"(?i:[+-]?(?:nan|inf|infinity))"


def entry(value: object) -> Entry:
    """Any kind of Python number, at its exact value. Anything else becomes text that `fault` refuses."""
    if isinstance(value, float | np.float32 | np.float16):
        return float(value)
    if isinstance(value, np.floating) and np.isfinite(value):
        value = Fraction(*value.as_integer_ratio())
    if isinstance(value, Rational) and abs(int(value.numerator)) + int(value.denominator) >= _TOO_LONG:
        return "9" * (LONGEST + 1)  # Python refuses to print the longest integers
    if isinstance(value, Real) and value.exact is not None:
        return str(value.exact)
    text = str(value) if isinstance(value, str | Decimal | Rational | np.floating) else repr(value)
    return text.strip().replace("−", "-")


def fault(x: Entry, finite: bool = True) -> str | None:
    """Why this is not a number, if it is not."""
    if isinstance(x, float):
        return None if isfinite(x) or not finite else f"{x} is not a finite number"
    if len(x) > LONGEST:
        return f"a number may have at most {LONGEST:,} characters"
    if re.fullmatch(NUMERAL, x):
        return None
    if re.fullmatch(NOT_FINITE, x):
        return f"{x} is not a finite number" if finite else None
    shown = repr(x if len(x) < 40 else x[:37] + "...")
    if re.fullmatch(r"[+-]?[0-9.]+[eE][+-]?[0-9]{4,}", x):
        return f"{shown} has an exponent beyond ±999"
    return f"{shown} is not a number such as 0.9, 1e-3 or 1/3" if x else "the entry is empty"


def checked(value: object, name: str) -> Entry:
    if reason := fault(x := entry(value)):
        raise InputError(f"{name}: {reason}")
    return x


def number(value: object, name: str) -> Real:
    return exact(checked(value, name))


def exact(x: Entry) -> Real:
    return real(fmpq(*(x if isinstance(x, float) else _rational(x)).as_integer_ratio()))


def nearest(x: Entry) -> float:
    """The nearest double, or an infinity. Rounding never reverses the order of two numbers."""
    if isinstance(x, float) or "/" not in x:
        return float(x)
    try:
        return float(Fraction(x))
    except OverflowError:
        return -inf if x.startswith("-") else inf


def remainder(x: Entry, near: float) -> float:
    """x − near, to a double's precision. It is 0 only if they are equal."""
    if isinstance(x, float) or not isfinite(near):
        return 0
    y = _rational(x)
    rest = y - Fraction(near) if isinstance(y, Fraction) else _CONTEXT.subtract(y, Decimal(near))
    return (float(rest) or ulp(0)) if rest else 0


def _rational(text: str) -> Fraction | Decimal:
    return Fraction(text) if "/" in text else Decimal(text)
