"""`run_blacksquare.py WORDS.dict GRID` prints the rows of blacksquare's fill, or nothing."""

import sys
from pathlib import Path

from blacksquare import Crossword, WordList


def main(words_path: str, grid_path: str) -> None:
    rows = [list(row.replace(".", " ")) for row in Path(grid_path).read_text("utf-8").split()]
    crossword = Crossword(grid=rows, symmetry=None, word_list=WordList(words_path))
    if filled := crossword.fill(timeout=None, show_progress=False):
        for r, row in enumerate(rows):
            print("".join("#" if cell == "#" else filled[r, c].str for c, cell in enumerate(row)))


if __name__ == "__main__":
    main(*sys.argv[1:])
