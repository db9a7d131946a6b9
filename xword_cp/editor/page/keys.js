// The keyboard. The grid's keys go to a hidden field, so that accents and pasting work.

import { focusClue } from "./clues.js";
import { byId, focusGrid } from "./dom.js";
import * as editing from "./editing.js";
import { fill } from "./filling.js";
import { save } from "./saving.js";
import { currentSlot, redo, state, undo, update } from "./store.js";

const field = byId("keys");
const LETTER = /[\p{L}\p{N}]\p{M}*/gu;

const jump = (end) =>
  currentSlot() && update({ cursor: currentSlot().places.at(end), anchor: null });

const GRID_KEYS = {
  ArrowLeft: (shift) => editing.move(true, -1, shift),
  ArrowRight: (shift) => editing.move(true, 1, shift),
  ArrowUp: (shift) => editing.move(false, -1, shift),
  ArrowDown: (shift) => editing.move(false, 1, shift),
  Tab: (shift) => editing.nextSlot(shift ? -1 : 1),
  Home: () => jump(0),
  End: () => jump(-1),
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

// With Ctrl or Cmd. A text field keeps the second set for itself.
const COMMANDS = { s: save, enter: (shift) => fill(shift) };
const GRID_COMMANDS = { z: (shift) => (shift ? redo() : undo()), y: redo, a: editing.selectAll };

addEventListener("keydown", (event) => {
  if (event.isComposing || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const inGrid = event.target === field;
  let action = inGrid ? GRID_KEYS[event.key] : event.key === "Escape" && focusGrid;
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const inText = !inGrid && event.target.matches("textarea, input:not([type=checkbox])");
    action = { ...COMMANDS, ...(inText ? {} : GRID_COMMANDS) }[event.key.toLowerCase()];
  }
  if (!action || !state.puzzle) return;
  event.preventDefault();
  action(event.shiftKey);
});

function takeLetters(event) {
  if (event.isComposing) return;
  const letters = field.value.match(LETTER) ?? [];
  field.value = "";
  const places = currentSlot()?.places.map(String) ?? [String(state.cursor)];
  letters.slice(0, places.length - places.indexOf(String(state.cursor))).forEach(editing.type);
}

function regainFocus() {
  if ([field, document.body].includes(document.activeElement)) focusGrid();
}

// A dialog has closed, or a button that was clicked is gone.
addEventListener("close", regainFocus, true);
addEventListener("click", (event) => event.target.isConnected || regainFocus());

field.addEventListener("input", takeLetters);
field.addEventListener("compositionend", takeLetters);

byId("rebus").onsubmit = ({ target: form }) => {
  const letters = form.elements.letters.value.match(LETTER);
  if (letters) editing.type(letters.join(""));
  form.reset();
};
