"""The search kernel, in Numba. It cuts the space of fills into cubes, or counts the fills.

Read `state` first, which defines the kernel's words and lays out its memory, and then `step`.

| module                      | job                                                            |
|-----------------------------|----------------------------------------------------------------|
| `state`, `modes`            | the memory, and the kinds of search                            |
| `tables`, `build`, `frames` | plain Python that writes words, a problem and a path into it   |
| `step`                      | the loop of the search, which calls all the others             |
| `domains`                   | filtering and reading one slot's words                         |
| `propagate`, `claims`       | keeping slots consistent: those that cross, and all the others |
| `branch`, `chance`          | which cell to decide next, and which letter to try             |
| `restarts`                  | starting a dive over                                           |
| `cubes`                     | how much around a fill goes to CP-SAT                          |
| `beliefs`, `choice`         | for a good fill: belief propagation, and which word to try     |
| `bound`                     | ruling out fills that cannot reach a target                    |
| `jit`                       | machine operations, and turning `step` into machine code       |

It all runs as plain Python too, under `NUMBA_DISABLE_JIT=1`.
"""
