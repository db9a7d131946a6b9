"""`check`."""

import dataclasses
from typing import Annotated

import typer

import xword_cp
from xword_cp import (
    Status,
    Verdict,
)
from xword_cp.cli import exits, options
from xword_cp.cli.inputs import Inputs
from xword_cp.cli.running import Run, require_complete
from xword_cp.cli.terminal.screen import printable
from xword_cp.cli.wording import counted, worded

Folder = Annotated[
    str,
    typer.Argument(
        metavar="FOLDER", help="A folder of solution files: sol1.txt, sol2.txt and so on."
    ),
]
Expect = Annotated[
    str | None,
    typer.Option(
        "--expect",
        metavar="K",
        help="Check too that there are K fills, or all if the grid has fewer. K may be 'all'.",
    ),
]


def check(
    words: options.Words,
    grid: options.GridFile,
    folder: Folder,
    expect: Expect = None,
    time_limit: options.TimeLimit = None,
    *,
    run: Run,
    inputs: Inputs,
) -> int:
    """Verify the solution files in a folder, whoever wrote them."""
    wanted = None if expect is None else options.number_or_all("--expect", expect, least=0)
    screen = run.screen
    with run.working(
        time_limit, lambda now: f"checking, {now.seconds:.0f} s", "the check was done"
    ):
        word_list, crossword, rules = inputs.read(words, grid, run)
        verdict = xword_cp.check(
            word_list,
            crossword,
            folder,
            rules=rules,
            expect="all" if expect and wanted is None else wanted,
            fold_accents=inputs.fold_accents,
            encoding=inputs.encoding,
            **run.controls,
        )
    require_complete(verdict.status)
    faults = [dataclasses.replace(fault, cause=worded(fault.cause)) for fault in verdict.faults]
    verdict = dataclasses.replace(verdict, faults=tuple(faults))
    screen.json({"status": Status.COMPLETE.value, "ok": verdict.ok, **dataclasses.asdict(verdict)})
    if not screen.as_json:
        for fault in verdict.faults:
            screen.write(printable(f"{fault.file or folder}: {fault.cause}") + "\n")
    screen.say(_summary(verdict, expect is not None))
    return exits.Exit.OK if verdict.ok else exits.Exit.NO


def _summary(verdict: Verdict, counted_too: bool) -> str:
    fills = counted(verdict.fills, "valid, distinct fill")
    if not verdict.ok:
        return (
            f"{counted(len(verdict.faults), 'fault')}; {fills} in {counted(verdict.files, 'file')}"
        )
    if counted_too:
        return f"{fills}, as many as there should be"
    return fills if verdict.files else "No solution files; --expect K says if there should be"
