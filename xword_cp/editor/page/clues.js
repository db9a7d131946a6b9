// The clues, and the *headings*: the title, the author, the copyright and the notes.

import { byId, make, setChildren, setIfChanged, shownEntry } from "./dom.js";
import { OPEN, entryOf, layoutOf } from "./layout.js";
import { currentSlot, edit, goToSlot, state, update, watch } from "./store.js";

const headings = [...document.querySelectorAll("[data-heading]")];
const rows = new Map(); // By the slot's key, so that a field keeps its caret through a redraw.

for (const field of headings) {
  field.oninput = () => edit({ [field.dataset.heading]: field.value }, { field });
}

const slotOf = (key) => layoutOf(state.puzzle).slots.find((slot) => slot.key === key);
/** The word list's clue for a slot's entry. It is used unless the user writes another. */
const listedClue = (slot) => state.findings?.entries[slot.key]?.clue;

/** Whether a slot has got another answer since its clue was written, or its first whole one. */
function isStale(slot) {
  const clue = state.puzzle.clues[slot.key];
  if (!clue?.text) return false;
  const entry = [...entryOf(state.puzzle, slot)];
  const isWhole = !entry.includes(OPEN);
  // Filling a cell that was open does not count until the entry is whole.
  const hasChanged = (was, index) => was !== entry[index] && (was !== OPEN || isWhole);
  return [...clue.entry].some(hasChanged);
}

/** Say how many clues are still to be written or checked. The text is empty if none is. */
export function cluesToDo() {
  const { slots } = layoutOf(state.puzzle);
  const unclued = slots.filter((slot) => !state.puzzle.clues[slot.key]?.text && !listedClue(slot));
  const stale = slots.filter(isStale);
  const parts = [];
  if (unclued.length) parts.push(`${unclued.length} to write`);
  if (stale.length) parts.push(`${stale.length} to check`);
  return parts.join(", ");
}

function newRow(key) {
  const field = make("textarea", { rows: 1, onfocus: () => goToSlot(key) });
  function storeClue() {
    const clue = { text: field.value, entry: entryOf(state.puzzle, slotOf(key)) };
    edit({ clues: { ...state.puzzle.clues, [key]: clue } }, { field });
  }
  field.oninput = storeClue;
  // Enter approves a stale clue, and goes to the next; after the last, to the first empty one.
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.isComposing) return;
    event.preventDefault();
    if (isStale(slotOf(key))) storeClue();
    const fields = [...document.querySelectorAll(".clues textarea")];
    const next = fields[fields.indexOf(field) + 1] ?? fields.find((other) => !other.value);
    next?.focus();
  };
  return make("label", {}, make("b"), make("span", { className: "word" }), make("small"), field);
}

function drawRow(slot) {
  if (!rows.has(slot.key)) rows.set(slot.key, newRow(slot.key));
  const row = rows.get(slot.key);
  const clue = state.puzzle.clues[slot.key];
  const [number, word, warning, field] = row.children;
  number.textContent = slot.number;
  word.textContent = shownEntry(entryOf(state.puzzle, slot));
  warning.textContent = isStale(slot) ? `was for ${shownEntry(clue.entry)}; Enter keeps it` : "";
  field.placeholder = listedClue(slot) ?? "";
  setIfChanged(field, "value", clue?.text ?? "");
  row.classList.toggle("current", slot === currentSlot());
  return row;
}

function draw() {
  const { puzzle } = state;
  const { slots } = layoutOf(puzzle);
  if (state.findings) byId("clue-count").textContent = cluesToDo();
  document.title = `${puzzle.title || byId("file").textContent} · xword-cp`;
  if (state.tab !== "clues") return;
  for (const field of headings) setIfChanged(field, "value", puzzle[field.dataset.heading]);
  for (const key of rows.keys()) {
    if (!slotOf(key)) rows.delete(key);
  }
  setChildren(byId("across"), slots.filter((slot) => slot.across).map(drawRow));
  setChildren(byId("down"), slots.filter((slot) => !slot.across).map(drawRow));
}

export function focusClue() {
  update({ tab: "clues" });
  rows.get(currentSlot()?.key)?.lastChild.focus();
}

watch(["puzzle", "findings", "tab", "cursor", "across"], draw);
watch(["cursor", "across", "tab"], () => {
  if (state.tab === "clues") rows.get(currentSlot()?.key)?.scrollIntoView({ block: "nearest" });
});
