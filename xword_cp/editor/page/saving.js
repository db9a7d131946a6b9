// The draft, which follows every change; saving; and downloads.

import { unfinishedClues } from "./clues.js";
import { ask, byId, counted, make, sentence, toast } from "./dom.js";
import { OPEN } from "./layout.js";
import { Lost, post } from "./server.js";
import { gridChanged, state, update, watch } from "./store.js";

const [PATIENCE_MILLISECONDS, RETRY_MILLISECONDS] = [300, 3000];

let kept = null;
let busy = false;

export function showFile({ file, draft, saved, notice }) {
  byId("file").textContent = file;
  byId("kept").textContent = saved ? "Saved" : "Not saved; the draft has it";
  byId("kept").title = saved ? "" : draft;
  toast(notice);
}

/** One request at a time, and then the newest puzzle, so that they cannot overtake each other. */
async function keep() {
  if (busy) return;
  busy = true;
  try {
    while (kept !== state.puzzle) {
      const { puzzle } = state;
      const answer = await post("draft", puzzle);
      kept = puzzle;
      showFile(answer);
      if (!gridChanged({ puzzle })) update({ findings: answer.findings });
      if (answer.alarm) throw new Error(answer.alarm);
      byId("alarm").textContent = "";
    }
  } catch (error) {
    if (error instanceof Lost) return;
    byId("kept").textContent = "Not saved";
    byId("alarm").textContent =
      `No draft is being kept: ${error.message}. Download the puzzle to be safe.`;
    setTimeout(keepAgain, RETRY_MILLISECONDS);
  } finally {
    busy = false;
  }
}

function keepAgain() {
  kept = null;
  keep();
}

export async function save() {
  try {
    for (const agreed = []; ; ) {
      const answer = await post("save", { document: state.puzzle, agreed });
      if (!answer.question) {
        showFile(answer);
        return keepAgain(); // The server now has this puzzle, though the user may have typed on.
      }
      agreed.push(await ask(answer.question, answer.answers));
      if (!agreed.at(-1)) return;
    }
  } catch (error) {
    if (!(error instanceof Lost))
      ask(`Not saved: ${error.message}. You can still download it.`, {});
  }
}

async function download(event) {
  event.preventDefault();
  const { paper, enumerations, bank } = event.target.elements;
  const [ending, sheet] = event.submitter.value.split(" ");
  const options = {
    paper: paper.value,
    enumerations: enumerations.checked,
    word_bank: bank.checked,
  };
  byId("download-error").textContent = "";
  try {
    const file = await post("download", { document: state.puzzle, ending, sheet, ...options });
    const bytes = Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0));
    const link = make("a", { href: URL.createObjectURL(new Blob([bytes])), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    byId("downloads").close();
    toast([`Downloaded ${file.name}.`, ...file.notices.map(sentence)].join(" "));
  } catch (error) {
    byId("download-error").textContent = error.message;
  }
}

byId("save").onclick = save;
byId("downloads").onsubmit = download;
byId("download").onclick = () => {
  const open = state.puzzle.cells.flat().filter((cell) => cell === OPEN).length;
  const left = [
    open && counted(open, "empty cell"),
    unfinishedClues() && `clues, ${unfinishedClues()}`,
  ];
  byId("unfinished").textContent = left.some(Boolean)
    ? `Unfinished: ${left.filter(Boolean).join("; ")}.`
    : "";
  byId("download-error").textContent = "";
  byId("downloads").showModal();
};

addEventListener("beforeunload", (event) => byId("alarm").textContent && event.preventDefault());

// The solver's first answer about a new grid goes before its draft, unless that takes long.
watch(["puzzle", "words"], (before) => {
  if (gridChanged(before)) kept = null; // Even if it is undone, since the findings have gone.
  if (state.words) keep();
  else setTimeout(keep, PATIENCE_MILLISECONDS);
});
