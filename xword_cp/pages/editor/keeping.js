// Sends each revision for the draft, and shows where the work is.

import { button, byId, setIfChanged } from "../shared/dom.js";
import { headline, isSafe, warning, whereabouts } from "./account.js";
import { offerFile } from "./downloading.js";
import { showDialog } from "./gestures.js";
import { rescued } from "./rescue.js";
import { loadFromDisk, save } from "./saving.js";
import { ServerLost, postBriefly } from "./server.js";
import { solverInputChanged, state, update, watch } from "./store.js";
import { toast } from "./telling.js";

// A draft waits for a pause in the typing, since the solver's answers are wanted sooner,
const PAUSE_MILLISECONDS = 250;
// but no longer than this.
const LONGEST_WAIT_MILLISECONDS = 1000;

let isSending = false;
let pauseTimer;
let longestTimer = null;
let findingsOf = null; // The revision and the list that the findings are of.

const isDue = () =>
  state.puzzle &&
  state.link === "up" &&
  (state.account.revision !== state.revision ||
    findingsOf?.revision !== state.revision ||
    findingsOf.list !== state.list);

/** Send the puzzle for its draft, and get its findings. One such request goes at a time. */
export async function sendDraft() {
  clearTimeout(pauseTimer);
  clearTimeout(longestTimer);
  longestTimer = null;
  if (isSending || !isDue()) return;
  isSending = true;
  const { puzzle, revision, list } = state;
  try {
    const { findings } = await postBriefly("draft", { document: puzzle, revision });
    findingsOf = { revision, list };
    update(solverInputChanged({ puzzle, list }) ? { refusal: null } : { refusal: null, findings });
  } catch (error) {
    if (!(error instanceof ServerLost)) update({ refusal: error.message });
  }
  isSending = false;
  // After a failure it is tried again with each ping, which brings a new account.
  if (state.revision !== revision || state.list !== list) sendSoon();
}

function sendSoon() {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(sendDraft, PAUSE_MILLISECONDS);
  longestTimer ??= setTimeout(sendDraft, LONGEST_WAIT_MILLISECONDS);
}

function downloadRescued() {
  const name = state.account.file.replace(/(\.\w+)?$/, ".rescued.ipuz");
  offerFile(name, rescued(state.puzzle));
  toast(`Downloaded ${name}. To go on with it, choose New, and then File.`);
}

const OFFERS = {
  download: ["Download the puzzle", downloadRescued],
  load: ["Open that version", loadFromDisk],
  save: ["Save it again", () => save()],
};

let shownWarning;

function draw() {
  const { account, link } = state;
  setIfChanged(byId("file"), "textContent", account.file);
  setIfChanged(byId("save-state"), "textContent", headline(state));
  byId("save-state").title = state.puzzle ? whereabouts(state) : "";

  if (link === "taken") {
    byId("lost-work").textContent = whereabouts(state);
    byId("lost-download").hidden = isSafe(state);
    if (!byId("lost").open) showDialog(byId("lost"));
  }
  const { text = "", offers = [] } = (link !== "taken" && warning(state)) || {};
  // The same banner is left alone, or a screen reader would repeat it.
  if (shownWarning === String([text, offers])) return;
  shownWarning = String([text, offers]);
  const buttons = offers.map((offer) => button(...OFFERS[offer]));
  byId("alarm").replaceChildren(...(text ? [text, ...buttons] : []));
}

// Nothing may be typed that could not be kept, so this dialog stays until the page is loaded anew.
byId("lost").onclose = draw;
byId("lost-download").onclick = downloadRescued;
byId("reload").onclick = () => location.reload();

addEventListener("beforeunload", (event) => {
  if (isSafe(state)) return;
  sendDraft();
  event.preventDefault();
});
addEventListener("blur", sendDraft); // The user may be on the way to press Ctrl-C.

watch(["revision", "list"], sendSoon);
watch(["account", "link"], () => {
  if (longestTimer === null && isDue()) sendSoon();
});
watch(["revision", "account", "link", "refusal"], draw);
