// The words for the current slot. The filter has the focus, and the arrows choose among them.

import { button, byId, capital, focusGrid, make, shownEntry } from "./dom.js";
import { place } from "./editing.js";
import { entryOf } from "./layout.js";
import { currentSlot, editSettings, state, update, watch } from "./store.js";

const [list, filter] = [byId("candidates"), byId("matching")];
const rows = new Map();
let chosen = null;

function take(word) {
  place(word);
  update({ matching: "" });
  focusGrid();
}

const ban = (word) =>
  editSettings({
    banned: [...new Set([...state.puzzle.settings.banned, word])],
    unbanned: state.puzzle.settings.unbanned.filter((other) => other !== word),
  });

function newRow({ word, score }) {
  const banner = Object.assign(
    button("Ban", () => ban(word), "ban"),
    { tabIndex: -1 },
  );
  const row = make(
    "li",
    { role: "option", id: `word-${word}` },
    make("b", { className: "word" }, capital(word)),
    make("span", { className: "proof" }),
    make(
      "span",
      { className: "score" },
      state.words.unlisted.includes(word) ? "–" : state.list.scored && String(score),
    ),
    banner,
  );
  row.onclick = (event) => event.target === banner || take(word);
  row.dataset.word = word;
  return row;
}

function drawRow(candidate, standing) {
  if (!rows.has(candidate.word)) rows.set(candidate.word, newRow(candidate));
  const row = rows.get(candidate.word);
  if (row.className === standing) return row;
  const { mean_score: mean, lowest_score: lowest } = candidate;
  const scored = candidate.proven && state.list.scored;
  row.className = standing;
  row.querySelector(".proof").textContent = scored
    ? `✓ ${mean.toFixed(1)}`
    : {
        proven: "✓ fills",
        refuted: "no fill",
        testing: "…",
        undecided: "undecided",
      }[standing];
  row.title = scored ? `Proven by a fill of mean ${mean.toFixed(1)} and lowest ${lowest}` : "";
  return row;
}

function draw() {
  const { words, puzzle, matching } = state;
  const slot = currentSlot();
  if (filter.value !== matching) filter.value = matching;
  byId("slot-title").textContent = slot?.title ?? "Words";
  byId("slot-entry").textContent = slot ? shownEntry(entryOf(puzzle, slot)) : "";
  if (!words) rows.clear();
  const waiting = words?.status ? "undecided" : "testing";
  const drawn = !words
    ? []
    : [
        ...words.candidates.map((each) => drawRow(each, each.proven ? "proven" : waiting)),
        ...words.refuted.map((each) => drawRow(each, "refuted")),
      ];
  // Struck words sink, but no row may slip away from under the pointer.
  if (words && list.matches(":hover")) list.append(...drawn.filter((row) => !row.isConnected));
  else if (
    drawn.length !== list.children.length ||
    drawn.some((row, at) => list.children[at] !== row)
  ) {
    list.replaceChildren(...drawn);
  }
  list.ariaBusy = !words;
  byId("heads").hidden = !(state.list.scored && words?.total);
  byId("tally").textContent = tally(slot, words);
  choose(chosen);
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

function choose(word) {
  const row = rows.get(word)?.isConnected ? rows.get(word) : list.firstChild;
  list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  row?.setAttribute("aria-selected", true);
  filter.setAttribute("aria-activedescendant", row?.id ?? "");
  chosen = word;
}

// One Delete too many in the filter must not ban a word.
let isDeleting = false;

filter.onfocus = () => (isDeleting = false);
filter.oninput = (event) => {
  isDeleting = event.inputType === "deleteContentForward";
  update({ matching: filter.value });
};
list.onmousedown = (event) => event.target === list || event.preventDefault(); // The focus stays.

filter.onkeydown = (event) => {
  const row = list.querySelector("[aria-selected]");
  const go = (other) => {
    isDeleting = false;
    choose((other ?? row).dataset.word);
    other?.scrollIntoView({ block: "nearest" });
  };
  const action = {
    ArrowDown: () => go(row.nextSibling),
    ArrowUp: () => go(row.previousSibling),
    Enter: () => take(row.dataset.word),
    Delete:
      !isDeleting && filter.selectionStart === filter.value.length && (() => ban(row.dataset.word)),
  }[event.key];
  if (!row || !action || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};

list.onmouseleave = () => state.puzzle && draw();

let lastKey;

watch(["puzzle", "cursor", "across"], () => {
  if (lastKey === currentSlot()?.key) return;
  [lastKey, chosen] = [currentSlot()?.key, null];
  update({ matching: "" });
});
watch(["puzzle", "cursor", "across", "words", "matching"], draw);
