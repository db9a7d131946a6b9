"""`solve`, and `ex14q1`, its name for lab checkers."""

import functools
import os
from pathlib import Path
from typing import Annotated, Any

from xword_cp.cli import exits, options, running
from xword_cp.cli.filling import Filling
from xword_cp.cli.hints import no_fill_hints
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.sheets import Sheets
from xword_cp.cli.showing import show_fills, write_report
from xword_cp.cli.summary import Seen, closing_line, score_fields
from xword_cp.cli.terminal.progress import ProgressLine
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Stopped
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import FillFormat, losses
from xword_cp.store import files
from xword_cp.store.files import STDOUT


def solve(
    words: options.Words,
    grid: options.GridFile,
    k: options.Limit = "1",
    m: options.FirstArgument = None,
    out: options.Out = "Solutions",
    kind: options.Format = FillFormat.TXT,
    best: options.Best = False,
    best_floor: options.BestFloor = False,
    prefer_common: options.PreferCommon = False,
    min_difference: Annotated[
        int | None,
        options.option("--min-difference", "N", "Fills differ in N entries at least.", min=1),
    ] = None,
    report: options.Report = None,
    time_limit: options.TimeLimit = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    whole_model: options.WholeModel = False,
    quiet: options.Quiet = False,
    as_json: options.Json = False,
    *,
    sheets: Sheets,
    inputs: Inputs,
) -> int:
    """Write up to K fills of a grid to Solutions/sol1.txt and on."""
    limit, inputs = options.number_or_all("K", k), inputs.with_first(m)
    options.check_output(out, kind, limit, as_json, report)
    if not limit and (min_difference or (inputs.no_reuse and (best or best_floor))):
        option = "--min-difference" if min_difference else "--no-reuse with --best"
        raise XwordError(f"{option} takes a number for K, not 'all'")
    best = best or best_floor
    unsplit = {
        "--best-floor": best_floor,
        "--best": best,
        "--min-difference": min_difference,
        "--no-reuse": inputs.no_reuse,
        "--whole-model": whole_model,
    }
    options.refuse_with("--scheduler", scheduler, unsplit)
    options.refuse_with(
        "--checkpoint", checkpoint, unsplit | {"--out -": out == STDOUT, "--report": report}
    )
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
        min_difference=min_difference,
        checkpoint=checkpoint,
    )
    resumes = bool(checkpoint and os.path.exists(checkpoint))
    screen, seen, crossword = Screen(quiet, as_json), Seen(), None
    run = running.Run(screen, time_limit or (options.BEST_SECONDS if best else None))
    line = seen.progress_line if best else ProgressLine(limit)
    folder = None if out == STDOUT else Path(out)
    try:
        with run.showing(line if best or folder or not screen.is_terminal else None):
            word_list, crossword, rules = inputs.read(words, grid, run)
            seen.words, crossword = word_list, sheets.applied(crossword)
            screen.notice(*losses(crossword, kind))
            if report:
                from xword_cp.formats.sheets.report import room

                files.check_outputs([report], [*word_list.sources, *crossword.sources])
                seen.room = room(crossword)
            streamed = None if folder else kind
            take = functools.partial(
                show_fills, seen=seen, screen=screen, kind=streamed, draws=not resumes
            )
            result, seen.ranking = filling.fill((word_list, crossword, rules), folder, run, take)
    except Stopped as stop:
        result = run.result(stop.status)

    if report and crossword:
        summary = closing_line(result, seen, STDOUT, kind)
        write_report(report, os.path.basename(grid), seen, rules, summary, result.fills, crossword)
    screen.json(run.json_fields(result) | (score_fields(seen, best_floor) if best else {}))
    (screen.aside if out == STDOUT else screen.say)(closing_line(result, seen, out, kind))
    running.say_how_to_go_on(screen, result, checkpoint)
    if (code := exits.for_fills(result)) == exits.Exit.NO and crossword:
        screen.notice(
            *no_fill_hints(word_list, crossword, rules, result.reason),
            "`xword-cp explain`, with the same words, grid and rules, says what to change",
        )
    return code


@functools.wraps(solve)
def ex14q1(**arguments: Any) -> int:
    code = solve(**arguments)
    return exits.Exit.OK if code == exits.Exit.NO else code  # To a lab, "no fill" is an answer.
