"""Makes the fonts that the report embeds. Run it with Debian's fonts-lmodern, and fonttools[woff].

They are subsets of Latin Modern (B. Jackowski, J. M. Nowacki) and Latin Modern Math (B. Jackowski,
P. Strzelczyk, P. Pianowski), under GUST-FONT-LICENSE.txt, which asks that derived fonts be renamed.
"""

from pathlib import Path

from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont

ORIGINALS = Path("/usr/share/texmf/fonts/opentype/public")
TEXT = "20-7E,A0-FF,2013-2026"
MATHS = (
    "20-7E,A0-FF,2C6,302,391-3F5,2016-2062,210E,2113,2192,21A6,2200-22C5,25CB,2713,27E8-27F9,"
    "1D434-1D467,1D6E2-1D71B"
)


def subset(original: str, unicodes: str, name: str) -> None:
    font = TTFont(ORIGINALS / original, recalcTimestamp=False)
    subsetter = Subsetter(Options(hinting=False))
    subsetter.populate(unicodes=parse_unicodes(unicodes))
    subsetter.subset(font)
    font["CFF "].cff.fontNames = [f"Proofcheck-{name}"]
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = f"Proofcheck-{name}"
    if "MATH" in font:
        # TeX moves scripts to clear a tall base only. A browser does so for letters too, as in β₁.
        constants = font["MATH"].table.MathConstants
        constants.SubscriptBaselineDropMin.Value = 0
        constants.SuperscriptBaselineDropMax.Value = 390
    font.flavor = "woff2"
    font.save(Path(__file__).with_name(f"{name}.woff2"))


if __name__ == "__main__":
    subset("lm-math/latinmodern-math.otf", MATHS, "math")
    for face in "regular", "italic", "bold":
        subset(f"lm/lmroman10-{face}.otf", TEXT, face)
