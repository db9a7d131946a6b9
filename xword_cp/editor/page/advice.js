// Asks the solver about each new grid and slot, and says whether the grid fills.

import { unfinishedClues } from "./clues.js";
import { button, byId, counted, focusGrid, make, sentence } from "./dom.js";
import { OPEN, allPlaces, cellAt, isLetter, layoutOf } from "./layout.js";
import { cancelQuestion, stream } from "./server.js";
import { currentSlot, edit, goToSlot, gridChanged, state, update, watch } from "./store.js";

const UNKNOWN = { fillable: null, letters: [], conflict: [] };
const SLOW_MILLISECONDS = 1500;

let askedOf = null;
let slowTimer;

/** A fill still proves a grid that has only gained some of its letters. */
function carriedOver({ puzzle, verdict }) {
  const now = state.puzzle;
  const agrees = (at) =>
    cellAt(now, at) === cellAt(puzzle, at) ||
    (cellAt(puzzle, at) === OPEN &&
      cellAt(now, at) === verdict.fill[at[0]][at[1]] &&
      cellAt(now, at) !== "*");
  const holds = verdict?.fill && puzzle.settings === now.settings && allPlaces(now).every(agrees);
  return holds ? { ...UNKNOWN, fillable: true, fill: verdict.fill } : null;
}

/** Whether it is too open to have a fill, which would be no news. */
const isBlank = ({ cells, bars }) =>
  !bars.length && cells.flat().length > 64 && cells.flat().every((cell) => cell === OPEN);

export function askAgain(known = state.verdict) {
  const look = { document: state.puzzle, slot: currentSlot()?.key, matching: state.matching };
  askedOf = String([look.slot, look.matching]);
  clearTimeout(slowTimer);
  slowTimer = setTimeout(
    () => state.verdict || update({ verdict: { ...UNKNOWN, slow: true } }),
    SLOW_MILLISECONDS,
  );

  function hear({ status, verdict, words }) {
    if (isBlank(state.puzzle)) verdict.conflict = [];
    // What was settled for this grid stays, so that a move of the cursor changes no letter.
    if (known?.fill) verdict = { ...verdict, fillable: true, fill: known.fill };
    const settled = known?.fillable === false && (known.status || verdict.fillable === null);
    update({ verdict: settled ? known : { ...verdict, status }, words: { ...words, status } });
  }

  function fail(error) {
    update({ verdict: { ...UNKNOWN, error: error.message || "the editor has stopped" } });
  }

  if (layoutOf(state.puzzle).slots.length) stream("advise", look, hear).catch(fail);
  else cancelQuestion();
  update({ verdict: known, words: null });
}

function report() {
  const { verdict, puzzle } = state;
  if (!layoutOf(puzzle).slots.length)
    return ["idle", "No slots", "Take a block away with the . key."];
  if (verdict?.error) return ["bad", "Could not check the grid", sentence(verdict.error)];
  if (verdict?.slow)
    return [
      "busy",
      "Getting ready…",
      "The first start takes up to a minute. You can type meanwhile.",
    ];
  if (verdict?.fillable) return fills();
  if (isBlank(puzzle)) {
    return ["idle", "An empty grid", "Type your theme entries, and place blocks with the . key."];
  }
  if (verdict?.fillable === false) return ["bad", "No fill", ...noFill(verdict)];
  if (verdict?.status)
    return ["idle", "Undecided", "No fill was found in 30 s. Add blocks, or loosen a rule."];
  return ["busy", "Looking for a fill…", verdict ? "More blocks make that easier." : ""];
}

function fills() {
  const { puzzle, findings } = state;
  const isOpen = puzzle.cells.flat().includes(OPEN);
  const heading = isOpen ? "This grid fills" : "The grid is full";
  for (const kind of ["banned", "unlisted"]) {
    const slots = findings?.flaws
      .filter((flaw) => flaw.kind === kind)
      .flatMap((flaw) => flaw.slots);
    if (!slots?.length) continue;
    const but = `But it has ${counted(slots.length, `${kind} word`)}.`;
    return ["wary", heading, `${but} Improve replaces what is in pencil.`];
  }
  if (isOpen) return ["good", heading, "One fill is shown in grey."];
  if (unfinishedClues()) return ["good", heading, "Next, write the clues."];
  return [
    "good",
    heading,
    puzzle.title ? "It is ready to download." : "Give it a title under Clues, and download it.",
  ];
}

function apply({ cells, settings }) {
  const pencil = state.puzzle.pencil.filter((at) => isLetter(cellAt({ cells }, at)));
  edit({ cells, settings, pencil });
}

function noFill({ conflict, reason, change, remedy, status, fills_then: fillsThen }) {
  if (!conflict.length && !reason && !remedy)
    return [status ? "The rules allow none." : "Finding out why…"];
  const slots = conflict.length ? `the ${counted(conflict.length, "red slot")}` : "the slots";
  const why = reason ?? `${slots} cannot be filled together`;
  const act = (action) => () => {
    action();
    focusGrid();
  };
  if (remedy) {
    const then = fillsThen ? "The whole grid then fills." : "Other conflicts may remain.";
    const label = sentence(change).slice(0, -1);
    return [
      sentence(why),
      button(
        label,
        act(() => apply(remedy)),
        "primary",
      ),
      make("small", {}, then),
    ];
  }
  const advice = change ? `${change}, or type one in` : "no single change resolves it; try a block";
  const show = button(
    "Go to the conflict",
    act(() => goToSlot(conflict[0])),
  );
  return [
    `${sentence(why)} ${change || status ? sentence(advice) : "Looking for a remedy…"}`,
    ...(conflict.length ? [show] : []),
  ];
}

let shown;

function show() {
  const [mood, heading, text, ...rest] = report();
  // The same card is left alone, or its button would lose the focus.
  const now = JSON.stringify([
    heading,
    text,
    rest.map((x) => x.textContent),
    state.verdict?.remedy,
  ]);
  if (now === shown) return;
  shown = now;
  byId("verdict").className = mood;
  byId("verdict").replaceChildren(make("h2", {}, heading), make("p", {}, text), ...rest);
}

watch(["puzzle", "cursor", "across", "matching"], (before) => {
  if (gridChanged(before)) askAgain(carriedOver(before));
  else if (askedOf !== String([currentSlot()?.key, state.matching])) askAgain();
});
watch(["puzzle", "verdict", "findings"], show);
