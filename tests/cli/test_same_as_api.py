"""Each command gives what its function gives: the same answer, and the same files.

The commands read random puzzles from files, and take their rules and their last edit as options.
The functions get the same puzzles as values.
"""

import dataclasses
import functools
import itertools
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

import xword_cp
from brute_force import BLOCK, OPEN, OUTSIDE, WILD
from known_puzzle import DEMANDS, arguments_of
from ruled_puzzles import RULES, ruled_puzzle
from support import sample, tuned, write

pytestmark = pytest.mark.xdist_group("random puzzles")

EDIT_FLAGS = {"entries": "--set", "refill": "--refill", "rework": "--rework", "keep": "--keep"}
# What must matter in the puzzles, besides the rules.
EDITS = ["entries", "refill slots", "refill all", "rework slots", "rework a range", "keep"]
SHAPES = ["set bars", "set a rebus", "set a wild cell", "set a subset"]
NO_FILL = "no fill"
BIRDS = "owl/wren/tern/heron/robin/raven/stork/crane/swan/nightingale"


def split_off_last_edit(puzzle):
    """The puzzle for a file, and the arguments of its last edit if that has options."""
    last = arguments_of(puzzle.edits[-1]) if puzzle.edits else {}
    if last and last.keys() <= EDIT_FLAGS.keys():
        return dataclasses.replace(puzzle, edits=puzzle.edits[:-1]), last
    return puzzle, {}


def format_for(sketch):
    """A format that can hold a sketch, if there is one. None holds what an edit has asked for."""
    if any(getattr(sketch, demand) for demand in DEMANDS):
        return None
    cells = set(sketch.cells.values())
    if not (WILD in cells or sketch.subsets):
        return "ipuz"
    needs_ipuz = sketch.bars or OUTSIDE in cells or max(map(len, cells)) > 1
    return None if needs_ipuz else "orca"


@functools.cache
def chosen_puzzles():
    """The first puzzles that files can hold, of which enough turn on each rule and each edit."""
    wanted = Counter(dict.fromkeys([*RULES, "min_difference", *EDITS, *SHAPES], sample(1, 8)))
    wanted[NO_FILL] = sample(3, 30)
    chosen = []
    for puzzle in map(ruled_puzzle, range(2000)):
        if format_for(split_off_last_edit(puzzle)[0].sketch):
            shown = Counter(puzzle.what_matters if puzzle.solutions else [NO_FILL])
            if shown & wanted:
                chosen.append(puzzle)
                wanted -= shown
        if not wanted:
            return chosen
    raise AssertionError(f"too few puzzles turn on {list(wanted)}")


def write_grid(puzzle, stem):
    """Return the file's name, and the options that it must be read with."""
    sketch = puzzle.sketch
    Path(stem).parent.mkdir(exist_ok=True)
    if format_for(sketch) == "ipuz":
        xword_cp.export(puzzle.grid, f"{stem}.ipuz")
        return f"{stem}.ipuz", []
    symbols = {OPEN: ".", BLOCK: "#", WILD: "*"}
    rows = [[symbols.get(cell, cell.upper()) for cell in row] for row in puzzle.grid.rows]
    for (row, column), letters in sketch.subsets.items():
        rows[row][column] = f"[{letters.upper()}]"
    lines = f"{len(rows)} {len(rows[0])}", *map("".join, rows)
    return write(f"{stem}.grid", "/".join(lines)), ["--grid-format", "orca"]


def rule_options(rules):
    """A rule's flag is its name."""
    options = []
    for rule in dataclasses.fields(rules):
        flag, value = "--" + rule.name.replace("_", "-"), getattr(rules, rule.name)
        if value is True:
            options.append(flag)
        elif isinstance(value, frozenset | tuple):
            options += [f"{flag}={word}" for word in value]
        elif value is not None and value is not False:
            options += [flag, value]
    return options


def edit_options(arguments):
    options = []
    for name, value in arguments.items():
        if name == "entries":
            options += [f"--set={slot}={word}" for slot, word in value.items()]
        else:
            options += [EDIT_FLAGS[name], ",".join(value)]
    return options


def write_words(puzzle):
    clues = puzzle.words.clues
    lines = (f"{word};{score};{clues.get(word, '')}" for word, score in puzzle.scores.items())
    return write("words.txt", "/".join(line.removesuffix(";") for line in lines))


@pytest.fixture
def written(monkeypatch, tmp_path):
    """Each puzzle in a folder of its own, with its WORDS, its GRID and its options."""

    def each():
        for puzzle in chosen_puzzles():
            (tmp_path / str(puzzle.seed)).mkdir()
            monkeypatch.chdir(tmp_path / str(puzzle.seed))
            before, last_edit = split_off_last_edit(puzzle)
            grid_file, options = write_grid(before, "grids/one")
            options += [*edit_options(last_edit), *rule_options(puzzle.rules), "--json"]
            with tuned(puzzle.tuning):
                yield puzzle, (write_words(puzzle), grid_file), options

    puzzles = each()
    yield puzzles
    puzzles.close()


