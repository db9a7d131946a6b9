// The drawing of a grid, in the editor and on a page to solve.

import { make, setIfChanged } from "./dom.js";
import {
  BLOCK,
  OUTSIDE,
  WILD,
  allPlaces,
  cellAt,
  idsOf,
  isLetter,
  isRightToLeft,
  layoutOf,
} from "./layout.js";
import { capital } from "./text.js";

// The class of each cell that takes no letter.
const KINDS = { [BLOCK]: "block", [OUTSIDE]: "outside", [WILD]: "wild" };
// Without a limit, a tiny grid would fill the screen.
const MOST_CELL_PIXELS = 84;

/** Make a board as large as its frame allows. Return whether cells of `leastPixels` fit. */
export function fitBoard(board, leastPixels = 1) {
  const { offsetWidth: width, offsetHeight: height } = board.parentElement;
  const [rows, columns] = board.dataset.size?.split(",") ?? [1, 1];
  // Whole pixels keep the lines sharp, and the last line takes one more.
  const pixels = Math.floor(Math.min((width - 1) / columns, (height - 1) / rows, MOST_CELL_PIXELS));
  board.style.setProperty("--cell", `${Math.max(pixels, leastPixels)}px`);
  return pixels >= leastPixels;
}

function newCell([row, column]) {
  const cell = make("div", {}, make("small"), make("span"));
  cell.style.cssText = `--row: ${row}; --column: ${column}`;
  cell.dataset.at = [row, column];
  return cell;
}

/** The place of the cell that an element is in, if it is in one. */
export const placeOf = (element) => element?.closest(".cell")?.dataset.at.split(",").map(Number);

export function elementAt(board, [row, column]) {
  const [, columns] = board.dataset.size.split(",");
  return board.children[row * columns + column];
}

const barIds = (puzzle, across) =>
  idsOf(puzzle.bars.filter(([, partsAcross]) => partsAcross === across).map(([place]) => place));

/**
 * Draw a puzzle in the element `board`, and return that. `marks` maps classes to the ids of the
 * cells that get them. The letters of a `fill` are shown in grey in the open cells.
 */
export function drawBoard(board, puzzle, marks = {}, fill = null) {
  const places = allPlaces(puzzle);
  const size = [puzzle.cells.length, puzzle.cells[0].length];
  if (board.dataset.size !== String(size)) {
    board.dataset.size = size;
    board.style.cssText = `--rows: ${size[0]}; --columns: ${size[1]}`;
    board.replaceChildren(...places.map(newCell));
  }
  setIfChanged(board, "dir", isRightToLeft(puzzle) ? "rtl" : "ltr");
  const shades = new Map(puzzle.shades.map(([place, shade]) => [String(place), shade]));
  const allMarks = Object.entries({
    circle: idsOf(puzzle.circles),
    shaded: shades,
    "bar-left": barIds(puzzle, true),
    "bar-top": barIds(puzzle, false),
    ...marks,
  });
  const { numbers } = layoutOf(puzzle);

  places.forEach((place, index) => {
    const id = String(place);
    const cell = cellAt(puzzle, place);
    const classes = allMarks.filter(([, ids]) => ids.has(id)).map(([name]) => name);
    let text = "";
    if (isLetter(cell)) {
      text = capital(cell, puzzle.turkish);
    } else if (KINDS[cell]) {
      classes.push(KINDS[cell]);
    } else if (fill) {
      text = capital(fill[place[0]][place[1]], puzzle.turkish);
      classes.push("grey");
    }
    if ([...text].length > 1) classes.push("rebus");

    const element = board.children[index];
    setIfChanged(element, "className", ["cell", ...classes].join(" "));
    setIfChanged(element.firstChild, "textContent", numbers.get(id) ?? "");
    setIfChanged(element.lastChild, "textContent", text);
    if (text.length > 1) element.style.setProperty("--letters", text.length);
    if (shades.has(id)) element.style.setProperty("--shade", shades.get(id));
  });
  return board;
}
