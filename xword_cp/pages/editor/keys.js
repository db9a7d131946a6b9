// The editor's own keys, besides those of any grid, and the buttons that do the same.

import { byId } from "../shared/dom.js";
import { isCommand, listenToKeys } from "../shared/keys.js";
import { LETTER } from "../shared/text.js";
import { focusClue } from "./clues.js";
import * as editing from "./editing.js";
import { fill, improve } from "./filling.js";
import { showDialog } from "./gestures.js";
import { showMyEntry } from "./mywords.js";
import { save } from "./saving.js";
import { shortcutOf } from "./shortcuts.js";
import { endStep, redo, state, undo, update } from "./store.js";
import { focusGrid } from "./telling.js";

const field = byId("keys");

// Each of these has a button under the grid too, since some keyboards lack its key.
const TOOLS = {
  ".": editing.toggleBlock,
  "*": editing.toggleCircle,
  "#": editing.toggleShade,
  "!": editing.toggleStarter,
  "|": () => editing.toggleBar(true),
  _: () => editing.toggleBar(false),
  "+": () => showDialog(byId("rebus")),
  "/": editing.pencilIn,
  "\\": editing.inkIn,
};

const KEYS = {
  ...TOOLS,
  ";": () => focusClue(),
  "=": () => showMyEntry(),
  "?": () => showDialog(byId("help")),
  Enter() {
    update({ tab: "fill" });
    byId("matching").focus();
  },
  Escape: () => (state.anchor ? update({ anchor: null }) : byId(`tab-${state.tab}`).focus()),
};

const unlessHeld = (action) => (_, event) => event.repeat || action();

listenToKeys(field, {
  board: byId("board"),
  puzzle: () => state.puzzle,
  view: () => ({ cursor: state.cursor, across: state.across }),
  go: (view) => update({ ...view, anchor: null }),
  arrow: editing.move,
  type: editing.type,
  erase: editing.erase,
  letters: LETTER,
  waitsForWholeLetters: true, // Each letter starts a search, and is a step of undo.
  keys: Object.fromEntries(Object.entries(KEYS).map(([key, action]) => [key, unlessHeld(action)])),
});

for (const tool of document.querySelectorAll("[data-key]")) {
  tool.onclick = () => {
    focusGrid();
    TOOLS[tool.dataset.key]();
  };
}

// With Ctrl or Cmd, anywhere on the page. A text field's own undo would know nothing of the puzzle.
const COMMANDS = {
  s: unlessHeld(save),
  enter: (shift, event) => event.repeat || (shift ? improve() : fill()),
  z: (shift) => (shift ? redo() : undo()),
  y: redo,
};

function actionFor(event) {
  if (!isCommand(event)) return event.key === "Escape" ? focusGrid : undefined;
  const key = shortcutOf(event);
  if (key === "a" && event.target === field) return editing.selectAll;
  return Object.hasOwn(COMMANDS, key) ? COMMANDS[key] : undefined;
}

addEventListener("keydown", (event) => {
  if (event.isComposing || event.defaultPrevented) return;
  const action = actionFor(event);
  if (!action || !state.puzzle) return;
  if (!document.querySelector("dialog[open]")) {
    event.preventDefault();
    action(event.shiftKey, event);
  } else if (action === COMMANDS.s) {
    event.preventDefault(); // The browser would offer to save the web page.
  }
});

function regainFocus() {
  const isFree = [field, document.body].includes(document.activeElement);
  if (isFree && !document.querySelector("dialog[open]")) focusGrid();
}

// The focus goes back to the grid when a dialog closes, or a button that was clicked is gone.
addEventListener("close", () => document.querySelector("dialog[open]") || leaveButton(), true);
addEventListener("click", (event) => {
  if (!event.target.isConnected) regainFocus();
  // After a click, the next space is meant for the grid, and not for that button again.
  else if (event.detail && !document.querySelector("dialog[open]")) leaveButton();
});
addEventListener("focusout", endStep);

function leaveButton() {
  if (document.activeElement.matches("button, body, #keys")) focusGrid();
}

byId("rebus").onsubmit = ({ target: form }) => {
  const letters = form.elements.letters.value.match(LETTER);
  update({ isPastEnd: false });
  if (letters) editing.type(letters.join(""));
};
