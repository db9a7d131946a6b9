// The clues, and the puzzle's own texts, such as its title.

import { button, byId, make, setChildren, setIfChanged } from "../shared/dom.js";
import { isCommand, isOfInputMethod } from "../shared/keys.js";
import { entryOf, layoutOf } from "../shared/layout.js";
import { clueOf, cluesToDo, isStale, missingClues } from "./cluing.js";
import { currentSlot, edit, goToSlot, slotWithKey, state, update, watch } from "./store.js";
import { toast } from "./telling.js";
import { sentence, shownEntry } from "./wording.js";

const textFields = [...document.querySelectorAll("[data-text]")];
const rows = new Map(); // By the slot's key, so that a field keeps its caret through a redraw.
// The kinds of finding that are about a clue.
export const CLUE_FLAWS = ["giveaway", "repeated_clue"];

for (const field of textFields) {
  field.oninput = () => edit({ [field.dataset.text]: field.value }, { field });
}

const listedClue = (slot) => state.findings?.entries[slot.key]?.clue;

/** Give a slot a clue that is the user's own, or that they have approved. */
function writeClue(key, text, field = null) {
  const clue = { text, entry: entryOf(state.puzzle, slotWithKey(key)) };
  edit({ clues: { ...state.puzzle.clues, [key]: clue } }, { field });
}

/** Approve a clue that is stale or unread. A slot without any takes the list's. */
function approve(key) {
  const slot = slotWithKey(key);
  const clue = clueOf(state.puzzle, slot);
  if (clue?.unread || isStale(state.puzzle, slot)) writeClue(key, clue.text);
  else if (!clue && listedClue(slot)) writeClue(key, listedClue(slot));
}

function newRow(key) {
  const field = make("textarea", { rows: 1, dir: "auto", onfocus: () => goToSlot(key) });
  field.oninput = () => writeClue(key, field.value, field);
  // Enter approves, and goes to the next clue; after the last, to the first empty one.
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    if (isCommand(event) || isOfInputMethod(event)) return;
    event.preventDefault();
    approve(key);
    const fields = [...document.querySelectorAll(".clues textarea")];
    const next = fields[fields.indexOf(field) + 1] ?? fields.find((other) => !other.value);
    next?.focus();
  };
  const take = button("", () => writeClue(key, listedClue(slotWithKey(key))), "link offer");
  take.tabIndex = -1;
  const label = make(
    "label",
    {},
    make("b"),
    make("span", { className: "word" }),
    make("small"),
    field,
  );
  return make("div", {}, label, make("p", { className: "flaw" }), take);
}

function markOf(slot) {
  const clue = clueOf(state.puzzle, slot);
  if (isStale(state.puzzle, slot)) return `was for ${shownEntry(clue.entry)}; Enter keeps it`;
  if (clue?.unread) return "unread; Enter keeps it";
  return "";
}

/** WebKit does not size a field by its content. */
function fitHeight(field) {
  if (CSS.supports("field-sizing", "content")) return;
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + 2}px`;
}

function drawRow(slot) {
  if (!rows.has(slot.key)) rows.set(slot.key, newRow(slot.key));
  const row = rows.get(slot.key);
  const [label, flaw, take] = row.children;
  const [number, word, mark, field] = label.children;
  const clue = clueOf(state.puzzle, slot);
  setIfChanged(number, "textContent", slot.number);
  setIfChanged(word, "textContent", shownEntry(entryOf(state.puzzle, slot)));
  setIfChanged(mark, "textContent", markOf(slot));
  setIfChanged(field, "value", clue?.text ?? "");
  row.classList.toggle("current", slot.key === currentSlot()?.key);
  row.classList.toggle("unread", Boolean(clue?.unread));

  const offered = listedClue(slot) === clue?.text ? null : listedClue(slot);
  take.hidden = !offered;
  setIfChanged(take, "textContent", offered ? `From the list: ${offered}` : "");
  const flaws = state.findings?.flaws.filter(
    ({ kind, slots }) => CLUE_FLAWS.includes(kind) && slots.includes(slot.key),
  );
  setIfChanged(flaw, "textContent", flaws?.map((each) => sentence(each.message)).join(" ") ?? "");
  return row;
}

const offers = () => missingClues(state.puzzle, state.findings?.entries ?? {});

function draw() {
  const { puzzle } = state;
  const { slots } = layoutOf(puzzle);
  setIfChanged(byId("clue-count"), "textContent", cluesToDo(puzzle));
  setIfChanged(document, "title", `${puzzle.title || state.account.file} · xword-cp`);
  if (state.tab !== "clues") return;
  for (const field of textFields) setIfChanged(field, "value", puzzle[field.dataset.text]);
  for (const key of rows.keys()) {
    if (!slotWithKey(key)) rows.delete(key);
  }
  setChildren(byId("across"), slots.filter((slot) => slot.across).map(drawRow));
  setChildren(byId("down"), slots.filter((slot) => !slot.across).map(drawRow));
  byId("panel-clues").querySelectorAll(".clues textarea").forEach(fitHeight);

  const count = Object.keys(offers()).length;
  byId("fill-clues").ariaDisabled = !count;
  byId("clue-offers").textContent = count ? `The list has ${count} of them.` : "";
}

byId("fill-clues").onclick = () => {
  if (Object.keys(offers()).length) edit({ clues: { ...state.puzzle.clues, ...offers() } });
  else toast("The list has no clue for any entry that lacks one.");
};

export function focusClue(key = currentSlot()?.key) {
  update({ tab: "clues" });
  rows.get(key)?.querySelector("textarea").focus();
}

watch(["puzzle", "findings", "tab", "cursor", "across"], draw);
watch(["cursor", "across", "tab"], () => {
  if (state.tab === "clues") rows.get(currentSlot()?.key)?.scrollIntoView({ block: "nearest" });
});
