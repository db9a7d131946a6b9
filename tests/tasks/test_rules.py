"""Every task under every rule and every edit, against brute force on seeded random puzzles."""

import contextlib
import inspect
import random
import re
import statistics
from collections import Counter
from dataclasses import fields, replace
from pathlib import Path

import pytest

import brute_force
import xword_cp
from brute_force import Refused, Sketch, entry_scores
from known_puzzle import DEMANDS, NO_RULES, arguments_of, listed
from ruled_puzzles import CLEARING, PARTS, RULES, SEEDS
from support import sample, tiny, tuned, write
from xword_cp import Rules, Status

# The tests of one group run in one process, which then draws the puzzles only once.
pytestmark = [pytest.mark.usefixtures("invariants"), pytest.mark.xdist_group("random puzzles")]

# The arguments of `edit` that have no bearing on a grid's fills.
DECORATIONS = {
    "shades",
    "starters",
    "instructions",
    "circles",
    "clues",
    "title",
    "author",
    "copyright",
    "notes",
}
# How the changes begin that `explain` must come to advise, in a small sample and in a large one.
COMMON_CHANGES = ["lower", "drop .include", "raise", "free the", "let the reworked"]
RARER_CHANGES = [
    "stop excluding",
    "drop .no_dupes",
    "let .* keep",
    "add a? ?block",
    "remove the",
    "allow any",
    "take",
    "add a word",
]


def test_every_rule_and_every_argument_of_an_edit_is_drawn(random_puzzles):
    """A new one needs a drawing in ruled_puzzles.py, and a meaning in brute_force.py."""
    assert list(RULES) == [rule.name for rule in fields(Rules)]
    drawn = {name for each in random_puzzles for edit in each.edits for name in arguments_of(edit)}
    arguments = set(inspect.signature(xword_cp.edit).parameters)
    assert drawn == arguments - DECORATIONS - {"grid", "fold_accents"}


def test_every_rule_and_every_edit_changes_the_fills_of_some_puzzles(random_puzzles):
    times = Counter(name for puzzle in random_puzzles for name in puzzle.what_matters)
    names = [*RULES, "min_difference", *PARTS, *DEMANDS]
    assert [name for name in names if times[name] < sample(1, 15)] == []


def test_some_puzzles_are_cleared_twice_in_a_row(random_puzzles):
    def clearings(puzzle):
        return sum(
            bool(edit.keys() & CLEARING.keys() & puzzle.what_matters) for edit in puzzle.edits
        )

    assert sum(clearings(puzzle) > 1 for puzzle in random_puzzles) >= len(SEEDS) / 100


def test_edits_give_the_cells_and_the_slots_that_the_manual_says(random_puzzles):
    for puzzle in random_puzzles:
        sketch, grid = puzzle.sketch, puzzle.grid
        assert Sketch.of(grid) == Sketch(sketch.cells, sketch.bars, sketch.subsets)
        assert [(slot.name, slot.cells) for slot in grid.slots] == list(sketch.slots.items())


def for_all_fills(puzzle):
    return puzzle.options | {"rules": replace(puzzle.rules, no_reuse=False)}


def rows_of(puzzle, solutions):
    return sorted(puzzle.sketch.rows(solution.letters) for solution in solutions)


@pytest.mark.parametrize("whole_model", [True, False], ids=["whole model", "cubes"])
def test_solve_gives_all_the_fills_and_a_hinted_one_first(random_puzzles, whole_model):
    hinted = misled = 0
    progress = []
    for puzzle in random_puzzles:
        options = for_all_fills(puzzle) | {"whole_model": whole_model, "progress": progress.append}
        with tuned(tiny(puzzle.seed)):
            search = xword_cp.solve(puzzle.words, puzzle.grid, None, seed=puzzle.seed, **options)
        fills = list(search)
        assert sorted(fill.rows for fill in fills) == rows_of(puzzle, puzzle.solutions)
        assert listed(fill.entries for fill in fills) == listed(puzzle.fills)
        assert search.result.status == Status.COMPLETE
        if puzzle.hinted_solution:
            assert fills[0].rows == puzzle.sketch.rows(puzzle.hinted_solution.letters)
            hinted += len(fills) > 1
        elif puzzle.hint:
            misled += len(fills) > 1
    assert min(hinted, misled) > len(SEEDS) / 15
    assert any(now.nodes for now in progress) != whole_model


