"""The search kernel, in Numba: it cuts the space of fills into cubes, or counts them.

`state` lays out its memory, which `tables` and `build` fill in. `domains` filters one slot's words,
with the machine operations of `primitives` and `lanes`. `propagate` keeps crossing slots consistent
and `claims` the others, `branch` picks what to try, and `search` is the loop over them. `compiler`
turns that loop into machine code, which `compiled` keeps and loads.

It all runs as plain Python too, under `NUMBA_DISABLE_JIT=1`.
"""
