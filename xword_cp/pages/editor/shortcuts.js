// Which shortcut a key is, on any keyboard. Nothing here touches the page.

/**
 * The key that is pressed with Ctrl or Cmd, in lower case. Where a layout has no Latin letters, as
 * Russian has none, it is the letter that an English keyboard has in that place.
 */
export function shortcutOf({ key, code }) {
  const isOfAnotherAlphabet =
    /^[^\p{ASCII}]$/u.test(key) || key === "Unidentified" || key === "Dead";
  return (isOfAnotherAlphabet ? (/^Key([A-Z])$/.exec(code)?.[1] ?? key) : key).toLowerCase();
}
