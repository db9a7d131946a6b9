// The keys of a grid. They go to a hidden field, so that accents, pasting and phones work.
//
// Each page hands in its *grid*, which has:
//   board                 the element that it is drawn in
//   puzzle(), view()      what there is now; see cursor.js
//   go(view)              moves the cursor
//   arrow(across, by, shift)
//   type(letter)          writes a letter, and says whether there was room for it
//   erase(backwards)
//   keys                  the page's own actions by their keys, which come before the usual ones
//   letters               a pattern for what can be typed
//   waitsForWholeLetters  whether to ignore an input method until it has finished

import { nextSlot, slotOf, viewAt, viewInSlot } from "./cursor.js";
import { isRightToLeft } from "./layout.js";

// A phone's keyboard names no keys, and reports Backspace only if there is something to delete.
const FILLER = " ";

/** Whether a key belongs to an input method. Safari tells of the last one only by its old code. */
export const isOfInputMethod = (event) => event.isComposing || event.keyCode === 229;

/** Whether Ctrl or Cmd is held. Windows reports AltGr as Ctrl with Alt, and that types a letter. */
export const isCommand = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;

/** The direction of an arrow key as [across, by], or nothing for any other key. */
export function arrowOf(key, puzzle) {
  const right = isRightToLeft(puzzle) ? -1 : 1;
  return {
    ArrowLeft: [true, -right],
    ArrowRight: [true, right],
    ArrowUp: [false, -1],
    ArrowDown: [false, 1],
  }[key];
}

/** Each action is told whether Shift is held. */
function usualKeys(grid) {
  const goTo = (slot, index) => slot && grid.go(viewInSlot(slot, index));
  return {
    Tab: (shift) => goTo(nextSlot(grid.puzzle(), grid.view(), shift ? -1 : 1), 0),
    Home: () => goTo(slotOf(grid.puzzle(), grid.view()), 0),
    End: () => goTo(slotOf(grid.puzzle(), grid.view()), -1),
    Backspace: () => grid.erase(true),
    Delete: () => grid.erase(false),
    " ": () => grid.go(viewAt(grid.view().cursor, !grid.view().across)),
  };
}

export function listenToKeys(field, grid) {
  const actions = { ...usualKeys(grid), ...grid.keys };
  // A phone's keyboard may revise a word that it has begun, so its letters are remembered, each
  // with the view that it was written at.
  let begun = [];

  function reset() {
    begun = [];
    field.value = FILLER;
  }

  field.addEventListener("keydown", (event) => {
    if (isOfInputMethod(event) || isCommand(event) || !grid.puzzle()) return;
    const arrow = arrowOf(event.key, grid.puzzle());
    if (!arrow && !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    reset();
    if (arrow) grid.arrow(...arrow, event.shiftKey);
    else actions[event.key](event.shiftKey, event);
  });

  function takeLetters(event) {
    if (event.isComposing && grid.waitsForWholeLetters) return;
    const letters = field.value.match(grid.letters) ?? [];
    const hasErased = !field.value && !begun.length;
    // Writing to the field lays the page out, which is quick only before the grid has changed.
    if (!event.isComposing) field.value = FILLER;
    if (hasErased) grid.erase(true);
    while (begun.some(({ letter }, index) => letter !== letters[index])) {
      const { view } = begun.pop();
      if (!view) continue;
      grid.go(view);
      grid.erase(false);
    }
    for (const letter of letters.slice(begun.length)) {
      const view = grid.view();
      begun.push({ letter, view: grid.type(letter) ? view : null });
    }
    if (!event.isComposing) begun = [];
  }

  field.addEventListener("input", takeLetters);
  field.addEventListener("compositionend", takeLetters);
  field.addEventListener("focus", reset);
  for (const name of ["focus", "blur"]) {
    field.addEventListener(name, () => grid.board.classList.toggle("focused", name === "focus"));
  }
  reset();
}

/** Send the keys to a grid's field, and end any word that a keyboard has begun there. */
export function focusField(field) {
  // After a click in a dialog the field may have the focus, but not the caret.
  field.blur();
  field.focus({ preventScroll: true });
}
