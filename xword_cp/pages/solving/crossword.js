// Solving a crossword.
//
// The `puzzle` has the solver's letters. A slot's *group* is all the slots that its clue covers.

import { drawBoard, elementAt, placeOf } from "../shared/board.js";
import {
  afterArrow,
  afterClick,
  afterLetter,
  alongSlot,
  firstView,
  nextSlot,
  slotOf,
  viewAlongSlot,
  viewAt,
  viewInSlot,
} from "../shared/cursor.js";
import { byId, make, setIfChanged } from "../shared/dom.js";
import { focusField, listenToKeys } from "../shared/keys.js";
import {
  OPEN,
  allPlaces,
  cellAt,
  entryOf,
  idsOf,
  isLetter,
  isSolid,
  layoutOf,
} from "../shared/layout.js";
import { LETTER, capital, folded } from "../shared/text.js";
import { digest, plain } from "./answers.js";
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

// A finger needs a cell of this size, so a wider grid scrolls.
const LEAST_CELL_PIXELS = 22;

const field = byId("keys");
const { slots, numbers } = layoutOf(data.puzzle);
const whitePlaces = allPlaces(data.puzzle).filter((place) => !isSolid(cellAt(data.puzzle, place)));
const starters = idsOf(whitePlaces.filter((place) => isLetter(cellAt(data.puzzle, place))));
const clueItems = [...document.querySelectorAll(".clues li")]; // One for each slot, or none.

let puzzle = data.puzzle;
let view = firstView(puzzle);
let revealed = new Set();
let wrong = new Set();
let isTypingRebus = false;
let isWithinWord = false; // Whether the cursor has come to its cell by a letter being typed.

const loosely = (cell) => plain(cell, data.plainForms);
const answerAt = ([row, column]) => secrets.answers[row][column];
const isRight = (place) => loosely(cellAt(puzzle, place)) === loosely(answerAt(place));
const isFull = (places) => places.every((place) => isLetter(cellAt(puzzle, place)));
const groupOf = (slot) => (slot ? data.groups[slots.indexOf(slot)].map((each) => slots[each]) : []);
const currentSlot = () => slotOf(puzzle, view);

function isSolved() {
  const letters = whitePlaces.map((place) => loosely(cellAt(puzzle, place)));
  return digest(letters.join(" ")) === data.solution;
}

/** Change some cells, but no starter. `cellFor` gives each place its new cell. */
function write(places, cellFor) {
  const cells = puzzle.cells.map((row) => [...row]);
  for (const place of places.filter((each) => !starters.has(String(each)))) {
    cells[place[0]][place[1]] = cellFor(place);
    wrong.delete(String(place));
    revealed.delete(String(place));
  }
  puzzle = { ...puzzle, cells };
}

function keepProgress() {
  saveProgress({ cells: puzzle.cells, revealed: [...revealed], wrong: [...wrong], view });
}

function changed() {
  keepProgress();
  if (isSolved()) say(headings.solved, "good");
  else say(isFull(whitePlaces) && data.solution !== null ? headings.wrong : "", "bad");
  draw();
}

function setView(newView) {
  view = newView;
  isTypingRebus = false;
  isWithinWord = false;
}

function go(newView) {
  setView(newView);
  keepProgress();
  draw();
  showCell(view.cursor);
}

/** After a change of cells that also moves the cursor. */
function changedAndMoved() {
  changed();
  showCell(view.cursor);
}

function type(letter) {
  const cell = folded(letter, puzzle.turkish);
  // A word may be typed with its starters, or without them.
  const skips = () =>
    starters.has(String(view.cursor)) && loosely(cellAt(puzzle, view.cursor)) !== loosely(cell);
  while (skips() && !view.isPastEnd) view = afterLetter(puzzle, view);
  if (view.isPastEnd) return false;
  if (isTypingRebus) {
    write([view.cursor], (place) => cellAt(puzzle, place).replace(OPEN, "") + cell);
    changed();
  } else {
    write([view.cursor], () => cell);
    setView(nextInGroup(afterLetter(puzzle, view)));
    isWithinWord = !view.isPastEnd;
    changedAndMoved();
  }
  return true;
}

