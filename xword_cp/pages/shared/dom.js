// Small helpers for a page. A user's text only ever becomes a text node, never HTML.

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
