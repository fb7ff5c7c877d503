// Discord's markdown. At each position the first rule that fits wins, and what no rule takes is text.

import { button, div, element, span } from "./dom.js";
import { timestamp } from "./time.js";

/** @typedef {{names: Record<string, string>, now: Date, open: (channel: string) => void}} Context */
/** @typedef {[RegExp, (match: string[], inner: (text: string) => Node[], context: Context) => Node | string]} Rule */

/** @param {RegExp} pattern @param {"strong" | "u" | "em" | "s"} tag @returns {Rule} */
const wrap = (pattern, tag) => [pattern, ([, text], inner) => element(tag, {}, ...inner(text))];

/** @param {string} href @param {(Node | string)[]} label */
const link = (href, label) => element("a", { href, target: "_blank", rel: "noreferrer" }, ...label);

/** All that an embed's title or a field's name can have. @type {Rule[]} */
const styling = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, escaped]) => escaped],
  [/(`+)([^]*?[^`])\1(?!`)/y, ([, , code]) => element("code", {}, code.replace(/^ (?= *`)|(?<=` *) $/g, ""))],
  wrap(/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, "strong"),
  wrap(/__((?:\\[^]|[^\\])+?)__(?!_)/y, "u"),
  wrap(/\*(?=\S)((?:\*\*|\\[^]|[^*\\])+?)(?<!\s)\*(?!\*)/y, "em"),
  wrap(/_((?:__|\\[^]|[^\\_])+?)_\b/y, "em"),
  wrap(/~~([^]+?)~~/y, "s"),
  [/\|\|([^]+?)\|\|/y, ([, text], inner) => element("span", { className: "spoiler", tabIndex: 0 }, ...inner(text))],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, ([, seconds, style = "f"], _, { now }) => {
    const time = new Date(Number(seconds) * 1000);
    return element("time", { title: timestamp(time, "F", now) }, timestamp(time, style, now));
  }],
];

/** @type {Rule[]} */
const references = [
  [/<@[!&]?(\d+)>/y, ([, id], _, { names }) => span("mention", "@" + (names[id] ?? "unknown-user"))],
  [/@everyone|@here/y, ([all]) => span("mention", all)],
  [/<#(\d+)>/y, ([, id], _, { names, open }) => (id in names ? button("mention", () => open(id), "#" + names[id]) : span("mention", "No Access"))],
  [/<(\/[\w -]+):\d+>/y, ([, command]) => span("mention", command)],
  [/\[([^[\]]+)\]\(https:\/\/discord\.com\/channels\/\d+\/(\d+)\)/y, ([, label, id], _, { open }) => button("link", () => open(id), label)],
  [/\[((?:\\.|[^[\]\\])+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, ([, label, href], inner) => link(href, inner(label))],
  [/<(https?:\/\/[^\s>]+)>/y, ([, href]) => link(href, [href])],
  [/https?:\/\/[^\s<]+[^\s<.,:;"')\]]/y, ([href]) => link(href, [href])],
];

/** Each takes the line break that ends it. @type {Rule[]} */
const blocks = [
  [/```(?:[\w+.#-]+\n)?\n*([^]+?)\n*```\n?/y, ([, code]) => element("pre", {}, code)],
  [/^(#{1,3}) +(\S.*)\n*/my, ([, marks, text], inner) => div(`heading-${marks.length}`, ...inner(text))],
  [/^-# +(\S.*)\n?/my, ([, text], inner) => div("subtext", ...inner(text))],
  [/^>>> ([^]*)/my, ([, text], inner) => element("blockquote", {}, ...inner(text))],
  [/(?:^> .*\n?)+/my, ([text], inner) => element("blockquote", {}, ...inner(text.replace(/^> /gm, "")))],
  [/^ ?(?:[-*]|\d{1,9}\.) +\S.*\n?(?:^(?:[-*] |\d{1,9}\. | +\S).*\n?)*/my, ([text], inner) => list(text, inner)],
];

/** Discord counts on from a list's first number, whatever the others say. @param {string} text @param {(text: string) => Node[]} inner */
function list(text, inner) {
  const items = text.trim().split(/\n(?=\S)/).map((item) => element("li", {}, ...inner(item.replace(/^\S+ +/, "").replace(/^ {1,3}/gm, ""))));
  const start = parseInt(text);
  return Number.isNaN(start) ? element("ul", {}, ...items) : element("ol", { start }, ...items);
}

const word = /[\p{L}\p{N}]+|[^]/uy;

/** @param {string} text @param {Rule[]} rules @param {Context} context @returns {Node[]} */
function parse(text, rules, context) {
  const parsed = new DocumentFragment();
  const inner = (/** @type {string} */ part) => parse(part, rules, context);
  /** @type {Rule[]} */
  const orText = [...rules, [word, ([plain]) => plain]];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, render] of orText) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      parsed.append(render(match, inner, context));
      at += match[0].length;
      break;
    }
  }
  parsed.normalize();
  return [...parsed.childNodes];
}

/** Renders a message's content, or an embed's description or field. @param {string} text @param {Context} context */
export const markdown = (text, context) => parse(text.trim(), [...blocks, ...styling, ...references], context);

/** Renders an embed's title or a field's name. @param {string} text @param {Context} context */
export const titleMarkdown = (text, context) => parse(text, styling, context);