def test_count_gives_their_number(random_puzzles):
    for puzzle in random_puzzles:
        with tuned(tiny(puzzle.seed)):
            counted = xword_cp.count(puzzle.words, puzzle.grid, rules=puzzle.rules)
        assert (counted.status, counted.fills) == (Status.COMPLETE, len(puzzle.solutions))


def test_varied_fills_are_far_enough_apart_and_end_only_when_none_is_left(random_puzzles):
    several = cut_short = 0
    for puzzle in random_puzzles:
        if not puzzle.is_varied:
            continue
        options = puzzle.options | {"min_difference": puzzle.min_difference}
        fills = [fill.entries for fill in xword_cp.solve(puzzle.words, puzzle.grid, 5, **options)]
        for number, entries in enumerate(fills):
            assert entries in puzzle.fills
            assert puzzle.may_follow(entries, fills[:number])
        if len(fills) < 5:
            assert not any(puzzle.may_follow(left, fills) for left in puzzle.fills)
            cut_short += len(fills) < len(puzzle.fills)
        several += len(fills) > 1
    assert min(several, cut_short) > len(SEEDS) / 15


def total(puzzle, entries):
    return sum(entry_scores(puzzle.scores, entries))


def test_each_of_the_best_fills_is_the_best_that_may_follow_those_before(random_puzzles):
    chosen = 0
    for puzzle in random_puzzles:
        options = puzzle.options | {"min_difference": puzzle.min_difference, "jobs": 1}
        ranking = xword_cp.best(puzzle.words, puzzle.grid, 3, **options)
        left = puzzle.fills
        for fill, score in zip(ranking.fills, ranking.scores, strict=True):
            assert fill.entries in left
            assert score == total(puzzle, fill.entries) == max(total(puzzle, each) for each in left)
            left.remove(fill.entries)
            if puzzle.is_varied:
                left = [each for each in left if puzzle.may_follow(each, [fill.entries])]
        assert len(ranking.fills) == 3 or not left
        assert (ranking.status, ranking.optimal) == (Status.COMPLETE, bool(puzzle.fills))
        chosen += len({total(puzzle, each) for each in puzzle.fills}) > 1
    assert chosen > len(SEEDS) / 5


def write_solutions(folder, puzzle, solutions):
    Path(folder).mkdir()
    for number, solution in enumerate(solutions, 1):
        rows = puzzle.sketch.rows(solution.letters)
        write(f"{folder}/sol{number}.txt", "/".join(map(" ".join, rows)))


def near_misses(puzzle):
    """Fills that heed no rule, no score and nothing that an edit has asked for."""
    sketch = Sketch(puzzle.sketch.cells, puzzle.sketch.bars)
    former = [*puzzle.sketch.may_stay.values(), *puzzle.sketch.must_go.values()]
    scores = dict.fromkeys([*puzzle.scores, *puzzle.rules.include, *former], 50)
    return replace(puzzle, scores=scores).solved(sketch, NO_RULES)


def test_check_names_just_the_files_that_are_wrong(random_puzzles):
    causes = []
    for puzzle in random_puzzles:
        chance, folder = random.Random(puzzle.seed), f"folder{puzzle.seed}"
        wrong = [each for each in near_misses(puzzle) if each not in puzzle.solutions]
        files = chance.sample(wrong, min(len(wrong), 6)) + puzzle.solutions[:4]
        chance.shuffle(files)
        write_solutions(folder, puzzle, files)
        expected, used = set(), set()
        for number, solution in enumerate(files, 1):
            if solution in wrong:
                expected.add(f"sol{number}.txt")
            elif puzzle.rules.no_reuse:
                own = brute_force.own_words(puzzle.sketch, puzzle.rules, solution.entries)
                if own & used:
                    expected.add(f"sol{number}.txt")
                used |= own
        verdict = xword_cp.check(puzzle.words, puzzle.grid, folder, rules=puzzle.rules)
        assert {fault.file for fault in verdict.faults} == expected
        causes += [fault.cause for fault in verdict.faults]
    kinds = "score", "excluded", "not included", "shares '", "shares the word", ".txt too", "one of"
    kinds += "was to be replaced", "reworked is unchanged", "not in the word list"
    assert [kind for kind in kinds if not any(kind in cause for cause in causes)] == []


