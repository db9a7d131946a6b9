// Where each key and click takes the cursor. Nothing here touches the page.
//
// A *view* has the `cursor`'s place, and whether it runs `across`. It `isPastEnd` once a letter has
// been typed in its slot's last cell, and then takes no more until it is moved.

import { cellAt, isSolid, layoutOf, step } from "./layout.js";

export const viewAt = (cursor, across) => ({ cursor, across, isPastEnd: false });

export const slotOf = (puzzle, { cursor, across }) => layoutOf(puzzle).slotAt(cursor, across);

/** The view at a cell of a slot: 0 is the first, and -1 the last. */
export const viewInSlot = (slot, index = 0) => viewAt(slot.places.at(index), slot.across);

export function firstView(puzzle) {
  const [slot] = layoutOf(puzzle).slots;
  return slot ? viewInSlot(slot) : viewAt([0, 0], true);
}

/** The place one step on from the cursor, or for -1 one step back. Null at the slot's end. */
export function alongSlot(puzzle, view, by) {
  const next = step(view.cursor, view.across, by);
  return slotOf(puzzle, view)?.places.some((place) => String(place) === String(next)) ? next : null;
}

export function afterLetter(puzzle, view) {
  const next = alongSlot(puzzle, view, 1);
  return { cursor: next ?? view.cursor, across: view.across, isPastEnd: !next };
}

/** The view at a place, which runs `across` or not unless only the other way has a slot. */
export function viewAlongSlot(puzzle, place, across) {
  const { slotAt } = layoutOf(puzzle);
  return viewAt(place, !slotAt(place, across) && slotAt(place, !across) ? !across : across);
}

/** A click on the cursor's own cell turns, unless the grid did not have the focus. */
export function afterClick(puzzle, view, place, hasFocus) {
  const turns = hasFocus && String(place) === String(view.cursor);
  return viewAlongSlot(puzzle, place, turns ? !view.across : view.across);
}

/** The next place in some direction, or the cursor's own at the grid's edge. */
export function nextPlace(puzzle, cursor, across, by, skipsBlocks = false) {
  for (let next = step(cursor, across, by); ; next = step(next, across, by)) {
    if (!puzzle.cells[next[0]]?.[next[1]]) return cursor;
    if (!(skipsBlocks && isSolid(cellAt(puzzle, next)))) return next;
  }
}

/** An arrow at right angles to the slot first only turns, as in other crossword programs. */
export function afterArrow(puzzle, view, across, by, skipsBlocks = false) {
  if (across !== view.across && layoutOf(puzzle).slotAt(view.cursor, across)) {
    return viewAt(view.cursor, across);
  }
  const next = nextPlace(puzzle, view.cursor, across, by, skipsBlocks);
  return skipsBlocks ? viewAlongSlot(puzzle, next, across) : viewAt(next, across);
}

/** The next slot in the order of the clues, or for -1 the one before. The first follows the last. */
export function nextSlot(puzzle, view, by) {
  const { slots } = layoutOf(puzzle);
  const current = slotOf(puzzle, view);
  if (current) return slots.at((slots.indexOf(current) + by) % slots.length);
  const [cursorRow, cursorColumn] = view.cursor;
  function isAfterCursor({ across, places: [[row, column]] }) {
    if (across !== view.across) return view.across;
    return row > cursorRow || (row === cursorRow && column > cursorColumn);
  }
  const after = Math.max(slots.findIndex(isAfterCursor), 0);
  return slots.at(by < 0 ? after - 1 : after);
}
