"""Time xword-cp's search alone, without Python's start, imports or reading, and count its nodes.

`timed_search.py TASK.json` prints JSON with the `seconds` and the `nodes`. There are two kinds of
node: `letters` that the kernel tried in a cell, and `branches` that CP-SAT took.
"""

import gc
import json
import sys
import time
from pathlib import Path
from typing import Any
from unittest import mock

import xword_cp
from xword_cp.engine import model

# OR-Tools' module, or the stand-in for it: whichever this installation of xword-cp uses.
cp_model = vars(model)["cp_model"]


def search(task: dict[str, Any]) -> dict[str, Any]:
    """Read the task's files, and then time one call of the API on them."""
    words = xword_cp.read_words(task["words"])
    grid = xword_cp.read_grid(task["grid"])
    _ = grid.slots  # Finding the slots belongs to reading: the baseline is handed them too.
    reports: list[xword_cp.Progress] = []
    options: dict[str, Any] = {
        "rules": xword_cp.Rules(min_score=task["min_score"]),
        "whole_model": task["whole_model"],
        "progress": reports.append,
    }

    # The API reports the kernel's nodes alone, so we ask OR-Tools for its own after each run.
    branches = []
    plain_solve = cp_model.CpSolver.solve

    def counted_solve(solver: Any, *arguments: Any, **keywords: Any) -> Any:
        status = plain_solve(solver, *arguments, **keywords)
        branches.append(solver.num_branches)
        return status

    gc.collect()  # Or the search might pay for collecting what the imports have left.
    with mock.patch.object(cp_model.CpSolver, "solve", counted_solve):
        started = time.perf_counter()
        if task["job"] == "count":
            xword_cp.count(words, grid, **options)
        else:
            list(xword_cp.solve(words, grid, seed=task["seed"], **options))
        seconds = time.perf_counter() - started
    return {"seconds": seconds, "nodes": {"letters": reports[-1].nodes, "branches": sum(branches)}}


def main(task_path: str) -> None:
    task = json.loads(Path(task_path).read_text("utf-8"))
    # xword-cp imports modules and loads its kernel in mid-search, when it first needs them. So the
    # same search runs twice, each time from the files, and only the second counts.
    search(task)
    print(json.dumps(search(task)))


if __name__ == "__main__":
    main(*sys.argv[1:])
