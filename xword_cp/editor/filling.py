"""Filling or improving the grid, or a region of it.

To *fill* is to write in the empty cells. To *improve* is to write the pencilled cells anew as well.
"""

import dataclasses
import math
from threading import Event

from msgspec import Struct, structs

import xword_cp
from xword_cp import Fill, Grid, Ranking, Rules, Slot, Status, XwordError
from xword_cp.editor.cells import OPEN, WILD, Place, by_place
from xword_cp.editor.choices import CHOICES, following_the_leader, score_fields, why_none
from xword_cp.editor.document import Document
from xword_cp.editor.replies import Reply, Send
from xword_cp.editor.workspace import Workspace

# A search takes this long unless the user stops it. The page promises half a minute at most.
FILL_SECONDS = 20
# Choices differ in this share of the entries that are filled, so that they are worth comparing.
DIFFERENCE = 0.3


class FillRequest(Struct):
    document: Document
    region: list[Place] | None = None  # None is the whole grid.
    improve: bool = False


def fill(workspace: Workspace, asked: FillRequest, send: Send, cancel: Event) -> None:
    """Look for fills of the whole grid. If it has none, fill the region alone."""
    filler = _Filler(workspace, asked, send, cancel)
    found = filler.search(filler.puzzle)
    notice = None
    if not found.fills and found.status == Status.COMPLETE and filler.open_elsewhere:
        found = filler.search(filler.region_alone())
        notice = "The grid as a whole has no fill, so these fill the selected cells alone."
    choices = filler.choices(found)
    if found.fills and not choices:
        how = "There is" if found.status == Status.COMPLETE else "The search has found"
        notice = f"{how} no other fill that scores as much as this one."
    elif not choices:
        wanted = "fill" if filler.has_empty_cells else "other fill"
        notice = why_none(found, wanted, workspace.words, workspace.rules(asked.document.settings))
    present = filler.present_scores()
    send({"choices": choices, "present": present, "notice": notice, "compares": bool(present)})


