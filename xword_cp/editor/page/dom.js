// Small helpers for the page. Text only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Upper case, but for a letter that would become two, such as ß. */
export const capital = (text) =>
  [...text].map((x) => (x.toUpperCase().length === x.length ? x.toUpperCase() : x)).join("");

export const shownEntry = (entry) => capital(entry).replaceAll("?", "·");

export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

export function focusGrid() {
  byId("keys").blur(); // After a click in a dialog it may have the focus, but not the caret.
  byId("keys").focus({ preventScroll: true });
}

let toastTimer;

export function toast(text) {
  if (!text) return;
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 4000 + 60 * text.length);
}

/** Resolves to the key of the answer that was chosen, or to "" for none. */
export function ask(question, answers) {
  const dialog = byId("question");
  const choice = ([value, text]) => button(text, () => dialog.close(value), value ? "primary" : "");
  byId("question-text").textContent = question;
  byId("answers").replaceChildren(...Object.entries({ "": "Cancel", ...answers }).map(choice));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
