// The card that says whether the grid fills, and what to do next.

import { button, byId, make } from "../shared/dom.js";
import { OPEN, cellAt, isLetter, layoutOf, placesOf } from "../shared/layout.js";
import { cluesToDo } from "./cluing.js";
import { toggleBlock } from "./editing.js";
import { repair } from "./filling.js";
import { showMyEntry } from "./mywords.js";
import { isWideOpen } from "./shapes.js";
import { edit, history, slotWithKey, state, undo, update, watch } from "./store.js";
import { focusGrid } from "./telling.js";
import { capitalised, counted, sentence } from "./wording.js";

/** The `mood` is a class that colours the card. `controls` are elements that follow the text. */
const card = (mood, heading, text, ...controls) => ({ mood, heading, text, controls });

function currentCard() {
  const { verdict, puzzle } = state;
  if (!layoutOf(puzzle).slots.length) {
    return card("idle", "No slots", "Take a block away with the . key.");
  }
  if (state.link !== "up") return card("idle", "No live help", "It returns with the editor.");
  if (verdict?.error) return card("bad", "Could not check the grid", sentence(verdict.error));
  if (verdict?.slow) {
    const text = "The first start takes up to a minute. You can type meanwhile.";
    return card("busy", "Getting ready…", text);
  }
  if (verdict?.fillable) return fillableCard();
  if (isWideOpen(puzzle)) {
    const text = "Type your theme entries, and place blocks with the . key.";
    return card("idle", "An empty grid", text);
  }
  if (verdict?.fillable === false) return noFillCard(verdict);
  if (verdict?.status) {
    return card("idle", "Undecided", "No fill was found in 30 s. Add blocks, or loosen a rule.");
  }
  return card("busy", "Looking for a fill…", verdict ? "More blocks make that easier." : "");
}

function fillableCard() {
  const { puzzle, findings } = state;
  const hasOpenCells = puzzle.cells.flat().includes(OPEN);
  const heading = hasOpenCells ? "This grid fills" : "The grid is full";
  // The solver takes a whole entry on trust, so the card has to warn of a doubtful one.
  for (const kind of ["banned", "unlisted"]) {
    const flaws = findings?.flaws.filter((flaw) => flaw.kind === kind) ?? [];
    const slots = flaws.flatMap((flaw) => flaw.slots);
    if (slots.length) {
      const warning = `But it has ${counted(slots.length, `${kind} word`)}.`;
      const offers = [];
      if (!hasOpenCells) offers.push(button("Repair", repair, "primary"));
      if (kind === "unlisted") offers.push(...addWordButton(slots[0]));
      return card("wary", heading, warning, ...offers);
    }
  }
  if (hasOpenCells) return card("good", heading, "One fill is shown in grey.");
  if (cluesToDo(puzzle)) return card("good", heading, `Next, the clues: ${cluesToDo(puzzle)}.`);
  if (!puzzle.title) return card("good", heading, "Give it a title under Clues, and download it.");
  return card("good", heading, "It is ready to download.");
}

/** A verdict has a `status` once the search has ended. Until then, more may come. */
function noFillCard({ conflict, reason, change, remedy, status, fills_then: fillsThen }) {
  const noFill = (text, ...controls) => card("bad", "No fill", text, ...controls);
  if (!conflict.length && !reason && !remedy && !status) return noFill("Finding out why…");
  const slots = conflict.length ? `the ${counted(conflict.length, "red slot")}` : "the slots";
  const why = sentence(reason ?? `${slots} cannot be filled together`);
  if (remedy) {
    const apply = gridButton(capitalised(change), () => applyRemedy(remedy), "primary");
    const outlook = fillsThen ? "The whole grid then fills." : "Other conflicts may remain.";
    const orAdd = conflict.length === 1 ? addWordButton(conflict[0]) : [];
    return noFill(why, apply, ...orAdd, make("small", {}, outlook));
  }

  if (!status) return noFill(`${why} Looking for a remedy…`);
  const advice = change ? sentence(change) : "No single change resolves it.";
  return noFill(`${why} ${advice}`, ...lastResorts(conflict));
}

/** What can always be done, though it is not known to help. */
function lastResorts(conflict) {
  const offers = [];
  if (history.past.length) offers.push(gridButton("Undo the last change", undo));
  const longest = conflict.map(placesOf).sort((one, other) => other.length - one.length)[0];
  if (longest) {
    const [row, column] = longest[Math.floor(longest.length / 2)];
    function addBlock() {
      update({ cursor: [row, column], anchor: null });
      toggleBlock();
    }
    offers.push(gridButton(`Try a block in row ${row + 1}, column ${column + 1}`, addBlock));
  }
  return [...offers, ...addWordButton(conflict[0])];
}

/** A button, in a list that is empty if the user has no file of words. */
function addWordButton(key) {
  if (!state.list.my_words || !slotWithKey(key)) return [];
  return [button("Add a word…", () => showMyEntry(slotWithKey(key)))];
}

/** A button after whose `action` the user can go on typing in the grid. */
function gridButton(text, action, className) {
  const onclick = () => {
    action();
    focusGrid();
  };
  return button(text, onclick, className);
}

function applyRemedy({ cells, settings }) {
  const pencil = state.puzzle.pencil.filter((place) => isLetter(cellAt({ cells }, place)));
  // Equal settings must stay the same object, or they would pass for the user's last change.
  const isSame = JSON.stringify(settings) === JSON.stringify(state.puzzle.settings);
  edit(isSame ? { cells, pencil } : { cells, settings, pencil });
}

let shownContent;

watch(["puzzle", "verdict", "findings", "link"], () => {
  const { mood, heading, text, controls } = currentCard();
  // The same card is left alone, or its button would lose the focus.
  const labels = controls.map((control) => control.textContent);
  const content = JSON.stringify([
    heading,
    text,
    labels,
    state.verdict?.remedy,
    state.verdict?.conflict,
    controls.length && state.revision,
  ]);
  if (content === shownContent) return;
  shownContent = content;
  byId("verdict").className = mood;
  byId("verdict").replaceChildren(make("h2", {}, heading), make("p", {}, text), ...controls);
});
