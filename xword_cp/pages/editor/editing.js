// What the keys do to the grid.

import { afterArrow, afterLetter, alongSlot, nextPlace } from "../shared/cursor.js";
import {
  BLOCK,
  OPEN,
  OUTSIDE,
  allPlaces,
  cellAt,
  entryOf,
  idsOf,
  isLetter,
  isSolid,
  layoutOf,
} from "../shared/layout.js";
import { capital, folded } from "../shared/text.js";
import { twinBar, twinOf } from "./shapes.js";
import { currentSlot, edit, selection, state, update } from "./store.js";
import { toast } from "./telling.js";

// The API's shade for a cell that has no colour named.
const GREY = "#d4d4d4";

const without = (places, ids) => places.filter((place) => !ids.has(String(place)));
const lettered = (places) => places.filter((place) => isLetter(cellAt(state.puzzle, place)));
const cellAtCursor = () => cellAt(state.puzzle, state.cursor);

/** The places of the theme's letters, which what is done to a selection spares. */
function sparedTheme() {
  const { puzzle, findings, anchor } = state;
  const isTheme = (slot) =>
    findings?.entries[slot.key]?.theme || puzzle.theme.includes(entryOf(puzzle, slot));
  const slots = anchor ? layoutOf(puzzle).slots.filter(isTheme) : [];
  return slots.flatMap((slot) => slot.places);
}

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

/** Write a letter at the cursor, or several for a rebus, and move on. Return whether it was. */
export function type(text) {
  const { puzzle, isPastEnd } = state;
  if (isSolid(cellAtCursor())) toast("This is a block; the . key takes it away.");
  else if (isPastEnd) toast("The slot is full. Tab goes to the next one.");
  else {
    const view = { ...afterLetter(puzzle, state), anchor: null };
    write([[state.cursor, folded(text, puzzle.turkish)]], view);
    return true;
  }
  return false;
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
    if (backwards && !isLetter(cellAtCursor())) {
      cursor = alongSlot(state.puzzle, state, -1) ?? cursor;
    }
  }
  const places = lettered(selection() ?? [cursor]);
  // The theme's letters go only if the selection has no others.
  const others = without(places, idsOf(sparedTheme()));
  const pairs = (others.length ? others : places).map((place) => [place, OPEN]);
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

const whiteCells = () =>
  (selection() ?? [state.cursor]).filter((place) => !isSolid(cellAt(state.puzzle, place)));

/**
 * Add some items to a list of the puzzle, such as its "circles". If all are there, take them out.
 * `idOf` says which items are the same.
 */
function toggle(name, items, idOf = String, changes = {}) {
  const added = new Map(items.map((item) => [idOf(item), item]));
  if (!added.size) return;
  const marked = state.puzzle[name];
  const others = marked.filter((item) => !added.has(idOf(item)));
  const allAreMarked = marked.length - others.length === added.size;
  edit({ [name]: allAreMarked ? others : [...others, ...added.values()], ...changes });
}

export const toggleCircle = () => toggle("circles", whiteCells());

export function toggleShade() {
  const shades = whiteCells().map((place) => [place, GREY]);
  toggle("shades", shades, ([place]) => String(place));
}

export function toggleStarter() {
  const places = lettered(whiteCells());
  if (places.length) toggle("starters", places);
  else toast("A starter is a letter that the solver is given. Write the letter first.");
}

/** A bar before the cursor's cell, which parts `across` slots or down ones, and its twin. */
export function toggleBar(across) {
  const { puzzle, cursor } = state;
  if (cursor[across ? 1 : 0] === 0) return toast("A bar on the grid's edge would part nothing.");
  const bar = [cursor, across];
  const isThere = idsOf(puzzle.bars).has(String(bar));
  const bars = [bar, twinBar(puzzle, bar)].filter(
    (each) => idsOf(puzzle.bars).has(String(each)) === isThere,
  );
  toggle("bars", bars, String, { numbers: {} });
}

const lettersInScope = () => lettered(selection() ?? currentSlot()?.places ?? []);

/** Let Improve change some letters. A selection leaves the theme's in ink. */
export function pencilIn() {
  const { puzzle } = state;
  const staying = idsOf([...puzzle.pencil, ...sparedTheme()]);
  const added = without(lettersInScope(), staying);
  if (added.length) edit({ pencil: [...puzzle.pencil, ...added] });
  else if (lettersInScope().length) toast("All that may change here is in pencil. Choose Improve.");
}

export function inkIn() {
  const pencil = without(state.puzzle.pencil, idsOf(lettersInScope()));
  if (pencil.length < state.puzzle.pencil.length) edit({ pencil });
}

/** Follow an arrow key. While `selecting`, or with a selection, it never just turns. */
export function move(across, by, selecting) {
  const { puzzle, cursor, anchor } = state;
  const next = nextPlace(puzzle, cursor, across, by);
  if (selecting) update({ cursor: next, anchor: anchor ?? cursor });
  else if (anchor) update({ cursor: next, across, anchor: null });
  else update(afterArrow(puzzle, state, across, by));
}

export const selectAll = () => update({ anchor: allPlaces(state.puzzle).at(-1), cursor: [0, 0] });
