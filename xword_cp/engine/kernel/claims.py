"""The rules between slots that need not cross. They act when a slot is down to one word."""

from xword_cp.engine.kernel.jit.primitives import inlined
from xword_cp.engine.kernel.state import State


@inlined
def claim(state: State, number: int, change: int) -> bool:
    """Make (+1) or withdraw (-1) a slot's claim on its word, and on all that share a key with it.

    Other slots lose those words only when they are next revised. Return False if the node now has
    too much in common with an earlier fill.
    """
    run = state.run[0]
    slot = state.slots[number]
    word = slot.shelf + slot.word
    if not slot.exempt:
        state.claims[word] += change
        for i in range(state.word_starts[word], state.word_starts[word + 1]):
            key = state.of_word[i]
            first, end = state.key_starts[key], state.key_starts[key + 1]
            for j in range(first, end):
                state.claims[state.of_key[j]] += change
            run.work += end - first
    differs_enough = True
    for fill in range(len(state.alike)):
        if state.earlier[fill * len(state.slots) + number] == slot.word:
            state.alike[fill] += change
            if state.alike[fill] > 0:
                differs_enough = False
    return differs_enough
