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
import { currentSlot, edit, goToSlot, region, state, update } from "./store.js";

const without = (places, ids) => places.filter((at) => !ids.has(String(at)));
const here = () => cellAt(state.puzzle, state.cursor);

/** Write [place, cell] pairs, in ink. */
function write(pairs, view = {}) {
  const { puzzle } = state;
  const inside = pairs.filter(([at]) => cellAt(puzzle, at) !== OUTSIDE);
  const changes = new Map(inside.map(([at, cell]) => [String(at), cell]));
  const cells = puzzle.cells.map((row, r) =>
    row.map((cell, c) => changes.get(`${r},${c}`) ?? cell),
  );
  const pencil = without(puzzle.pencil, changes);
  if (String(cells) !== String(puzzle.cells)) edit({ cells, pencil }, view);
  else if (pencil.length < puzzle.pencil.length) edit({ pencil }, view);
  else update(view);
}

/** The next cell of the slot, or the one before; at its end, the cursor's own. */
function neighbour(by) {
  const next = step(state.cursor, state.across, by);
  return idsOf(currentSlot()?.places ?? []).has(String(next)) ? next : state.cursor;
}

/** A letter, or several for a rebus. */
export function type(text) {
  if (isSolid(here())) return toast("This is a block; the . key takes it away.");
  const cell = text.normalize().toLowerCase().replaceAll("i\u0307", "i").replaceAll("ς", "σ");
  write([[state.cursor, cell]], { cursor: neighbour(1), anchor: null });
}

/** Spread a word over the current slot. A rebus takes as many letters as it has. */
export function place(word) {
  const letters = [...word];
  const take = (at) => letters.splice(0, [...cellAt(state.puzzle, at)].length).join("");
  write(currentSlot().places.map((at) => [at, take(at)]));
}

export function erase(backwards) {
  if (here() === BLOCK && !state.anchor) return toggleBlock();
  const cursor = backwards && !state.anchor && !isLetter(here()) ? neighbour(-1) : state.cursor;
  const places = (region() ?? [cursor]).filter((at) => isLetter(cellAt(state.puzzle, at)));
  write(
    places.map((at) => [at, OPEN]),
    { cursor },
  );
}

export function toggleBlock() {
  if (here() === OUTSIDE) return;
  const twin = twinOf(state.puzzle, state.cursor);
  const [lost, adds] = [cellAt(state.puzzle, twin), here() !== BLOCK];
  const inInk = isLetter(lost) && !idsOf(state.puzzle.pencil).has(String(twin));
  if (adds && inInk && String(twin) !== String(state.cursor)) {
    const where = `row ${twin[0] + 1}, column ${twin[1] + 1}`;
    return toast(`Its twin would cover your ${capital(lost)} in ${where}. Erase that first.`);
  }
  const pair = [state.cursor, twin].filter((at) => adds || cellAt(state.puzzle, at) === BLOCK);
  write(
    pair.map((at) => [at, adds ? BLOCK : OPEN]),
    { anchor: null },
  );
}

/** Put some places in a list of the puzzle or, if they are all there, take them out. */
function toggle(name, places) {
  const [ids, old] = [idsOf(places), state.puzzle[name]];
  const others = without(old, ids);
  const all = old.length - others.length === places.length;
  if (places.length) edit({ [name]: all ? others : [...others, ...places] });
}

export function toggleCircle() {
  const places = region() ?? [state.cursor];
  toggle(
    "circles",
    places.filter((at) => !isSolid(cellAt(state.puzzle, at))),
  );
}

export function togglePencil() {
  const places = region() ?? currentSlot()?.places ?? [];
  toggle(
    "pencil",
    places.filter((at) => isLetter(cellAt(state.puzzle, at))),
  );
}

/** An arrow across the direction turns first, as in other editors. */
export function move(across, by, selecting) {
  const turns = across !== state.across && layoutOf(state.puzzle).slotAt(state.cursor, across);
  if (turns && !selecting && !state.anchor) return update({ across });
  const next = step(state.cursor, across, by);
  const cursor = state.puzzle.cells[next[0]]?.[next[1]] ? next : state.cursor;
  update(
    selecting ? { cursor, anchor: state.anchor ?? state.cursor } : { cursor, across, anchor: null },
  );
}

export function nextSlot(by) {
  const { slots } = layoutOf(state.puzzle);
  const [row, column] = state.cursor;
  const isPast = ({ across, places: [[r, c]] }) =>
    (state.across - across || r - row || c - column) > 0;
  const index = currentSlot()
    ? slots.indexOf(currentSlot()) + by
    : slots.findIndex(isPast) - (by < 0);
  if (slots.length) goToSlot(slots.at(index % slots.length).key);
}

export const selectAll = () => update({ anchor: allPlaces(state.puzzle).at(-1), cursor: [0, 0] });
