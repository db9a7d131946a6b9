"""The fills of highest total score.

| module | job |
|---|---|
| `task` | runs the search, and says what it has proven |
| `stages` | finds a first fill, and calls the modules below in turn |
| `floors` | raises the lowest score in the fill, if that is asked for |
| `improve` | improves one fill on all cores, and tries to prove that none is better |
| `refills`, `regions` | make one core's changes to that fill, large and small |
| `pool` | keeps the best fills that have been met |
"""
