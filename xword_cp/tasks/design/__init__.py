"""Laying out a grid around a theme.

The search first makes *attempts*. One attempt takes a placement of the theme, has CP-SAT lay out
blocks around it, and has the kernel fill the pattern. If attempts give too few grids, it tries
every pattern in turn. Last, it improves the words of the grids that it has.

| module | job |
|---|---|
| `brief` | what the user wants; spans and placements |
| `norms` | how published grids look |
| `task` | runs the search, and says which grids are unusual |
| `designer` | the three stages above |
| `placements` | draws placements of the theme, and estimates how hard each is |
| `placement_queue` | picks the placement for the next attempt |
| `attempt` | one attempt |
| `costs` | how hard a slot makes a pattern to fill |
| `layout` | the CP-SAT model of a pattern |
| `filler` | from a pattern to a solver of its words |
| `exhaustive` | tries every pattern |
| `shortlist` | ranks the filled grids |
"""
