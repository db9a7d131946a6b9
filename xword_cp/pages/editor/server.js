// Requests to the editor's server. Their addresses are relative, so they have the page's token.
//
// A *question* is a request that takes a search, and gets a stream of replies. There is one at a
// time, and a new one cancels the one before. Every request keeps the state's `link` and `account`
// up to date: see account.js.

import { state, update } from "./store.js";
import { toast } from "./telling.js";

// The page asks this often whether the server is there, and what the disk holds.
const PING_MILLISECONDS = 1500;
// A server that has not answered a ping or a draft after this long is taken to be away.
const PATIENCE_MILLISECONDS = 4000;

let turn = ""; // The server answers only the tab that was opened last, which it knows by this.
let requestCount = 0; // Requests can overtake each other, so each has a number.
let latestAccount = 0; // So can replies.
let question = new AbortController();

/** The server does not answer, or another tab has it. The page already says so. */
export class ServerLost extends Error {}

function lost(link) {
  if (state.link !== "taken") update({ link });
  return new ServerLost("the editor does not answer");
}

/** Wait for the network. If it fails, and not because the page gave up, the server is away. */
const received = (promise, signal) =>
  promise.catch((error) => {
    throw signal?.aborted && signal.reason.name !== "TimeoutError" ? error : lost("down");
  });

async function request(name, content, signal) {
  const body = new TextEncoder().encode(JSON.stringify(content));
  if (state.limits && body.length > state.limits.bytes) {
    throw new Error("this is too large for the editor");
  }
  requestCount += 1;
  const headers = { "x-turn": turn, "x-number": requestCount };
  const response = await received(fetch(name, { method: "POST", headers, body, signal }), signal);
  if (response.ok) return response;
  if (response.status === 400) throw new Error((await response.json()).error);
  if (response.status === 500) throw new Error("the server failed; its terminal says why");
  throw lost(response.status === 409 ? "taken" : "down");
}

export async function post(name, content = {}, signal = undefined) {
  const reply = await received((await request(name, content, signal)).json(), signal);
  if (reply?.taken > latestAccount && state.link !== "taken") {
    latestAccount = reply.taken;
    update({ account: reply.account, link: "up" });
  }
  if (reply?.taken) toast(reply.notice);
  return reply;
}

/** For a request that takes no time, unless something is wrong. */
export const postBriefly = (name, content) =>
  post(name, content, AbortSignal.timeout(PATIENCE_MILLISECONDS));

export async function open() {
  const opened = await post("open");
  turn = opened.turn;
  setTimeout(ping, PING_MILLISECONDS);
  return opened;
}

async function ping() {
  await postBriefly("ping").then(showCompiling, () => {});
  if (state.link !== "taken") setTimeout(ping, PING_MILLISECONDS);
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
