// The controls for the rules of a fill and the kind of grid.

import { button, byId, capital, make } from "./dom.js";
import { editSettings, state, watch } from "./store.js";

const [floor, dupes, symmetry, style] = ["floor", "dupes", "symmetry", "style"].map(byId);

floor.oninput = () => {
  if (floor.validity.badInput) return;
  editSettings({ min_score: floor.value ? floor.valueAsNumber : null }, floor);
};
dupes.onchange = () => editSettings({ no_dupes: dupes.checked });
symmetry.onchange = () => editSettings({ symmetry: symmetry.value });
style.onchange = () => editSettings({ style: style.value });

function chip(word) {
  const lift = () =>
    editSettings({ banned: state.puzzle.settings.banned.filter((x) => x !== word) });
  const ariaLabel = `Unban ${word}`;
  return make("li", {}, Object.assign(button(`${capital(word)} ×`, lift, "chip"), { ariaLabel }));
}

watch(["puzzle"], (before) => {
  const { settings } = state.puzzle;
  if (settings === before.puzzle?.settings) return;
  if ((floor.value ? floor.valueAsNumber : null) !== settings.min_score) {
    floor.value = settings.min_score ?? "";
  }
  [dupes.checked, symmetry.value, style.value] = [
    settings.no_dupes,
    settings.symmetry,
    settings.style,
  ];
  byId("banned").replaceChildren(...settings.banned.map(chip));
});
