// Fill and Improve, for the whole grid or the selected region.

import { choose } from "./choosing.js";
import { byId, counted, focusGrid, toast } from "./dom.js";
import { togglePencil } from "./editing.js";
import { OPEN, allPlaces, cellAt, idsOf } from "./layout.js";
import { edit, region, state, watch } from "./store.js";

const NOTHING = {
  fill: "There is no empty cell here. Improve fills pencilled letters anew.",
  improve: "Improve changes only pencilled letters. Select some, and press / to pencil them.",
};

function canChange(improve) {
  const pencil = idsOf(state.puzzle.pencil);
  const counts = (at) => (improve ? pencil.has(String(at)) : cellAt(state.puzzle, at) === OPEN);
  return (region() ?? allPlaces(state.puzzle)).some(counts);
}

export async function fill(improve) {
  if (!canChange(improve)) return toast(NOTHING[improve ? "improve" : "fill"]);
  const title = `${improve ? "Improve" : "Fill"} the ${state.anchor ? "selection" : "grid"}`;
  const chosen = await choose(title, "fill", { document: state.puzzle, region: region(), improve });
  if (chosen) edit({ cells: chosen.cells, pencil: chosen.pencil });
  focusGrid();
}

byId("fill").onclick = () => fill(false);
byId("improve").onclick = () => fill(true);
byId("pencil").onclick = togglePencil;

watch(["puzzle", "cursor", "anchor"], () => {
  const selected = region();
  byId("scope").textContent = selected
    ? `The selection, ${counted(selected.length, "cell")}. Esc clears it.`
    : "The whole grid. Drag, or hold Shift, to select a region.";
  byId("fill").ariaDisabled = !canChange(false);
  byId("improve").ariaDisabled = !canChange(true);
});
