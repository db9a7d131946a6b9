// The clues, the title and the author.

import { byId, make, shownEntry } from "./dom.js";
import { OPEN, entryOf, layoutOf } from "./layout.js";
import { currentSlot, edit, goToSlot, state, update, watch } from "./store.js";

const headings = [...document.querySelectorAll("[data-heading]")];
const rows = new Map();

for (const field of headings) {
  field.oninput = () => edit({ [field.dataset.heading]: field.value }, { field });
}

const slotOf = (key) => layoutOf(state.puzzle).slots.find((slot) => slot.key === key);
const listedClue = (slot) => state.findings?.entries[slot.key]?.clue;

/** Whether it has another answer, or a first one, since the clue was written. */
function isStale(slot) {
  const [clue, entry] = [state.puzzle.clues[slot.key], [...entryOf(state.puzzle, slot)]];
  const differs = (x, at) => x !== entry[at] && (x !== OPEN || !entry.includes(OPEN));
  return Boolean(clue?.text) && [...clue.entry].some(differs);
}

/** What is still to be done, as a text. */
export function unfinishedClues() {
  const { slots } = layoutOf(state.puzzle);
  const bare = slots.filter((slot) => !state.puzzle.clues[slot.key]?.text && !listedClue(slot));
  const stale = slots.filter(isStale).length;
  return [bare.length && `${bare.length} to write`, stale && `${stale} to check`]
    .filter(Boolean)
    .join(", ");
}

function newRow(key) {
  const field = make("textarea", { rows: 1, onfocus: () => goToSlot(key) });
  function keep() {
    const clue = { text: field.value, entry: entryOf(state.puzzle, slotOf(key)) };
    edit({ clues: { ...state.puzzle.clues, [key]: clue } }, { field });
  }
  field.oninput = keep;
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.isComposing) return;
    event.preventDefault();
    if (isStale(slotOf(key))) keep();
    const all = [...document.querySelectorAll(".clues textarea")];
    (all[all.indexOf(field) + 1] ?? all.find((other) => !other.value))?.focus();
  };
  return make("label", {}, make("b"), make("span", { className: "word" }), make("small"), field);
}

function draw() {
  const { puzzle } = state;
  const { slots } = layoutOf(puzzle);
  if (state.findings) byId("clue-count").textContent = unfinishedClues();
  document.title = `${puzzle.title || byId("file").textContent} · xword-cp`;
  if (state.tab !== "clues") return;
  const fill = (field, text) => field.value === text || (field.value = text);
  for (const field of headings) fill(field, puzzle[field.dataset.heading]);
  for (const key of rows.keys()) if (!slotOf(key)) rows.delete(key);

  for (const slot of slots) {
    if (!rows.has(slot.key)) rows.set(slot.key, newRow(slot.key));
    const [row, clue] = [rows.get(slot.key), puzzle.clues[slot.key]];
    const [number, word, warning, field] = row.children;
    number.textContent = slot.number;
    word.textContent = shownEntry(entryOf(puzzle, slot));
    warning.textContent = isStale(slot) ? `was for ${shownEntry(clue.entry)}; Enter keeps it` : "";
    field.placeholder = listedClue(slot) ?? "";
    fill(field, clue?.text ?? "");
    row.classList.toggle("current", slot === currentSlot());
  }
  for (const [list, across] of [
    [byId("across"), true],
    [byId("down"), false],
  ]) {
    const wanted = slots.filter((slot) => slot.across === across).map((slot) => rows.get(slot.key));
    const same =
      wanted.length === list.children.length && wanted.every((x, at) => x === list.children[at]);
    if (!same) list.replaceChildren(...wanted);
  }
}

export function focusClue() {
  update({ tab: "clues" });
  rows.get(currentSlot()?.key)?.lastChild.focus();
}

watch(["puzzle", "findings", "tab", "cursor", "across"], draw);
watch(["cursor", "across", "tab"], () => {
  if (state.tab === "clues") rows.get(currentSlot()?.key)?.scrollIntoView({ block: "nearest" });
});