/** An answer that covers several slots runs on from one to the next. */
function nextInGroup(after) {
  const group = groupOf(currentSlot());
  const next = group[group.indexOf(currentSlot()) + 1];
  return after.isPastEnd && next ? viewInSlot(next) : after;
}

function erase(backwards) {
  const cell = cellAt(puzzle, view.cursor);
  if (isTypingRebus && backwards) {
    write([view.cursor], () => [...cell].slice(0, -1).join("") || OPEN);
    changed();
  } else {
    const stepsBack = backwards && (cell === OPEN || starters.has(String(view.cursor)));
    setView(viewAt((stepsBack && alongSlot(puzzle, view, -1)) || view.cursor, view.across));
    write([view.cursor], () => OPEN);
    changedAndMoved();
  }
}

/** Start to gather letters in the cursor's cell, or stop that and move on. */
function toggleRebus() {
  if (isTypingRebus) return go(afterLetter(puzzle, view));
  view = viewAt(view.cursor, view.across);
  isTypingRebus = true;
  draw();
}

/** The space in a phrase that is being typed does nothing. Any other turns the cursor. */
function space() {
  if (isWithinWord) isWithinWord = false;
  else go(viewAlongSlot(puzzle, view.cursor, !view.across));
}

function goToSlot(slot) {
  if (slot) go(viewInSlot(slot));
}

function placesIn(part) {
  if (part === "all") return whitePlaces;
  return part === "word" ? groupOf(currentSlot()).flatMap((slot) => slot.places) : [view.cursor];
}

const ACTIONS = {
  check(part) {
    const typed = placesIn(part).filter((place) => isLetter(cellAt(puzzle, place)));
    const mistakes = typed.filter((place) => !isRight(place));
    wrong = new Set([...wrong, ...idsOf(mistakes)]);
    if (mistakes.length) say(headings.wrong, "bad");
    else if (typed.length && !isSolved()) say(headings.right);
    keepProgress();
    draw();
  },
  reveal(part) {
    if (!mayReveal(part)) return;
    const places = placesIn(part).filter((place) => !isRight(place));
    write(places, answerAt);
    revealed = new Set([...revealed, ...idsOf(places)]);
    changed();
  },
  clear() {
    if (!confirm(headings.sure)) return;
    write(whitePlaces, () => OPEN);
    setView(firstView(puzzle));
    changedAndMoved();
  },
  rebus: toggleRebus,
  step: (by) => goToSlot(nextSlot(puzzle, view, Number(by))),
};

const slotName = (slot) => `${slot.number} ${slot.across ? headings.across : headings.down}`;

function cellName(place) {
  const id = String(place);
  const cell = cellAt(puzzle, place);
  const classes = elementAt(board, place).classList;
  return [
    isLetter(cell) ? capital(cell, puzzle.turkish) : headings.blank,
    classes.contains("circle") && headings.circled,
    classes.contains("shaded") && headings.shaded,
    wrong.has(id) && headings.wrong,
  ]
    .filter(Boolean)
    .join(", ");
}

function draw() {
  const slot = currentSlot();
  const places = groupOf(slot).flatMap((each) => each.places);
  const marks = { cursor: idsOf([view.cursor]), slot: idsOf(places) };
  // Once it is solved, the grid shows the accents that the solver has left off.
  const shown = secrets.answers && isSolved() ? { ...puzzle, cells: secrets.answers } : puzzle;
  drawBoard(board, shown, { ...marks, starter: starters, revealed, wrong });
  for (const place of whitePlaces) {
    const name = [numbers.get(String(place)), placeName(place), cellName(place)].filter(Boolean);
    elementAt(board, place).setAttribute("aria-label", name.join(", "));
  }
  const position = slot?.places.findIndex((place) => String(place) === String(view.cursor));
  const where = slot ? `${position + 1}/${slot.places.length}` : placeName(view.cursor);
  setIfChanged(byId("position"), "textContent", `${where}, ${cellName(view.cursor)}`);
  byId("rebus")?.setAttribute("aria-pressed", isTypingRebus);
  drawClues(slot);
}

