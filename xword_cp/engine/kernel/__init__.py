"""The search kernel, in Numba: it cuts the space of fills into cubes, or counts them.

`state` lays out its memory, which `tables`, `build` and `frames` fill in. `domains` filters one
slot's words. `propagate` keeps crossing slots consistent and `claims` the others, `branch` picks
what to try, and `step` is the loop over them. For good fills, `beliefs` steer the `choice` of
words, and the `bound` rules out poor ones. `jit` has the machine operations that they use, and
turns the loop into machine code.

It all runs as plain Python too, under `NUMBA_DISABLE_JIT=1`.
"""
