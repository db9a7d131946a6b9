// Letters as the page shows them, and as a puzzle holds them. Nothing here touches the page.

/** A letter or a digit, with any accents that follow it as characters of their own. */
export const LETTER = /[\p{L}\p{N}]\p{M}*/gu;

/** Upper case, but for a letter that would become two, such as ß. */
export function capital(text, turkish = false) {
  const upper = (letter) => (turkish ? letter.toLocaleUpperCase("tr") : letter.toUpperCase());
  return [...text]
    .map((letter) => (upper(letter).length === letter.length ? upper(letter) : letter))
    .join("");
}

/** A text as a cell holds it. As in the API's `fold`, İ leaves no second dot, and ς is σ. */
export function folded(text, turkish = false) {
  const lower = turkish ? text.toLocaleLowerCase("tr") : text.toLowerCase();
  return lower.normalize().replaceAll("i\u0307", "i").replaceAll("ς", "σ");
}
