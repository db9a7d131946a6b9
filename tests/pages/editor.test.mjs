import assert from "node:assert/strict";
import { test } from "node:test";

import { headline, isSafe, warning } from "../../xword_cp/pages/editor/account.js";
import { cluesToDo, isStale, missingClues } from "../../xword_cp/pages/editor/cluing.js";
import { earlierAnswer, furthest, rememberAnswer } from "../../xword_cp/pages/editor/recent.js";
import { twinBar } from "../../xword_cp/pages/editor/shapes.js";
import { shortcutOf } from "../../xword_cp/pages/editor/shortcuts.js";
import { newestLetters, packed, unpacked } from "../../xword_cp/pages/editor/steps.js";
import * as store from "../../xword_cp/pages/editor/store.js";
import { layoutOf } from "../../xword_cp/pages/shared/layout.js";

const BLANK = { origin: 0, bars: [], numbers: {}, clues: {}, settings: { symmetry: "rotational" } };
const puzzleOf = (cells, changes) => ({ ...BLANK, cells: [[...cells]], ...changes });

test("nothing is called saved or kept but what the server has confirmed", () => {
  for (const link of ["up", "down"]) {
    for (const [saved, drafted] of [
      [true, true],
      [true, false],
      [false, true],
      [false, false],
    ]) {
      const account = { revision: 3, saved, drafted, disk: "known", file: "a", draft: "b" };
      const confirmed = { puzzle: {}, account, link, revision: 3 };
      assert.equal(headline(confirmed) === "Saved", saved);
      assert.equal(isSafe(confirmed), saved || drafted);
      const ahead = { ...confirmed, revision: 4 };
      assert.doesNotMatch(headline(ahead), /^Saved|draft/);
      assert.equal(isSafe(ahead), false);
      assert.deepEqual(warning(ahead)?.offers, link === "up" ? undefined : ["download"]);
    }
  }
});

test("a clue is stale once its entry is another, but not while that is being filled", () => {
  const stale = (was, cells) => {
    const puzzle = puzzleOf(cells, { clues: { "0,0,A,3": { text: "A clue", entry: was } } });
    return isStale(puzzle, layoutOf(puzzle).slots[0]);
  };
  assert.equal(stale("lit", "lit"), false);
  assert.equal(stale("l??", "li?"), false);
  assert.equal(stale("l??", "lit"), true);
  assert.equal(stale("lit", "l?t"), true);
  assert.equal(stale("lit", ["l", "i", "ter"]), true);
});

test("the list's clues never replace the user's, and go with their entries", () => {
  const puzzle = puzzleOf("at*ox", { clues: { "0,0,A,2": { text: "Mine", entry: "at" } } });
  const entries = { "0,0,A,2": { clue: "Near" }, "0,3,A,2": { clue: "Bull" } };
  const clues = { ...puzzle.clues, ...missingClues(puzzle, entries) };
  assert.equal(clues["0,0,A,2"].text, "Mine");
  assert.equal(cluesToDo({ ...puzzle, clues }), "1 to read");
  assert.equal(cluesToDo(puzzleOf("at*on", { clues })), "1 to write");
});

test("a shortcut goes by its letter, or on other alphabets by its place", () => {
  const keys = [
    ["z", "KeyY"],
    ["Я", "KeyZ"],
    ["ς", "KeyW"],
    ["Enter", "Enter"],
    ["ö", "Semicolon"],
  ];
  assert.deepEqual(
    keys.map(([key, code]) => shortcutOf({ key, code })),
    ["z", "z", "w", "enter", "ö"],
  );
});

test("the newest letters go back to the last change of blocks or rules", () => {
  const past = ["????", "a???", "a??*", "ab?*"].map((cells) => ({ puzzle: puzzleOf(cells) }));
  assert.deepEqual(newestLetters(past, puzzleOf("abc*")), [
    [0, 2],
    [0, 1],
  ]);
  assert.deepEqual(newestLetters(past, puzzleOf("ab?*", { settings: {} })), []);
});

test("steps of undo come back from storage, and still share their parts", () => {
  const steps = ["a?", "ab"].map((cells) => ({ puzzle: puzzleOf(cells), cursor: [0, 1] }));
  const back = unpacked(JSON.parse(JSON.stringify(packed(steps))));
  assert.deepEqual(back, steps);
  assert.equal(back[0].puzzle.settings, back[1].puzzle.settings);
});

test("a run of edits in one field is one step, and every change is a revision", () => {
  store.update({ puzzle: puzzleOf("at", { title: "" }), revision: 7 });
  for (const title of ["a", "ab"]) store.edit({ title }, { field: "title" });
  store.endStep();
  store.edit({ title: "abc" }, { field: "title" });
  store.undo();
  assert.equal(store.state.puzzle.title, "ab");
  store.undo();
  assert.deepEqual([store.state.puzzle.title, store.state.revision], ["", 12]);
});

test("a bar has its twin", () => {
  const puzzle = { ...BLANK, cells: Array(3).fill(Array(5).fill("?")) };
  assert.deepEqual(twinBar(puzzle, [[0, 1], true]), [[2, 4], true]);
  assert.deepEqual(twinBar(puzzle, [[1, 0], false]), [[2, 4], false]);
  const mirrored = { ...puzzle, settings: { symmetry: "mirror" } };
  assert.deepEqual(twinBar(mirrored, [[1, 0], false]), [[1, 4], false]);
});

test("an answer is remembered for its own grid, slot and list alone", () => {
  const [list, answer] = [{}, {}];
  const asked = { document: puzzleOf("ca?"), slot: "0,0,A,3", matching: "" };
  rememberAnswer(asked, list, answer);
  const retitled = { ...asked, document: puzzleOf("ca?", { title: "Pets" }) };
  assert.equal(earlierAnswer(retitled, list), answer);
  assert.equal(earlierAnswer(asked, {}), undefined);
  for (const change of [
    { document: puzzleOf("co?") },
    { document: puzzleOf("ca?", { settings: { min_score: 50 } }) },
    { slot: "0,0,D,3" },
    { matching: "t" },
  ]) {
    assert.equal(earlierAnswer({ ...asked, ...change }, list), undefined);
  }
});

test("remembered words give way to a search that has come as far, or has ended", () => {
  const words = (proven, status) => ({ candidates: [{ proven }], refuted: [], status });
  const earlier = words(true);
  assert.equal(furthest(earlier, words(false)), earlier);
  assert.notEqual(furthest(earlier, words(true)), earlier);
  assert.notEqual(furthest(earlier, words(false, "complete")), earlier);
});
