// Opens the puzzle. Each part of the page watches the state, from when it is imported.

import "./advice.js";
import "./grid.js";
import "./candidates.js";
import "./findings.js";
import "./rules.js";
import "./keys.js";
import { byId, counted, focusGrid } from "./dom.js";
import { showFile } from "./saving.js";
import { open } from "./server.js";
import { firstSlot, start } from "./starting.js";
import { history, redo, state, undo, update, watch } from "./store.js";

for (const [id, action] of Object.entries({ undo, redo })) {
  byId(id).onclick = () => {
    action();
    if (byId(id).disabled) focusGrid();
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
  [byId("undo").disabled, byId("redo").disabled] = [!history.past.length, !history.future.length];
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
  update({ puzzle, ...firstSlot(puzzle) });
  focusGrid();
} else {
  byId("kept").textContent = "";
  start();
}
