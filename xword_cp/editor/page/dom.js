// Small helpers for the page. A user's text only ever becomes a text node, never HTML.

export const byId = (id) => document.getElementById(id);

/** Make an element. A child that is false, null or empty is left out. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

/** Replace an element's children only if they differ, since that would take the focus away. */
export function setChildren(element, wanted) {
  const { children } = element;
  const isSame =
    wanted.length === children.length && wanted.every((child, index) => child === children[index]);
  if (!isSame) element.replaceChildren(...wanted);
}

/** Set a property only if it differs. A write may move a field's caret, or redo the layout. */
export function setIfChanged(element, name, value) {
  if (element[name] !== value) element[name] = value;
}

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Upper case, but for a letter that would become two, such as ß. */
export const capital = (text) =>
  [...text]
    .map((letter) =>
      letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
    )
    .join("");

export const shownEntry = (entry) => capital(entry).replaceAll("?", "·");

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text).replace(/\.?$/, ".");

/** Send the keys to the grid, which gets them through a hidden field. */
export function focusGrid() {
  byId("keys").blur(); // After a click in a dialog it may have the focus, but not the caret.
  byId("keys").focus({ preventScroll: true });
}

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
  byId("question-text").textContent = question;
  byId("answers").replaceChildren(...Object.entries({ "": "Cancel", ...answers }).map(choice));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
