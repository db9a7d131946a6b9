// Opens the puzzle, and works the header's buttons and the tabs.
//
// Each part of the page starts to watch the state when it is imported. For a map of the files and
// of how data flows between them, see "How the page is built" in docs/editor.md.

import "./advice.js";
import "./verdict.js";
import "./grid.js";
import "./candidates.js";
import "./findings.js";
import "./rules.js";
import "./keys.js";
import { byId, counted, focusGrid } from "./dom.js";
import { showFile } from "./saving.js";
import { open } from "./server.js";
import { cursorAtStart, showStartDialog } from "./starting.js";
import { history, redo, state, undo, update, watch } from "./store.js";

for (const [id, action] of Object.entries({ undo, redo })) {
  byId(id).onclick = () => {
    action();
    if (byId(id).disabled) focusGrid(); // A disabled button would keep the keys to itself.
  };
}
byId("show-help").onclick = () => byId("help").showModal();
for (const closer of document.querySelectorAll("[data-close]")) {
  closer.onclick = () => closer.closest("dialog").close();
}

const TABS = ["fill", "clues"];
for (const tab of TABS) byId(`tab-${tab}`).onclick = () => update({ tab });

watch(["puzzle", "tab"], () => {
  byId("work").hidden = false;
  byId("undo").disabled = history.past.length === 0;
  byId("redo").disabled = history.future.length === 0;
  for (const tab of TABS) {
    byId(`tab-${tab}`).ariaPressed = tab === state.tab;
    byId(`panel-${tab}`).hidden = tab !== state.tab;
  }
});

const { document: puzzle, list, limits, ...file } = await open();
update({ list, limits });
showFile(file);
byId("list-size").textContent = `${counted(list.words, "word")} in the list`;
if (puzzle) {
  update({ puzzle, ...cursorAtStart(puzzle) });
  focusGrid();
} else {
  byId("save-state").textContent = "";
  showStartDialog();
}
