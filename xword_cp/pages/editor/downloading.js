// The dialog of downloads, and trying the puzzle as its solver will get it.

import { byId, make } from "../shared/dom.js";
import { OPEN } from "../shared/layout.js";
import { cluesToDo } from "./cluing.js";
import { showDialog } from "./gestures.js";
import { post } from "./server.js";
import { state } from "./store.js";
import { toast } from "./telling.js";
import { counted, sentence } from "./wording.js";

// A download's address must last until the browser has started to read it.
const DOWNLOAD_MILLISECONDS = 60_000;

const dialog = byId("downloads");
const fields = dialog.querySelector("form").elements;

export function offerFile(name, content) {
  const link = make("a", { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

let hasChosenLengths = false;
fields.enumerations.onchange = () => (hasChosenLengths = true);

/** Only an American puzzle keeps from its solver where the words of an answer end. */
const showsLengths = () =>
  hasChosenLengths ? fields.enumerations.checked : state.puzzle.settings.style !== "american";

const asked = (ending, sheet) => ({
  document: state.puzzle,
  ending,
  sheet,
  paper: fields.paper.value,
  enumerations: showsLengths(),
  word_bank: fields.bank.checked,
  reveal: fields.reveal.checked,
  contact: fields.contact.value,
});

dialog.onsubmit = async (event) => {
  event.preventDefault();
  byId("download-error").textContent = "";
  try {
    const file = await post("download", asked(...event.submitter.value.split(" ")));
    offerFile(
      file.name,
      Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0)),
    );
    dialog.close();
    toast([`Downloaded ${file.name}.`, ...file.notices.map(sentence)].join(" "));
  } catch (error) {
    byId("download-error").textContent = sentence(error.message);
  }
};

byId("download").onclick = () => {
  const emptyCells = state.puzzle.cells.flat().filter((cell) => cell === OPEN).length;
  const unfinished = [];
  if (emptyCells) unfinished.push(counted(emptyCells, "empty cell"));
  if (cluesToDo(state.puzzle)) unfinished.push(`clues, ${cluesToDo(state.puzzle)}`);
  byId("unfinished").textContent = unfinished.length ? `Unfinished: ${unfinished.join("; ")}.` : "";
  showDialog(dialog);
  fields.enumerations.checked = showsLengths();
};

byId("try").onclick = async () => {
  // A browser lets a page open a tab only during a click, and not once the reply is in.
  const tab = window.open("about:blank");
  try {
    const { notices } = await post("try", asked("html"));
    if (!tab) throw new Error("the browser did not let the editor open a tab");
    tab.opener = null;
    tab.location = new URL("trial", location.href).href;
    toast(notices.map(sentence).join(" "));
  } catch (error) {
    tab?.close();
    toast(sentence(error.message));
  }
};
