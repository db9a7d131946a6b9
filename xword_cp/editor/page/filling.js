// Fill and Improve, for the whole grid or the selected region.

import { searchAndChoose } from "./choosing.js";
import { byId, counted, focusGrid, toast } from "./dom.js";
import { togglePencil } from "./editing.js";
import { OPEN, allPlaces, cellAt, idsOf } from "./layout.js";
import { edit, selection, state, watch } from "./store.js";

const scope = () => selection() ?? allPlaces(state.puzzle);
const canFill = () => scope().some((place) => cellAt(state.puzzle, place) === OPEN);

function canImprove() {
  const pencil = idsOf(state.puzzle.pencil);
  return scope().some((place) => pencil.has(String(place)));
}

export function fill() {
  if (canFill()) search("Fill", { improve: false });
  else toast("There is no empty cell here. Improve fills pencilled letters anew.");
}

export function improve() {
  if (canImprove()) search("Improve", { improve: true });
  else toast("Improve changes only pencilled letters. Select some, and press / to pencil them.");
}

async function search(verb, options) {
  const title = `${verb} the ${state.anchor ? "selection" : "grid"}`;
  const asked = { document: state.puzzle, region: selection(), ...options };
  const chosen = await searchAndChoose(title, "fill", asked);
  if (chosen) edit({ cells: chosen.cells, pencil: chosen.pencil });
  focusGrid();
}

byId("fill").onclick = fill;
byId("improve").onclick = improve;
byId("pencil").onclick = togglePencil;

watch(["puzzle", "cursor", "anchor"], () => {
  const selected = selection();
  byId("scope").textContent = selected
    ? `The selection, ${counted(selected.length, "cell")}. Esc clears it.`
    : "The whole grid. Drag, or hold Shift, to select a region.";
  byId("fill").ariaDisabled = !canFill();
  byId("improve").ariaDisabled = !canImprove();
});
