// The page's state, and undo.
//
// The *puzzle* is what the server calls a document: see document.py. It is never changed, only
// replaced, so `===` tells whether a part of it is the same, and undo just keeps the old ones.

import { slotOf } from "../shared/cursor.js";
import { allPlaces, layoutOf, placesOf } from "../shared/layout.js";

// Puzzles share their unchanged parts, so this many take little memory.
const MOST_UNDO_STEPS = 500;

export const state = {
  puzzle: null,
  revision: 0, // It grows with every change of the puzzle, undo too.
  cursor: [0, 0],
  across: true,
  isPastEnd: false, // With the two above, this makes a view: see cursor.js.
  anchor: null, // The corner of the selection that is opposite the cursor.
  matching: "", // The filter on the slot's words.
  tab: "fill",
  // The solver's answers, which are null until they are known for this very grid.
  verdict: null,
  words: null,
  findings: null,
  // What the server has said about the word list and about its own limits.
  list: null,
  limits: null,
  // Where the work is: see account.js.
  account: null,
  link: "up",
  refusal: null, // Why the server would not take the puzzle, if it would not.
  handedOver: null, // The revision that another tab has taken over.
};

export const history = { past: [], future: [] };
const watchers = [];
let lastField = null; // The text field of the last edit, if it came from one.

/** Call `react` with the earlier state, whenever one of the state's `keys` changes. */
export const watch = (keys, react) => watchers.push({ keys, react });

export function update(changes) {
  const before = { ...state };
  if ("cursor" in changes || "across" in changes) state.isPastEnd = false;
  if (changes.puzzle && changes.puzzle !== state.puzzle) state.revision += 1;
  Object.assign(state, changes);
  if (solverInputChanged(before)) {
    Object.assign(state, { verdict: null, words: null, findings: null });
  }
  if (!state.puzzle) return;
  const due = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  for (const { react } of due) react(before);
}

/** Whether anything that the solver sees differs from an earlier state's. */
export const solverInputChanged = ({ puzzle, list }) =>
  list !== state.list ||
  ["cells", "bars", "settings"].some((part) => puzzle?.[part] !== state.puzzle?.[part]);

/** The part of the state that undo brings back. */
export const snapshot = () => ({
  puzzle: state.puzzle,
  cursor: state.cursor,
  across: state.across,
});

/**
 * Change the puzzle as one step of undo, and perhaps the `view` too, such as the cursor.
 * A run of edits from the same text `field` makes a single step.
 */
export function edit(changes, { field = null, ...view } = {}) {
  const continuesLastStep = field !== null && field === lastField;
  if (state.puzzle && !continuesLastStep) {
    history.past = [...history.past, snapshot()].slice(-MOST_UNDO_STEPS);
  }
  history.future = [];
  lastField = field;
  update({ puzzle: { ...state.puzzle, ...changes }, ...view });
}

/** Have the next edit begin a step of its own, even if it comes from the same field. */
export function endStep() {
  lastField = null;
}

export const editSettings = (changes, field) =>
  edit({ settings: { ...state.puzzle.settings, ...changes } }, { field });

/** Restore the last snapshot of one stack, and put the present on the other. */
function restore(from, to) {
  if (!from.length) return;
  to.push(snapshot());
  endStep();
  update({ ...from.pop(), anchor: null });
}

export const undo = () => restore(history.past, history.future);
export const redo = () => restore(history.future, history.past);

export const currentSlot = () => slotOf(state.puzzle, state);

export const slotWithKey = (key) => layoutOf(state.puzzle).slots.find((slot) => slot.key === key);

export const goToSlot = (key) =>
  update({ cursor: placesOf(key)[0], across: key.includes("A"), anchor: null });

/** The places of the rectangle between the anchor and the cursor, or null without a selection. */
export function selection() {
  const { anchor, cursor, puzzle } = state;
  if (!anchor) return null;
  const isBetween = (value, one, other) =>
    Math.min(one, other) <= value && value <= Math.max(one, other);
  return allPlaces(puzzle).filter(
    ([row, column]) =>
      isBetween(row, anchor[0], cursor[0]) && isBetween(column, anchor[1], cursor[1]),
  );
}
