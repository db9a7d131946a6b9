// The cells, slots and numbers of a puzzle. Nothing here touches the page.
//
// A *place* is [row, column]. Its *id* is String(place), which a Set or a Map can go by. A slot's
// *key* is its first place, its direction and its length, as in "0,4,A,5". The server's keys are
// the same: see cells.py.

export const BLOCK = "*";
export const OPEN = "?";
export const OUTSIDE = "_";
export const WILD = "~";

// Nobody expects a fill of a square larger than 8 by 8 that has no block.
const MOST_CELLS_WITHOUT_BLOCKS = 64;

export const isSolid = (cell) => cell === BLOCK || cell === OUTSIDE;
export const isLetter = (cell) => !isSolid(cell) && cell !== OPEN && cell !== WILD;
export const cellAt = (puzzle, [row, column]) => puzzle.cells[row]?.[column] ?? OUTSIDE;
export const step = ([row, column], across, by = 1) =>
  across ? [row, column + by] : [row + by, column];
export const allPlaces = (puzzle) => puzzle.cells.flatMap((row, r) => row.map((_, c) => [r, c]));
export const idsOf = (places) => new Set(places.map(String));
export const entryOf = (puzzle, slot) => slot.places.map((place) => cellAt(puzzle, place)).join("");

/** Whether a large grid has no block, bar or letter yet, so that its having no fill is no news. */
export function isWideOpen({ cells, bars }) {
  const all = cells.flat();
  return (
    !bars.length && all.length > MOST_CELLS_WITHOUT_BLOCKS && all.every((cell) => cell === OPEN)
  );
}

/** The places of the slot that has some key. */
export function placesOf(key) {
  const [row, column, direction, length] = key.split(",");
  const start = [Number(row), Number(column)];
  return Array.from({ length }, (_, offset) => step(start, direction === "A", offset));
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

const layouts = new WeakMap();

/** The `slots`, across ones first; the clue `numbers`, by id; and `slotAt(place, across)`. */
export function layoutOf(puzzle) {
  if (!layouts.has(puzzle.cells)) layouts.set(puzzle.cells, layOut(puzzle));
  return layouts.get(puzzle.cells);
}

/** The numbers that a puzzle came with, by id. They hold only while its blocks are as they were. */
function ownNumbers(puzzle) {
  const marks = puzzle.cells.flat().map((cell) => (isSolid(cell) ? "#" : "."));
  const numbers = puzzle.numbers[marks.join("")] ?? [];
  return new Map(numbers.map(([place, number]) => [String(place), number]));
}

function layOut(puzzle) {
  // A bar is [place, across]. It parts that cell from the one before it, in that direction.
  const bars = idsOf(puzzle.bars);
  const joinsPrevious = (place, across) =>
    !isSolid(cellAt(puzzle, place)) &&
    !isSolid(cellAt(puzzle, step(place, across, -1))) &&
    !bars.has(String([place, across]));
  const own = ownNumbers(puzzle);
  const numbers = new Map();
  const slotsByCell = new Map();
  const acrossSlots = [];
  const downSlots = [];

  for (const start of allPlaces(puzzle)) {
    for (const across of [true, false]) {
      if (joinsPrevious(start, across)) continue;
      const places = [start];
      for (let next = step(start, across); joinsPrevious(next, across); next = step(next, across)) {
        places.push(next);
      }
      if (places.length < 2) continue;

      const id = String(start);
      if (!numbers.has(id)) numbers.set(id, own.get(id) ?? String(numbers.size + 1));
      const number = numbers.get(id);
      const direction = across ? "Across" : "Down";
      const key = `${id},${direction[0]},${places.length}`;
      const slot = { key, number, title: `${number}-${direction}`, across, places };
      if (across) acrossSlots.push(slot);
      else downSlots.push(slot);
      for (const place of places) slotsByCell.set(String([place, across]), slot);
    }
  }
  return {
    slots: [...acrossSlots, ...downSlots],
    numbers,
    slotAt: (place, across) => slotsByCell.get(String([place, across])),
  };
}
