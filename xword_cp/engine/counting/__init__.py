"""Counting fills without visiting them.

A problem falls into independent `parts`. The count of a sparse one is a sum of `terms`, and each
term is a `contraction` of `tables`. `estimate` serves where that, or a search, takes too long.
"""
