// The grid being edited, with the cursor and the solver's marks.

import { drawBoard, fitBoard } from "./board.js";
import { byId, capital, focusGrid } from "./dom.js";
import { cellAt, entryOf, idsOf, isSolid, layoutOf, placesOf } from "./layout.js";
import { currentSlot, region, state, update, watch } from "./store.js";

const board = byId("board");
// The most letters that a cell of each shade has left.
const SHADES = { "left-1": 1, "left-3": 3, "left-7": 7 };

const SMALLEST_CELL = 22;

let scrolls = false;
const fit = () => (scrolls = !fitBoard(board, SMALLEST_CELL));
new ResizeObserver(fit).observe(board.parentElement);

function draw() {
  const { puzzle, cursor, verdict, findings } = state;
  const [slot, selected] = [currentSlot(), region()];
  const flawed = findings?.flaws.flatMap((flaw) => [
    ...flaw.cells,
    ...flaw.slots.map((key) => placesOf(key)[0]),
  ]);
  const marks = {
    cursor: idsOf([cursor]),
    slot: idsOf(selected || !slot ? [] : slot.places),
    selected: idsOf(selected ?? []),
    conflict: idsOf(verdict?.conflict.flatMap(placesOf) ?? []),
    flawed: idsOf(flawed ?? []),
  };
  for (const [shade, most] of Object.entries(SHADES)) {
    const tight = verdict?.letters.filter(([, letters]) => [...letters].length <= most) ?? [];
    marks[shade] = idsOf(tight.map(([at]) => at));
  }
  const { size } = board.dataset;
  drawBoard(board, puzzle, marks, verdict?.fill);
  if (board.dataset.size !== size) fit();

  const left = verdict?.letters.find(([at]) => String(at) === String(cursor))?.[1];
  byId("cell-letters").textContent = left ? `This cell: ${capital(left)}` : "";
}

function describe() {
  const [slot, [row, column]] = [currentSlot(), state.cursor];
  const what = isSolid(cellAt(state.puzzle, state.cursor)) ? "a block" : "no slot this way";
  const where = slot ? `${slot.title}, ${entryOf(state.puzzle, slot)}` : what;
  byId("place").textContent = `row ${row + 1}, column ${column + 1}`;
  byId("position").textContent = `Row ${row + 1}, column ${column + 1}: ${where}`;
  if (scrolls)
    board.querySelector(".cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
}

const placeOf = (event) => event.target.closest(".cell")?.dataset.at.split(",").map(Number);

board.onmousedown = (event) => {
  const at = placeOf(event);
  if (!at || event.button) return;
  event.preventDefault();
  const again = String(at) === String(state.cursor) && document.activeElement === byId("keys");
  const wanted = state.across !== again;
  const { slotAt } = layoutOf(state.puzzle);
  const across = slotAt(at, wanted) || !slotAt(at, !wanted) ? wanted : !wanted;
  update({ cursor: at, across, anchor: event.shiftKey ? (state.anchor ?? state.cursor) : null });
  focusGrid();
};

board.onmouseover = (event) => {
  const at = placeOf(event);
  if (at && event.buttons === 1 && String(at) !== String(state.cursor)) {
    update({ anchor: state.anchor ?? state.cursor, cursor: at });
  }
};

watch(["puzzle", "cursor", "across", "anchor", "verdict", "findings"], draw);
watch(["cursor", "across"], describe);
