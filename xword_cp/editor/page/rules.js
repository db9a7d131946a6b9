// The controls for the rules of a fill and the kind of grid.

import { button, byId, capital, make } from "./dom.js";
import { editSettings, state, watch } from "./store.js";

const floor = byId("floor");
const dupes = byId("dupes");
const symmetry = byId("symmetry");
const style = byId("style");

const typedFloor = () => (floor.value ? floor.valueAsNumber : null);

floor.oninput = () => {
  if (!floor.validity.badInput) editSettings({ min_score: typedFloor() }, floor);
};
dupes.onchange = () => editSettings({ no_dupes: dupes.checked });
symmetry.onchange = () => editSettings({ symmetry: symmetry.value });
style.onchange = () => editSettings({ style: style.value });

/** A banned word, as a button that lifts the ban. */
function chip(word) {
  const unban = () =>
    editSettings({ banned: state.puzzle.settings.banned.filter((other) => other !== word) });
  const unbanButton = button(`${capital(word)} ×`, unban, "chip");
  unbanButton.ariaLabel = `Unban ${word}`;
  return make("li", {}, unbanButton);
}

watch(["puzzle"], (before) => {
  const { settings } = state.puzzle;
  if (settings === before.puzzle?.settings) return;
  // A number that is being typed, such as "30.0", is left as the user has it.
  if (typedFloor() !== settings.min_score) floor.value = settings.min_score ?? "";
  dupes.checked = settings.no_dupes;
  symmetry.value = settings.symmetry;
  style.value = settings.style;
  byId("banned").replaceChildren(...settings.banned.map(chip));
});
