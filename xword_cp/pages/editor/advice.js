// Asks the solver about each new grid and slot, and puts its answers in the state.
//
// The *verdict* says whether the grid has a fill, and the *words* are those of the current slot.
// answers.py makes both.

import { BLOCK, OPEN, allPlaces, cellAt, layoutOf } from "../shared/layout.js";
import { earlierAnswer, furthest, rememberAnswer } from "./recent.js";
import { askSolver, cancelQuestion } from "./server.js";
import { isWideOpen } from "./shapes.js";
import { differBeyondCells, newestLetters } from "./steps.js";
import { currentSlot, history, solverInputChanged, state, update, watch } from "./store.js";

const UNKNOWN = { fillable: null, letters: [], conflict: [] };
// The first reply takes no search, so after this long the solver must still be starting up.
const SLOW_MILLISECONDS = 1500;

let askedAbout = null; // The `wordsWanted()` of the last question.
let slowTimer;

const wordsWanted = () => String([currentSlot()?.key, state.matching]);

/** An earlier state's fill still proves a grid that has only gained letters of that fill. */
function carriedOver({ puzzle: earlier, verdict, list }) {
  if (!verdict?.fill || list !== state.list) return null;
  if (differBeyondCells(earlier, state.puzzle)) return null;
  const agrees = (place) => {
    const was = cellAt(earlier, place);
    const now = cellAt(state.puzzle, place);
    if (now === was) return true;
    return was === OPEN && now !== BLOCK && now === verdict.fill[place[0]][place[1]];
  };
  if (!allPlaces(state.puzzle).every(agrees)) return null;
  return { ...UNKNOWN, fillable: true, fill: verdict.fill };
}

/** What is `known` of a grid outlasts a `fresh` reply, so moving the cursor does not undo it. */
function merged(known, fresh) {
  if (known?.fill) return { ...fresh, fillable: true, fill: known.fill };
  const isKnownToFail = known?.fillable === false;
  // A search that had ended knows all there is. One that was cut short may yet be overtaken.
  if (isKnownToFail && (known.status || fresh.fillable === null)) return known;
  return fresh;
}

/** Ask about the present grid and slot. `known` is a verdict that holds for this grid, or null. */
export function askForAdvice(known = state.verdict) {
  askedAbout = wordsWanted();
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => {
    if (!state.verdict) update({ verdict: { ...UNKNOWN, slow: true } });
  }, SLOW_MILLISECONDS);

  const { puzzle, list, matching } = state;
  const newest = newestLetters(history.past, puzzle);
  const asked = { document: puzzle, slot: currentSlot()?.key, matching, newest };
  const earlier = earlierAnswer(asked, list);
  if (earlier && known?.fillable !== false) {
    // A remedy depends on which letters are the newest, so a conflict is not taken over.
    const fill = known?.fill ?? earlier.verdict.fill;
    known = { ...UNKNOWN, fillable: fill ? true : null, fill, letters: earlier.verdict.letters };
  }

  function onReply({ status, verdict, words }) {
    if (isWideOpen(puzzle)) verdict.conflict = [];
    const answer = {
      verdict: merged(known, { ...verdict, status }),
      words: furthest(earlier?.words, { ...words, status }),
    };
    rememberAnswer(asked, list, answer);
    update(answer);
  }

  function onError(error) {
    update({ verdict: { ...UNKNOWN, error: error.message } });
  }

  if (layoutOf(puzzle).slots.length) askSolver("advise", asked, onReply).catch(onError);
  else cancelQuestion();
  update({ verdict: known, words: earlier?.words ?? null });
}

watch(["link"], () => {
  if (state.link === "up" && !document.querySelector("#run[open]")) askForAdvice(null);
});
watch(["puzzle", "list", "cursor", "across", "matching"], (before) => {
  if (solverInputChanged(before)) askForAdvice(carriedOver(before));
  else if (askedAbout !== wordsWanted()) askForAdvice();
});
