// The page's state, and undo. A puzzle is never changed, only replaced.

import { allPlaces, layoutOf, placesOf } from "./layout.js";

const MOST_UNDONE = 500;

export const state = {
  puzzle: null,
  cursor: [0, 0],
  across: true,
  anchor: null, // The other corner of the selected region.
  matching: "",
  tab: "fill",
  // The solver's answers, which are null until they are known for this very grid.
  verdict: null,
  words: null,
  findings: null,
  // What the server said at the start.
  list: null,
  limits: null,
};

export const history = { past: [], future: [] };
const watchers = [];
let lastField = null;

/** Call `react` with the earlier state, whenever one of `keys` changes. */
export const watch = (keys, react) => watchers.push({ keys, react });

export function update(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  if (gridChanged(before)) Object.assign(state, { verdict: null, words: null, findings: null });
  const due = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  if (state.puzzle) for (const { react } of due) react(before);
}

/** Whether the solver would see a difference. */
export const gridChanged = ({ puzzle }) =>
  puzzle?.cells !== state.puzzle?.cells || puzzle?.settings !== state.puzzle?.settings;

const moment = () => ({ puzzle: state.puzzle, cursor: state.cursor, across: state.across });

/** One step to undo. All that is typed into one `field` in a row is the same step. */
export function edit(changes, { field = null, ...view } = {}) {
  if (state.puzzle && (!field || field !== lastField)) {
    history.past = [...history.past.slice(1 - MOST_UNDONE), moment()];
  }
  [history.future, lastField] = [[], field];
  update({ puzzle: { ...state.puzzle, ...changes }, ...view });
}

export const editSettings = (changes, field) =>
  edit({ settings: { ...state.puzzle.settings, ...changes } }, { field });

function travel(from, to) {
  if (!from.length) return;
  to.push(moment());
  lastField = null;
  update({ ...from.pop(), anchor: null });
}

export const undo = () => travel(history.past, history.future);
export const redo = () => travel(history.future, history.past);

export const currentSlot = () => layoutOf(state.puzzle).slotAt(state.cursor, state.across);

export const goToSlot = (key) =>
  update({ cursor: placesOf(key)[0], across: key.includes("A"), anchor: null });

/** The selected places, or null. */
export function region() {
  const { anchor, cursor, puzzle } = state;
  const inside = (at) => at.every((x, axis) => (x - anchor[axis]) * (x - cursor[axis]) <= 0);
  return anchor && allPlaces(puzzle).filter(inside);
}