class _Filler:
    """The searches for one request. Their `puzzle` is the grid without the letters to improve."""

    def __init__(self, workspace: Workspace, asked: FillRequest, send: Send, cancel: Event) -> None:
        self._workspace = workspace
        self._document = asked.document
        self._send = send
        self._cancel = cancel
        self._grid = workspace.grid(asked.document)
        self._leader: Reply | None = None

        cells = by_place(self._grid)
        region = set(cells).intersection(asked.region or cells)
        self.has_empty_cells = any(cells[place] == OPEN for place in region)
        self.puzzle = self._grid
        if asked.improve:
            self.puzzle = self._cleared(region.intersection(asked.document.pencil))

        open_cells = {place for place, cell in by_place(self.puzzle).items() if cell == OPEN}
        self.open_elsewhere = open_cells - region
        self._changing = open_cells & region
        if not self._changing:
            raise XwordError("there is no empty or pencilled cell here to fill")
        self._least_mean = self._mean_to_match()

    def search(self, puzzle: Grid) -> Ranking:
        to_fill = [slot for slot in puzzle.slots if not slot.given and WILD not in slot.pattern]
        options = self._workspace.search_options(self._document.settings, self._cancel)
        options["rules"] = self._without_leftovers(options["rules"])
        return xword_cp.best(
            self._workspace.words,
            puzzle,
            CHOICES,
            hint=self._letters_on_the_page(),
            min_difference=max(1, int(DIFFERENCE * len(to_fill))),
            time_limit=FILL_SECONDS,
            progress=following_the_leader(self._offer),
            **options,
        )

    def region_alone(self) -> Grid:
        """The puzzle in which nothing outside the region can stand in the way of a fill."""
        # Even a slot of wild cells needs a word that fits, so bars take the other slots apart.
        bars = [
            (place, slot.across)
            for slot in self.puzzle.slots
            if not slot.given and not self._changes(slot)
            for place in slot.cells
        ]
        cells = dict.fromkeys(self.open_elsewhere, WILD)
        return xword_cp.edit(self.puzzle, cells=cells, bars=[*self.puzzle.bars, *bars])

    def choices(self, found: Ranking) -> list[Reply]:
        """The best few ways to fill the region, no two of them alike."""
        choices = [self._choice(each) for each in found.fills]
        # The search is for the best whole grid, so an earlier fill may have had a better region.
        if self._leader and _mean(self._leader) > max(map(_mean, choices), default=0):
            choices.append(self._leader)
        distinct = {str(x["document"].cells): x for x in choices if _mean(x) >= self._least_mean}
        return sorted(distinct.values(), key=_mean, reverse=True)[:CHOICES]

    def present_scores(self) -> Reply | None:
        """The scores of the entries that would be replaced, or None if one is not yet whole."""
        slots = [
            slot for slot in self._grid.slots if self._changes(slot) and WILD not in slot.pattern
        ]
        if not all(slot.given for slot in slots):
            return None
        return score_fields(self._workspace.words, [slot.pattern for slot in slots])

    def _mean_to_match(self) -> float:
        """A worse fill is no improvement, unless the present entries break the rules."""
        present = self.present_scores()
        if not present:
            return -math.inf
        settings = self._document.settings
        rules = self._workspace.rules(settings)
        found = xword_cp.inspect(
            self._workspace.words, self._grid, rules=rules, theme=self._document.theme
        )
        faults = {
            "unlisted",
            "exclude",
            "max_shared",
            "clued",
            *(["dupe"] if rules.no_dupes else []),
        }
        broken = {name for flaw in found.flaws if flaw.kind in faults for name in flaw.slots}
        floor = rules.min_score if rules.min_score is not None else math.ulp(0)
        broken |= {
            x.slot for x in found.entries if x.weak and x.score is not None and x.score < floor
        }
        if any(self._changes(self._grid.slot(name)) for name in broken):
            return -math.inf
        return _mean(present)

    def _changes(self, slot: Slot) -> bool:
        return not self._changing.isdisjoint(slot.cells)

    def _cleared(self, pencilled: set[Place]) -> Grid:
        """With no empty cell to fill, the present letters are no answer: an entry must change."""
        names = [f"R{row + 1}C{column + 1}" for row, column in pencilled]
        if self.has_empty_cells:
            return xword_cp.edit(self._grid, reopen=names)
        return xword_cp.edit(self._grid, rework=names)

    def _without_leftovers(self, rules: Rules) -> Rules:
        """Exclude the non-words that typing over a fill has left in the cells to improve.

        The API lets a cleared entry come back even if the list lacks it, or marks it as "never"
        with a score of 0. That is right only for an entry that the puzzle came with.
        """
        allowed = self._workspace.first_entries(self._document).union(rules.include)
        leftovers = set()
        for slot in self._grid.slots:
            entry = slot.pattern
            if self._changes(slot) and entry.isalnum() and entry not in allowed:
                score = self._workspace.words.get(entry)
                if score is None or (score <= 0 and rules.min_score is None):
                    leftovers.add(entry)
        return dataclasses.replace(rules, exclude=leftovers.union(rules.exclude))

    def _letters_on_the_page(self) -> Grid:
        """The grid's own letters, with the live help's grey ones in its empty cells."""
        grey = self._workspace.last_fill(self._document)
        if grey is None:
            return self._grid
        rows = grey.rows
        letters = {
            (row, column): rows[row][column]
            for (row, column), cell in by_place(self._grid).items()
            if cell == OPEN and rows[row][column].isalpha()
        }
        return xword_cp.edit(self._grid, cells=letters)

    def _offer(self, found: Fill) -> None:
        """Show a new best fill of the grid, if it is better in the region too."""
        choice = self._choice(found)
        is_ahead = self._leader is None or _mean(choice) > _mean(self._leader)
        if is_ahead and _mean(choice) >= self._least_mean:
            self._leader = choice
            self._send({"leader": choice})

    def _choice(self, found: Fill) -> Reply:
        """Only the region's letters are taken from a fill, and only its entries are scored."""
        rows = found.rows
        cells = [list(row) for row in self._grid.rows]
        for row, column in self._changing:
            cells[row][column] = rows[row][column]
        pencil = sorted(self._changing.union(self._document.pencil))
        names = {slot.name for slot in found.unfilled.slots if self._changes(slot)}
        entries = [entry for name, entry in found.entries.items() if name in names]
        document = structs.replace(self._document, cells=cells, pencil=pencil)
        return {"document": document, **score_fields(self._workspace.words, entries)}


def _mean(choice: Reply) -> float:
    return float(choice.get("mean", 0))
