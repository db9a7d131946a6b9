// Solving a word search. The solver marks a word by its two ends, in either order.

import { drawBoard, elementAt, placeOf } from "../shared/board.js";
import { nextPlace } from "../shared/cursor.js";
import { byId, make, setIfChanged } from "../shared/dom.js";
import { arrowOf, isCommand } from "../shared/keys.js";
import { cellAt } from "../shared/layout.js";
import { lineBetween, nearestEnd } from "./lines.js";
import {
  board,
  data,
  headings,
  keepFitted,
  listenToButtons,
  mayReveal,
  placeName,
  saveProgress,
  savedProgress,
  say,
  secrets,
  showCell,
} from "./page.js";

const COLOURS = ["#d62728", "#1f77b4", "#2ca02c", "#9467bd", "#e8710a", "#0097a7", "#d81b9c"];

const puzzle = {
  cells: data.rows.map((row) => [...row]),
  rightToLeft: data.rightToLeft,
  circles: [],
  shades: [],
  bars: [],
  numbers: {},
};
const size = [puzzle.cells.length, puzzle.cells[0].length];
const items = [...document.querySelectorAll("#lists li")]; // One for each word.
const loops = make("div", { className: "loops" });

const lettersOf = (line) => line.map((place) => cellAt(puzzle, place)).join("");
const words = secrets.words.map(([start, end, name]) => ({
  ends: [start, end],
  letters: lettersOf(lineBetween(start, end)),
  name,
}));

let found = new Map(); // By a word's number, the ends that it was marked with.
let cursor = [0, 0];
let anchor = null; // The first end, while the second is still to come.
let isDragging = false;

/** The numbers of the words that a line spells. One that is in a longer word counts there too. */
function wordsBetween(start, end) {
  const line = lineBetween(start, end) ?? [];
  const spelt = [lettersOf(line), lettersOf(line.reverse())];
  return [...words.keys()].filter((number) => spelt.includes(words[number].letters));
}

function loop([[row, column], [lastRow, lastColumn]], colour) {
  const [down, along] = [lastRow - row, lastColumn - column];
  const element = make("div", { className: "loop" });
  element.style.cssText =
    `--row: ${row}; --column: ${column}; --length: ${Math.hypot(down, along)};` +
    `--angle: ${Math.atan2(down, along)}rad; --colour: ${colour}`;
  return element;
}

const colourOf = (number) => COLOURS[number % COLOURS.length];

function draw() {
  const drawn = [...found].map(([number, ends]) => loop(ends, colourOf(number)));
  if (anchor) drawn.push(loop([anchor, nearestEnd(anchor, cursor, ...size)], "#1d2430"));
  loops.replaceChildren(...drawn);
  board.querySelector(".cursor")?.classList.remove("cursor");
  elementAt(board, cursor).classList.add("cursor");
  const where = `${cellAt(puzzle, cursor)}, ${placeName(cursor)}`;
  setIfChanged(byId("position"), "textContent", where);
}

/** `news` names the words that have just been found. */
function changed(news = "") {
  saveProgress([...found]);
  items.forEach((item, number) => {
    const isFound = found.has(number);
    item.classList.toggle("found", isFound);
    item.querySelector("ins").textContent = isFound
      ? `✓ ${data.definitions ? words[number].name : ""}`
      : "";
  });
  const tally = make("b", { dir: "ltr" }, `${found.size} / ${words.length}`);
  // On a phone the help is far below the grid, so it shows here until it has been understood.
  const [firstSentence] = headings.marking.split(/(?<=\.) /);
  const text = found.size ? news : firstSentence;
  byId("current").replaceChildren(tally, " ", make("span", { dir: "auto" }, text));
  const isSolved = found.size === words.length;
  say(isSolved ? `${headings.solved} ${secrets.message}`.trim() : "", "good");
  draw();
}

/** Take the line from the anchor to `end`. Return whether it spells a word. */
function markUpTo(end) {
  const numbers = wordsBetween(anchor, end);
  const fresh = numbers.filter((number) => !found.has(number));
  for (const number of fresh) found.set(number, [anchor, end]);
  anchor = null;
  changed(fresh.map((number) => words[number].name).join(", "));
  return numbers.length > 0;
}

/** A tap, or Enter, marks an end. One that completes no word starts another, unless it undoes. */
function markEnd(place) {
  const first = anchor;
  cursor = place;
  const endsHere = first && (markUpTo(place) || String(first) === String(place));
  if (!endsHere) anchor = place;
  draw();
}

const placeUnder = (event) => placeOf(document.elementFromPoint(event.clientX, event.clientY));
let pressedAt = null;

board.onpointerdown = (event) => {
  pressedAt = event.isPrimary && event.button === 0 ? placeUnder(event) : null;
  isDragging = false;
  if (pressedAt) board.setPointerCapture(event.pointerId);
};
board.onpointermove = (event) => {
  const place = pressedAt && placeUnder(event);
  if (!place || (!isDragging && String(place) === String(pressedAt))) return;
  isDragging = true;
  anchor = pressedAt;
  cursor = place;
  draw();
};
board.onpointerup = () => {
  if (isDragging) markUpTo(nearestEnd(anchor, cursor, ...size));
  else if (pressedAt) markEnd(pressedAt);
  pressedAt = null;
  isDragging = false;
};
board.onpointercancel = () => {
  if (isDragging) anchor = null;
  pressedAt = null;
  isDragging = false;
  draw();
};
// A screen reader presses a cell with a click alone.
board.onclick = (event) => {
  if (event.detail === 0 && placeOf(event.target)) markEnd(placeOf(event.target));
};

board.onkeydown = (event) => {
  const arrow = arrowOf(event.key, puzzle);
  if (isCommand(event)) return;
  if (arrow) cursor = nextPlace(puzzle, cursor, ...arrow);
  else if (event.key === "Escape") anchor = null;
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (!event.repeat) markEnd(cursor);
  event.preventDefault();
  draw();
  showCell(cursor);
};

listenToButtons({
  reveal(part) {
    if (!mayReveal(part)) return;
    const missing = [...words.keys()].filter((number) => !found.has(number));
    const shown = part === "all" ? missing : missing.slice(0, 1);
    for (const number of shown) found.set(number, words[number].ends);
    changed(shown.length === 1 ? words[shown[0]].name : "");
  },
  clear() {
    if (!confirm(headings.sure)) return;
    found = new Map();
    anchor = null;
    changed();
  },
});

try {
  const isTrue = ([number, ends]) => wordsBetween(...ends).includes(number);
  found = new Map((savedProgress() ?? []).filter(isTrue));
} catch {
  // What is stored is not ours.
}
drawBoard(board, puzzle);
for (const cell of board.children) {
  const place = placeOf(cell);
  cell.setAttribute("role", "button");
  cell.setAttribute("aria-label", `${cellAt(puzzle, place)}, ${placeName(place)}`);
}
board.append(loops);
// A finger on the grid marks words and cannot scroll it, so it is never wider than the page.
keepFitted(1);
changed();
