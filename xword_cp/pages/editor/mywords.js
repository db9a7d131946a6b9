// The dialog that bans, rescores or adds a word for good, in the user's own file.

import { byId } from "../shared/dom.js";
import { OPEN, entryOf, isLetter } from "../shared/layout.js";
import { capital, folded } from "../shared/text.js";
import { showDialog } from "./gestures.js";
import { post } from "./server.js";
import { currentSlot, editSettings, state, update } from "./store.js";
import { toast } from "./telling.js";
import { sentence } from "./wording.js";

const dialog = byId("my-word");
const fields = dialog.querySelector("form").elements;
// A word that the user adds is as good as any that has no score.
const USUAL_SCORE = 50;

/** A `word` may have ? for the letters that the user is still to give. */
export function showMyWord(word = "", score = null) {
  if (!state.list.my_words) return toast("The editor was started without a file for your words.");
  byId("my-words-file").textContent = state.list.my_words;
  showDialog(dialog);
  fields.word.value = capital(word, state.puzzle.turkish);
  fields.score.value = score ?? USUAL_SCORE;
  if (word && !word.includes(OPEN)) fields.score.select();
}

/** The same for the entry of a slot, by default the current one. */
export function showMyEntry(slot = currentSlot()) {
  const entry = slot ? entryOf(state.puzzle, slot) : "";
  const hasLetters = [...entry].some(isLetter);
  showMyWord(hasLetters ? entry : "", state.findings?.entries[slot?.key]?.score);
}

async function keep(word, score, clue = "") {
  const { list } = await post("score", { word: folded(word, state.puzzle.turkish), score, clue });
  update({ list });
}

dialog.onsubmit = async (event) => {
  event.preventDefault();
  let word = fields.word.value.trim();
  // With its accents, a word could cross no other of a list that has none.
  if (state.list.plain)
    word = word
      .normalize("NFD")
      .replace(/(?<=[a-z])\p{M}+/giu, "")
      .normalize();
  const score = event.submitter.value === "ban" ? 0 : fields.score.valueAsNumber;
  try {
    if (word.includes(OPEN)) throw new Error("write a letter for each ?");
    await keep(word, score, fields.clue.value);
    dialog.close();
    const verdict = score > 0 ? `scores ${score}` : "is banned";
    toast(`${capital(word)} ${verdict} from now on, by ${state.list.my_words}.`);
  } catch (error) {
    byId("my-word-error").textContent = sentence(error.message);
  }
};

/** Move this puzzle's bans into the file. */
export async function keepBans() {
  const { banned } = state.puzzle.settings;
  try {
    for (const word of banned) await keep(word, 0);
    const isLeft = (word) => !banned.includes(word);
    editSettings({ banned: state.puzzle.settings.banned.filter(isLeft) });
    toast(`${state.list.my_words} now bans ${capital(banned.join(", "))}.`);
  } catch (error) {
    toast(sentence(error.message));
  }
}

byId("show-my-word").onclick = () => showMyEntry();
