/** @typedef {Node | string | false | undefined} Child */

/**
 * Makes an element. Strings become text nodes, so nobody's words are ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => element("div", { className }, ...children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => element("span", { className }, ...children);

/** @param {string} className @param {(event: MouseEvent) => void} onclick @param {Child[]} children */
export const button = (className, onclick, ...children) => element("button", { type: "button", className, onclick }, ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Joins the names whose condition holds. @param {Record<string, boolean | undefined>} conditions */
export const classes = (conditions) => Object.keys(conditions).filter((name) => conditions[name]).join(" ");
