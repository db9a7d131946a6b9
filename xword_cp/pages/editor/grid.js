// The grid being edited, with the cursor and the solver's marks.

import { drawBoard, fitBoard, placeOf } from "../shared/board.js";
import { afterClick } from "../shared/cursor.js";
import { byId } from "../shared/dom.js";
import { cellAt, entryOf, idsOf, isSolid, placesOf } from "../shared/layout.js";
import { capital } from "../shared/text.js";
import { currentSlot, selection, state, update, watch } from "./store.js";
import { focusGrid } from "./telling.js";

// Each shade's class, with the most letters that a cell of that shade has left.
const SHADES = { "left-1": 1, "left-3": 3, "left-7": 7 };
// A smaller cell would be hard to read and to click, so a grid that needs one scrolls instead.
const LEAST_CELL_PIXELS = 22;

const board = byId("board");
let scrolls = false;

function fit() {
  scrolls = !fitBoard(board, LEAST_CELL_PIXELS);
}
new ResizeObserver(fit).observe(board.parentElement);

/** The ids of the cells that get each class, for `drawBoard`. */
function currentMarks() {
  const { cursor, verdict, findings } = state;
  const selected = selection();
  const flawed = findings?.flaws.flatMap((flaw) => [
    ...flaw.cells,
    ...flaw.slots.map((key) => placesOf(key)[0]),
  ]);
  const marks = {
    cursor: idsOf([cursor]),
    pencil: idsOf(state.puzzle.pencil),
    starter: idsOf(state.puzzle.starters),
    conflict: idsOf(verdict?.conflict.flatMap(placesOf) ?? []),
    flawed: idsOf(flawed ?? []),
  };
  if (selected) marks.selected = idsOf(selected);
  else marks.slot = idsOf(currentSlot()?.places ?? []);
  for (const [shade, most] of Object.entries(SHADES)) {
    const tight = verdict?.letters.filter(([, letters]) => [...letters].length <= most) ?? [];
    marks[shade] = idsOf(tight.map(([place]) => place));
  }
  return marks;
}

function draw() {
  const { puzzle, cursor, verdict } = state;
  const sizeBefore = board.dataset.size;
  drawBoard(board, puzzle, currentMarks(), verdict?.fill);
  if (board.dataset.size !== sizeBefore) fit();

  const lettersLeft = verdict?.letters.find(([place]) => String(place) === String(cursor))?.[1];
  byId("cell-letters").textContent = lettersLeft ? `This cell: ${capital(lettersLeft)}` : "";
}

/** Say where the cursor is, under the grid and to a screen reader, and keep it in view. */
function followCursor() {
  const { puzzle, cursor } = state;
  const [row, column] = cursor;
  const slot = currentSlot();
  let what = "no slot this way";
  if (slot) what = `${slot.title}, ${entryOf(puzzle, slot)}`;
  else if (isSolid(cellAt(puzzle, cursor))) what = "a block";
  // A long rebus is hard to read in its cell.
  const cell = cellAt(puzzle, cursor);
  const rebus = [...cell].length > 1 ? `: ${capital(cell)}` : "";
  byId("place").textContent = `row ${row + 1}, column ${column + 1}${rebus}`;
  byId("position").textContent = `Row ${row + 1}, column ${column + 1}: ${what}`;
  if (scrolls) {
    board.querySelector(".cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

board.onmousedown = (event) => {
  const place = placeOf(event.target);
  if (!place || event.button !== 0) return;
  event.preventDefault();
  const view = afterClick(state.puzzle, state, place, document.activeElement === byId("keys"));
  update({ ...view, anchor: event.shiftKey ? (state.anchor ?? state.cursor) : null });
  focusGrid();
};

// Dragging selects.
board.onmouseover = (event) => {
  const place = placeOf(event.target);
  if (place && event.buttons === 1 && String(place) !== String(state.cursor)) {
    update({ anchor: state.anchor ?? state.cursor, cursor: place });
  }
};

watch(["puzzle", "cursor", "across", "anchor", "verdict", "findings"], draw);
watch(["puzzle", "cursor", "across"], followCursor);
