// How far the clues have got. Nothing here touches the page.
//
// A clue is *stale* if its slot has got another answer since it was written. It is *unread* if it
// came from the word list, and the user has not yet approved it.

import { OPEN, entryOf, layoutOf } from "../shared/layout.js";

/** A slot's clue, if it has one. An unread clue is nobody's work, and goes with its entry. */
export function clueOf(puzzle, slot) {
  const clue = puzzle.clues[slot.key];
  if (!clue?.text || (clue.unread && clue.entry !== entryOf(puzzle, slot))) return null;
  return clue;
}

export function isStale(puzzle, slot) {
  const clue = clueOf(puzzle, slot);
  const entry = entryOf(puzzle, slot);
  if (!clue || clue.entry === entry) return false;
  // Filling a cell that was open does not count until the entry is whole.
  if (!entry.includes(OPEN)) return true;
  const letters = [...entry];
  return [...clue.entry].some((was, index) => was !== OPEN && was !== letters[index]);
}

/** Say how many clues are still to be written, checked or read. The text is empty if none is. */
export function cluesToDo(puzzle) {
  const { slots } = layoutOf(puzzle);
  const tasks = {
    write: (slot) => !clueOf(puzzle, slot),
    check: (slot) => isStale(puzzle, slot),
    read: (slot) => clueOf(puzzle, slot)?.unread,
  };
  return Object.entries(tasks)
    .map(([verb, isDue]) => [slots.filter(isDue).length, verb])
    .filter(([count]) => count)
    .map(([count, verb]) => `${count} to ${verb}`)
    .join(", ");
}

/** The list's clues for the slots that have none, by their keys. `entries` are of the findings. */
export function missingClues(puzzle, entries) {
  const lacking = layoutOf(puzzle).slots.filter((slot) => !clueOf(puzzle, slot));
  const offered = lacking.filter((slot) => entries[slot.key]?.clue);
  const asClue = (slot) => ({
    text: entries[slot.key].clue,
    entry: entryOf(puzzle, slot),
    unread: true,
  });
  return Object.fromEntries(offered.map((slot) => [slot.key, asClue(slot)]));
}
