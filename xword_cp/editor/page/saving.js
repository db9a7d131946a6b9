// The draft, which follows every change; saving; and downloads.

import { cluesToDo } from "./clues.js";
import { askUser, byId, counted, make, sentence, toast } from "./dom.js";
import { OPEN } from "./layout.js";
import { ServerLost, post } from "./server.js";
import { solverInputChanged, state, update, watch } from "./store.js";

// A draft waits this long at most for the solver's first reply, which the user wants sooner.
const DRAFT_DELAY_MILLISECONDS = 300;
// A draft that could not be written is tried again this often, until the disk has room.
const RETRY_MILLISECONDS = 3000;
// A download's address must last until the browser has started to read it.
const DOWNLOAD_MILLISECONDS = 60_000;

let drafted = null; // The puzzle that the server has been sent last.
let isDrafting = false;

export function showFile({ file, draft, saved, notice }) {
  byId("file").textContent = file;
  byId("save-state").textContent = saved ? "Saved" : "Not saved; the draft has it";
  byId("save-state").title = saved ? "" : draft;
  toast(notice);
}

/**
 * Send the puzzle for its draft, and get its findings. One request goes at a time, each with the
 * newest puzzle, so that an older one cannot overtake it.
 */
async function updateDraft() {
  if (isDrafting) return;
  isDrafting = true;
  try {
    while (drafted !== state.puzzle) {
      const { puzzle } = state;
      const reply = await post("draft", puzzle);
      drafted = puzzle;
      showFile(reply);
      if (!solverInputChanged({ puzzle })) update({ findings: reply.findings });
      if (reply.alarm) throw new Error(reply.alarm);
      byId("alarm").textContent = "";
    }
  } catch (error) {
    if (error instanceof ServerLost) return;
    byId("save-state").textContent = "Not saved";
    byId("alarm").textContent =
      `No draft is being kept: ${error.message}. Download the puzzle to be safe.`;
    setTimeout(resendDraft, RETRY_MILLISECONDS);
  } finally {
    isDrafting = false;
  }
}

function resendDraft() {
  drafted = null;
  updateDraft();
}

/** Save the puzzle. The server may first have questions, and is sent all the answers so far. */
export async function save() {
  const agreed = [];
  try {
    while (true) {
      const reply = await post("save", { document: state.puzzle, agreed });
      if (!reply.question) {
        showFile(reply);
        resendDraft(); // The server now has the saved puzzle, but the user may have typed on.
        return;
      }
      const answer = await askUser(reply.question, reply.answers);
      if (!answer) return;
      agreed.push(answer);
    }
  } catch (error) {
    if (error instanceof ServerLost) return;
    askUser(`Not saved: ${error.message}. You can still download it.`, {});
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
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
    byId("downloads").close();
    toast([`Downloaded ${file.name}.`, ...file.notices.map(sentence)].join(" "));
  } catch (error) {
    byId("download-error").textContent = error.message;
  }
}

byId("save").onclick = save;
byId("downloads").onsubmit = download;
byId("download").onclick = () => {
  const emptyCells = state.puzzle.cells.flat().filter((cell) => cell === OPEN).length;
  const unfinished = [];
  if (emptyCells) unfinished.push(counted(emptyCells, "empty cell"));
  if (cluesToDo()) unfinished.push(`clues, ${cluesToDo()}`);
  byId("unfinished").textContent = unfinished.length ? `Unfinished: ${unfinished.join("; ")}.` : "";
  byId("download-error").textContent = "";
  byId("downloads").showModal();
};

// While no draft is being kept, the browser asks before it closes the page.
addEventListener("beforeunload", (event) => {
  if (byId("alarm").textContent) event.preventDefault();
});

watch(["puzzle", "words"], (before) => {
  // A change drops the findings, so even one that is undone at once needs a request for them.
  if (solverInputChanged(before)) drafted = null;
  if (state.words) updateDraft();
  else setTimeout(updateDraft, DRAFT_DELAY_MILLISECONDS);
});
