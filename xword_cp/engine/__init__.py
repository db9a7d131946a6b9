"""The solver: narrow, split, solve. It prints nothing and opens no file of the user's.

Start with `model`, which every fill comes out of. `narrow` finds each slot's candidates, `split`
cuts them into cubes with a `search` in the `kernel`, and `jobs` puts the three together. A long
search is dealt out in `units` by `sharing`, to `threads` or a `cluster`.
"""
