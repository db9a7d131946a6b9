// What the keys do to the grid.

import { capital, toast } from "./dom.js";
import {
  BLOCK,
  OPEN,
  OUTSIDE,
  allPlaces,
  cellAt,
  idsOf,
  isLetter,
  isSolid,
  layoutOf,
  step,
  twinOf,
} from "./layout.js";
import { currentSlot, edit, goToSlot, selection, state, update } from "./store.js";

const without = (places, ids) => places.filter((place) => !ids.has(String(place)));
const lettered = (places) => places.filter((place) => isLetter(cellAt(state.puzzle, place)));
const cellAtCursor = () => cellAt(state.puzzle, state.cursor);

/** Write [place, cell] pairs in ink, and change the `view`, such as the cursor, along with them. */
function write(pairs, view = {}) {
  const { puzzle } = state;
  const inside = pairs.filter(([place]) => cellAt(puzzle, place) !== OUTSIDE);
  const changes = new Map(inside.map(([place, cell]) => [String(place), cell]));
  const cells = puzzle.cells.map((row, r) =>
    row.map((cell, c) => changes.get(`${r},${c}`) ?? cell),
  );
  const pencil = without(puzzle.pencil, changes);
  // Equal cells must stay the same object, or the solver would be asked again.
  if (String(cells) !== String(puzzle.cells)) edit({ cells, pencil }, view);
  else if (pencil.length < puzzle.pencil.length) edit({ pencil }, view);
  else update(view);
}

/** The place one step on from the cursor, or for -1 one step back. It stays within the slot. */
function alongSlot(by) {
  const next = step(state.cursor, state.across, by);
  return idsOf(currentSlot()?.places ?? []).has(String(next)) ? next : state.cursor;
}

/** Write a letter at the cursor, or several for a rebus, and move on. */
export function type(text) {
  if (isSolid(cellAtCursor())) return toast("This is a block; the . key takes it away.");
  // As the API's `fold` does: İ leaves no second dot, and sigma has one form.
  const cell = text.normalize().toLowerCase().replaceAll("i\u0307", "i").replaceAll("ς", "σ");
  write([[state.cursor, cell]], { cursor: alongSlot(1), anchor: null });
}

/** Spread a word over the current slot. A rebus takes as many letters as it has. */
export function placeWord(word) {
  const letters = [...word];
  const take = (place) => letters.splice(0, [...cellAt(state.puzzle, place)].length).join("");
  write(currentSlot().places.map((place) => [place, take(place)]));
}

/** Erase the selection or the cursor's cell. `backwards` goes to the cell before an empty one. */
export function erase(backwards) {
  let { cursor } = state;
  if (!state.anchor) {
    if (cellAtCursor() === BLOCK) return toggleBlock();
    if (backwards && !isLetter(cellAtCursor())) cursor = alongSlot(-1);
  }
  const pairs = lettered(selection() ?? [cursor]).map((place) => [place, OPEN]);
  write(pairs, { cursor });
}

export function toggleBlock() {
  const { puzzle, cursor } = state;
  if (cellAtCursor() === OUTSIDE) return;
  const twin = twinOf(puzzle, cursor);
  if (cellAtCursor() === BLOCK) {
    const blocks = [cursor, twin].filter((place) => cellAt(puzzle, place) === BLOCK);
    const pairs = blocks.map((place) => [place, OPEN]);
    return write(pairs, { anchor: null });
  }
  const covered = cellAt(puzzle, twin);
  const isInInk = isLetter(covered) && !idsOf(puzzle.pencil).has(String(twin));
  if (isInInk && String(twin) !== String(cursor)) {
    const where = `row ${twin[0] + 1}, column ${twin[1] + 1}`;
    return toast(`Its twin would cover your ${capital(covered)} in ${where}. Erase that first.`);
  }
  const pairs = [cursor, twin].map((place) => [place, BLOCK]);
  write(pairs, { anchor: null });
}

/** Add some places to the puzzle's "circles" or "pencil". If all are there, take them out. */
function toggle(name, places) {
  if (!places.length) return;
  const marked = state.puzzle[name];
  const others = without(marked, idsOf(places));
  const allAreMarked = marked.length - others.length === places.length;
  edit({ [name]: allAreMarked ? others : [...others, ...places] });
}

export function toggleCircle() {
  const places = selection() ?? [state.cursor];
  const white = places.filter((place) => !isSolid(cellAt(state.puzzle, place)));
  toggle("circles", white);
}

export function togglePencil() {
  toggle("pencil", lettered(selection() ?? currentSlot()?.places ?? []));
}

/** Follow an arrow key. One at right angles to the slot first only turns, as in other editors. */
export function move(across, by, selecting) {
  const turns = across !== state.across && layoutOf(state.puzzle).slotAt(state.cursor, across);
  if (turns && !selecting && !state.anchor) return update({ across });
  const next = step(state.cursor, across, by);
  const cursor = state.puzzle.cells[next[0]]?.[next[1]] ? next : state.cursor;
  if (selecting) update({ cursor, anchor: state.anchor ?? state.cursor });
  else update({ cursor, across, anchor: null });
}

/** Whether a slot comes after the cursor, in the order of the clues. */
function isAfterCursor(slot) {
  if (slot.across !== state.across) return state.across;
  const [row, column] = slot.places[0];
  const [cursorRow, cursorColumn] = state.cursor;
  return row > cursorRow || (row === cursorRow && column > cursorColumn);
}

/** Go to the next slot, or for -1 to the one before. The first follows the last. */
export function nextSlot(by) {
  const { slots } = layoutOf(state.puzzle);
  if (!slots.length) return;
  let index;
  if (currentSlot()) {
    index = slots.indexOf(currentSlot()) + by;
  } else {
    index = slots.findIndex(isAfterCursor);
    if (by < 0) index -= 1;
  }
  goToSlot(slots.at(index % slots.length).key);
}

export const selectAll = () => update({ anchor: allPlaces(state.puzzle).at(-1), cursor: [0, 0] });
