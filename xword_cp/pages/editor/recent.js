// The solver's recent answers, so that undo, Backspace and going back to a slot show them at once.
// Nothing here touches the page.

// An answer takes about 20 kB.
const MOST_REMEMBERED = 60;

const answers = new Map(); // By `keyOf`, the oldest first.
let theirList = null;

/** All that the words and the shades depend on, but for the list. */
const keyOf = ({ document: { origin, cells, bars, settings }, slot, matching }) =>
  JSON.stringify([origin, cells, bars, settings, slot, matching]);

/** The last answer to a question under a word list, or nothing. */
export const earlierAnswer = (asked, list) =>
  list === theirList ? answers.get(keyOf(asked)) : undefined;

export function rememberAnswer(asked, list, answer) {
  if (list !== theirList) answers.clear();
  theirList = list;
  const key = keyOf(asked);
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > MOST_REMEMBERED) answers.delete(answers.keys().next().value);
}

const decided = (words) =>
  words.refuted.length + words.candidates.filter((each) => each.proven).length;

/** A search begins anew each time, so earlier words stay until it has come as far. */
export const furthest = (earlier, fresh) =>
  earlier && !fresh.status && decided(fresh) < decided(earlier) ? earlier : fresh;
