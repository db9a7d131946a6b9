// The measures of the grid, and what an editor would reject.

import { button, byId, make, setIfChanged } from "../shared/dom.js";
import { BLOCK, entryOf, layoutOf } from "../shared/layout.js";
import { LETTER, folded } from "../shared/text.js";
import { CLUE_FLAWS, focusClue } from "./clues.js";
import { goToSlot, state, update, watch } from "./store.js";
import { focusGrid } from "./telling.js";
import { capitalised, counted } from "./wording.js";

const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);

function flawItem({ kind, message, slots, cells }) {
  function goThere() {
    if (CLUE_FLAWS.includes(kind)) return focusClue(slots[0]);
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
  setIfChanged(byId("measures"), "textContent", measures.join(" · "));
}

/** The user's words that the puzzle began without, and still lacks. */
function leftOutItems() {
  const { puzzle } = state;
  const entries = new Set(layoutOf(puzzle).slots.map((slot) => entryOf(puzzle, slot)));
  const lettersOf = (word) =>
    folded(word.replace(/\(.*?\)/g, ""))
      .match(LETTER)
      ?.join("");
  const lacking = Object.entries(puzzle.left_out).filter(([word]) => !entries.has(lettersOf(word)));
  const byReason = new Map();
  for (const [word, why] of lacking) byReason.set(why, [...(byReason.get(why) ?? []), word]);
  return [...byReason].map(([why, words]) =>
    make("li", { className: "left-out" }, `Left out (${why}): ${words.join(", ")}`),
  );
}

function drawFindings({ findings, list }) {
  // The last findings fade, and cannot be clicked, until those of this grid are in.
  setIfChanged(byId("findings"), "inert", !findings);
  if (!findings) return;
  const items = findings.flaws.map(flawItem);
  if (!items.length) {
    items.push(make("li", { className: "none" }, "Nothing that an editor would reject."));
  }
  byId("flaws").replaceChildren(...items, ...leftOutItems());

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
