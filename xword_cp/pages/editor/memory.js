// What the browser remembers, so that a reload or another tab loses nothing.
//
// The latest puzzle is in the storage that all tabs share, and is written at every edit. The steps
// of undo are in the tab's own, and are written when the page goes away. Either may be refused or
// full. Then the page's warning before it closes is what is left.

import { firstView } from "../shared/cursor.js";
import { packed, unpacked } from "./steps.js";
import { history, snapshot, state, update, watch } from "./store.js";
import { toast } from "./telling.js";

const LATEST = "xword-cp-editor:latest";
const UNDO = "xword-cp-editor:undo";

let run = null;
let turn = null;

function recalled(storage, key) {
  try {
    const stored = JSON.parse(window[storage].getItem(key));
    return stored?.run === run ? stored : null;
  } catch {
    return null;
  }
}

/** Return whether there was room. */
function remember(storage, key, content) {
  try {
    window[storage].setItem(key, JSON.stringify({ run, turn, ...content }));
    return true;
  } catch {
    return false;
  }
}

let inherited = null; // The revision that this page began with.

const rememberLatest = ({ puzzle, revision }) =>
  remember("localStorage", LATEST, { inherited, revision, puzzle });

/** A tab that was opened later has the puzzle, and says which revision it took over. */
function noticeOtherTab() {
  const latest = recalled("localStorage", LATEST);
  if (state.link === "taken" || !(latest?.turn > turn)) return;
  update({ link: "taken", handedOver: latest.inherited });
}

/** Given what the server has, return the changes to the state with which the page begins. */
export function recall(opened) {
  ({ run, turn } = opened);
  const latest = recalled("localStorage", LATEST);
  // Another browser shares no storage with this one, and may have gone on since.
  const isCurrent = (stored) => stored?.turn >= opened.edited_in;
  const { revision, puzzle } =
    isCurrent(latest) && latest.revision > opened.account.revision
      ? latest
      : { revision: opened.account.revision, puzzle: opened.document };
  inherited = revision;
  rememberLatest({ revision, puzzle });
  if (!puzzle) return { revision };

  const undone = recalled("sessionStorage", UNDO);
  if (!undone) return { revision, puzzle, ...firstView(puzzle) };
  const steps = unpacked(undone.steps);
  history.past = steps.slice(0, undone.present);
  if (isCurrent(undone) && undone.revision === revision) {
    history.future = steps.slice(undone.present + 1).reverse();
    return { ...steps[undone.present], revision };
  }
  history.past.push(steps[undone.present]);
  toast("The puzzle was changed elsewhere. Undo brings back what this tab had.");
  return { revision, puzzle, ...firstView(puzzle) };
}

function rememberUndo() {
  if (!state.puzzle) return;
  // Where the storage is too small, the steps that are furthest away are left out.
  for (let most = history.past.length + history.future.length + 1; most >= 1; most >>= 1) {
    const past = history.past.slice(-most);
    const steps = packed([...past, snapshot(), ...history.future.slice(-most).reverse()]);
    const content = { steps, present: past.length, revision: state.revision };
    if (remember("sessionStorage", UNDO, content)) return;
  }
}

addEventListener("pagehide", rememberUndo);
addEventListener("storage", noticeOtherTab);
watch(["revision"], () => {
  noticeOtherTab();
  if (state.link !== "taken") rememberLatest(state);
});
