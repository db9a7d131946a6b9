"""The search kernel, in Numba: it cuts the space of fills into cubes, or counts them.

`state` lays out its memory, `propagate` keeps crossing slots consistent, `branch` picks what to
try, `search` is the loop over them, and `compiled` turns that loop into machine code.

It all runs as plain Python too, under `NUMBA_DISABLE_JIT=1`.
"""
