"""Laying out a grid around a theme.

A `brief` says what is wanted. The `designer` takes `placements` of the theme, has CP-SAT lay out
each one's blocks (`layout`) so that its slots' `costs` are low, and tries to fill the pattern.
"""
