"""Compile the search kernel and cache the bundled list, so that no user's command has to.

`make` runs this. A first fill does both, if its grid is large enough to need the kernel.
"""

import logging

import xword_cp


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    with xword_cp.solve(xword_cp.read_words("english"), xword_cp.parse_grid("000\n000")) as fills:
        next(fills)


if __name__ == "__main__":
    main()
