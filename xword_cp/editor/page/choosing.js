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

/** Where the choices for one grid do not all agree. */
function differences(choices) {
  const [first, ...others] = choices.map((choice) => choice.document);
  const differs = (at) =>
    others.some((x) => x.origin === first.origin && cellAt(x, at) !== cellAt(first, at));
  return { differs: idsOf(allPlaces(first).filter(differs)) };
}

/** Resolves to the puzzle that the user accepts, or to null. */
export function choose(title, name, content) {
  let [accepted, first, ended] = [null, null, false];

  function end(text) {
    ended = true;
    dialog.className = "";
    note.textContent = text;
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
    const marks = choices.length ? differences(choices) : {};
    const now =
      present && choices.length ? [card("Now", { document: state.puzzle, ...present })] : [];
    show(
      ...now,
      ...choices.map((choice, index) =>
        card(`Choice ${index + 1}`, choice, marks, button("Accept", accept(choice), "primary")),
      ),
    );
    end(
      notice
        ? sentence(notice)
        : `Accept one; Undo takes it back.${marks.differs?.size ? " They differ in the tinted cells." : ""}`,
    );
    (cards.querySelector("button") ?? byId("run-close")).focus();
  }

  byId("run-title").textContent = title;
  note.textContent = "Searching…";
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
