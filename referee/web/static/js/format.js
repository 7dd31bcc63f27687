// Numbers and lists in words.

export const plural = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
export const when = (moment) => new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const result = (winners) => `${listed(winners)} ${winners.length === 1 ? "wins" : "share the win"}`;
export const ms = (seconds) => (seconds === null ? "–" : `${Math.round(seconds * 1000)} ms`);

/** By the clock at the table, wherever the page is read. */
export const dayOf = (moment) => new Date(`${moment.slice(0, 10)}T12:00`).toLocaleDateString([], { dateStyle: "medium" });
