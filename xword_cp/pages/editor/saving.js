// Save, Save as, and opening the version that is on the disk.

import { firstView } from "../shared/cursor.js";
import { byId } from "../shared/dom.js";
import { showDialog } from "./gestures.js";
import { post } from "./server.js";
import { edit, endStep, state } from "./store.js";
import { askUser, focusGrid } from "./telling.js";
import { sentence } from "./wording.js";

let isSaving = false;

/** Save the puzzle. The server may first have questions, and is sent all the answers so far. */
export async function save(name = null) {
  if (isSaving) return;
  isSaving = true;
  endStep();
  const agreed = [];
  try {
    while (true) {
      const { puzzle, revision } = state;
      const reply = await post("save", { document: puzzle, revision, agreed, name });
      if (!reply.question) return;
      const answer = await askUser(reply.question, reply.answers);
      if (!answer) return;
      if (answer === "load") return await loadFromDisk();
      if (answer === "elsewhere") return showSaveAs();
      agreed.push(answer);
    }
  } catch (error) {
    if (state.link !== "taken") askUser(`Not saved: ${error.message}.`, {});
  } finally {
    isSaving = false;
  }
}

/** The page's own version is a step of undo away, and the server keeps a copy of its draft. */
export async function loadFromDisk() {
  try {
    const { puzzle, revision } = state;
    await post("draft", { document: puzzle, revision });
    const { document: loaded } = await post("load");
    edit(loaded, { ...firstView(loaded), anchor: null });
    focusGrid();
  } catch (error) {
    if (state.link !== "taken") askUser(sentence(error.message), {});
  }
}

const nameField = byId("save-as-dialog").querySelector("input");

function showSaveAs() {
  showDialog(byId("save-as-dialog"));
  nameField.value = state.account.file;
  nameField.setSelectionRange(0, nameField.value.lastIndexOf("."));
}

byId("save").onclick = () => save();
byId("save-as").onclick = showSaveAs;
byId("save-as-dialog").onsubmit = () => save(nameField.value);
