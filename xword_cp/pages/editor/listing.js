// The user's list in the dialog that begins a puzzle: typed or from a file, with what is read of it.

import { byId, make } from "../shared/dom.js";
import { post } from "./server.js";
import { state } from "./store.js";
import { counted, sentence } from "./wording.js";

// The preview waits for a pause in the typing.
const PAUSE_MILLISECONDS = 250;

const fields = byId("start").querySelector("form").elements;
const preview = byId("preview");
let timer;
let previews = 0;

/** Resolves to a file's name and its content in base 64, as a request has them. */
export function upload(file) {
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

/** Resolves to the list as a request has it. What was typed goes as a file, just as it is. */
export async function listed() {
  const typed = fields.words.value.replace(/[\u2028\u2029]/g, "\n");
  const file = fields.list.files[0] ?? (typed.trim() && new File([typed], "the list"));
  const options = { wants: fields.way.value === "wanted", fold_accents: fields.plain.checked };
  return { ...(file && (await upload(file))), ...options };
}

function rowsOf({ total, entries, left_out: leftOut, notices }) {
  const row = (word, text, className = "") =>
    make(
      "li",
      { className },
      make("b", { dir: "auto" }, word),
      make("span", { dir: "auto" }, text),
    );
  const lost = Object.entries(leftOut);
  const tally = `${counted(total, "word")} read${lost.length ? `, ${lost.length} left out` : ""}`;
  return [
    make("li", { className: "quiet" }, [tally, ...notices].map(sentence).join(" ")),
    ...lost.map(([word, why]) => row(word, `left out: ${why}`, "lost")),
    ...entries.map(([word, clue]) => row(word, clue)),
  ];
}

export async function showPreview() {
  previews += 1;
  const number = previews;
  let rows = [];
  try {
    const list = await listed();
    if (list.name) rows = rowsOf(await post("preview", list));
  } catch (error) {
    rows = [make("li", { className: "lost" }, sentence(error.message))];
  }
  if (number === previews) preview.replaceChildren(...rows);
}

// The list is whichever was given last, and the other is cleared to show that.
fields.words.addEventListener("input", () => {
  fields.list.value = "";
  clearTimeout(timer);
  timer = setTimeout(showPreview, PAUSE_MILLISECONDS);
});
fields.list.addEventListener("change", () => {
  if (fields.list.files.length) fields.words.value = "";
});
