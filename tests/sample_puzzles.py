"""Small puzzles that between them have every feature, as other programs write them."""

import io
import json

import puz

import xword_cp

RING = [list("CAT"), list("O#E"), list("WIN")]
RING_CLUES = {
    "Across": [[1, "A pet"], [3, "Come first"]],
    "Down": [[1, "Milk giver"], [2, "Nine plus one"]],
}


def ipuz(puzzle=((1, 0, 2), (0, "#", 0), (3, 0, 0)), solution=RING, clues=RING_CLUES, **fields):
    size = {"width": len(puzzle[0]), "height": len(puzzle)}
    head = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}
    body = {"dimensions": size, "puzzle": puzzle, "solution": solution, "clues": clues}
    return json.dumps(head | body | fields).encode()


def read(content):
    return xword_cp.read_grid(io.BytesIO(content))


def styled(number, **style):
    return {"cell": number, "style": style}


DRESSED = ipuz(
    [
        [{"cell": 1, "value": "C"}, styled(0, color="FFAAAA"), 2],
        [styled(0, highlight=True), "#", 0],
        [3, 0, styled(0, shapebg="circle")],
    ],
    clues={
        "Across": [[1, "Pet in <i>The Long Nap</i>"], [3, "Come<br>first"]],
        "Down": [
            {"number": 1, "clue": "Source of CH<sub>4</sub>", "hints": ["It moos"]},
            {"number": 2, "clue": "Root of 10<sup>2</sup>", "explanation": "Ten tens"},
        ],
        "Extra": [["A", "What the shaded cells spell"]],
    },
    title="Farm",
    author="Zoë",
    copyright="© 2026",
    intro="Ring the animals.",
    notes="For class 3.",
)
CRYPTIC = ipuz(
    clues={
        "Across": [
            {
                "number": 1,
                "clue": "Feline victory",
                "enumeration": "3,3",
                "continued": [{"direction": "Across", "number": "3"}],
            }
        ],
        "Down": [[1, "Frighten a farm animal"], [2, "Film (1937)"]],
    },
    showenumerations=True,
)
DIAGRAMLESS = ipuz(kind=["http://ipuz.org/crossword/diagramless#1"])
BARRED = ipuz(
    [[1, 2, styled(3, barred="L"), 4], [5, 0, 0, 0], [styled(6, barred="T"), 0, 0, None]],
    [["HEART", "S", "A", "T"], ["Y", "O", "G", "A"], ["É", "T", "É", None]],
    {
        "Across": [[1, "A suit"], [3, "Where it's ___"], [5, "Mat work"], [6, "Summer in Nice"]],
        "Down": [[1, "Full of cheer"], [2, "Drunkard"], [3, "Old, in Nice"], [4, "Thanks"]],
    },
    title="Barred",
)
JPZ = """<?xml version="1.0" encoding="ISO-8859-7"?>
<crossword-compiler><rectangular-puzzle>
<metadata><title>Γάτα</title><description>For class 3.</description></metadata>
<instructions>Ring the <i>animals</i>.</instructions>
<crossword><grid width="4" height="3">
<cell x="1" y="1" solution="C" number="1" hint="true" solve-state="C"/>
<cell x="2" y="1" solution="A" background-color="#FFAAAA"/>
<cell x="3" y="1" solution="T" number="2"/>
<cell x="1" y="2" solution="O"/><cell x="2" y="2" type="block"/><cell x="3" y="2" solution="E"/>
<cell x="1" y="3" solution="W" number="3"/><cell x="2" y="3" solution="I"/>
<cell x="3" y="3" solution="N"/><cell x="4" y="1-2" type="block"/>
</grid>
<word id="1" x="1-3" y="1"/><word id="2" x="1-3" y="3"/>
<word id="3" x="1" y="1-3"/><word id="4" x="3" y="1-3"/>
<clues><clue word="1" number="1" format="3">A<br/>pet</clue>
<clue word="2" number="3" format="3">The tag &lt;b&gt; does not</clue>
<clue word="3" number="1" format="3">Source of CH<sub>4</sub></clue>
<clue word="4" number="2" format="3"><i>Nine</i> plus one</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>""".encode("iso-8859-7")
XD = rb"""## Metadata
Title: {/Farm/}
## Grid
CAT
O.E
WIN
## Clues
A1. Pet in {/{*The*} Long Nap/} ~ CAT (3 letters)
A3. What {\~\} is not{\\}at all ~ WIN ~ WON
D1. Source of CH{~4~} ~ COW
D2. See {@the notes | href: https://example.org@} ~ TEN
D2 ^Hint: It is even
X1. The whole grid ~ FARM
## Design
O { background: circle }
S, B { background: shaded; background-image: url('data:x;y}') }
B { bar-top: false }

OS.
...
..B
"""
CFP = b"""<CROSSFIRE><TITLE>Farm</TITLE><GRID width="3">\nCAT\nO.E\nWIN\n</GRID><CIRCLES>0</CIRCLES>
<WORDS><WORD dir="ACROSS" num="1">A pet</WORD></WORDS></CROSSFIRE>"""


def _diagramless_puz():
    puzzle = puz.Puzzle()
    puzzle.width = puzzle.height = 3
    puzzle.solution, puzzle.fill = "CATO:EWIN", "----:----"
    puzzle.puzzletype = puz.PuzzleType.Diagramless
    puzzle.clues = ["A pet", "Milk giver", "Nine plus one", "Come first"]
    return puzzle.tobytes()


SAMPLES = {
    "dressed": DRESSED,
    "cryptic": CRYPTIC,
    "diagramless": DIAGRAMLESS,
    "barred": BARRED,
    "jpz": JPZ,
    "xd": XD,
    "cfp": CFP,
    "puz": _diagramless_puz(),
    "txt": "K E D İ\nI * * Ş\nZ * * *".encode(),
}
