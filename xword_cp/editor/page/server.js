// Requests to the editor's server. Their addresses are relative, so they have the page's token.
//
// A *question* is a request that takes a search, and gets a stream of replies. There is one at a
// time, and a new one cancels the one before.

import { byId } from "./dom.js";
import { state } from "./store.js";

// The page asks this often whether the server is there, so that the user knows before typing.
const PING_MILLISECONDS = 1500;

let turn = ""; // The server answers only the tab that was opened last, which it knows by this.
let requestCount = 0; // Requests can overtake each other, so each has a number.
let question = new AbortController();

/** The server has stopped, or another tab has taken it. A dialog has already told the user. */
export class ServerLost extends Error {}

/** Show the dialog for a `cause`, "stopped" or "taken", and return the error to throw. */
function reportLoss(cause) {
  const dialog = byId("lost");
  dialog.dataset.cause = cause;
  if (!dialog.open) dialog.showModal();
  return new ServerLost("");
}

/** Wait for the network. If it fails, and not because the page gave up, the server has stopped. */
const received = (promise, signal) =>
  promise.catch((error) => {
    throw signal?.aborted ? error : reportLoss("stopped");
  });

async function request(name, content, signal) {
  const body = JSON.stringify(content);
  if (state.limits && new TextEncoder().encode(body).length > state.limits.bytes) {
    throw new Error("this is too large for the editor");
  }
  requestCount += 1;
  const headers = { "x-turn": turn, "x-number": requestCount };
  const response = await received(fetch(name, { method: "POST", headers, body, signal }), signal);
  if (response.ok) return response;
  if (response.status === 400) throw new Error((await response.json()).error);
  if (response.status >= 500) throw new Error("the server failed; its terminal says why");
  throw reportLoss(response.status === 409 ? "taken" : "stopped");
}

export const post = async (name, content = {}) => (await request(name, content)).json();

export async function open() {
  const opened = await post("open");
  turn = opened.turn;
  setInterval(ping, PING_MILLISECONDS);
  return opened;
}

function ping() {
  if (!byId("lost").open) post("ping").then(showCompiling, () => {});
}

/** A first run compiles its search, and questions wait for that. The seconds are otherwise 0. */
function showCompiling({ compile_seconds: seconds }) {
  const text = seconds
    ? `Compiling the search. This takes about ${seconds} s, only this once.`
    : "";
  for (const note of document.querySelectorAll(".compiling")) {
    if (note.textContent !== text) note.textContent = text; // A screen reader repeats each change.
  }
}

export const cancelQuestion = () => question.abort();

/** Ask a question, and hand each reply to `onReply`. Resolves to false if it was cancelled. */
export async function askSolver(name, content, onReply) {
  cancelQuestion();
  question = new AbortController();
  const { signal } = question;
  try {
    const response = await request(name, content, signal);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinishedLine = "";
    while (true) {
      const { done, value } = await received(reader.read(), signal);
      if (done) break;
      const lines = (unfinishedLine + value).split("\n");
      unfinishedLine = lines.pop();
      for (const line of lines) {
        const reply = JSON.parse(line);
        if (reply.error) throw new Error(reply.error);
        if (!signal.aborted) onReply(reply);
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return !signal.aborted;
}

// Nothing may be typed that could not be kept, so the dialog stays until the page is loaded anew.
byId("lost").onclose = () => byId("lost").showModal();
byId("reload").onclick = () => location.reload();
