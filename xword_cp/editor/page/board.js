// The drawing of a grid, for the one being edited and for those to choose from.

import { capital, make, setIfChanged } from "./dom.js";
import { BLOCK, OUTSIDE, WILD, allPlaces, cellAt, idsOf, isLetter, layoutOf } from "./layout.js";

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
  const allMarks = Object.entries({
    circle: idsOf(puzzle.circles),
    pencil: idsOf(puzzle.pencil),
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
      text = capital(cell);
    } else if (KINDS[cell]) {
      classes.push(KINDS[cell]);
    } else if (fill) {
      text = capital(fill[place[0]][place[1]]);
      classes.push("grey");
    }
    if ([...text].length > 1) classes.push("rebus");

    const element = board.children[index];
    setIfChanged(element, "className", ["cell", ...classes].join(" "));
    setIfChanged(element.firstChild, "textContent", numbers.get(id) ?? "");
    setIfChanged(element.lastChild, "textContent", text);
    if (text.length > 1) element.style.setProperty("--letters", text.length);
  });
  return board;
}
