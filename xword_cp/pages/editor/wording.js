// Numbers, entries and sentences as the editor writes them. Nothing here touches the page.

import { capital } from "../shared/text.js";

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const shownEntry = (entry) => capital(entry).replaceAll("?", "·");

/** A text that starts with a file's name stays as it is. */
export const capitalised = (text) =>
  /^\S+\.\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text).replace(/\.?$/, ".");
