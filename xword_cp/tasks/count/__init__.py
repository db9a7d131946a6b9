"""The number of fills of a grid.

The `task` follows a `plan`, which splits the grid into parts whose counts multiply. Each `part`
is counted by a search or by sums, whichever looks quicker.
"""
