"""`batch`."""

import contextlib
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from xword_cp.cli import exits, options, running, signals
from xword_cp.cli.exits import Exit
from xword_cp.cli.filling import Filling
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs, grid_notices
from xword_cp.cli.running import Run
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.summary import Seen, score_fields, verdict
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen, printable
from xword_cp.control import Status, Stopped
from xword_cp.errors import ClusterError, InputError, XwordError
from xword_cp.formats.grids.crossword import FillFormat, losses
from xword_cp.formats.text import list_folder
from xword_cp.messages import counted
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.results import Result
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
from xword_cp.store.files import STDOUT, identities

GRID_SUFFIXES = (
    "",
    ".txt",
    ".grid",
    ".csv",
    ".tsv",
    ".puz",
    ".ipuz",
    ".jpz",
    ".xml",
    ".cfp",
    ".xd",
)
WORST_FIRST = (Exit.INTERNAL, Exit.BAD_INPUT, Exit.TIMEOUT, Exit.NO, Exit.OK)

Folder = Annotated[str, typer.Argument(metavar="FOLDER", help="A folder of grid files.")]
Out = Annotated[
    str, typer.Option("--out", metavar="PATH", help="Each grid gets a folder inside this one.")
]


@dataclass(frozen=True)
class Line:
    """How one grid fared: a line of the closing table."""

    name: str
    code: int
    fields: dict[str, Any]
    remark: str


def batch(
    words: options.Words,
    folder: Folder,
    k: options.Limit = "1",
    m: options.FirstArgument = None,
    out: Out = "Solutions",
    kind: options.Format = FillFormat.TXT,
    best: options.Best = False,
    best_floor: options.BestFloor = False,
    prefer_common: options.PreferCommon = False,
    time_limit: options.TimeLimit = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    whole_model: options.WholeModel = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    sheets: Sheets,
    inputs: Inputs,
) -> int:
    """Solve each grid of a folder into Solutions/<grid name>/. The time limit is per grid."""
    limit, inputs = options.number_or_all("K", k), inputs.with_first(m)
    if out == STDOUT:
        raise XwordError("batch writes a folder for each grid, so --out takes a folder, not -")
    best = best or best_floor
    unsplit = {
        "--best-floor": best_floor,
        "--best": best,
        "--no-reuse": inputs.no_reuse,
        "--whole-model": whole_model,
    }
    options.refuse_with("--scheduler", scheduler, unsplit)
    if best and inputs.no_reuse and not limit:
        raise XwordError("--no-reuse with --best takes a number for K")
    filling = Filling(
        limit=limit,
        kind=kind,
        best=best,
        best_floor=best_floor,
        prefer_common=prefer_common,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        whole_model=whole_model,
    )
    screen = Screen(quiet, as_json)
    paths = _grid_files(
        Path(folder), [words, *(inputs.add or ()), *(inputs.exclude_files or ())], screen
    )

    used: set[str] = set()

    def note_words(fills: Iterable[Fill]) -> None:
        for fill in fills:
            used.update(fill.entries.values() if inputs.no_reuse else ())

    def solve_one(word_list: WordList, rules: Rules, path: Path, run: Run) -> Line:
        grid = run.deadline.wait_for(lambda: sheets.applied(inputs.read_grid(path)))
        grid = replace(grid, sources=tuple(map(str, paths)))  # No grid may be written over.
        screen.notice(*(f"{path}: {x}" for x in grid_notices(word_list, grid) + losses(grid, kind)))
        rules = replace(
            rules, exclude={*rules.exclude, *filter(str.isalnum, used)}.difference(rules.include)
        )
        seen = Seen(words=word_list)
        line = seen.progress_line if best else ProgressLine(limit)
        with run.showing(lambda now: f"{path.name}: {line(now)}"):
            result, seen.ranking = filling.fill(
                (word_list, grid, rules), Path(out, _name(path)), run, note_words
            )
        if exits.for_fills(result) == Exit.NO:
            hints = no_fill_hints(word_list, grid, rules, result.reason)
            screen.notice(*(f"{path}: {hint}" for hint in hints))
        return _line(path, result, run, score_fields(seen, best_floor) if best else {})

    lines: list[Line] = []
    whole_run = Run(screen, None).deadline
    with contextlib.suppress(Stopped):
        word_list, rules = whole_run.wait_for(lambda: inputs.read_words(words))
        screen.notice(*word_list.notices)
        for path in paths:
            whole_run.check()
            run = Run(screen, time_limit or (options.BEST_SECONDS if best else None))
            try:
                lines.append(solve_one(word_list, rules, path, run))
            except Stopped as stop:
                lines.append(_line(path, run.result(stop.status), run, {}))
            except Exception as error:
                if isinstance(error, ClusterError) and all("error" in x.fields for x in lines):
                    raise  # The cluster has never worked.
                lines.append(_failed_line(path, error, run))

    screen.json({"grids": [{"name": x.name, "exit": x.code, **x.fields} for x in lines]})
    if screen.chatty:
        _show_table(screen, lines, len(paths), out)
    if signals.cancel.is_set():
        return signals.exit_code()
    return min((line.code for line in lines), key=WORST_FIRST.index)


