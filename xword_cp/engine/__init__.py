"""The engine knows problems, not users: it prints nothing and opens no file of theirs.

Start with `model`, which every fill comes out of. `candidates` makes a `problem` from a grid's
slots and a `lexicon`. A `solver` answers each `query` about that problem. It gives a small problem
straight to the model. For a large one, the scheduler in `parallel` runs a `search` in the `kernel`,
which cuts the problem into cubes that are small enough for the model.
"""
