// The dialog that begins a puzzle.

import { choose } from "./choosing.js";
import { byId, focusGrid, toast } from "./dom.js";
import { layoutOf } from "./layout.js";
import { post } from "./server.js";
import { edit, state } from "./store.js";

const dialog = byId("start");
const form = dialog.querySelector("form");
const fields = form.elements;

export const firstSlot = (puzzle) => {
  const [slot] = layoutOf(puzzle).slots;
  return { cursor: slot?.places[0] ?? [0, 0], across: slot?.across ?? true, anchor: null };
};

function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    if (file.size > state.limits.bytes)
      reject(new Error(`${file.name} is too large for the editor`));
    else reader.readAsDataURL(new Blob([file]));
  });
}

async function begin(content) {
  const { document: puzzle, notice } = await post("begin", content);
  toast(notice);
  return puzzle;
}

/** People part a word from its clue in several ways within one list. */
function asTable(text) {
  const parts = (line) => /^(.*?)(?:(?:[\t,;:=]| [-–—] )(.*))?$/.exec(line).slice(1);
  const cell = (part = "") => `"${part.trim().replaceAll('"', '""')}"`;
  const row = (line) => (line.trim() ? parts(line).map(cell).join(",") : "");
  return text
    .split(/[\n\u2028\u2029]/)
    .map(row)
    .join("\n");
}

const shape = () => ({
  size: [fields.rows.valueAsNumber, fields.columns.valueAsNumber],
  symmetry: fields.symmetry.value,
  style: fields.style.value,
});

const WAYS = {
  empty: () => begin(shape()),
  file: async () => begin(await upload(fields.puzzle.files[0])),
  theme() {
    const theme = fields.theme.value
      .split(/[\n,]/)
      .map((entry) => entry.trim())
      .filter(Boolean);
    return choose("Design a grid", "design", { ...shape(), theme });
  },
  async list() {
    const typed = fields.words.value.trim() && new File([asTable(fields.words.value)], "the list");
    const file = fields.list.files[0] ?? typed;
    return choose("Lay out the list", "crisscross", file ? await upload(file) : {});
  },
};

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
    edit(puzzle, { ...firstSlot(puzzle), tab: "fill" });
    dialog.close();
    focusGrid();
  } catch (error) {
    byId("start-error").textContent = error.message;
  }
};

export function start() {
  fields.rows.max = fields.columns.max = state.limits.side;
  byId("start-cancel").hidden = !state.puzzle;
  showWay();
  dialog.showModal();
}

// Without a puzzle there is nothing to go back to.
dialog.onclose = () => state.puzzle || start();
byId("new").onclick = start;
