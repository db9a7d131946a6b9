"""Whether `design` finds a British 15x15 around a seed of each length, and around sets of four."""

import random
from pathlib import Path

import xword_cp
from bench.commands import CHECKOUT, from_anywhere, scratch_space, warm_up
from bench.design import seconds_to_first_grid
from bench.designs import flags

LENGTHS = range(4, 16)
SET_SIZE = 4
# Seeds are drawn from the words that score this much, which most people know.
SEED_SCORE = 50


def benchmark(
    words: str = "british", sets: int = 10, time_limit: float = 10, seed: int = 1
) -> None:
    """Draw the seeds from the list at random, and time each design to its first grid."""
    word_list = xword_cp.read_words(words)
    chance = random.Random(seed)
    known = [word for word, score in word_list.items() if score >= SEED_SCORE]

    def some_word(length: int) -> str:
        return chance.choice([word for word in known if len(word) == length])

    groups = {
        "single seeds": [[some_word(length)] for length in LENGTHS],
        "sets": [list(map(some_word, chance.choices(LENGTHS, k=SET_SIZE))) for _ in range(sets)],
    }
    warm_up()
    with scratch_space() as scratch:
        for name, group in groups.items():
            sound = 0
            for seeds in group:
                folder = scratch.new_folder()
                options = flags(style="british", include=",".join(seeds), time_limit=time_limit)
                command = CHECKOUT.command("design", from_anywhere(words), *options)
                seconds = seconds_to_first_grid(command, folder)
                is_sound = _is_sound(word_list, folder / "sol1.txt", seeds)
                sound += is_sound
                print(f"{seconds:5.1f} s  {'ok' if is_sound else 'none':4} {' '.join(seeds)}")
            print(f"{name}: {sound} of {len(group)}")


def _is_sound(words: xword_cp.WordList, path: Path, seeds: list[str]) -> bool:
    if not path.exists():
        return False
    rules = xword_cp.Rules(include=seeds)
    flaws = xword_cp.inspect(words, xword_cp.read_grid(path), rules=rules, style="british").flaws
    return all(flaw.kind in ("weak", "glue") for flaw in flaws)
