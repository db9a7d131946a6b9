// A puzzle as an .ipuz, for when the server is gone. Nothing here touches the page.
//
// It has all that the page shows. What only the server knows, such as a clue's italics, it lacks.

import { BLOCK, idsOf, isLetter, isSolid, layoutOf } from "../shared/layout.js";
import { capital } from "../shared/text.js";
import { clueOf } from "./cluing.js";

const asHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function rescued(puzzle) {
  const { slots, numbers } = layoutOf(puzzle);
  const [circles, starters, bars] = [puzzle.circles, puzzle.starters, puzzle.bars].map(idsOf);
  const shades = new Map(puzzle.shades.map(([place, shade]) => [String(place), shade]));
  const table = (value) =>
    puzzle.cells.map((row, r) => row.map((cell, c) => value(cell, `${r},${c}`)));

  function answer(cell) {
    if (isSolid(cell)) return cell === BLOCK ? "#" : null;
    return isLetter(cell) ? capital(cell, puzzle.turkish) : "-";
  }

  function square(cell, id) {
    const barred = (bars.has(`${id},false`) ? "T" : "") + (bars.has(`${id},true`) ? "L" : "");
    const style = {
      shapebg: circles.has(id) ? "circle" : undefined,
      color: shades.get(id)?.slice(1),
      barred: barred || undefined,
    };
    const value = starters.has(id) && isLetter(cell) ? answer(cell) : undefined;
    return { cell: isSolid(cell) ? answer(cell) : (numbers.get(id) ?? "-"), style, value };
  }

  const clues = (across) =>
    slots
      .filter((slot) => slot.across === across)
      .map((slot) => [slot.number, asHtml(clueOf(puzzle, slot)?.text ?? "")]);

  return JSON.stringify({
    version: "http://ipuz.org/v2",
    kind: ["http://ipuz.org/crossword#1"],
    title: asHtml(puzzle.title),
    author: asHtml(puzzle.author),
    copyright: asHtml(puzzle.copyright),
    notes: asHtml(puzzle.notes),
    intro: asHtml(puzzle.instructions),
    empty: "-",
    dimensions: { width: puzzle.cells[0].length, height: puzzle.cells.length },
    puzzle: table(square),
    solution: table(answer),
    clues: { Across: clues(true), Down: clues(false) },
  });
}
