// What any page to solve has: its data, its saved progress, its status line and its menus.

import { elementAt, fitBoard } from "../shared/board.js";
import { byId, setIfChanged } from "../shared/dom.js";
import { unscrambled } from "./answers.js";

export const data = JSON.parse(byId("data").textContent);
export const headings = data.headings;
export const secrets = unscrambled(data.secrets, data.id);
export const board = byId("board");

const STORAGE_KEY = `xword-cp:${data.id}`;

// A browser may refuse storage, as in a private window or a mail program. The page works without.
export function savedProgress() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

export function saveProgress(progress) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(progress));
  } catch {
    // See above.
  }
}

/** Show a line under the current clue. The `mood` is a class that colours it. */
export function say(text, mood = "") {
  setIfChanged(byId("status"), "textContent", text);
  byId("status").className = mood;
}

/** Only revealing everything is asked about first. */
export const mayReveal = (part) =>
  part !== "all" || confirm(`${headings.reveal}: ${headings.all}?`);

export const placeName = ([row, column]) =>
  `${headings.row} ${row + 1}, ${headings.column} ${column + 1}`;

/** Keep the board as large as its frame allows. Cells smaller than `leastPixels` make it scroll. */
export function keepFitted(leastPixels) {
  const frame = board.parentElement;
  frame.style.cssText = `${board.style.cssText}; --least: ${leastPixels}px`;
  fitBoard(board, leastPixels);
  new ResizeObserver(() => fitBoard(board, leastPixels)).observe(frame);
}

/** Scroll a cell into view, below the bar that stays at the top. */
export function showCell(place) {
  const cell = elementAt(board, place);
  cell.style.scrollMargin = `${byId("bar").offsetHeight + 8}px 8px 8px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Work the buttons that have a `data-action`. Each action is given its button's `data-part`. */
export function listenToButtons(actions) {
  for (const element of document.querySelectorAll("[data-action]")) {
    // A button that took the focus would put a phone's keyboard away.
    element.onmousedown = (event) => event.preventDefault();
    element.onclick = () => {
      element.closest("details")?.removeAttribute("open");
      actions[element.dataset.action](element.dataset.part);
    };
  }
}

addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});
addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && event.target.closest("details[open]");
  if (!menu) return;
  menu.open = false;
  menu.firstChild.focus();
});

// On an iPhone the keyboard covers a part of the page, so the page is fitted to what is left.
function fitToViewport() {
  const { height, offsetTop, scale } = visualViewport;
  document.body.style.cssText = scale > 1.01 ? "" : `top: ${offsetTop}px; height: ${height}px`;
}
visualViewport.addEventListener("resize", fitToViewport);
visualViewport.addEventListener("scroll", fitToViewport);