def as_json(value):
    return json.loads(json.dumps(dataclasses.asdict(value)))


def files_in(folder):
    """What a user sees of an output folder."""
    paths = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def assert_same_result(fields, result):
    assert fields["status"] == result.status
    assert (fields["fills"], fields["reason"]) == (result.fills, result.reason)


def test_solve(cli, written):
    for puzzle, files, options in written:
        if puzzle.min_difference:
            options += ["--min-difference", puzzle.min_difference]
        ran = cli("solve", *files, 4, *options, "--seed", puzzle.seed, "--out", "cli")
        arguments = {"min_difference": puzzle.min_difference, "seed": puzzle.seed, "out": "api"}
        search = xword_cp.solve(puzzle.words, puzzle.grid, 4, rules=puzzle.rules, **arguments)
        assert all(fill.entries in puzzle.fills for fill in search)
        assert_same_result(ran.json, search.result)
        assert files_in("cli") == files_in("api")
        assert (ran.code, bool(files_in("cli"))) == ((0, True) if puzzle.fills else (1, False))


def test_solve_best(cli, written):
    for puzzle, files, options in written:
        best_floor = puzzle.seed % 3 == 0
        options += ["--best-floor" if best_floor else "--best", "--jobs", 1, "--out", "cli"]
        fields = cli("solve", *files, 2, *options).json
        arguments = {"rules": puzzle.rules, "best_floor": best_floor, "jobs": 1, "out": "api"}
        ranking = xword_cp.best(puzzle.words, puzzle.grid, 2, **arguments)
        assert (fields["status"], fields["optimal"]) == (ranking.status, ranking.optimal)
        assert (fields["scores"], fields["bound"]) == (list(ranking.scores), ranking.bound)
        assert fields.get("floor") == (ranking.floor and as_json(ranking.floor))
        assert files_in("cli") == files_in("api")


def test_count(cli, written):
    for puzzle, files, options in written:
        ran = cli("count", *files, *options)
        assert_same_result(ran.json, xword_cp.count(puzzle.words, puzzle.grid, rules=puzzle.rules))
        assert (ran.code, ran.json["fills"]) == (0, len(puzzle.fills))


def test_check(cli, written):
    verdicts = set()
    for puzzle, files, options in written:
        list(xword_cp.solve(puzzle.words, puzzle.grid, 3, out="without rules"))
        Path("without rules").mkdir(exist_ok=True)
        ran = cli("check", *files, "without rules", "--expect", 3, *options)
        arguments = {"rules": puzzle.rules, "expect": 3}
        verdict = xword_cp.check(puzzle.words, puzzle.grid, "without rules", **arguments)
        assert ran.json == as_json(verdict) | {"ok": verdict.ok}
        assert ran.code == (0 if verdict.ok else 1)
        verdicts.add(verdict.ok)
    assert verdicts == {True, False}


def test_batch(cli, written):
    for puzzle, (words, grid_file), options in written:
        Path(grid_file.replace("one", "two")).write_bytes(Path(grid_file).read_bytes())
        ran = cli("batch", words, "grids", 2, *options, "--seed", 1, "--out", "cli")
        arguments = {"rules": puzzle.rules, "seed": 1, "read": lambda _, grid=puzzle.grid: grid}
        outcomes = xword_cp.batch(puzzle.words, "grids", 2, out="api", **arguments)
        for fields, outcome in zip(ran.json["grids"], outcomes, strict=True):
            assert fields["name"] == outcome.name
            assert_same_result(fields, outcome.result)
        assert files_in("cli") == files_in("api")


def bare(change):
    """A change without the signs in which a flag differs from an argument."""
    return change and re.sub(r"[\W_]", "", change)


def test_explain(cli, written):
    for puzzle, files, options in written:
        ran = cli("explain", *files, *options)
        found = xword_cp.explain(puzzle.words, puzzle.grid, rules=puzzle.rules)
        assert ran.json | {"change": None} == as_json(found) | {"change": None}
        assert bare(ran.json["change"]) == bare(found.change)
        assert ran.code == (0 if puzzle.fills else 1)


def test_suggest(cli, written):
    for puzzle, files, options in written:
        names = [name for name in puzzle.sketch.slots if name not in puzzle.sketch.wild]
        if not names:
            continue
        ran = cli("suggest", *files, names[-1], *options)
        found = xword_cp.suggest(puzzle.words, puzzle.grid, names[-1], rules=puzzle.rules)
        assert ran.json == as_json(found) | {"slot": names[-1]}
        assert ran.code == (0 if found.candidates else 1)


