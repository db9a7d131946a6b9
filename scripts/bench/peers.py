"""Race xword-cp against the whole model, naive backtracking and the fillers that are installed."""

import dataclasses
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench import report
from bench.contenders import CONTENDERS, Contender, Job, Task, from_anywhere, warm_up
from bench.measure import measure
from bench.report import Trial
from xword_cp.puzzle.rules import faults
from xword_cp.puzzle.words import DEFAULT_SCORE


def benchmark(
    words: Annotated[str, typer.Argument(help="A word list, or 'english'.")],
    grids: Annotated[list[Path], typer.Argument(help="Folders of .txt grids, or grid files.")],
    job: Annotated[Job, typer.Option(help="A first fill, the count, or the best fill.")] = Job.FILL,
    time_limit: Annotated[float, typer.Option(help="Seconds per program and grid.")] = 10,
    only: Annotated[str, typer.Option(help="Programs to run, with commas between.")] = "",
    min_score: Annotated[float | None, typer.Option(help="Use no word that scores less.")] = None,
    seed: Annotated[int, typer.Option(help="For xword-cp and the release.")] = 0,
    out: Annotated[Path, typer.Option(help="For the JSON and the plot.")] = Path(
        "benchmark-results"
    ),
) -> None:
    """Time each program on each grid, as a process of its own, and verify what it answers."""
    contenders = _contenders(job, only)
    word_list = xword_cp.read_words(words)
    source = from_anywhere(words)
    paths = [p for some in grids for p in (sorted(some.glob("*.txt")) if some.is_dir() else [some])]
    crosswords = {path.resolve(): xword_cp.read_grid(path) for path in paths}
    if not crosswords:
        raise typer.BadParameter("there is no .txt grid to run")
    out.mkdir(parents=True, exist_ok=True)
    warm_up()

    trials = []
    for path, grid in crosswords.items():
        row = []
        for contender in contenders:
            with tempfile.TemporaryDirectory() as folder:
                task = Task(
                    job,
                    word_list,
                    source,
                    grid,
                    path,
                    Path(folder),
                    xword_cp.Rules(min_score=min_score),
                    time_limit,
                    seed,
                )
                row.append(trial := _trial(contender, task))
            print(
                f"{trial.grid} {trial.program}: {trial.answer}, {trial.seconds:.2f} s",
                file=sys.stderr,
            )
        trials += cross_check(row)

    settings = {"job": job, "words": Path(words).name, "time_limit": time_limit}
    report.write_json(trials, settings, out / f"{job}.json")
    if job == Job.BEST:
        report.print_scores(trials)
        report.plot_scores(trials, out / f"{job}.png")
    else:
        report.print_table(trials, time_limit)
        report.write_plot(trials, time_limit, out / f"{job}.png")
    print(f"Wrote {out / job}.json and {out / job}.png")


def _contenders(job: Job, only: str) -> list[Contender]:
    able = {c.name: c for c in CONTENDERS if job in c.jobs and c.installed()}
    names = only.split(",") if only else list(able)
    if unknown := [name for name in names if name not in able]:
        raise typer.BadParameter(f"{unknown[0]} cannot {job} here; choose from {', '.join(able)}")
    if absent := [c.name for c in CONTENDERS if not only and not c.installed()]:
        print(f"not installed: {', '.join(absent)}", file=sys.stderr)
    return [able[name] for name in names]


def _trial(contender: Contender, task: Task) -> Trial:
    # A search for the best fill uses all of its time, and then needs a moment to end.
    run = measure(contender.command(task), task.seconds + 2 * (task.job == Job.BEST), task.folder)
    trial = Trial(task.grid_path.stem, contender.name, "fill", run.seconds, run.megabytes)
    if run.code not in contender.codes:
        return dataclasses.replace(trial, answer="timeout" if run.code in (None, 3) else "failed")
    if task.job == Job.COUNT:
        return dataclasses.replace(trial, answer=f"{contender.count(run):,}")
    if (rows := contender.fill(task, run)) is None:
        return dataclasses.replace(trial, answer="no fill")
    if any(faults(task.words, task.grid, rows, task.rules)):
        return dataclasses.replace(trial, answer="wrong")
    entries = ("".join(rows[r][c] for r, c in slot.cells) for slot in task.grid.slots)
    scores = [task.words.get(entry, DEFAULT_SCORE) for entry in entries]
    return dataclasses.replace(
        trial,
        mean_score=statistics.fmean(scores),
        lowest_score=min(scores),
        total_score=sum(scores),
    )


def cross_check(row: list[Trial]) -> list[Trial]:
    """A verified fill refutes "no fill". A count stands only if more than half agree on it."""
    votes = Counter(trial.answer for trial in row if trial.decided)
    right = {"fill"} if "fill" in votes else {a for a, n in votes.items() if 2 * n > votes.total()}
    return [
        dataclasses.replace(trial, answer="wrong")
        if trial.decided and trial.answer not in right
        else trial
        for trial in row
    ]
