"""A list as a free-form crossword.

A *layout* has some of the list's words in one piece, and no other run of letters. The `task` picks
the words that can be placed at all. The `rounds` of its search anneal one `board` after another,
whose inner loop is in `annealing`. Before a layout is offered, `completing` adds every word that
still fits, and its inner loop is in `greedy`.
"""
