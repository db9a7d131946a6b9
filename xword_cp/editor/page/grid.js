// The grid being edited, with the cursor and the solver's marks.

import { drawBoard, fitBoard } from "./board.js";
import { byId, capital, focusGrid } from "./dom.js";
import { cellAt, entryOf, idsOf, isSolid, layoutOf, placesOf } from "./layout.js";
import { currentSlot, selection, state, update, watch } from "./store.js";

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
  byId("place").textContent = `row ${row + 1}, column ${column + 1}`;
  byId("position").textContent = `Row ${row + 1}, column ${column + 1}: ${what}`;
  if (scrolls) {
    board.querySelector(".cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

const placeOf = (event) => event.target.closest(".cell")?.dataset.at.split(",").map(Number);

board.onmousedown = (event) => {
  const place = placeOf(event);
  if (!place || event.button !== 0) return;
  event.preventDefault();
  let { across } = state;
  // A second click on a cell turns. So does any click, if the cell has a slot only the other way.
  const hasFocus = document.activeElement === byId("keys");
  if (hasFocus && String(place) === String(state.cursor)) across = !across;
  const { slotAt } = layoutOf(state.puzzle);
  if (!slotAt(place, across) && slotAt(place, !across)) across = !across;
  update({ cursor: place, across, anchor: event.shiftKey ? (state.anchor ?? state.cursor) : null });
  focusGrid();
};

// Dragging selects.
board.onmouseover = (event) => {
  const place = placeOf(event);
  if (place && event.buttons === 1 && String(place) !== String(state.cursor)) {
    update({ anchor: state.anchor ?? state.cursor, cursor: place });
  }
};

watch(["puzzle", "cursor", "across", "anchor", "verdict", "findings"], draw);
watch(["cursor", "across"], followCursor);
