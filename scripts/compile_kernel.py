"""Compile the search kernel and cache the bundled lists, so that no user's command has to.

`make` runs this. Reading a list caches it, and a first fill compiles the kernel if it needs that.
"""

import logging

import xword_cp


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    xword_cp.read_words("daily")
    with xword_cp.solve(xword_cp.read_words("english"), xword_cp.parse_grid("000\n000")) as fills:
        next(fills)


if __name__ == "__main__":
    main()
