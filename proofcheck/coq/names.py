"""Names and comments. Whatever an author wrote, it reaches Coq as one identifier or as a comment."""

import re
from collections.abc import Hashable
from textwrap import fill

# Coq's keywords, and each unqualified name that generated code uses.
_RESERVED = """
    Axiom CoFixpoint Definition Eval Fixpoint Hypothesis IF Inline Parameter Prop SProp Set Theorem Type
    Variable as at by cofix else end exists exists2 fix for forall fun if in let match mod return then using
    where with R Rabs Rmax eq_refl exp integer ln point power sqrt sum
"""


class Names:
    """One identifier for each key, so that no name can capture or shadow another."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._taken = set(_RESERVED.split())

    def __call__(self, key: Hashable, wish: str) -> str:
        if key not in self._given:
            name = identifier(wish)
            while name in self._taken:
                name += "'"
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]


def identifier(wish: str) -> str:
    name = re.sub(r"[^A-Za-z0-9α-ω']", "_", wish)
    return name if name[:1].isalpha() else "x" + name


def comment(text: str) -> str:
    """Coq nests comments and reads strings inside them, so neither may open or close."""
    text = "".join(character if character.isprintable() else " " for character in text)
    text = " ".join(text.replace('"', "'").replace("(*", "( *").replace("*)", "* )").split())
    return "(* " + fill(text, 100, subsequent_indent="   ", break_on_hyphens=False) + " *)"
