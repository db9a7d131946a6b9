// Telling the user something, and asking.

import { button, byId } from "../shared/dom.js";
import { focusField } from "../shared/keys.js";
import { showDialog } from "./gestures.js";

export const focusGrid = () => focusField(byId("keys"));

// A toast stays long enough to be noticed, and then for as long as it takes to read.
const TOAST_MILLISECONDS = 4000;
const MILLISECONDS_PER_LETTER = 60;

let toastTimer;

/** Show a notice in the corner for a while. */
export function toast(text) {
  if (!text) return;
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  const milliseconds = TOAST_MILLISECONDS + MILLISECONDS_PER_LETTER * text.length;
  toastTimer = setTimeout(() => (byId("toast").hidden = true), milliseconds);
}

/** Ask in a dialog. Resolves to the key of the answer that was chosen, or to "" for Cancel. */
export function askUser(question, answers) {
  const dialog = byId("question");
  const choice = ([value, text]) => button(text, () => dialog.close(value), value ? "primary" : "");
  const refusal = Object.keys(answers).length ? "Cancel" : "Close";
  byId("question-text").textContent = question;
  byId("answers").replaceChildren(...Object.entries({ "": refusal, ...answers }).map(choice));
  showDialog(dialog);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
