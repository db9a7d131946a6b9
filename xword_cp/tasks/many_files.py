"""A warning for a run without a limit that is about to write a great many files."""

from dataclasses import replace

from xword_cp.control import notice
from xword_cp.messages import Message, Option, in_full
from xword_cp.tasks.job import Job

# From this many files on, the user probably wanted a count or a stream.
MANY_FILES = 100_000
# A run that has written this many files counts its fills, to warn early.
EARLY_FILES = 200
# That count is skipped if it would take longer than this.
COUNT_SECONDS = 1.5

_ADVICE = (Option("count"), " counts fills without writing them")


class ManyFilesWarning:
    def __init__(self, job: Job) -> None:
        self._job, self._warned = job, False

    def after_file(self, files: int) -> None:
        if files == EARLY_FILES:
            from xword_cp.tasks.count.task import quick_count

            # A job of its own, since this one's search is under way.
            aside = replace(self._job, cores=1, cluster=None)
            total = self._job.wait_for(lambda: quick_count(aside, COUNT_SECONDS)) or 0
            if total >= MANY_FILES:
                self._warned = True
                notice(Message(f"this will be {in_full(total)} files", advice=_ADVICE))
        if files == MANY_FILES and not self._warned:
            notice(Message(f"{MANY_FILES:,} files so far", advice=_ADVICE))
