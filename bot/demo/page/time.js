// Times in the reader's zone and language, as Discord shows them.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const styles = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { day: "2-digit", month: "2-digit", year: "numeric" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

/** Each unit's length in seconds, and the count at which the next takes over. @type {[Intl.RelativeTimeFormatUnit, number, number][]} */
const units = [["second", 1, 45], ["minute", 60, 45], ["hour", 3600, 22], ["day", 86400, 26], ["month", 2629800, 11], ["year", 31557600, Infinity]];

/** @param {Date} time @param {string} style One of Discord's letters. @param {Date} now */
export function timestamp(time, style, now) {
  if (style !== "R") return time.toLocaleString(undefined, styles[style]);
  const seconds = (time.getTime() - now.getTime()) / 1000;
  const [unit, length] = units.find(([, length, limit]) => Math.round(Math.abs(seconds) / length) < limit) ?? units[0];
  return new Intl.RelativeTimeFormat().format(Math.sign(seconds) * Math.round(Math.abs(seconds) / length), unit);
}

/** @param {Date} one @param {Date} other */
export const sameDay = (one, other) => one.toDateString() === other.toDateString();

/** @param {Date} time */
export const clockFace = (time) => time.toLocaleString(undefined, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
