// The slots and numbers of a puzzle. A place is [row, column], and String(place) is its id.

export const [BLOCK, OPEN, OUTSIDE, WILD] = "*?_~";

export const isSolid = (cell) => cell === BLOCK || cell === OUTSIDE;
export const isLetter = (cell) => !isSolid(cell) && cell !== OPEN && cell !== WILD;
export const cellAt = (puzzle, [row, column]) => puzzle.cells[row]?.[column] ?? OUTSIDE;
export const step = ([row, column], across, by = 1) =>
  across ? [row, column + by] : [row + by, column];
export const allPlaces = (puzzle) => puzzle.cells.flatMap((row, r) => row.map((_, c) => [r, c]));
export const idsOf = (places) => new Set(places.map(String));
export const entryOf = (puzzle, slot) => slot.places.map((at) => cellAt(puzzle, at)).join("");

/** The cells of a slot, from a key such as "0,4,A,5". */
export function placesOf(key) {
  const [row, column, way, length] = key.split(",");
  return Array.from({ length }, (_, by) => step([+row, +column], way === "A", by));
}

export function twinOf(puzzle, [row, column]) {
  const [lastRow, lastColumn] = [puzzle.cells.length - 1, puzzle.cells[0].length - 1];
  return {
    rotational: [lastRow - row, lastColumn - column],
    mirror: [row, lastColumn - column],
    none: [row, column],
  }[puzzle.settings.symmetry];
}

const layouts = new WeakMap();

/** `slots`, across first; `numbers` by id; and `slotAt`. */
export function layoutOf(puzzle) {
  if (!layouts.has(puzzle.cells)) layouts.set(puzzle.cells, layOut(puzzle));
  return layouts.get(puzzle.cells);
}

function layOut(puzzle) {
  const bars = idsOf(puzzle.bars);
  const joinsLast = (at, across) =>
    !isSolid(cellAt(puzzle, at)) &&
    !isSolid(cellAt(puzzle, step(at, across, -1))) &&
    !bars.has(String([at, across]));
  const pattern = puzzle.cells
    .flat()
    .map((cell) => (isSolid(cell) ? "#" : "."))
    .join("");
  const labels = new Map(puzzle.numbers[pattern]?.map(([at, label]) => [String(at), label]));
  const [numbers, holders, slots] = [new Map(), new Map(), []];

  for (const start of allPlaces(puzzle)) {
    for (const across of [true, false]) {
      if (joinsLast(start, across) || !joinsLast(step(start, across), across)) continue;
      const [id, way, places] = [String(start), across ? "A" : "D", [start]];
      for (let at = step(start, across); joinsLast(at, across); at = step(at, across)) {
        places.push(at);
      }
      if (!numbers.has(id)) numbers.set(id, labels.get(id) ?? String(numbers.size + 1));
      const slot = {
        key: `${id},${way},${places.length}`,
        number: numbers.get(id),
        across,
        places,
      };
      slots.push(Object.assign(slot, { title: `${slot.number}-${across ? "Across" : "Down"}` }));
      for (const at of places) holders.set(String([at, across]), slot);
    }
  }
  slots.sort((one, other) => other.across - one.across);
  return { slots, numbers, slotAt: (at, across) => holders.get(String([at, across])) };
}
