// The words for the current slot. The filter has the focus, and the arrows choose among them.
//
// A word's *standing* is "proven" or "refuted", or else "testing" until the search ends, and
// "undecided" after that.

import { button, byId, make, setChildren, setIfChanged } from "../shared/dom.js";
import { isCommand, isOfInputMethod } from "../shared/keys.js";
import { entryOf } from "../shared/layout.js";
import { capital } from "../shared/text.js";
import { placeWord } from "./editing.js";
import { showMyWord } from "./mywords.js";
import { currentSlot, editSettings, state, update, watch } from "./store.js";
import { focusGrid } from "./telling.js";
import { shownEntry } from "./wording.js";

const LABELS = { proven: "✓ fills", refuted: "no fill", testing: "…", undecided: "undecided" };

const list = byId("candidates");
const filter = byId("matching");
const rows = new Map(); // By word, so that a row stays the same element while replies come in.
let highlighted = null; // The word that the arrows have moved to. For null, it is the first.

function take(word) {
  placeWord(word);
  update({ matching: "" });
  focusGrid();
}

const ban = (word) =>
  editSettings({
    banned: [...new Set([...state.puzzle.settings.banned, word])],
    unbanned: state.puzzle.settings.unbanned.filter((other) => other !== word),
  });

const rescore = ({ word, score }) => showMyWord(word, score);

function shownScore({ word, score }) {
  if (state.words.unlisted.includes(word)) return "–";
  return state.list.scored ? String(score) : "";
}

function newRow(candidate) {
  const { word } = candidate;
  const banButton = button("Ban", () => ban(word), "ban");
  const scoreButton = button(shownScore(candidate), () => rescore(candidate), "score link");
  scoreButton.title = "Rescore or ban it for good";
  banButton.tabIndex = scoreButton.tabIndex = -1; // The keyboard has Delete and = for these.
  const row = make(
    "li",
    { role: "option", id: `word-${word}` },
    make("b", { className: "word" }, capital(word)),
    make("span", { className: "proof" }),
    scoreButton,
    banButton,
  );
  row.onclick = (event) => {
    if (!event.target.closest("button")) take(word);
  };
  row.dataset.word = word;
  return row;
}

function drawRow(candidate, standing) {
  if (!rows.has(candidate.word)) rows.set(candidate.word, newRow(candidate));
  const row = rows.get(candidate.word);
  if (row.className === standing) return row;
  row.className = standing;
  const proof = row.querySelector(".proof");
  if (candidate.proven && state.list.scored) {
    const mean = candidate.mean_score.toFixed(1);
    proof.textContent = `✓ ${mean}`;
    row.title = `Proven by a fill of mean ${mean} and lowest ${candidate.lowest_score}`;
  } else {
    proof.textContent = LABELS[standing];
    row.title = "";
  }
  return row;
}

let rowsAreOf = null;

function drawRows(words) {
  // A row's proof holds for one grid, and remembered words may follow those of another at once.
  const { cells, bars, settings } = state.puzzle;
  const question = [cells, bars, settings, state.list, currentSlot()?.key, state.matching];
  if (!words || question.some((part, index) => part !== rowsAreOf?.[index])) {
    rows.clear();
    setChildren(list, []);
  }
  rowsAreOf = question;
  if (!words) return;
  const unproven = words.status ? "undecided" : "testing";
  const drawn = [
    ...words.candidates.map((each) => drawRow(each, each.proven ? "proven" : unproven)),
    ...words.refuted.map((each) => drawRow(each, "refuted")),
  ];
  // Refuted words sink to the end, but no row may slip away from under the pointer.
  if (list.matches(":hover")) list.append(...drawn.filter((row) => !row.isConnected));
  else setChildren(list, drawn);
}

function draw() {
  const { words, puzzle, matching } = state;
  const slot = currentSlot();
  setIfChanged(filter, "value", matching);
  setIfChanged(byId("slot-title"), "textContent", slot?.title ?? "Words");
  setIfChanged(byId("slot-entry"), "textContent", slot ? shownEntry(entryOf(puzzle, slot)) : "");
  drawRows(words);
  list.ariaBusy = !words;
  setIfChanged(byId("heads"), "hidden", !(state.list.scored && words?.total));
  setIfChanged(byId("tally"), "textContent", tally(slot, words));
  highlight(highlighted);
}

function tally(slot, words) {
  if (!slot) return "Move to a slot, or turn with Space, to see its words.";
  if (!words) return "";
  if (!words.total) {
    if (words.refuted.length) return "No word that fits here leads to a fill.";
    return state.matching ? "No word passes the filter." : "No word in the list fits here.";
  }
  const proven = words.candidates.filter((each) => each.proven).length;
  return `${proven} of ${words.total.toLocaleString("en")} proven`;
}

function highlight(word) {
  const row = rows.get(word)?.isConnected ? rows.get(word) : list.firstChild;
  list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  row?.setAttribute("aria-selected", true);
  filter.setAttribute("aria-activedescendant", row?.id ?? "");
  highlighted = word;
}

// Whether Delete has just been erasing in the filter. One press too many must not ban a word.
let isDeleting = false;

filter.onfocus = () => (isDeleting = false);
filter.oninput = (event) => {
  isDeleting = event.inputType === "deleteContentForward";
  update({ matching: filter.value });
};

filter.onkeydown = (event) => {
  const row = list.querySelector("[aria-selected]");
  if (!row || isCommand(event) || isOfInputMethod(event)) return;
  const moveTo = (other) => {
    isDeleting = false;
    highlight((other ?? row).dataset.word);
    other?.scrollIntoView({ block: "nearest" });
  };
  const deleteBans = !isDeleting && !event.repeat && filter.selectionStart === filter.value.length;
  if (event.key === "ArrowDown") moveTo(row.nextSibling);
  else if (event.key === "ArrowUp") moveTo(row.previousSibling);
  else if (event.key === "Enter") take(row.dataset.word);
  else if (event.key === "=") row.querySelector(".score").click();
  else if (event.key === "Delete" && deleteBans) ban(row.dataset.word);
  else return;
  event.preventDefault();
};

// A click on a row leaves the focus where it is. One on the list itself is on its scroll bar.
list.onmousedown = (event) => {
  if (event.target !== list) event.preventDefault();
};
list.onmouseleave = () => {
  if (state.puzzle) draw();
};

let lastSlotKey;

// Each slot begins without a filter, at its first word.
watch(["puzzle", "cursor", "across"], () => {
  if (lastSlotKey === currentSlot()?.key) return;
  lastSlotKey = currentSlot()?.key;
  highlighted = null;
  update({ matching: "" });
});
watch(["puzzle", "cursor", "across", "words", "matching"], draw);
