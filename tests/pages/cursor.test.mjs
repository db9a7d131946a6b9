import assert from "node:assert/strict";
import { test } from "node:test";

import * as cursor from "../../xword_cp/pages/shared/cursor.js";
import { isRightToLeft, layoutOf } from "../../xword_cp/pages/shared/layout.js";
import { capital, folded } from "../../xword_cp/pages/shared/text.js";
import { lineBetween, nearestEnd } from "../../xword_cp/pages/solving/lines.js";

const puzzleOf = (rows, bars = []) => ({
  cells: rows.split("/").map((row) => [...row]),
  bars,
  numbers: {},
});
const ring = puzzleOf("???/?*?/???");

test("a letter in a slot's last cell leaves no room for another", () => {
  const second = cursor.afterLetter(ring, cursor.viewAt([0, 1], true));
  assert.deepEqual(second, cursor.viewAt([0, 2], true));
  assert.equal(cursor.afterLetter(ring, second).isPastEnd, true);
});

test("an arrow first turns, and may jump a block", () => {
  assert.deepEqual(cursor.afterArrow(ring, cursor.firstView(ring), false, 1).cursor, [0, 0]);
  const middle = cursor.viewAt([0, 1], true);
  assert.deepEqual(cursor.afterArrow(ring, middle, false, 1).cursor, [1, 1]);
  assert.deepEqual(cursor.afterArrow(ring, middle, false, 1, true), cursor.viewAt([2, 1], true));
});

test("the slots go round in the order of their clues, also from a block", () => {
  const title = (place, across, by) =>
    cursor.nextSlot(ring, cursor.viewAt(place, across), by).title;
  assert.equal(title([0, 0], true, -1), "2-Down");
  assert.equal(title([0, 2], false, 1), "1-Across");
  assert.equal(title([1, 1], true, 1), "3-Across");
  assert.equal(title([1, 1], true, -1), "1-Across");
});

test("a bar parts slots", () => {
  const { slots } = layoutOf(puzzleOf("????", [[[0, 2], true]]));
  assert.deepEqual(
    slots.map((slot) => slot.key),
    ["0,0,A,2", "0,2,A,2"],
  );
});

test("letters and their direction", () => {
  assert.equal(capital("kedi ışık ß", true), "KEDİ IŞIK ß");
  assert.deepEqual([folded("Iİ", true), folded("Iİ")], ["ıi", "ii"]);
  assert.deepEqual([puzzleOf("יל?"), ring].map(isRightToLeft), [true, false]);
});

test("a finger that strays still marks a straight line inside the grid", () => {
  assert.equal(lineBetween([0, 0], [1, 2]), null);
  assert.deepEqual(nearestEnd([0, 0], [1, 5], 6, 6), [0, 5]);
  assert.deepEqual(nearestEnd([0, 2], [5, 5], 6, 6), [3, 5]);
});
