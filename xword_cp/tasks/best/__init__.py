"""The fills of highest score.

`ranking` is the task. It has `improve` work on one fill, after `floors` has found the highest floor
if that is asked for, and keeps the best that are met in a `pool`.
"""
