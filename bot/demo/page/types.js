// What the server sends: screen.go and actions.go, and Discord's own shapes within them.

/**
 * @typedef {object} Screen
 * @property {string} now
 * @property {string} server
 * @property {string} viewer
 * @property {string} channel
 * @property {{id: string, part: string}[]} people
 * @property {Place[]} places
 * @property {Record<string, string>} names
 * @property {Message[]} [messages]
 * @property {Option[]} commands
 */

/** @typedef {{id: string, parent?: string, aside: boolean, unread: boolean, pings: number}} Place */

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {string} author
 * @property {boolean} bot
 * @property {string} sentAt
 * @property {string} [command]
 * @property {string} content
 * @property {Embed[]} [embeds]
 * @property {Row[]} [rows]
 * @property {Attachment[]} [files]
 * @property {boolean} private
 * @property {boolean} pinned
 * @property {boolean} edited
 * @property {boolean} pinged
 */

/** @typedef {{name: string, url: string, size: number, opens: boolean, width?: number, height?: number}} Attachment */

/**
 * @typedef {object} Embed
 * @property {string} [title]
 * @property {string} [description]
 * @property {number} [color]
 * @property {{name: string, value: string, inline?: boolean}[]} [fields]
 * @property {{name: string}} [author]
 * @property {{text: string}} [footer]
 * @property {{url: string}} [image]
 */

/** @typedef {{components: Component[]}} Row */

/**
 * @typedef {object} Component A button, a menu or a form's input.
 * @property {number} type
 * @property {string} custom_id
 * @property {string} [label]
 * @property {number} [style]
 * @property {string} [url]
 * @property {boolean} [disabled]
 * @property {string} [placeholder]
 * @property {Entry[]} [options]
 * @property {{id: string}[]} [default_values]
 * @property {number} [min_values]
 * @property {number} [max_values]
 * @property {string} [value]
 * @property {number} [min_length]
 * @property {number} [max_length]
 * @property {boolean} [required]
 */

/** @typedef {{label: string, value: string, description?: string, default?: boolean}} Entry Of a menu. */
/** @typedef {{title: string, components: {label: string, description?: string, component: Component}[]}} Form */
/** @typedef {{name: string, value: string}} Choice */
/** @typedef {{type: number, name: string, description: string, required?: boolean, options?: Option[]}} Option A command, too. */
/** @typedef {{name: string, data: string}} Upload Its data is in base64. */

/** @typedef {{viewer?: string, channel?: string, text?: string, message?: string, chosen?: string[], values?: Record<string, string>, files?: Upload[]}} Visit */
/** @typedef {{screen?: Screen, form?: Form, choices?: Choice[], notice?: string, problem?: string}} Outcome */
/** @typedef {(action: string, visit?: Visit) => Promise<Outcome>} Act */

export {};
