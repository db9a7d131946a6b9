"""A list as a free-form crossword: the `task` runs rounds of `annealing` on a `board`."""
