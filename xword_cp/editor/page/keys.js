// The keyboard. The grid's keys go to a hidden field, so that accents and pasting work.

import { focusClue } from "./clues.js";
import { byId, focusGrid } from "./dom.js";
import * as editing from "./editing.js";
import { fill, improve } from "./filling.js";
import { save } from "./saving.js";
import { currentSlot, redo, state, undo, update } from "./store.js";

const field = byId("keys");
// A letter or a digit, with any accents that follow it as characters of their own.
const LETTER = /[\p{L}\p{N}]\p{M}*/gu;

/** Go to a cell of the current slot: 0 is the first, and -1 the last. */
function goToCell(index) {
  const slot = currentSlot();
  if (slot) update({ cursor: slot.places.at(index), anchor: null });
}

// Each action is told whether Shift is held.
const GRID_KEYS = {
  ArrowLeft: (shift) => editing.move(true, -1, shift),
  ArrowRight: (shift) => editing.move(true, 1, shift),
  ArrowUp: (shift) => editing.move(false, -1, shift),
  ArrowDown: (shift) => editing.move(false, 1, shift),
  Tab: (shift) => editing.nextSlot(shift ? -1 : 1),
  Home: () => goToCell(0),
  End: () => goToCell(-1),
  Backspace: () => editing.erase(true),
  Delete: () => editing.erase(false),
  " ": () => update({ across: !state.across }),
  ".": editing.toggleBlock,
  "*": editing.toggleCircle,
  "/": editing.togglePencil,
  "+": () => byId("rebus").showModal(),
  ";": focusClue,
  "?": () => byId("help").showModal(),
  Enter() {
    update({ tab: "fill" });
    byId("matching").focus();
  },
  Escape: () => (state.anchor ? update({ anchor: null }) : byId(`tab-${state.tab}`).focus()),
};

// With Ctrl or Cmd, anywhere on the page.
const COMMANDS = { s: save, enter: (shift) => (shift ? improve() : fill()) };
// With Ctrl or Cmd, except in a text field, which has these commands of its own.
const GRID_COMMANDS = { z: (shift) => (shift ? redo() : undo()), y: redo, a: editing.selectAll };

function actionFor(event) {
  const inGrid = event.target === field;
  // Windows reports AltGr as Ctrl with Alt, and that types a letter.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const key = event.key.toLowerCase();
    const inText = !inGrid && event.target.matches("textarea, input:not([type=checkbox])");
    return inText ? COMMANDS[key] : (COMMANDS[key] ?? GRID_COMMANDS[key]);
  }
  if (inGrid) return GRID_KEYS[event.key];
  return event.key === "Escape" ? focusGrid : undefined;
}

addEventListener("keydown", (event) => {
  if (event.isComposing || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const action = actionFor(event);
  if (!action || !state.puzzle) return;
  event.preventDefault();
  action(event.shiftKey);
});

/** Move what was typed or pasted from the hidden field to the grid, up to the end of the slot. */
function takeLetters(event) {
  if (event.isComposing) return;
  const letters = field.value.match(LETTER) ?? [];
  field.value = "";
  const ids = currentSlot()?.places.map(String) ?? [String(state.cursor)];
  const room = ids.length - ids.indexOf(String(state.cursor));
  for (const letter of letters.slice(0, room)) editing.type(letter);
}

function regainFocus() {
  if ([field, document.body].includes(document.activeElement)) focusGrid();
}

// The focus goes back to the grid when a dialog closes, or a button that was clicked is gone.
addEventListener("close", regainFocus, true);
addEventListener("click", (event) => {
  if (!event.target.isConnected) regainFocus();
});

field.addEventListener("input", takeLetters);
field.addEventListener("compositionend", takeLetters);

byId("rebus").onsubmit = ({ target: form }) => {
  const letters = form.elements.letters.value.match(LETTER);
  if (letters) editing.type(letters.join(""));
  form.reset();
};
