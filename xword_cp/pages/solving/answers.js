// Comparing letters with answers that are not plain in the page. Nothing here touches the page.
//
// formats/solving/secrets.py does the other half of each job.

const MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u0670]/g;

/** A cell without its accents, which a solver may type or leave off. `forms` has the odd ones. */
export const plain = (cell, forms) =>
  [...cell.normalize("NFD").replace(MARKS, "")].map((letter) => forms[letter] ?? letter).join("");

/** The 32-bit FNV-1a hash of a text. The browser's own digests are missing on a plain http host. */
export function digest(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

export function unscrambled(text, seed) {
  let key = seed;
  const bytes = Uint8Array.from(atob(text), (character) => {
    key = (Math.imul(key, 1664525) + 1013904223) >>> 0;
    return character.charCodeAt(0) ^ (key >>> 24);
  });
  return JSON.parse(new TextDecoder().decode(bytes));
}
