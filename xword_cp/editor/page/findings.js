// The measures of the grid, and what an editor would reject.

import { button, byId, capitalised, counted, focusGrid, make } from "./dom.js";
import { BLOCK, layoutOf } from "./layout.js";
import { goToSlot, state, update, watch } from "./store.js";

const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);

function flawItem({ kind, message, slots, cells }) {
  function goThere() {
    if (slots.length) goToSlot(slots[0]);
    else if (cells.length) update({ cursor: cells[0], anchor: null });
    focusGrid();
  }
  return make("li", { className: kind }, button(capitalised(message), goThere, "link"));
}

/** The page counts these itself, so that they follow each key at once. */
function drawMeasures({ puzzle }) {
  const lengths = layoutOf(puzzle).slots.map((slot) => slot.places.length);
  const measures = [
    `${puzzle.cells.length}×${puzzle.cells[0].length}`,
    counted(lengths.length, "word"),
    counted(puzzle.cells.flat().filter((cell) => cell === BLOCK).length, "block"),
    counted(lengths.filter((length) => length === 3).length, "three"),
    `mean length ${mean(lengths).toFixed(2)}`,
  ];
  byId("measures").textContent = measures.join(" · ");
}

function drawFindings({ findings, list }) {
  // The last findings fade, and cannot be clicked, until those of this grid are in.
  byId("findings").inert = !findings;
  if (!findings) return;
  const items = findings.flaws.map(flawItem);
  if (!items.length) {
    items.push(make("li", { className: "none" }, "Nothing that an editor would reject."));
  }
  byId("flaws").replaceChildren(...items);

  const entries = Object.values(findings.entries);
  const scores = entries.map((entry) => entry.score).filter((score) => score !== null);
  const quality = [counted(findings.cheaters, "cheater")];
  if (list.scored && scores.length) quality.unshift(`Mean score ${mean(scores).toFixed(1)}`);
  byId("quality").textContent = quality.join(" · ");
}

watch(["puzzle", "findings"], () => {
  drawMeasures(state);
  drawFindings(state);
});
