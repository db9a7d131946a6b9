"""Seeded random puzzles under random rules, with their fills by brute force."""

import itertools
import random
from dataclasses import replace

from brute_force import all_fills, fancy_puzzle
from support import grid, random_puzzle, tiny
from xword_cp import Rules
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job

MOST_FILLS = 200


def random_rules(scores, crossword, chance):
    """Each rule on or off, so that every mix comes up."""
    lengths = [len(slot.pattern) for slot in crossword.slots]
    include = [
        "".join(chance.choices("ab", k=chance.choice(lengths)))
        for _ in range(chance.choice([0, 0, 1, 2]))
    ]
    return Rules(
        min_score=chance.choice([None, None, 0, 50, 55]),
        exclude=set(chance.sample(sorted(scores), chance.choice([0, 3]))) - set(include),
        include=include,
        max_shared=chance.choice([None, None, 1, 2, 2]),
    )


def by_brute_force(scores, crossword, rules, slots=None):
    """The fills of some slots or of all, straight from the words of the manual."""
    slots = crossword.slots if slots is None else slots
    given = {slot.name for slot in slots if slot.given}
    outside = {len(s.pattern) for s in crossword.slots if s not in slots and not s.wild}

    def allowed(slot, word):
        score = scores.get(word)
        if word in rules.exclude:
            return False
        if word in rules.include or (word == slot.keep and None in (score, rules.min_score)):
            return True
        return score is not None and (
            score > 0 if rules.min_score is None else score >= rules.min_score
        )

    def share(one, other):
        length = rules.max_shared + 1
        return any(one[i : i + length] in other for i in range(len(one) - length + 1))

    for fill in all_fills(scores, crossword, slots, allowed, rules.include):
        pairs = (pair for pair in itertools.combinations(fill, 2) if not given.issuperset(pair))
        included = all(word in fill.values() or len(word) in outside for word in rules.include)
        if included and not (rules.max_shared and any(share(fill[a], fill[b]) for a, b in pairs)):
            yield fill


def cases(seeds):
    """Half of the jobs go straight to CP-SAT, and half through the kernel."""
    for seed in seeds:
        scores, rows = random_puzzle(seed, "0" * 9 + "****")
        scores, crossword = fancy_puzzle(seed) if seed % 3 == 0 else (scores, grid(rows))
        rules = random_rules(scores, crossword, random.Random(seed))
        fills = list(itertools.islice(by_brute_force(scores, crossword, rules), MOST_FILLS + 1))
        if len(fills) <= MOST_FILLS:
            tuning = replace(tiny(seed), step_work=5000) if seed % 2 else Tuning()
            yield (
                seed,
                Job(WordList(scores), crossword, seed=seed, rules=rules, tuning=tuning),
                fills,
            )


def listed(fills):
    return sorted(tuple(fill.values()) for fill in fills)
