// The dialog of a long search: its best so far, and then a few results side by side.

import { askAgain } from "./advice.js";
import { drawBoard, fitBoard } from "./board.js";
import { button, byId, capital, make, sentence } from "./dom.js";
import { allPlaces, cellAt, idsOf } from "./layout.js";
import { cancelQuestion, post, stream } from "./server.js";
import { state } from "./store.js";

const [dialog, cards, note, stop] = ["run", "cards", "run-note", "stop"].map(byId);

function card(heading, { document: puzzle, summary, mean, lowest }, marks, action) {
  const scored = state.list.scored && mean !== undefined;
  const weakest = lowest?.map(([score, word]) => `${capital(word)} ${score}`).join(", ");
  return make(
    "figure",
    {},
    make(
      "h3",
      {},
      heading,
      scored && make("span", { className: "mean" }, `mean ${mean.toFixed(2)}`),
    ),
    make(
      "div",
      { className: "frame" },
      drawBoard(make("div", { className: "board" }), puzzle, marks),
    ),
    make(
      "figcaption",
      {},
      summary && make("p", {}, summary),
      scored &&
        make("p", {}, lowest[0][0] < mean ? `Lowest: ${weakest}` : `Every word scores ${mean}`),
    ),
    action,
  );
}

const fit = () => cards.querySelectorAll(".board").forEach((board) => fitBoard(board));
new ResizeObserver(fit).observe(cards);

function show(...figures) {
  cards.replaceChildren(...figures);
  fit();
}

/** Where a puzzle differs from any of some others of its grid. */
function differences(puzzle, others) {
  const differs = (at) =>
    others.some((x) => x.origin === puzzle.origin && cellAt(x, at) !== cellAt(puzzle, at));
  return { differs: idsOf(allPlaces(puzzle).filter(differs)) };
}

function advice(choices, present) {
  if (!present)
    return cards.querySelector(".differs") ? "They differ in the tinted cells." : "Accept one.";
  const better = !state.list.scored || choices[0].mean > present.mean;
  return `${better ? "" : "None scores more than the grid does now. "}The tinted cells would change.`;
}

/** Resolves to the puzzle that the user accepts, or to null. */
export function choose(title, name, content) {
  let [accepted, first, ended] = [null, null, false];

  function end(text) {
    ended = true;
    dialog.className = "";
    note.textContent = text;
    if (!cards.querySelector("button")) byId("run-close").textContent = "Back";
  }

  function hear({ leader, choices, present, notice }) {
    if (leader) {
      first ??= leader.mean;
      const rise = state.list.scored && leader.mean > first;
      note.textContent = rise
        ? `Improving: up from ${first.toFixed(2)}. Stop when you like.`
        : "Improving. Stop when you like.";
      return show(card("Best so far", leader));
    }
    const accept = (choice) => () => {
      accepted = choice.document;
      dialog.close();
    };
    const now =
      present && choices.length ? [card("Now", { document: state.puzzle, ...present })] : [];
    const others = present ? [state.puzzle] : choices.map((choice) => choice.document);
    show(
      ...now,
      ...choices.map((choice, index) =>
        card(
          `Choice ${index + 1}`,
          choice,
          differences(choice.document, others),
          button("Accept", accept(choice), "primary"),
        ),
      ),
    );
    end(notice ? sentence(notice) : advice(choices, present));
    (cards.querySelector("button") ?? byId("run-close")).focus();
  }

  byId("run-title").textContent = title;
  note.textContent = "Searching, for half a minute at most…";
  byId("run-close").textContent = "Cancel";
  show();
  dialog.className = "busy";
  dialog.showModal();
  stop.focus();
  stream(name, content, hear).then(
    (whole) => whole && !ended && end("It was stopped before it began."),
    (error) => end(error.message && sentence(error.message)),
  );
  return new Promise((resolve) => {
    dialog.onclose = () => {
      cancelQuestion();
      if (state.puzzle && !accepted) askAgain();
      resolve(accepted);
    };
  });
}

stop.onclick = () => post("stop").catch(() => dialog.close());
