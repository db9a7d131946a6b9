"""Counting fills without visiting them.

A problem falls into independent `parts`. The count of a sparse part is a sum of `terms`, and each
term is a `contraction` of `tables`. `pairs` counts a part that is two small dense regions.
`estimate` serves where all these, and a search, would take too long.

None of these reads a problem's keys or earlier fills. A problem that has any must be searched.
"""
