"""Solve every grid in a folder. `python scripts/batch.py WORDS FOLDER` is `xword-cp batch`."""

import sys

from xword_cp.cli.main import main

if __name__ == "__main__":
    main(["batch", *sys.argv[1:]])
