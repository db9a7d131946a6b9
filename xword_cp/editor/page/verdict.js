// The card that says whether the grid fills, and what to do next.

import { cluesToDo } from "./clues.js";
import { button, byId, capitalised, counted, focusGrid, make, sentence } from "./dom.js";
import { OPEN, cellAt, isLetter, isWideOpen, layoutOf } from "./layout.js";
import { edit, goToSlot, state, watch } from "./store.js";

/** The `mood` is a class that colours the card. `controls` are elements that follow the text. */
const card = (mood, heading, text, ...controls) => ({ mood, heading, text, controls });

function currentCard() {
  const { verdict, puzzle } = state;
  if (!layoutOf(puzzle).slots.length) {
    return card("idle", "No slots", "Take a block away with the . key.");
  }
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
      return card("wary", heading, `${warning} Improve replaces what is in pencil.`);
    }
  }
  if (hasOpenCells) return card("good", heading, "One fill is shown in grey.");
  if (cluesToDo()) return card("good", heading, "Next, write the clues.");
  if (!puzzle.title) return card("good", heading, "Give it a title under Clues, and download it.");
  return card("good", heading, "It is ready to download.");
}

/** A verdict has a `status` once the search has ended. Until then, more may come. */
function noFillCard({ conflict, reason, change, remedy, status, fills_then: fillsThen }) {
  const noFill = (text, ...controls) => card("bad", "No fill", text, ...controls);
  if (!conflict.length && !reason && !remedy) {
    return noFill(status ? "The rules allow none." : "Finding out why…");
  }
  const slots = conflict.length ? `the ${counted(conflict.length, "red slot")}` : "the slots";
  const why = sentence(reason ?? `${slots} cannot be filled together`);
  if (remedy) {
    const apply = gridButton(capitalised(change), () => applyRemedy(remedy), "primary");
    const outlook = fillsThen ? "The whole grid then fills." : "Other conflicts may remain.";
    return noFill(why, apply, make("small", {}, outlook));
  }

  let advice = "Looking for a remedy…";
  if (change) advice = sentence(`${change}, or type one in`);
  else if (status) advice = "No single change resolves it; try a block.";
  if (!conflict.length) return noFill(`${why} ${advice}`);
  const goThere = gridButton("Go to the conflict", () => goToSlot(conflict[0]));
  return noFill(`${why} ${advice}`, goThere);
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
  edit({ cells, settings, pencil });
}

let shownContent;

watch(["puzzle", "verdict", "findings"], () => {
  const { mood, heading, text, controls } = currentCard();
  // The same card is left alone, or its button would lose the focus.
  const labels = controls.map((control) => control.textContent);
  const content = JSON.stringify([heading, text, labels, state.verdict?.remedy]);
  if (content === shownContent) return;
  shownContent = content;
  byId("verdict").className = mood;
  byId("verdict").replaceChildren(make("h2", {}, heading), make("p", {}, text), ...controls);
});
