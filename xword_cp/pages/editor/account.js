// What the page says about where the work is. Nothing here touches the page.
//
// It goes by the state's `revision`, which is the page's own; by the server's `account`, which is of
// the last revision that reached it (see keeper.py); and by the `link`, which is one of these:
//   "up"     the server answers
//   "down"   it does not: it has ended, or is suspended, or the connection is cut
//   "taken"  another tab has the puzzle now

const isConfirmed = ({ revision, account }) => account.revision === revision;

/** Whether the page could be closed without loss. */
export function isSafe(state) {
  const { puzzle, account, handedOver, revision } = state;
  if (!puzzle || handedOver === revision) return true;
  return isConfirmed(state) && (account.saved || account.drafted);
}

/** The few words in the header. */
export function headline(state) {
  const { puzzle, account, link } = state;
  if (!puzzle) return "";
  if (link === "taken") return "Open in another tab";
  if (!isConfirmed(state)) return link === "up" && !account.alarm ? "Editing…" : "Not saved";
  if (account.saved) return "Saved";
  return account.drafted ? "Not saved; the draft has it" : "Not saved";
}

/** Where the work is, in a sentence. */
export function whereabouts(state) {
  const { account } = state;
  if (!isSafe(state)) return "Your last edits are only in this page.";
  if (!isConfirmed(state)) return "The other tab has all your edits.";
  return `Your work is in ${account.saved ? account.file : account.draft}.`;
}

/** The banner: its `text`, and the names of its buttons as `offers`. Null if all is well. */
export function warning(state) {
  const { account, link, refusal } = state;
  const offers = isSafe(state) ? [] : ["download"];
  if (link === "down") {
    const again = account.moved_to
      ? `start it on ${account.moved_to}`
      : "run the same command again";
    const advice = `If it has ended, ${again}.`;
    return { text: `The editor does not answer. ${whereabouts(state)} ${advice}`, offers };
  }
  if (refusal ?? account.alarm) {
    return { text: `No draft is being kept: ${refusal ?? account.alarm}.`, offers: ["download"] };
  }
  if (account.disk === "changed") {
    return { text: `${account.file} has been changed by another program.`, offers: ["load"] };
  }
  if (account.disk === "missing") {
    return { text: `${account.file} has been deleted or moved.`, offers: ["save"] };
  }
  return null;
}
