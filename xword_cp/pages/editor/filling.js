// Fill and Improve, for the whole grid or the selected region; and Repair.

import { byId, setIfChanged } from "../shared/dom.js";
import { OPEN, allPlaces, cellAt, idsOf } from "../shared/layout.js";
import { searchAndChoose } from "./choosing.js";
import { newestLetters } from "./steps.js";
import { edit, history, selection, state, watch } from "./store.js";
import { focusGrid, toast } from "./telling.js";
import { counted } from "./wording.js";

const scope = () => selection() ?? allPlaces(state.puzzle);
const canFill = () => scope().some((place) => cellAt(state.puzzle, place) === OPEN);

function canImprove() {
  const pencil = idsOf(state.puzzle.pencil);
  return scope().some((place) => pencil.has(String(place)));
}

export function fill() {
  if (canFill()) search(inScope("Fill"), "fill", { region: selection() });
  else toast("There is no empty cell here. Improve fills pencilled letters anew.");
}

export function improve() {
  if (canImprove()) search(inScope("Improve"), "fill", { region: selection(), improve: true });
  else toast("Improve changes only pencilled letters. Select some, and press / to pencil them.");
}

const canRepair = () => !state.puzzle.cells.some((row) => row.includes(OPEN));

export function repair() {
  const newest = newestLetters(history.past, state.puzzle);
  if (canRepair()) search("Repair the grid", "repair", { newest });
  else toast("Repair mends a full grid. Fill the empty cells first.");
}

const inScope = (verb) => `${verb} the ${state.anchor ? "selection" : "grid"}`;

async function search(title, name, options = {}) {
  const chosen = await searchAndChoose(title, name, { document: state.puzzle, ...options });
  if (chosen) edit({ cells: chosen.cells, pencil: chosen.pencil });
  focusGrid();
}

byId("fill").onclick = fill;
byId("improve").onclick = improve;
byId("repair").onclick = repair;

watch(["puzzle", "cursor", "anchor"], () => {
  const selected = selection();
  const text = selected
    ? `The selection, ${counted(selected.length, "cell")}. Esc clears it.`
    : "The whole grid. Drag, or hold Shift, to select a region.";
  setIfChanged(byId("scope"), "textContent", text);
  for (const [id, can] of Object.entries({
    fill: canFill,
    improve: canImprove,
    repair: canRepair,
  })) {
    setIfChanged(byId(id), "ariaDisabled", String(!can()));
  }
});
