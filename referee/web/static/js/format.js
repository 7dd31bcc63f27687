// Numbers and lists in words.

export const plural = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const fullStop = (text) => (/[.?]$/.test(text) ? text : `${text}.`);
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
export const result = (winners) => `${listed(winners)} ${winners.length === 1 ? "wins" : "share the win"}`;
export const ms = (seconds) => (seconds === null ? "–" : `${Math.round(seconds * 1000)} ms`);

/** A moment is shown by the clock at the table, wherever the page is read, since a span of days goes by that clock. */
const atTheTable = (moment, style) =>
  new Date(`${moment.slice(0, 19)}Z`).toLocaleString([], { dateStyle: "medium", timeZone: "UTC", ...style });
export const when = (moment) => atTheTable(moment, { timeStyle: "short" });
export const dayOf = (moment) => atTheTable(moment, {});
