"""Laying out a grid around a theme.

The search first makes *attempts*. One attempt takes a placement of the theme, has CP-SAT lay out
blocks around it, and has the kernel fill the pattern. If attempts give too few grids, it tries
every pattern in turn. Last, it improves the words of the grids that it has.

With wanted words, the grids first race, and then the line search moves their blocks. In the dense
style, the line search takes the place of the attempts.

| module | job |
|---|---|
| `brief` | what the user wants |
| `spans` | where slots could be, and placements of words there |
| `norms` | how published grids look |
| `task` | runs the search, and says which grids are unusual |
| `designer` | the stages above |
| `placements` | draws placements of the theme, and estimates how hard each is |
| `placement_queue` | picks the placement for the next attempt |
| `attempts` | makes attempts on all cores |
| `attempt` | one attempt |
| `costs` | how hard a slot makes a pattern to fill |
| `layout` | the CP-SAT model of a pattern |
| `filler` | from a pattern to a solver of its words |
| `exhaustive` | tries every pattern |
| `together` | has the line search choose blocks and words together |
| `population` | the rounds in which its grids compete |
| `shortlist` | ranks the filled grids |
"""