def test_check_knows_how_many_fills_there_should_be(random_puzzles):
    for puzzle in random_puzzles:
        folder, there_are = f"folder{puzzle.seed}", len(puzzle.solutions)
        write_solutions(folder, puzzle, puzzle.solutions[:2])
        expect = "all" if puzzle.seed % 3 else 500  # The first counts the fills, the second lists.
        rules = replace(puzzle.rules, no_reuse=False)
        verdict = xword_cp.check(puzzle.words, puzzle.grid, folder, rules=rules, expect=expect)
        too_few = [f"2 valid fills, but there should be {there_are}"] if there_are > 2 else []
        assert [fault.cause for fault in verdict.faults] == too_few


def test_a_conflict_is_minimal_and_its_remedy_resolves_it(random_puzzles):
    larger = 0
    changes = []
    for puzzle in random_puzzles:
        found = xword_cp.explain(puzzle.words, puzzle.grid, **puzzle.options)
        assert (found.status, found.fillable) == (Status.COMPLETE, bool(puzzle.solutions))
        puzzle.assert_explained_by(found)
        larger += len(found.conflict) > 2
        if found.remedy:
            sketch, rules = puzzle.after_remedy(found)
            counted = xword_cp.count(puzzle.words, found.remedy[0], rules=rules)
            assert counted.fills == len(puzzle.solved(sketch, rules, most=None))
        changes.append(found.change or "")
    assert larger > len(SEEDS) / 50
    kinds = sample(COMMON_CHANGES, COMMON_CHANGES + RARER_CHANGES)
    assert [kind for kind in kinds if not any(re.match(kind, each) for each in changes)] == []


def test_suggest_proves_just_the_words_that_some_fill_has(random_puzzles):
    opened = 0
    for puzzle in random_puzzles:
        names = [name for name in puzzle.sketch.slots if name not in puzzle.sketch.wild]
        if not names:
            continue
        name = random.Random(puzzle.seed).choice(names)
        fills = puzzle.fills_to_suggest_from(name)
        found = xword_cp.suggest(puzzle.words, puzzle.grid, name, **puzzle.options).candidates
        words = {entries[name] for entries in fills}
        assert sorted((each.word, each.proven) for each in found) == [
            (word, True) for word in sorted(words)
        ]
        scores = [each.score for each in found]
        assert scores == sorted(scores, reverse=True)
        assert scores == entry_scores(puzzle.scores, {each: each.word for each in found})
        proofs = set()
        for entries in fills:
            scores = entry_scores(puzzle.scores, entries)
            proofs.add((entries[name], round(statistics.fmean(scores), 3), min(scores)))
        assert {(each.word, each.mean_score, each.lowest_score) for each in found} <= proofs
        opened += name in puzzle.sketch.given and len(words) > 1
    assert opened > len(SEEDS) / 50


def flawed_slots(inspection, kind):
    return {name for flaw in inspection.flaws if flaw.kind == kind for name in flaw.slots}


def sharing(entries, share):
    """The slots whose entries share something with another's."""
    pairs = ((one, other) for one in entries for other in entries if one != other)
    return {one for one, other in pairs if share(entries[one], entries[other])}


def test_inspect_names_the_entries_that_break_a_rule(random_puzzles):
    kinds = Counter()
    for puzzle in random_puzzles:
        assert_inspected(puzzle, kinds)
        if misses := near_misses(puzzle):
            letters = random.Random(puzzle.seed).choice(misses).letters
            finished = puzzle.edited("fill in", cells=letters)
            with contextlib.suppress(Refused):  # Cells that are alone are no slots once filled.
                assert_inspected(finished, kinds)
    wanted = "exclude", "include", "max_shared", "dupe", "weak", "unlisted"
    assert [kind for kind in wanted if kinds[kind] < sample(2, 20)] == []


