// The measures of the grid, and what an editor would reject.

import { button, byId, counted, focusGrid, make, sentence } from "./dom.js";
import { BLOCK, layoutOf } from "./layout.js";
import { goToSlot, state, update, watch } from "./store.js";

function item({ kind, message, slots, cells }) {
  function show() {
    if (slots.length) goToSlot(slots[0]);
    else if (cells.length) update({ cursor: cells[0], anchor: null });
    focusGrid();
  }
  return make("li", { className: kind }, button(sentence(message).slice(0, -1), show, "link"));
}

watch(["puzzle", "findings"], () => {
  const { puzzle, findings } = state;
  const { slots } = layoutOf(puzzle);
  const lengths = slots.map((slot) => slot.places.length);
  const scores = Object.values(findings?.entries ?? {}).flatMap(({ score }) => score ?? []);
  const mean = (numbers) => numbers.reduce((sum, x) => sum + x, 0) / (numbers.length || 1);
  const measures = [
    `${puzzle.cells.length}×${puzzle.cells[0].length}`,
    counted(slots.length, "word"),
    counted(puzzle.cells.flat().filter((cell) => cell === BLOCK).length, "block"),
    counted(lengths.filter((length) => length === 3).length, "three"),
    `mean length ${mean(lengths).toFixed(2)}`,
  ];
  byId("measures").textContent = measures.join(" · ");

  // The last findings fade, and cannot be clicked, until those of this grid are in.
  byId("findings").inert = !findings;
  if (!findings) return;
  const none = make("li", { className: "none" }, "Nothing that an editor would reject.");
  byId("flaws").replaceChildren(...(findings.flaws.length ? findings.flaws.map(item) : [none]));
  const score =
    state.list.scored && scores.length ? `Mean score ${mean(scores).toFixed(1)} · ` : "";
  byId("quality").textContent = score + counted(findings.cheaters, "cheater");
});
