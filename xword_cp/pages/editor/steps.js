// The steps of undo, each with a puzzle and a cursor. Nothing here touches the page.

import { allPlaces, cellAt, isLetter, isSolid } from "../shared/layout.js";

/** Steps share most parts of their puzzles, so for storing, each part is listed once. */
export function packed(steps) {
  const numbers = new Map();
  function numberOf(part) {
    if (!numbers.has(part)) numbers.set(part, numbers.size);
    return numbers.get(part);
  }
  const short = steps.map((step) => ({ ...step, puzzle: mapValues(step.puzzle, numberOf) }));
  return { steps: short, parts: [...numbers.keys()] };
}

export const unpacked = ({ steps, parts }) =>
  steps.map((step) => ({ ...step, puzzle: mapValues(step.puzzle, (number) => parts[number]) }));

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** Whether two puzzles differ in anything that the solver sees, other than their cells. */
export const differBeyondCells = (one, other) =>
  ["origin", "settings", "bars"].some((part) => one[part] !== other[part]);

// A remedy looks no further back than this many steps.
const MOST_STEPS = 30;

/**
 * The cells of the letters that were written last, the newest first. They go back to the last
 * change of anything else that the solver sees, since that may as well be to blame.
 */
export function newestLetters(past, puzzle) {
  const newest = [];
  let after = puzzle;
  for (const { puzzle: before } of past.slice(-MOST_STEPS).reverse()) {
    if (differBeyondCells(before, after)) break;
    if (before.cells === after.cells) continue;
    const changed = allPlaces(after).filter((at) => cellAt(before, at) !== cellAt(after, at));
    if (changed.some((at) => isSolid(cellAt(before, at)) || isSolid(cellAt(after, at)))) break;
    newest.push(...changed.filter((at) => isLetter(cellAt(after, at))).reverse());
    after = before;
  }
  return newest;
}