def test_inspect(cli, written):
    for (puzzle, files, options), style in zip(written, itertools.cycle(["american", "british"])):
        ran = cli("inspect", *files, *options, "--style", style)
        found = xword_cp.inspect(puzzle.words, puzzle.grid, rules=puzzle.rules, style=style)
        assert ran.json == as_json(found) | {"status": "complete"}
        assert ran.code == (1 if found.flaws else 0)


def test_export(cli):
    """Of the edits, the command has only --set."""
    for puzzle, kind in zip(chosen_puzzles(), itertools.cycle(["ipuz", "svg", "txt", "csv"])):
        before, last_edit = split_off_last_edit(puzzle)
        entries, stem = last_edit.get("entries", {}), puzzle.seed
        grid_file, options = write_grid(before, f"grids/{stem}")
        options += [*edit_options({"entries": entries}), "--title", "Same", "--enumerations"]
        assert cli("export", grid_file, f"cli{stem}.{kind}", *options).code == 0
        edited = xword_cp.edit(before.grid, entries=entries)
        xword_cp.export(edited, f"api{stem}.{kind}", title="Same", enumerations=True)
        by_command, by_call = (Path(f"{who}{stem}.{kind}").read_bytes() for who in ("cli", "api"))
        if kind == "ipuz":  # One that comes from a file keeps the order of that file's keys.
            by_command, by_call = json.loads(by_command), json.loads(by_call)
        assert by_command == by_call


@pytest.mark.parametrize("seed", range(sample(2, 12)))
def test_make_search_and_search(cli, seed):
    chance = random.Random(seed)
    words = chance.sample(BIRDS.split("/"), 6)
    directions = chance.choice(["2", "4", "8"])
    options = "--seed", seed, "--directions", directions, "--message", "well done", "--json"
    ran = cli("make-search", write("words.txt", "/".join(words)), *options, "--out", "cli")
    arguments = {"seed": seed, "directions": directions, "message": "well done", "out": "api"}
    made = xword_cp.make_search(words, **arguments)
    assert (ran.code, ran.json["rows"]) == (0, list(made.rows))
    assert files_in("cli") == files_in("api")

    sought = [*words, "ostrich", "e"]
    files = write("sought.txt", "/".join(sought)), write("letters.txt", "/".join(made.rows))
    ran = cli("search", *files, "--all", "--leftover", "--json", "--out", "cli.txt")
    found = xword_cp.search(sought, made.rows, every_place=True, out="api.txt")
    assert [(hit["word"], hit["start"], hit["end"]) for hit in ran.json["found"]] == [
        (hit.word, list(hit.start), list(hit.end)) for hit in found.found
    ]
    assert (ran.code, ran.json["missing"], found.missing) == (1, ["ostrich"], ("ostrich",))
    assert ran.json["leftover"] == found.leftover
    assert Path("cli.txt").read_bytes() == Path("api.txt").read_bytes()


@pytest.mark.parametrize("seed", range(sample(1, 6)))
def test_design(cli, english, clock_of_steps, seed):
    """Both runs end well within the limit. At its very step, either status would be right."""
    rules = xword_cp.Rules(min_score=40, exclude=["era", "area"], max_shared=3)
    options = "--size", 5, "--theme", "crane", "--seed", seed, "--jobs", 1, "--time-limit", 1.5
    ran = cli("design", "english", 2, *options, *rule_options(rules), "--json", "--out", "cli")
    clock_of_steps.steps = 0
    arguments = {"size": 5, "theme": ["crane"], "seed": seed, "jobs": 1, "time_limit": 1.5}
    ranking = xword_cp.design(english, 2, rules=rules, out="api", **arguments)
    assert (ran.json["status"], ran.json["scores"]) == (ranking.status, list(ranking.scores))
    assert files_in("cli") == files_in("api") != {}


@pytest.mark.parametrize("seed", range(sample(1, 6)))
def test_crisscross(cli, clock_of_steps, seed):
    options = "--size", 8, "--seed", seed, "--jobs", 1, "--time-limit", 0.5, "--format", "ipuz"
    ran = cli("crisscross", write("words.txt", BIRDS), 2, *options, "--json", "--out", "cli")
    clock_of_steps.steps = 0
    arguments = {"size": 8, "seed": seed, "jobs": 1, "time_limit": 0.5, "format": "ipuz"}
    found = xword_cp.crisscross(BIRDS.split("/"), 2, out="api", **arguments)
    assert (ran.json["status"], ran.json["left_out"]) == (found.status, found.left_out)
    assert ran.json["crossings"] == list(found.crossings)
    assert files_in("cli") == files_in("api") != {}
