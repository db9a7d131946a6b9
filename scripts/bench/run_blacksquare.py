"""`run_blacksquare.py WORDS.dict GRID` prints the rows of blacksquare's fill, or nothing."""

import sys
from pathlib import Path

from blacksquare import Crossword, WordList


def main(words_path: str, grid_path: str) -> None:
    # Blacksquare wants a space for an open cell.
    rows = [list(line.replace(".", " ")) for line in Path(grid_path).read_text("utf-8").split()]
    crossword = Crossword(grid=rows, symmetry=None, word_list=WordList(words_path))
    filled = crossword.fill(timeout=None, show_progress=False)
    if not filled:
        return
    for row, cells in enumerate(rows):
        letters = [
            "#" if cell == "#" else filled[row, column].str for column, cell in enumerate(cells)
        ]
        print("".join(letters))


if __name__ == "__main__":
    main(*sys.argv[1:])
