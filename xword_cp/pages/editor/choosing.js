// The dialog of a long search: its best so far, and then a few choices side by side.
//
// choices.py says what a *leader* and a *choice* are. A search that *compares* replaces entries
// that are whole. Improve also sends the scores of those, as the *present* ones.

import { drawBoard, fitBoard } from "../shared/board.js";
import { button, byId, make } from "../shared/dom.js";
import { allPlaces, cellAt, idsOf } from "../shared/layout.js";
import { capital } from "../shared/text.js";
import { askForAdvice } from "./advice.js";
import { showDialog } from "./gestures.js";
import { askSolver, cancelQuestion, post } from "./server.js";
import { state } from "./store.js";
import { sentence } from "./wording.js";

const dialog = byId("run");
const cards = byId("cards");
const note = byId("run-note");
const stop = byId("stop");

function weakestWords(lowest, mean) {
  const [[lowestScore]] = lowest;
  if (lowestScore >= mean) return `Every word scores ${mean}`;
  return `Lowest: ${lowest.map(([score, word]) => `${capital(word)} ${score}`).join(", ")}`;
}

function card(heading, { document: puzzle, summary, mean, lowest, unlisted }, marks, acceptButton) {
  const title = make("h3", {}, heading);
  const board = drawBoard(make("div", { className: "board" }), puzzle, {
    ...marks,
    pencil: idsOf(puzzle.pencil),
  });
  const caption = make("figcaption");
  if (summary) caption.append(make("p", {}, summary));
  if (state.list.scored && mean !== undefined) {
    title.append(make("span", { className: "mean" }, `mean ${mean.toFixed(2)}`));
    if (lowest.length) caption.append(make("p", {}, weakestWords(lowest, mean)));
  }
  if (unlisted?.length) caption.append(make("p", {}, `Unlisted: ${capital(unlisted.join(", "))}`));
  const leftOut = Object.keys(puzzle.left_out);
  if (leftOut.length && puzzle.origin !== state.puzzle?.origin) {
    caption.append(make("p", { className: "left-out" }, `Left out: ${leftOut.join(", ")}`));
  }
  const frame = make("div", { className: "frame" }, board);
  return make("figure", {}, title, frame, caption, acceptButton);
}

const fitBoards = () => cards.querySelectorAll(".board").forEach((board) => fitBoard(board));
new ResizeObserver(fitBoards).observe(cards);

function showCards(figures) {
  cards.replaceChildren(...figures);
  fitBoards();
}

/** Mark the cells where a puzzle differs from any other that has the same origin. */
function differences(puzzle, others) {
  const related = others.filter((other) => other.origin === puzzle.origin);
  const differs = (place) =>
    related.some((other) => cellAt(other, place) !== cellAt(puzzle, place));
  return { differs: idsOf(allPlaces(puzzle).filter(differs)) };
}

/** Choices are compared with the present grid if that is whole, and otherwise with each other. */
function choiceCards({ choices, present, compares }, accept) {
  const others = compares ? [state.puzzle] : choices.map((choice) => choice.document);
  const figures = choices.map((choice, index) => {
    const acceptButton = button("Accept", () => accept(choice.document), "primary");
    return card(`Choice ${index + 1}`, choice, differences(choice.document, others), acceptButton);
  });
  if (present && choices.length) {
    figures.unshift(card("Now", { document: state.puzzle, ...present }));
  }
  return figures;
}

function howToChoose({ choices, present, compares }) {
  if (!compares) {
    return cards.querySelector(".differs") ? "They differ in the tinted cells." : "Accept one.";
  }
  if (!state.list.scored || !present || choices[0].mean > present.mean)
    return "The tinted cells would change.";
  const why =
    choices[0].mean < present.mean ? "less, but they keep the rules" : "the same as the grid now";
  return `These score ${why}. The tinted cells would change.`;
}

/** Ask the solver the question `name`. Resolves to the puzzle that the user accepts, or to null. */
export function searchAndChoose(title, name, content) {
  let accepted = null;
  let firstMean = null;
  let hasEnded = false;

  function accept(puzzle) {
    accepted = puzzle;
    dialog.close();
  }

  function end(text) {
    hasEnded = true;
    dialog.className = "";
    // Stop keeps its place, so that nothing else slides under the pointer or gets the focus.
    if (document.activeElement === stop) dialog.focus();
    stop.disabled = true;
    note.textContent = text;
    if (!cards.querySelector("button")) byId("run-close").textContent = "Back";
  }

  function showLeader(leader) {
    firstMean ??= leader.mean;
    const hasRisen = state.list.scored && leader.mean > firstMean;
    note.textContent = hasRisen
      ? `Improving: up from ${firstMean.toFixed(2)}. Stop when you like.`
      : "Improving. Stop when you like.";
    showCards([card("Best so far", leader)]);
  }

  function showChoices(reply) {
    showCards(choiceCards(reply, accept));
    end(reply.notice ? sentence(reply.notice) : howToChoose(reply));
  }

  byId("run-title").textContent = title;
  note.textContent = "Searching, for half a minute at most…";
  byId("run-close").textContent = "Cancel";
  showCards([]);
  dialog.className = "busy";
  stop.disabled = false;
  showDialog(dialog);
  const onReply = (reply) => (reply.leader ? showLeader(reply.leader) : showChoices(reply));
  askSolver(name, content, onReply).then(
    (ranToItsEnd) => {
      if (ranToItsEnd && !hasEnded) end("It was stopped before it began.");
    },
    (error) => end(sentence(error.message)),
  );
  return new Promise((resolve) => {
    dialog.onclose = () => {
      cancelQuestion();
      // This search has cancelled the live help. An accepted puzzle starts that again by itself.
      if (state.puzzle && !accepted) askForAdvice();
      resolve(accepted);
    };
  });
}

stop.onclick = () => post("stop").catch(() => dialog.close());
