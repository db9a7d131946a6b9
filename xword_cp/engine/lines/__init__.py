"""The *line search* chooses blocks and words together, where the search kernel needs a pattern.

A block is one more symbol beside the letters. Each row and column tells its cells how well each
symbol would suit it, by one sweep over a trie of the words; this is belief propagation, with a line
for a factor. A *prized* word is one of the few that are worth far more than the rest. The search
places the likeliest prized word with the blocks at its ends, and when none is likely, it settles
the surest cell. It is a heuristic, and proves nothing.

| module | job |
|---|---|
| `annealing` | makes first grids, and improves one by filling regions anew |
| `vocabulary` | the words in numbers, with their weights |
| `search` | the Python side: fills the open cells of a grid |
| `trie` | the words as a trie, forwards and backwards |
| `state` | the arrays that the compiled code works on |
| `step` | the compiled entry point: decisions, and taking them back |
| `propagate` | revises lines until they agree, and sets the price of a block |
| `sweep` | the sums over one stretch of a line |
| `cells` | narrows a cell, and keeps the rules about blocks |

The last four are compiled, by the same means as the search kernel and under the same restrictions.
"""
