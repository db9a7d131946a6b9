// What the pattern of a puzzle's blocks implies. Nothing here touches the page.

import { OPEN, step } from "../shared/layout.js";

// Nobody expects a fill of a square larger than 8 by 8 that has no block.
const MOST_CELLS_WITHOUT_BLOCKS = 64;

/** Whether a large grid has no block, bar or letter yet, so that its having no fill is no news. */
export function isWideOpen({ cells, bars }) {
  const all = cells.flat();
  return (
    !bars.length && all.length > MOST_CELLS_WITHOUT_BLOCKS && all.every((cell) => cell === OPEN)
  );
}

/** The place that the puzzle's symmetry pairs with another. It may be the same one. */
export function twinOf(puzzle, [row, column]) {
  const lastRow = puzzle.cells.length - 1;
  const lastColumn = puzzle.cells[0].length - 1;
  return {
    rotational: [lastRow - row, lastColumn - column],
    mirror: [row, lastColumn - column],
    none: [row, column],
  }[puzzle.settings.symmetry];
}

/** The bar that the puzzle's symmetry pairs with another. A bar is [place, across]. */
export function twinBar(puzzle, [place, across]) {
  const cells = [place, step(place, across, -1)].map((each) => twinOf(puzzle, each));
  const later = cells.reduce((one, other) => (one[0] + one[1] > other[0] + other[1] ? one : other));
  return [later, across];
}
