"""Formulas and docstrings as HTML. Whatever is not recognised as mathematics is escaped."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from markupsafe import Markup, escape
from math_core import LatexToMathML

from proofcheck.printing.latex import latex
from proofcheck.printing.linebreaks import pieces

from .notation import MARKS, anchor

NARROW = 27  # letters that fit a phone's line, in an indented step

_GLUED = Markup('<span class="glued">{}{}{}</span>')
_convert = LatexToMathML().convert_with_local_state
# A symbol's mark, and all up to its first letter. An <a> inside <mi> would spoil the typesetting.
_MARKED = re.compile(rf"(?:<mi>([{MARKS[0]}-{MARKS[-1]}])</mi>)+(.*?)<mi")

# Mathematics in prose is a letter that stands alone, with its scripts, or a root of such letters.
_LETTER = r"(?:[α-ωΓΔΦΨℓ]|(?<![A-Za-z0-9_'’<\\])(?<!</)(?![aAI] )[A-Za-z](?![A-Za-z0-9]|_[A-Za-z]{2}))"
_SCRIPT = r"(?:[A-Za-z0-9](?![A-Za-z0-9])|\{[A-Za-z0-9,+−-]+\}|\([A-Za-z0-9,+−-]+\))"
_SYMBOL = rf"{_LETTER}\u0302?(?:[₀-₉]+|_{_SCRIPT})?(?:²|\^{_SCRIPT})?"
_TOKEN = re.compile(
    r"`(?P<code>[^`]+)`|(?P<label>(?<=\[)F\d+|(?<=\d, )F\d+|(?<=[Ss]tep )\d\.\d)|"
    r"(?!\[F\d)(?P<before>[(\[|⟨‖]*)"
    rf"(?P<formula>√\((?:{_SYMBOL}|[0-9 +−])+\)|√?{_SYMBOL})(?P<after>[)\]|⟩‖,.;:/]*)"
)


@cache
def inline(formula: str, large: bool = False) -> Markup:
    """Pieces of MathML between which a line may break."""
    first, *rest = pieces(formula.replace(r"\; -", r"\; {-}"), NARROW)  # after a space, - would be binary
    # A sign that opens a later piece is a binary one, so it needs something on its left.
    parts = [first, *(re.sub(r"^(?=[+=<-]|\\(le|ne|implies) )", "{}", piece) for piece in rest)]
    style = r"\displaystyle " * large
    mathml = "<wbr>".join(_convert(style + part, displaystyle=False) for part in parts)
    return Markup(_MARKED.sub(lambda m: f'{m[2]}<mi data-to="{anchor(m[1])}"', mathml))


def prose(text: str, links: Mapping[str, str]) -> Markup:
    """One paragraph. `links` gives the anchor of each id that the page holds."""
    out, end = Markup(), 0
    for token in _TOKEN.finditer(text):
        out, end = out + escape(text[end : token.start()]) + _token(token, links), token.end()
    return out + escape(text[end:])


def words(text: str, links: Mapping[str, str]) -> Markup:
    """A text of `lemmas.page`, where $…$ is LaTeX. The punctuation after a formula stays on its line."""
    parts = re.split(r"\$(.*?)\$([,.]?)", text, flags=re.DOTALL)
    formulas = (_GLUED.format("", inline(f), end) for f, end in zip(parts[1::3], parts[2::3], strict=True))
    return Markup().join(prose(plain, links) + next(formulas, "") for plain in parts[::3])


def paragraphs(doc: str, links: Mapping[str, str]) -> Markup:
    """A docstring. Its indented blocks keep their lines."""
    aside, plain = Markup('<p class="aside">{}</p>'), Markup("<p>{}</p>")
    blocks = filter(str.strip, re.split(r"\n\s*\n", doc))
    return Markup().join(
        (aside if block[0] == " " else plain).format(prose(block, links)) for block in blocks
    )


def _token(token: re.Match[str], links: Mapping[str, str]) -> Markup:
    if code := token["code"]:
        link = Markup('<a class="id" href="#{}">{}</a>' if code in links else "<code>{1}</code>")
        return link.format(links.get(code), code)
    if label := token["label"]:
        return Markup('<a href="#{}">{}</a>' if label in links else "{1}").format(links.get(label), label)
    formula = re.sub(r"([_^])\((.*?)\)", r"\1{\2}", token["formula"].replace("²", "^2"))
    formula = re.sub("[₀-₉]+", lambda digits: f"_{{{unicodedata.normalize('NFKC', digits[0])}}}", formula)
    formula = re.sub("(.)\u0302", r"\\hat{\1}", formula)
    formula = re.sub("[ΓΔΦΨℓε]", lambda letter: latex.word(letter[0]), formula)
    formula = re.sub(r"√\(?([^)]*)\)?", r"\\sqrt{\1}", formula)
    return _GLUED.format(token["before"], inline(formula), token["after"])
