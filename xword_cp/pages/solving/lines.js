// Straight lines in the grid of a word search. Nothing here touches the page.

/** The places from one to another, or null if they are in no row, column or diagonal. */
export function lineBetween([row, column], [lastRow, lastColumn]) {
  const down = lastRow - row;
  const along = lastColumn - column;
  if (down && along && Math.abs(down) !== Math.abs(along)) return null;
  const length = Math.max(Math.abs(down), Math.abs(along)) + 1;
  return Array.from({ length }, (_, index) => [
    row + index * Math.sign(down),
    column + index * Math.sign(along),
  ]);
}

/** The end of the line from `start` that comes nearest to a place, since a finger strays. */
export function nearestEnd([row, column], [toRow, toColumn], rows, columns) {
  const eighth = Math.PI / 4;
  const angle = Math.round(Math.atan2(toRow - row, toColumn - column) / eighth) * eighth;
  const [down, along] = [Math.sin(angle), Math.cos(angle)].map(Math.round);
  const isInside = ([r, c]) => r >= 0 && r < rows && c >= 0 && c < columns;
  const at = (steps) => [row + steps * down, column + steps * along];
  let steps = Math.round(
    ((toRow - row) * down + (toColumn - column) * along) / (down * down + along * along),
  );
  while (!isInside(at(steps))) steps -= 1;
  return at(steps);
}
