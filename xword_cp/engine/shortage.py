"""Reasons for no fill that the candidates alone prove, in the user's terms."""

from collections import defaultdict
from typing import Any

import numpy as np

from xword_cp.engine.problem import Candidates, Problem
from xword_cp.messages import counted
from xword_cp.puzzle.cells import OPEN
from xword_cp.puzzle.grid import Slot

# A message names at most this many slots or words, so that it stays one line.
MOST_NAMED = 4
# Reworked slots with up to this many candidates in all are narrowed, which takes a millisecond.
MOST_NARROWED = 5000


def plain_reason(problem: Problem) -> str | None:
    """Say why a problem has no fill, if that can be shown without a search."""
    by_length: dict[int, list[int]] = defaultdict(list)
    holders: dict[str, Slot] = {}
    for number, slot in enumerate(problem.slots):
        if slot.given:
            first = holders.setdefault(slot.pattern, slot)
            if first is not slot:
                return f"{first.title} and {slot.title} are both `{slot.pattern}`"
        if not len(problem.whole[number]):
            word = "other word" if slot.avoid else "word"
            return f"no {word} fits {slot.title}, `{slot.shown}`"
        if not (slot.wild or slot.given):
            by_length[len(slot.pattern)].append(number)

    # If all slots can have words, and all required words can have slots, then both can at once.
    slots_by_word = [np.array(problem.holders(word), np.intp) for word in problem.required]
    if crowded := _crowded(slots_by_word):
        return _too_few_slots(problem, [problem.required[at] for at in crowded])
    for numbers in by_length.values():
        if crowded := _crowded([problem.whole[number] for number in numbers]):
            return _too_few_words(problem, [numbers[at] for at in crowded], numbers)
    return _no_other_rework(problem)


def _no_other_rework(problem: Problem) -> str | None:
    """Say so if crossings leave the reworked slots just their former words, which are ruled out."""
    if not problem.earlier:
        return None
    reworked = [number for number, slot in enumerate(problem.slots) if slot.former]
    if sum(len(problem.whole[number]) for number in reworked) > MOST_NARROWED:
        return None
    left = _narrowed(problem, reworked)
    settled = {number: words[0] for number, words in left.items() if len(words) == 1}
    for fill, most_alike in problem.earlier:
        if sum(fill[number] == word for number, word in settled.items()) > most_alike:
            titles = _listed([problem.slots[number].title for number in settled], "and")
            other = "word fits" if len(settled) == 1 else "words fit"
            return f"the rework must change an entry, but no other {other} {titles}"
    return None


def _narrowed(problem: Problem, numbers: list[int]) -> dict[int, Candidates]:
    """Find the candidates of some slots that their crossings with each other leave them."""
    left = {number: problem.whole[number] for number in numbers}
    crossings = [pair for pair in problem.crossings if all(number in left for number, _ in pair)]

    def letters(number: int, at: int) -> Any:
        return problem.shelf(problem.slots[number]).letters[left[number], at]

    changed = True
    while changed:
        changed = False
        for crossing in crossings:
            for (number, at), other in (crossing, crossing[::-1]):
                fits = np.isin(letters(number, at), letters(*other))
                if not fits.all():
                    left[number] = left[number][fits]
                    changed = True
    return left


def _crowded(choices: list[Candidates]) -> list[int]:
    """Find some sets that outnumber the members that they have between them, or else none.

    By Hall's theorem, a matching gives each set a member of its own unless there are such sets.
    """
    # A set with as many members as there are sets is sure to have one left for itself.
    tight = [number for number, members in enumerate(choices) if len(members) < len(choices)]
    if len(tight) <= min((len(choices[number]) for number in tight), default=0):
        return []
    owners = np.full(1 + max(choices[number].max(initial=0) for number in tight), -1)
    for number in tight:
        if reached := _match(choices, owners, number):
            is_contested = np.zeros(len(owners), np.bool_)
            is_contested[np.concatenate([choices[other] for other in reached])] = True
            return [other for other in tight if is_contested[choices[other]].all()]
    return []


def _match(choices: list[Candidates], owners: Candidates, first: int) -> list[int]:
    """Give the set `first` a member, by a breadth-first search for owners that can take another.

    `owners` has the set that owns each member, or -1. Return no sets on success, and otherwise all
    the sets that were asked to move.
    """
    asked = [first]
    seen = np.zeros(len(owners), np.bool_)
    wanted: dict[int, tuple[int, int]] = {}  # By set: who asks for its member, and that member.
    for number in asked:
        new = choices[number][~seen[choices[number]]]
        free = new[owners[new] < 0]
        if len(free):
            owners[free[0]] = number
            while number != first:
                number, member = wanted[number]
                owners[member] = number
            return []
        seen[new] = True
        for member, owner in zip(new.tolist(), owners[new].tolist(), strict=True):
            wanted[owner] = number, member
            asked.append(owner)
    return asked


def _too_few_words(problem: Problem, crowded: list[int], of_its_length: list[int]) -> str:
    slots = [problem.slots[number] for number in crowded]
    found = len(np.unique(np.concatenate([problem.whole[number] for number in crowded])))
    supply = counted(found, "such word")
    patterns = list(dict.fromkeys(slot.shown for slot in slots))
    one_is_blank = any(not pattern.strip(OPEN) for pattern in patterns)
    if one_is_blank and crowded == of_its_length:
        if found < len(problem.shelf(slots[0]).words):
            supply += " left for them"
        return f"{len(slots)} slots of length {len(slots[0].pattern)}, but {supply}"
    return f"{len(slots)} slots like {_named(patterns, 'or')}, but {supply}"


def _too_few_slots(problem: Problem, words: list[str]) -> str:
    without_slot = [word for word in words if not problem.holders(word)]
    if without_slot:
        return f"no slot can take the included word `{without_slot[0]}`"
    slots = counted(len({number for word in words for number in problem.holders(word)}), "slot")
    return f"{len(words)} included words, {_named(words, 'and')}, but only {slots} for them"


def _named(texts: list[str], conjunction: str) -> str:
    return _listed([f"`{text}`" for text in texts], conjunction)


def _listed(texts: list[str], conjunction: str) -> str:
    *others, last = texts[:MOST_NAMED]
    if len(texts) > MOST_NAMED:
        last = f"{len(texts) - len(others)} more"
    return f"{', '.join(others)} {conjunction} {last}" if others else last
