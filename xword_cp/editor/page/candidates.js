// The words for the current slot. The filter has the focus, and the arrows choose among them.
//
// A word's *standing* is "proven" or "refuted", or else "testing" until the search ends, and
// "undecided" after that.

import {
  button,
  byId,
  capital,
  focusGrid,
  make,
  setChildren,
  setIfChanged,
  shownEntry,
} from "./dom.js";
import { placeWord } from "./editing.js";
import { entryOf } from "./layout.js";
import { currentSlot, editSettings, state, update, watch } from "./store.js";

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

function shownScore({ word, score }) {
  if (state.words.unlisted.includes(word)) return "–";
  return state.list.scored ? String(score) : "";
}

function newRow(candidate) {
  const { word } = candidate;
  const banButton = button("Ban", () => ban(word), "ban");
  banButton.tabIndex = -1; // From the keyboard, Delete bans a word.
  const row = make(
    "li",
    { role: "option", id: `word-${word}` },
    make("b", { className: "word" }, capital(word)),
    make("span", { className: "proof" }),
    make("span", { className: "score" }, shownScore(candidate)),
    banButton,
  );
  row.onclick = (event) => {
    if (event.target !== banButton) take(word);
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

function drawRows(words) {
  if (!words) {
    rows.clear();
    setChildren(list, []);
    return;
  }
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
  byId("slot-title").textContent = slot?.title ?? "Words";
  byId("slot-entry").textContent = slot ? shownEntry(entryOf(puzzle, slot)) : "";
  drawRows(words);
  list.ariaBusy = !words;
  byId("heads").hidden = !(state.list.scored && words?.total);
  byId("tally").textContent = tally(slot, words);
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
  if (!row || event.ctrlKey || event.metaKey) return;
  const moveTo = (other) => {
    isDeleting = false;
    highlight((other ?? row).dataset.word);
    other?.scrollIntoView({ block: "nearest" });
  };
  const deleteBans = !isDeleting && filter.selectionStart === filter.value.length;
  if (event.key === "ArrowDown") moveTo(row.nextSibling);
  else if (event.key === "ArrowUp") moveTo(row.previousSibling);
  else if (event.key === "Enter") take(row.dataset.word);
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
