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
import "./keeping.js";
import { byId, setIfChanged } from "../shared/dom.js";
import { showDialog } from "./gestures.js";
import { recall } from "./memory.js";
import { open } from "./server.js";
import { showStartDialog } from "./starting.js";
import { history, redo, state, undo, update, watch } from "./store.js";
import { focusGrid, toast } from "./telling.js";
import { sentence } from "./wording.js";

for (const [id, action] of Object.entries({ undo, redo })) {
  byId(id).onclick = () => {
    action();
    if (byId(id).disabled) focusGrid(); // A disabled button would keep the keys to itself.
  };
}
byId("show-help").onclick = () => showDialog(byId("help"));

const TABS = ["fill", "clues"];
for (const tab of TABS) byId(`tab-${tab}`).onclick = () => update({ tab });

watch(["puzzle", "tab"], () => {
  setIfChanged(byId("work"), "hidden", false);
  setIfChanged(byId("undo"), "disabled", history.past.length === 0);
  setIfChanged(byId("redo"), "disabled", history.future.length === 0);
  for (const tab of TABS) {
    setIfChanged(byId(`tab-${tab}`), "ariaPressed", String(tab === state.tab));
    setIfChanged(byId(`panel-${tab}`), "hidden", tab !== state.tab);
  }
});

const opened = await open();
const { list, limits, account } = opened;
update({ list, limits, account, ...recall(opened) });
toast(opened.notice && sentence(opened.notice));
if (state.puzzle) focusGrid();
else showStartDialog();
