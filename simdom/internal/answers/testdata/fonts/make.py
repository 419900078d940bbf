"""Writes the fonts in this folder, whose glyphs are all boxes. It needs fontTools and brotli."""
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from fontTools.ttLib.woff2 import WOFF2FlavorData
from fontTools.varLib.hvar import add_HVAR

WIDTHS = {".notdef": 500, "space": 300, "A": 700, "V": 650, "zero": 550, "zero.tab": 800, "icon": 1000}
WIDTHS |= {letter: 400 + 10 * i for i, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}
CHARACTERS = {ord(name): name for name in WIDTHS if len(name) == 1} | {0x20: "space", 0x30: "zero", 0xE001: "icon"}
FEATURES = """
feature liga { sub c a r t by icon; } liga;
feature tnum { sub zero by zero.tab; } tnum;
feature kern { pos A V -150; pos space A -50; } kern;
"""


def box():
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, 500), (300, 500), (300, 0):
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


def build(variable=False):
    b = FontBuilder(1000)
    b.updateHead(created=0, modified=0)
    b.setupGlyphOrder(list(WIDTHS))
    b.setupCharacterMap(CHARACTERS)
    b.setupGlyf({name: box() for name in WIDTHS})
    b.setupHorizontalMetrics({name: (width, 0) for name, width in WIDTHS.items()})
    b.setupHorizontalHeader(ascent=1100, descent=-400, lineGap=100)
    b.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    b.setupOS2(sxHeight=500, usWinAscent=1100, usWinDescent=400)
    b.setupPost()
    b.addOpenTypeFeatures(FEATURES)
    if variable:  # at a weight of 900, every glyph is 200 wider
        b.setupFvar([("wght", 100, 400, 900, "Weight")], [])
        deltas = [(0, 0)] * 5 + [(200, 0), (0, 0), (0, 0)]
        b.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, deltas)] for name in WIDTHS})
        add_HVAR(b.font)
    b.font.recalcTimestamp = False
    return b.font


build().save("boxes.ttf")
for name, flavor, variable in ("boxes.woff", "woff", False), ("boxes.woff2", "woff2", False), ("variable.woff2", "woff2", True):
    font = build(variable)
    font.flavor = flavor
    if name == "boxes.woff2":
        font.flavorData = WOFF2FlavorData(transformedTables=["glyf", "loca", "hmtx"])
    font.save(name)
