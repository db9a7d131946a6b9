"""K free-form layouts of a list, best first, saved as they come."""

from xword_cp.control import notice
from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import MAX_SIDE
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.pattern import linked
from xword_cp.puzzle.results import Layouts
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.crisscross.completing import Size
from xword_cp.tasks.crisscross.rounds import Rounds
from xword_cp.tasks.crisscross.versions import MOST_ALIKE, shared
from xword_cp.tasks.job import Job
from xword_cp.tasks.output import Output
from xword_cp.tasks.runner import run

# A longer list is most likely a whole dictionary, given by mistake.
MOST_WORDS = 2000


class _Placeholder(str):
    """A letter that stands for an option's value, and so is shown without quotes."""

    def __repr__(self) -> str:
        return str(self)


def crisscross(
    job: Job, size: Size | None, limit: int, output: Output | None, is_class_set: bool = False
) -> Layouts:
    """Lay out the job's list. Of the job's grid, only the title and the author are used."""
    if len(job.words) > MOST_WORDS:
        fact = f"the list has {len(job.words):,} words, past the limit of {MOST_WORDS:,}"
        advice = Option("first", _Placeholder("M")), " takes its first ones"
        raise XwordError(Message(fact, advice=advice))
    reasons = _unplaceable_words(job.words, size)
    words = [word for word in job.words if word not in reasons]
    if output and output.kind == "pdf":
        output.with_class_set = is_class_set
    fills = run(job, Rounds(job, words, size, limit, is_class_set), output)
    if fills and is_class_set:
        _mention_unequal_versions(fills, limit)
    if fills:
        placed = set(fills[0].entries.values())
        _mention_missing_clues(job, placed)
        no_room = "no room was found for it"
        if size:
            no_room += f" in {size[0]}x{size[1]}"
        reasons |= {word: no_room for word in words if word not in placed}
    return Layouts(
        status=job.result.status,
        fills=tuple(fills),
        crossings=tuple(map(_crossings, fills)),
        left_out=job.words.left_out
        | {word: reasons[word] for word in job.words if word in reasons},
    )


def _mention_unequal_versions(fills: list[Fill], limit: int) -> None:
    if len(fills) < limit:
        notice(f"these words gave only {counted(len(fills), 'layout')}, and not {limit}")
    first_words = set(fills[0].entries.values())
    for index, fill in enumerate(fills):
        version = f"version {fill.printing.version}"
        if lacking := sorted(first_words - set(fill.entries.values())):
            notice(f"{version} lacks {', '.join(lacking)}")
        for earlier in fills[:index]:
            if shared(fill.unfilled.rows, earlier.unfilled.rows) > MOST_ALIKE:
                notice(f"{version} is much like {earlier.printing.version}; more words would help")
                break


def _mention_missing_clues(job: Job, placed: set[str]) -> None:
    unclued = [word for word in job.words if word in placed and not job.words.clues.get(word)]
    if unclued and not job.printing.word_bank:
        fact = f"the list has no clue for {', '.join(unclued)}"
        notice(Message(fact, advice=["add that, or ", Option("word_bank", True)]))


def _crossings(fill: Fill) -> int:
    cells = [place for slot in fill.unfilled.slots for place in slot.cells]
    return len(cells) - len(set(cells))


def _unplaceable_words(words: WordList, size: Size | None) -> dict[str, str]:
    """The words that no layout can have, each with the reason."""
    longest = max(size) if size else MAX_SIDE
    reasons = {}
    for word, score in words.items():
        if score <= 0:
            reasons[word] = f"its score is {score:g}, which means never"
        elif not 2 <= len(word) <= longest:
            letters = counted(len(word), "letter")
            reasons[word] = f"it has {letters}, and an entry here has 2 to {longest}"
    for word in _cut_off_words([word for word in words if word not in reasons]):
        reasons[word] = "it shares no letter with the words that were placed"
    return reasons


def _cut_off_words(words: list[str]) -> list[str]:
    """The words outside the largest group that is linked by shared letters."""
    first_with: dict[str, int] = {}  # For each letter, the number of the first word that has it.
    links = []
    for number, word in enumerate(words):
        for letter in word:
            links.append((first_with.setdefault(letter, number), number))
    groups = linked(len(words), links)
    largest = max(groups, key=groups.count, default=None)
    return [word for word, group in zip(words, groups, strict=True) if group != largest]