def _grid_files(folder: Path, lists: list[str], screen: Screen) -> list[Path]:
    taken = identities(lists)
    files = [folder / name for name in sorted(list_folder(folder)) if not name.startswith(".")]
    files = [path for path in files if not path.is_dir() and identities([path]).isdisjoint(taken)]
    grids = [
        path for path in files if path.suffix.lower() in GRID_SUFFIXES or path.suffix[1:].isdigit()
    ]
    if others := [path.name for path in files if path not in grids]:
        screen.notice(
            f"left out {counted(len(others), 'file')} of other kinds, such as {others[0]}"
        )
    if not grids:
        raise InputError(str(folder), "there is no grid file in this folder")
    owners: dict[str, Path] = {}
    for path in grids:
        # On macOS and Windows, names that differ only in case or in form are one folder.
        owner = owners.setdefault(unicodedata.normalize("NFC", _name(path)).casefold(), path)
        if owner != path:
            raise XwordError(f"{owner} and {path} would share an output folder; rename one of them")
    return grids


def _name(path: Path) -> str:
    """A grid's name is its file's, less the ending. In `15.01` that is no ending."""
    return path.name if path.suffix[1:].isdigit() else path.stem


def _line(path: Path, result: Result, run: Run, scores: dict[str, Any]) -> Line:
    if scores and result.fills:
        remark = verdict(scores)
    elif result.status == Status.COMPLETE:
        remark = "all there are" if result.fills else f"no fill: {result.reason or 'all ruled out'}"
    else:
        remark = "" if result.status == Status.LIMIT else running.stop_cause(result.status).lower()
    return Line(_name(path), exits.for_fills(result), run.json_fields(result) | scores, remark)


def _failed_line(path: Path, error: Exception, run: Run) -> Line:
    message = exits.describe(error)
    fields = {
        "status": "error",
        "fills": 0,
        "seconds": round(run.deadline.elapsed, 3),
        "error": message,
    }
    return Line(_name(path), exits.report(error), fields, f"error: {message}")


def _show_table(screen: Screen, lines: list[Line], grids: int, out: str) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    keys = {"total": "scores", "mean": "mean_scores", "lowest": "lowest_scores"}
    scored = keys if any(line.fields.get("scores") for line in lines) else {}
    numbers = [Column(title, justify="right") for title in ("fills", "seconds", *scored)]
    table = Table("grid", *numbers, "", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for line in lines:
        style = {Exit.OK.value: "", Exit.NO.value: "yellow"}.get(line.code, "red")
        fills, seconds = f"{line.fields['fills']:,}", f"{line.fields['seconds']:.2f}"
        scores = [
            "".join(
                f"{round(x, 1):,g}" if title == "mean" else f"{x:,g}"
                for x in line.fields.get(key, [])[:1]
            )
            for title, key in scored.items()
        ]
        table.add_row(
            Text(printable(line.name)), fills, seconds, *scores, Text(printable(line.remark), style)
        )
    screen.show(table)
    filled = sum(bool(line.fields["fills"]) for line in lines)
    screen.say(f"{filled} of {counted(grids, 'grid')} filled, in {os.path.join(out, '')}")
