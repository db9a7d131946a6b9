"""The fills of highest score.

The `task`'s `stages` find the highest of the `floors` if that is asked for, then
`improve` one fill by `regions`, and keep the best that are met in a `pool`.
"""
