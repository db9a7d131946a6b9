// The cells, slots and numbers of a puzzle. Nothing here touches the page.
//
// A *place* is [row, column]. Its *id* is String(place), which a Set or a Map can go by. A slot's
// *key* is its first place, its direction and its length, as in "0,4,A,5". The server's keys are
// the same: see editor/cells.py.

export const BLOCK = "*";
export const OPEN = "?";
export const OUTSIDE = "_";
export const WILD = "~";

export const isSolid = (cell) => cell === BLOCK || cell === OUTSIDE;
export const isLetter = (cell) => !isSolid(cell) && cell !== OPEN && cell !== WILD;
export const cellAt = (puzzle, [row, column]) => puzzle.cells[row]?.[column] ?? OUTSIDE;
export const step = ([row, column], across, by = 1) =>
  across ? [row, column + by] : [row + by, column];
export const allPlaces = (puzzle) => puzzle.cells.flatMap((row, r) => row.map((_, c) => [r, c]));
export const idsOf = (places) => new Set(places.map(String));
export const entryOf = (puzzle, slot) => slot.places.map((place) => cellAt(puzzle, place)).join("");

/** Whether column 0 is on the right. Unless the puzzle says so, most of its letters decide. */
export function isRightToLeft(puzzle) {
  if (puzzle.rightToLeft !== undefined) return puzzle.rightToLeft;
  const letters = puzzle.cells.join("");
  const count = (pattern) => letters.match(pattern)?.length ?? 0;
  const fromTheRight = count(/[\p{sc=Hebrew}\p{sc=Arabic}]/gu);
  return fromTheRight > 0 && 2 * fromTheRight > count(/\p{L}/gu);
}

/** The places of the slot that has some key. */
export function placesOf(key) {
  const [row, column, direction, length] = key.split(",");
  const start = [Number(row), Number(column)];
  return Array.from({ length }, (_, offset) => step(start, direction === "A", offset));
}

const MOST_LAYOUTS = 8;
const patterns = new WeakMap(); // By a puzzle's cells, each row's blocks.
let layouts = [];

/** The `slots`, across ones first; the clue `numbers`, by id; and `slotAt(place, across)`. */
export function layoutOf(puzzle) {
  const { cells, bars, numbers } = puzzle;
  if (!patterns.has(cells)) {
    const marks = cells.map((row) => row.map((cell) => (isSolid(cell) ? "#" : ".")).join(""));
    patterns.set(cells, marks);
  }
  // Typing changes no slot, so the layouts of the last few patterns are kept.
  const pattern = patterns.get(cells);
  const key = String(pattern);
  let known = layouts.find(
    (each) => each.key === key && each.bars === bars && each.numbers === numbers,
  );
  if (!known) {
    known = { key, bars, numbers, layout: layOut(puzzle, pattern.join("")) };
    layouts = [known, ...layouts].slice(0, MOST_LAYOUTS);
  }
  return known.layout;
}

function layOut(puzzle, pattern) {
  // A bar is [place, across]. It parts that cell from the one before it, in that direction.
  const bars = idsOf(puzzle.bars);
  const joinsPrevious = (place, across) =>
    !isSolid(cellAt(puzzle, place)) &&
    !isSolid(cellAt(puzzle, step(place, across, -1))) &&
    !bars.has(String([place, across]));
  // The numbers that a puzzle came with hold only while its blocks are as they were.
  const own = new Map(puzzle.numbers[pattern]?.map(([place, number]) => [String(place), number]));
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