let shownSlot = null;

function drawClues(current) {
  clueItems.forEach((item, index) => {
    item.classList.toggle("done", isFull(slots[index].places));
    item.classList.toggle("current", slots[index] === current);
  });
  const entries = new Set(slots.map((slot) => loosely(entryOf(puzzle, slot))));
  document.querySelectorAll(".words li").forEach((item, index) => {
    item.classList.toggle("found", entries.has(data.bank[index]));
  });
  if (current === shownSlot) return;
  shownSlot = current;
  // A slot that continues another shows that one's clue, and not just "See 1".
  const [first] = groupOf(current);
  const clue = clueItems[slots.indexOf(first)]?.querySelector("span").cloneNode(true);
  const name = groupOf(current).map(slotName).join(", ");
  byId("current").replaceChildren(make("b", { dir: "auto" }, name), " ", clue ?? "");
  const item = clueItems[slots.indexOf(current)];
  // Beside the grid each list scrolls by itself. Under it, the grid has to stay in view instead.
  const list = item?.parentElement;
  if (list) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

function restoreProgress() {
  const saved = savedProgress();
  const savedCell = ([row, column]) => saved?.cells?.[row]?.[column];
  write(whitePlaces, (place) => (typeof savedCell(place) === "string" ? savedCell(place) : OPEN));
  const ids = (list) => new Set(Array.isArray(list) ? list : []);
  revealed = ids(saved?.revealed);
  wrong = ids(saved?.wrong);
  const cursor = whitePlaces.find((place) => String(place) === String(saved?.view?.cursor));
  if (cursor) view = viewAlongSlot(puzzle, cursor, Boolean(saved.view.across));
}

const rebusKeys = byId("rebus") ? { Insert: toggleRebus } : {};
if (byId("rebus") && !data.signs.includes("+")) rebusKeys["+"] = toggleRebus;
const signs = [...data.signs].map((sign) => `|\\u{${sign.codePointAt(0).toString(16)}}`).join("");

listenToKeys(field, {
  board,
  puzzle: () => puzzle,
  view: () => view,
  go: ({ cursor, across }) => go(viewAlongSlot(puzzle, cursor, across)),
  arrow: (across, by) => go(afterArrow(puzzle, view, across, by, true)),
  type,
  erase,
  letters: new RegExp(LETTER.source + signs, "gu"),
  keys: {
    ...rebusKeys,
    " ": space,
    Enter: (shift) => (isTypingRebus ? toggleRebus() : ACTIONS.step(shift ? -1 : 1)),
    Escape: () => document.querySelector("#tools :is(summary, button)").focus(),
  },
});

/** A phone shows its keyboard only for a field that gets the focus within a tap. */
function thenType(action) {
  return (...given) => {
    action(...given);
    focusField(field);
  };
}

listenToButtons(
  Object.fromEntries(Object.entries(ACTIONS).map(([name, action]) => [name, thenType(action)])),
);
board.onmousedown = (event) => event.preventDefault();
board.onclick = (event) => {
  const place = placeOf(event.target);
  if (!place || isSolid(cellAt(puzzle, place))) return;
  go(afterClick(puzzle, view, place, document.activeElement === field));
  focusField(field);
};
clueItems.forEach((item, index) => (item.onclick = thenType(() => goToSlot(slots[index]))));
visualViewport.addEventListener("resize", () => {
  // When a phone is turned, the board takes its new size within the next frame.
  const show = () => setTimeout(() => showCell(view.cursor));
  if (document.activeElement === field) requestAnimationFrame(show);
});

restoreProgress();
drawBoard(board, puzzle);
for (const place of whitePlaces) elementAt(board, place).setAttribute("role", "button");
keepFitted(LEAST_CELL_PIXELS);
changed();
if (matchMedia("(hover: hover)").matches) focusField(field);
