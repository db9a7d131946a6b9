// The drawing of a grid, for the one being edited and for those to choose from.

import { capital, make } from "./dom.js";
import { BLOCK, OUTSIDE, WILD, allPlaces, cellAt, idsOf, isLetter, layoutOf } from "./layout.js";

const KINDS = { [BLOCK]: "block", [OUTSIDE]: "outside", [WILD]: "wild" };

const LARGEST_CELL = 84;

/** Make a board as large as its frame allows, in whole pixels. Does it then fit? */
export function fitBoard(board, smallest = 1) {
  const { offsetWidth: width, offsetHeight: height } = board.parentElement;
  const [rows, columns] = board.dataset.size?.split(",") ?? [1, 1];
  const cell = Math.floor(Math.min((width - 1) / columns, (height - 1) / rows, LARGEST_CELL));
  board.style.setProperty("--cell", `${Math.max(cell, smallest)}px`);
  return cell >= smallest;
}

function newCell([row, column]) {
  const cell = make("div", {}, make("small"), make("span"));
  cell.style.cssText = `--row: ${row}; --column: ${column}`;
  cell.dataset.at = [row, column];
  return cell;
}

/** `marks` has the ids of some cells under each class, and `fill` is shown in the open ones. */
export function drawBoard(board, puzzle, marks = {}, fill = null) {
  const [places, size] = [allPlaces(puzzle), [puzzle.cells.length, puzzle.cells[0].length]];
  if (board.dataset.size !== String(size)) {
    board.dataset.size = size;
    board.style.cssText = `--rows: ${size[0]}; --columns: ${size[1]}`;
    board.replaceChildren(...places.map(newCell));
  }
  const bars = (way) => idsOf(puzzle.bars.filter((bar) => bar[1] === way).map(([at]) => at));
  const own = { circle: idsOf(puzzle.circles), pencil: idsOf(puzzle.pencil) };
  const classes = Object.entries({
    ...own,
    "bar-left": bars(true),
    "bar-top": bars(false),
    ...marks,
  });
  const { numbers } = layoutOf(puzzle);

  places.forEach((at, index) => {
    const [element, cell, id] = [board.children[index], cellAt(puzzle, at), String(at)];
    const grey = fill && !KINDS[cell] && !isLetter(cell);
    const text = capital(isLetter(cell) ? cell : grey ? fill[at[0]][at[1]] : "");
    const names = classes.filter(([, ids]) => ids.has(id)).map(([name]) => name);
    names.push(KINDS[cell], grey && "grey", [...text].length > 1 && "rebus");
    put(element, "className", ["cell", ...names.filter(Boolean)].join(" "));
    put(element.firstChild, "textContent", numbers.get(id) ?? "");
    put(element.lastChild, "textContent", text);
    if (text.length > 1) element.style.setProperty("--letters", text.length);
  });
  return board;
}

// Writing what is there already would make the browser lay the whole grid out again.
function put(target, name, value) {
  if (target[name] !== value) target[name] = value;
}
