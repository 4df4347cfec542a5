"""Refusing what Python would decide, or round, before the gate could see it.

The gate keeps SymPy from simplifying our symbols. But `==`, `in`, `and` and `if` turn any formula into a
bool, and `Rational(1/3)` hides a float. That happens in SymPy's classes and in Python's, so while an author's
code runs, the methods concerned refuse the author. For every other caller they do as they always did.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dis import opname
from fractions import Fraction
from functools import cache
from inspect import getattr_static
from numbers import Number
from traceback import walk_stack
from types import FrameType
from typing import Any

import sympy
from sympy.core.parameters import global_parameters
from sympy.core.relational import Relational
from sympy.logic.boolalg import Boolean

from proofcheck.kernel.gate import OUTSIDE, Applied, Name, strict
from proofcheck.kernel.terms import KernelError
from proofcheck.statements.limits import read

_LIBRARIES = {"proofcheck", "sympy", "mpmath", "fractions", "collections"}
_SYMBOLIC = (sympy.Expr, Boolean)
_COMPARED = "Python's ==, != and `in` give a bool, not a statement: write Eq(a, b) or Ne(a, b)"
_TESTED = (
    "Python's `and`, `or`, `not` and `if` cannot test a formula: write And or Implies, "
    "and write a <= b <= c as the two relations a <= b, b <= c"
)

_watching = False
_evaluated: set[Any] = set()  # plain Symbols that the current file has let SymPy compute with


@contextmanager
def watched() -> Iterator[None]:
    """For running a whole file, or a function in it."""
    global _watching
    _watch_operators()
    with ExitStack() as undo:
        if not _watching:
            for owner, name, replacement in _replacements():
                undo.callback(setattr, owner, name, getattr_static(owner, name))
                setattr(owner, name, replacement)
            undo.callback(_evaluated.clear)
        outer, _watching = _watching, True
        try:
            yield
        finally:
            _watching = outer


def is_author(frame: FrameType) -> bool:
    spec = frame.f_globals.get("__spec__")
    return spec is None or spec.name.partition(".")[0] not in _LIBRARIES


def instruction(frame: FrameType, offset: int) -> str:
    return opname[frame.f_code.co_code[offset]]


@cache
def _watch_operators() -> None:
    """These stay in place, idle: to change a class with so many subclasses is slower than to read a lemma."""
    for owner in sympy.Basic, sympy.Rational, sympy.Integer:
        # A dictionary or a cache may compare and hash its keys: only the operators are refused.
        _refuse(owner, "__eq__", _is_symbolic, _COMPARED, "COMPARE_OP", "CONTAINS_OP")
        _refuse(owner, "__ne__", _is_symbolic, _COMPARED)
    _refuse(sympy.Basic, "__hash__", _is_symbolic, _COMPARED, "CONTAINS_OP")
    for owner in sympy.Expr, Boolean, Relational:
        _refuse(owner, "__bool__", _is_symbolic, _TESTED)
    _refuse(sympy.Expr, "__truediv__", lambda _, below: _may_cancel(below, -1), OUTSIDE)
    _refuse(sympy.Expr, "__rtruediv__", lambda below, _: _may_cancel(below, -1), OUTSIDE)
    _refuse(sympy.Expr, "__pow__", _may_cancel, OUTSIDE)


def _refuse(owner: type, name: str, when: Callable[..., bool], message: str, *instructions: str) -> None:
    original = getattr(owner, name, lambda self: True)

    def method(*operands: Any) -> Any:
        if _watching and is_author(frame := sys._getframe(1)):
            typed = not instructions or instruction(frame, frame.f_lasti) in instructions
            if typed and when(*operands):
                raise KernelError(message)
        return original(*operands)

    setattr(owner, name, method)


def _is_symbolic(*operands: Any) -> bool:
    """Python's answer would not be the mathematical one. Outside a lemma, SymPy's own symbols are SymPy's."""
    kinds = (Name, Applied) if global_parameters.evaluate else _SYMBOLIC
    return all(isinstance(operand, (Number, *_SYMBOLIC)) for operand in operands) and any(
        isinstance(operand, kinds) and not isinstance(operand, sympy.Rational) for operand in operands
    )


def _may_cancel(base: Any, exponent: Any, *_: Any) -> bool:
    """With a plain Symbol z, SymPy would make z/z and √(−1)² into numbers that show no trace of it."""
    if not global_parameters.evaluate or not isinstance(base, sympy.Expr):
        return False
    return bool(base.has(sympy.I) or base.free_symbols and not sympy.sympify(exponent).is_nonnegative)


@cache
def _replacements() -> list[tuple[Any, str, Any]]:
    return [
        *(_checking(kind, "__new__", _exact) for kind in (sympy.Rational, sympy.Integer, Fraction)),
        _checking(Fraction, "from_float", _exact),
        _checking(sympy.Float, "__new__", _seen),
        *(_checking(kind, "__new__", _readable) for kind in (sympy.And, sympy.Sum, sympy.Max, sympy.Min)),
        (sympy.Symbol, "__sympy__", property(_enters)),
    ]


def _checking(owner: type, name: str, check: Callable[[Any, FrameType], None]) -> tuple[type, str, Any]:
    """The constructor, with a check on each argument and the caller."""
    method = getattr_static(owner, name)

    def checked(cls: type, *args: Any, **options: Any) -> Any:
        for value in args:
            check(value, sys._getframe(1))
        return method.__func__(cls, *args, **options)

    return owner, name, type(method)(checked)


def _exact(value: Any, caller: FrameType) -> None:
    if isinstance(value, float | sympy.Float) and is_author(caller):
        strict(value)


def _seen(value: Any, caller: FrameType) -> None:
    """A Float that a lemma compares, or that nsimplify rounds, would never reach the gate."""
    rounded = any(frame.f_code is sympy.nsimplify.__code__ for frame, _ in walk_stack(caller))
    if isinstance(value, float) and (rounded or not global_parameters.evaluate):
        strict(value)


def _readable(value: Any, caller: FrameType) -> None:
    """And would drop a True. And SymPy walks these arguments, so it would not return from a huge one."""
    if isinstance(value, (bool, *_SYMBOLIC)) and not global_parameters.evaluate and is_author(caller):
        read(value)


def _enters(symbol: Any) -> bool:
    """A plain Symbol is a real variable too, unless SymPy may have simplified something made of it."""
    if global_parameters.evaluate:
        _evaluated.add(symbol)
    elif symbol in _evaluated:
        raise KernelError(f"SymPy has computed with {symbol} outside any lemma: declare it with reals")
    return True
