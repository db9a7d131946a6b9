"""Race xword-cp against the whole model, naive backtracking and the fillers that are installed."""

import importlib.util
import statistics
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import xword_cp
from bench import report
from bench.commands import from_anywhere, scratch_space, warm_up
from bench.contenders import CONTENDERS, Contender, Job, Naive, Rows, Task
from bench.measure import Measurement, measure
from bench.report import Trial

RESULTS = Path("benchmark-results")
# A search for the best fill uses all of its time, and then needs a moment to end.
BEST_GRACE_SECONDS = 2
# xword-cp's exit code when its own time limit has passed.
TIMEOUT_CODE = 3
# What xword-cp counts for a given entry that the list lacks.
UNLISTED_SCORE = 50.0


def benchmark(
    words: Annotated[str, typer.Argument(help="A word list, or 'english'.")],
    grids: Annotated[list[Path], typer.Argument(help="Folders of .txt grids, or grid files.")],
    job: Annotated[Job, typer.Option(help="A first fill, the count, or the best fill.")] = Job.FILL,
    time_limit: Annotated[float, typer.Option(help="Seconds per program and grid.")] = 10,
    only: Annotated[str, typer.Option(help="Programs to run, with commas between.")] = "",
    min_score: Annotated[float | None, typer.Option(help="Use no word that scores less.")] = None,
    seed: Annotated[int, typer.Option(help="For xword-cp and the release.")] = 0,
    out: Annotated[Path, typer.Option(help="For the JSON and the plot.")] = RESULTS,
) -> None:
    """Time each program on each grid, as a process of its own, and verify what it answers.

    If naive backtracking is among them, a second table gives search times and nodes.
    """
    contenders = _contenders(job, only)
    # Timing xword-cp's search alone takes further runs, which only the baseline is worth.
    with_search = any(isinstance(contender, Naive) for contender in contenders)
    word_list = xword_cp.read_words(words)
    grids_by_path = {path.resolve(): xword_cp.read_grid(path) for path in _grid_files(grids)}
    if not grids_by_path:
        raise typer.BadParameter("there is no .txt grid to run")
    out.mkdir(parents=True, exist_ok=True)
    print("warming up; the first time, that compiles the kernel", file=sys.stderr)
    warm_up()

    trials = []
    for path, grid in grids_by_path.items():
        on_grid = []
        for contender in contenders:
            with scratch_space() as scratch:
                task = Task(
                    job=job,
                    words=word_list,
                    words_source=from_anywhere(words),
                    grid=grid,
                    grid_path=path,
                    folder=scratch.path,
                    min_score=min_score,
                    time_limit=time_limit,
                    seed=seed,
                )
                trial = _trial(contender, task, with_search)
            on_grid.append(trial)
            line = f"{trial.grid} {trial.program}: {trial.answer}, {trial.seconds:.2f} s"
            print(line, file=sys.stderr)
        trials += cross_check(on_grid)

    if job == Job.BEST:
        report.print_scores(trials)
    else:
        report.print_times(trials, time_limit)
    if with_search:
        report.print_searches(trials)
    _write_results(trials, job, Path(words).name, time_limit, out)


def _grid_files(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        if path.is_dir():
            files += sorted(path.glob("*.txt"))
        else:
            files.append(path)
    return files


def _contenders(job: Job, only: str) -> list[Contender]:
    """Return the programs that `only` names, or else all that can do the job here."""
    installed = [contender for contender in CONTENDERS if contender.installed()]
    able = {contender.name: contender for contender in installed if job in contender.jobs}
    if not only:
        absent = [contender.name for contender in CONTENDERS if contender not in installed]
        if absent:
            print(f"not installed: {', '.join(absent)}", file=sys.stderr)
        return list(able.values())
    names = only.split(",")
    for name in names:
        if name not in able:
            raise typer.BadParameter(f"{name} cannot {job} here; choose from {', '.join(able)}")
    return [able[name] for name in names]


def _trial(contender: Contender, task: Task, with_search: bool) -> Trial:
    limit = task.time_limit
    if task.job == Job.BEST:
        limit += BEST_GRACE_SECONDS
    run = measure(contender.command(task), limit, task.folder)
    trial = _judged(contender, task, run)
    if with_search and trial.decided:
        search = contender.search(task, run)
        if search:
            return replace(trial, search_seconds=search.seconds, nodes=search.nodes)
    return trial


def _judged(contender: Contender, task: Task, run: Measurement) -> Trial:
    """Read a program's answer. A fill is verified and scored."""

    def trial(answer: str) -> Trial:
        return Trial(task.grid_path.stem, contender.name, answer, run.seconds, run.megabytes)

    if run.code in (None, TIMEOUT_CODE):
        return trial("timeout")
    if run.code not in contender.codes:
        return trial("failed")
    if task.job == Job.COUNT:
        return trial(f"{contender.count(run):,}")
    rows = contender.fill(task, run)
    if rows is None:
        return trial("no fill")
    if not _is_valid(task, rows):
        return trial("wrong")
    scores = []
    for slot in task.grid.slots:
        entry = "".join(rows[row][column] for row, column in slot.cells)
        scores.append(task.words.get(entry, UNLISTED_SCORE))
    return replace(
        trial("fill"),
        mean_score=statistics.fmean(scores),
        lowest_score=min(scores),
        total_score=sum(scores),
    )


def _is_valid(task: Task, rows: Rows) -> bool:
    """Have `check` verify a fill, as a folder with one solution file."""
    folder = task.folder / "claimed"
    folder.mkdir()
    (folder / "sol1.txt").write_text("".join(" ".join(row) + "\n" for row in rows), "utf-8")
    rules = xword_cp.Rules(min_score=task.min_score)
    return xword_cp.check(task.words, task.grid, folder, rules=rules).ok


def cross_check(trials: list[Trial]) -> list[Trial]:
    """Hold the answers for one grid against each other, and mark the wrong ones.

    A verified fill refutes "no fill". A count stands only if more than half agree on it.
    """
    votes = Counter(trial.answer for trial in trials if trial.decided)
    if "fill" in votes:
        right = {"fill"}
    else:
        right = {answer for answer, count in votes.items() if 2 * count > votes.total()}
    checked = []
    for trial in trials:
        if trial.decided and trial.answer not in right:
            checked.append(replace(trial, answer="wrong"))
        else:
            checked.append(trial)
    return checked


def _write_results(trials: list[Trial], job: Job, words: str, time_limit: float, out: Path) -> None:
    json_path = out / f"{job}.json"
    report.write_json(trials, {"job": job, "words": words, "time_limit": time_limit}, json_path)
    if importlib.util.find_spec("matplotlib") is None:
        print(
            f"Wrote {json_path}. For a plot too, run pip install '.[bench]' in xword-cp's folder."
        )
        return

    from bench import plots

    plot_path = out / f"{job}.png"
    if job == Job.BEST:
        plots.plot_scores(trials, plot_path)
    else:
        plots.plot_times(trials, time_limit, plot_path)
    print(f"Wrote {json_path} and {plot_path}")
