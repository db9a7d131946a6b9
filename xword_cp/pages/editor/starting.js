// The dialog that begins a puzzle.

import { firstView } from "../shared/cursor.js";
import { byId } from "../shared/dom.js";
import { searchAndChoose } from "./choosing.js";
import { showDialog } from "./gestures.js";
import { sendDraft } from "./keeping.js";
import { listed, showPreview, upload } from "./listing.js";
import { post } from "./server.js";
import { edit, state } from "./store.js";
import { focusGrid, toast } from "./telling.js";
import { sentence } from "./wording.js";

const dialog = byId("start");
const form = dialog.querySelector("form");
const fields = form.elements;
// A dense grid of this size holds the most of someone's own words in the time.
const SIDE_FOR_WANTED = 13;

async function begin(content) {
  const { document: puzzle, notice } = await post("begin", content);
  toast(notice);
  return puzzle;
}

const shape = () => ({
  size: [fields.rows.valueAsNumber, fields.columns.valueAsNumber],
  symmetry: fields.symmetry.value,
  style: fields.style.value,
});

// Each way to begin resolves to the new puzzle, or to null if the user accepts none.
const WAYS = {
  empty: () => begin(shape()),
  file: async () => begin(await upload(fields.puzzle.files[0])),
  theme() {
    // A comma with a space after it is a phrase's own, as in HELLO, DOLLY.
    const theme = fields.theme.value
      .split(/\n|,(?! )/)
      .map((entry) => entry.trim())
      .filter(Boolean);
    return searchAndChoose("Design a grid", "design", { ...shape(), theme });
  },
  wanted: async () =>
    searchAndChoose("Fit your words in", "design", { ...shape(), ...(await listed()) }),
  list: async () => searchAndChoose("Lay out the list", "crisscross", await listed()),
};

const changedFields = new Set(); // The names of those that the user has set.

/** Give the fields that the user has left alone the values that suit the way and the style. */
function suggestShape() {
  const suggest = (name, value) => changedFields.has(name) || (fields[name].value = value);
  const isWanted = fields.way.value === "wanted";
  // A letter that the editor's own list lacks could cross no other word.
  if (!changedFields.has("plain")) fields.plain.checked = isWanted && state.list.plain;
  suggest("style", isWanted ? "dense" : "american");
  suggest("symmetry", fields.style.value === "dense" ? "none" : "rotational");
  for (const name of ["rows", "columns"]) {
    suggest(name, fields.style.value === "dense" ? SIDE_FOR_WANTED : fields[name].defaultValue);
  }
}

/** Show the fields of the chosen way. The others are disabled too, so that none is required. */
function showWay() {
  for (const part of form.querySelectorAll("[data-ways]")) {
    part.hidden = part.disabled = !part.dataset.ways.includes(fields.way.value);
  }
  byId("start-error").textContent = "";
  suggestShape();
}

form.oninput = (event) => changedFields.add(event.target.name);
form.onchange = (event) => {
  showWay();
  if (["way", "list", "plain"].includes(event.target.name)) showPreview();
};

let isBeginning = false;

form.onsubmit = async (event) => {
  event.preventDefault();
  if (isBeginning) return;
  isBeginning = true;
  try {
    const puzzle = await WAYS[fields.way.value]();
    if (!puzzle) return;
    edit(puzzle, { ...firstView(puzzle), anchor: null, tab: "fill" });
    dialog.close();
    focusGrid();
  } catch (error) {
    byId("start-error").textContent = sentence(error.message);
  } finally {
    isBeginning = false;
  }
};

export function showStartDialog() {
  sendDraft(); // The server keeps a copy of the present puzzle, so it must have all of it.
  fields.rows.max = fields.columns.max = state.limits.side;
  byId("start-cancel").hidden = !state.puzzle;
  changedFields.clear();
  // A list is work, and is wanted again to mend a line or to try another way.
  const typedList = fields.words.value;
  showDialog(dialog);
  fields.words.value = typedList;
  showWay();
  showPreview();
}

// Without a puzzle there is nothing to go back to.
dialog.onclose = () => {
  if (!state.puzzle) dialog.showModal();
};
byId("new").onclick = showStartDialog;
