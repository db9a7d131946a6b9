// The controls for the rules of a fill and the kind of grid.

import { button, byId, make } from "../shared/dom.js";
import { capital } from "../shared/text.js";
import { keepBans } from "./mywords.js";
import { editSettings, state, watch } from "./store.js";
import { counted } from "./wording.js";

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

/** A banned word, as a button that lifts the ban. It may be the page's, or the command's. */
function chip(word) {
  function unban() {
    const { banned, unbanned } = state.puzzle.settings;
    editSettings({
      banned: banned.filter((other) => other !== word),
      unbanned: state.list.excluded.includes(word) ? [...unbanned, word] : unbanned,
    });
  }
  const unbanButton = button(`${capital(word)} ×`, unban, "chip");
  unbanButton.ariaLabel = `Unban ${word}`;
  return make("li", {}, unbanButton);
}

function drawBans({ banned, unbanned }) {
  const { excluded, more_excluded: more, my_words: file } = state.list;
  const words = new Set([...banned, ...excluded.filter((word) => !unbanned.includes(word))]);
  const items = [...words].map(chip);
  if (more) items.push(make("li", { className: "quiet" }, `and ${counted(more, "other")}`));
  if (banned.length && file)
    items.push(make("li", {}, button("Ban for good", keepBans, "chip keep")));
  byId("banned").replaceChildren(...items);
}

watch(["puzzle", "list"], (before) => {
  const { settings } = state.puzzle;
  if (settings === before.puzzle?.settings && state.list === before.list) return;
  byId("list-size").textContent = `${counted(state.list.words, "word")} in the list`;
  // A number that is being typed, such as "30.0", is left as the user has it.
  if (typedFloor() !== settings.min_score) floor.value = settings.min_score ?? "";
  dupes.checked = settings.no_dupes;
  symmetry.value = settings.symmetry;
  style.value = settings.style;
  drawBans(settings);
});