def assert_inspected(puzzle, kinds):
    """`kinds` counts the flaws that were found."""
    scores, sketch, rules, given = puzzle.scores, puzzle.sketch, puzzle.rules, puzzle.sketch.given
    found = xword_cp.inspect(puzzle.words, puzzle.grid, rules=rules)
    kinds.update(flaw.kind for flaw in found.flaws)
    assert {each.slot: (each.word, each.score) for each in found.entries if each.slot in given} == {
        name: (word, scores.get(word)) for name, word in given.items()
    }

    def slots_of(words):
        return {name for name, word in given.items() if word in words}

    assert flawed_slots(found, "exclude") == slots_of(rules.exclude)
    assert flawed_slots(found, "unlisted") == given.keys() - slots_of([*scores, *rules.include])
    ranked = sorted(scores.values())
    poor = min(0.7 * ranked[-1], ranked[3 * len(ranked) // 4])
    floor = max(poor, 1) if rules.min_score is None else rules.min_score
    weak = {word for word in scores if scores[word] < floor and word not in rules.include}
    assert flawed_slots(found, "weak") == slots_of(weak)
    unclued = set(given.values()).difference(puzzle.words.clues, rules.include)
    assert flawed_slots(found, "clued") == slots_of(unclued if rules.clued else ())
    only_runs = Rules(max_shared=rules.max_shared)
    assert flawed_slots(found, "max_shared") == sharing(
        given, lambda one, other: brute_force.clash(only_runs, one, other)
    )
    if brute_force.knows_roots(given.values()):
        assert flawed_slots(found, "dupe") == sharing(given, brute_force.are_dupes)
    homeless = [word for word in rules.include if not sketch.has_room_for(word)]
    assert sum(flaw.kind == "include" for flaw in found.flaws) == len(homeless)


def read_solutions(folder):
    """The rows of each solution file, in order."""
    paths = sorted(Path(folder).glob("sol*.txt"))
    lines = (path.read_text("utf-8").splitlines() for path in paths)
    return [tuple(tuple(line.split()) for line in each) for each in lines]


@pytest.mark.parametrize("best", [False, True], ids=["solve", "best"])
def test_a_batch_fills_each_grid_and_reuses_no_word_across_them(random_puzzles, best):
    write("grids/a.txt", "00")
    write("grids/b.txt", "00")
    starved = 0
    for puzzle in random_puzzles:
        if best != (puzzle.seed // 2 % 2 == 0):
            continue
        out = f"out{puzzle.seed}"
        options = puzzle.options | {"min_difference": puzzle.min_difference, "jobs": 1}
        options |= {"out": out, "best": best, "read": lambda path, grid=puzzle.grid: grid}
        outcomes = xword_cp.batch(puzzle.words, "grids", 2, **options)
        entries_by_rows = {
            puzzle.sketch.rows(each.letters): each.entries for each in puzzle.solutions
        }
        used = set()
        for name, outcome in zip("ab", outcomes, strict=True):
            left = [each for each in puzzle.fills if used.isdisjoint(each.values())]
            starved += len(left) < len(puzzle.fills)
            fills = [entries_by_rows[rows] for rows in read_solutions(f"{out}/{name}")]
            assert (outcome.name, outcome.error, outcome.result.fills) == (name, None, len(fills))
            for entries in fills:
                if best:
                    assert total(puzzle, entries) == max(total(puzzle, each) for each in left)
                left.remove(entries)
                if puzzle.is_varied:
                    left = [each for each in left if puzzle.may_follow(each, [entries])]
                if puzzle.rules.no_reuse:
                    used |= brute_force.own_words(puzzle.sketch, puzzle.rules, entries)
            assert len(fills) == 2 or not left
    assert starved > len(SEEDS) / 30
