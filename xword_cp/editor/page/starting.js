// The dialog that begins a puzzle.

import { searchAndChoose } from "./choosing.js";
import { byId, focusGrid, toast } from "./dom.js";
import { layoutOf } from "./layout.js";
import { post } from "./server.js";
import { edit, state } from "./store.js";

const dialog = byId("start");
const form = dialog.querySelector("form");
const fields = form.elements;

/** The cursor at a puzzle's first slot, as changes to the state. */
export const cursorAtStart = (puzzle) => {
  const [slot] = layoutOf(puzzle).slots;
  return { cursor: slot?.places[0] ?? [0, 0], across: slot?.across ?? true, anchor: null };
};

/** Resolves to a file's name and its content in base 64, as a request has them. */
function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    if (file.size > state.limits.bytes) {
      reject(new Error(`${file.name} is too large for the editor`));
    } else {
      reader.readAsDataURL(new Blob([file]));
    }
  });
}

async function begin(content) {
  const { document: puzzle, notice } = await post("begin", content);
  toast(notice);
  return puzzle;
}

// A word, and perhaps a clue after a tab, a comma, a semicolon, a colon, = or a spaced dash.
const WORD_AND_CLUE = /^(.*?)(?:(?:[\t,;:=]| [-–—] )(.*))?$/;

/** Turn a typed list into CSV, since people part words from clues in several ways in one list. */
function asCsv(text) {
  const quoted = (part) => `"${part.trim().replaceAll('"', '""')}"`;
  function row(line) {
    if (!line.trim()) return "";
    const [, word, clue = ""] = WORD_AND_CLUE.exec(line);
    return `${quoted(word)},${quoted(clue)}`;
  }
  const lines = text.split(/[\n\u2028\u2029]/);
  return lines.map(row).join("\n");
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
    const theme = fields.theme.value
      .split(/[\n,]/)
      .map((entry) => entry.trim())
      .filter(Boolean);
    return searchAndChoose("Design a grid", "design", { ...shape(), theme });
  },
  async list() {
    let [file] = fields.list.files;
    if (!file && fields.words.value.trim()) {
      file = new File([asCsv(fields.words.value)], "the list");
    }
    return searchAndChoose("Lay out the list", "crisscross", file ? await upload(file) : {});
  },
};

/** Show the fields of the chosen way. The others are disabled too, so that none is required. */
function showWay() {
  for (const part of form.querySelectorAll("[data-ways]")) {
    part.hidden = part.disabled = !part.dataset.ways.includes(fields.way.value);
  }
  byId("start-error").textContent = "";
}

form.onchange = showWay;

form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    const puzzle = await WAYS[fields.way.value]();
    if (!puzzle) return;
    edit(puzzle, { ...cursorAtStart(puzzle), tab: "fill" });
    dialog.close();
    focusGrid();
  } catch (error) {
    byId("start-error").textContent = error.message;
  }
};

export function showStartDialog() {
  fields.rows.max = fields.columns.max = state.limits.side;
  byId("start-cancel").hidden = !state.puzzle;
  showWay();
  dialog.showModal();
}

// Without a puzzle there is nothing to go back to.
dialog.onclose = () => {
  if (!state.puzzle) showStartDialog();
};
byId("new").onclick = showStartDialog;
