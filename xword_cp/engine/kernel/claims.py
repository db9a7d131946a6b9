"""The rules between slots that need not cross. They act when a slot is down to one word."""

from xword_cp.engine.kernel.jit.primitives import inlined
from xword_cp.engine.kernel.state import State


@inlined
def claim(state: State, number: int, change: int) -> bool:
    """Make (+1) or withdraw (-1) a slot's claim on its word, and on all that share a key with it.

    False if the node now has too much in common with an earlier fill.
    """
    run, slot = state.run[0], state.slots[number]
    word = slot.shelf + slot.word
    if not slot.exempt:
        state.claims[word] += change
        for i in range(state.word_starts[word], state.word_starts[word + 1]):
            first, end = state.key_starts[state.of_word[i]], state.key_starts[state.of_word[i] + 1]
            for j in range(first, end):
                state.claims[state.of_key[j]] += change
            run.work += end - first
    unlike = True
    for fill in range(len(state.alike)):
        if state.earlier[fill * len(state.slots) + number] == slot.word:
            state.alike[fill] += change
            unlike = unlike and state.alike[fill] <= 0
    return unlike
