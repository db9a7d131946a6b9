"""The engine knows problems, not users: it prints nothing and opens no file of theirs.

Start with `model`, which every fill comes out of. `problem` finds each slot's candidates in the
`lexicon`. A `solver` answers queries about a problem: the scheduler in `parallel` runs a `search`
in the `kernel`, which cuts the candidates into cubes for the model.
"""
