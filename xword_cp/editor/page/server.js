// Requests to the editor's server. The token is in the page's address, and so in theirs.

import { byId } from "./dom.js";
import { state } from "./store.js";

const PING_MILLISECONDS = 1500;

let turn = "";
let asked = 0;
let question = new AbortController();

/** The server is gone or taken, which the page has already said. */
export class Lost extends Error {}

function lose(cause) {
  const dialog = byId("lost");
  dialog.dataset.cause = cause;
  if (!dialog.open) dialog.showModal();
  return new Lost("");
}

async function request(name, content, signal) {
  const body = JSON.stringify(content);
  if (new TextEncoder().encode(body).length > state.limits?.bytes)
    throw new Error("this is too large for the editor");
  const headers = { "x-turn": turn, "x-number": ++asked };
  const response = await fetch(name, { method: "POST", headers, body, signal }).catch((error) => {
    throw signal?.aborted ? error : lose("stopped");
  });
  if (response.ok) return response;
  if (response.status === 400) throw new Error((await response.json()).error);
  if (response.status >= 500) throw new Error("the server failed; its terminal says why");
  throw lose(response.status === 409 ? "taken" : "stopped");
}

export const post = async (name, content = {}) => (await request(name, content)).json();

export async function open() {
  const opened = await post("open");
  turn = opened.turn;
  // So that the user learns of a lost server before typing, not after.
  setInterval(() => byId("lost").open || post("ping").catch(() => {}), PING_MILLISECONDS);
  return opened;
}

export const cancelQuestion = () => question.abort();

/** Hand each answer to `hear`, until the next question is asked. Was this one heard to its end? */
export async function stream(name, content, hear) {
  cancelQuestion();
  const { signal } = (question = new AbortController());
  try {
    const response = await request(name, content, signal);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const read = () =>
      reader.read().catch((error) => {
        throw signal.aborted ? error : lose("stopped");
      });
    for (let rest = "", part; !(part = await read()).done; ) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop();
      for (const answer of lines.map((line) => JSON.parse(line))) {
        if (answer.error) throw new Error(answer.error);
        if (!signal.aborted) hear(answer);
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
