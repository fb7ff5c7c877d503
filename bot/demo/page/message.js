// One message, with its embeds, files and buttons.

import { button, classes, div, element, span } from "./dom.js";
import { markdown, titleMarkdown } from "./markdown.js";
import { renderMenu } from "./menu.js";
import { sameDay, timestamp } from "./time.js";

/** @import { Act, Attachment, Component, Embed, Message, Screen } from "./types.js" */
/** @import { Context } from "./markdown.js" */

const buttonType = 2;
const buttonColours = ["", "primary", "", "success", "danger", ""];
const avatarColours = 5;

/** @param {Message} message @param {boolean} follows It goes under the name of the one before. @param {Screen} screen @param {Act} act */
export function renderMessage(message, follows, screen, act) {
  /** @type {Context} */
  const context = { names: screen.names, now: new Date(screen.now), open: (channel) => act("look", { channel }) };
  const { embeds = [], files = [], rows = [] } = message;
  const pictureOf = (/** @type {Embed} */ embed) => files.find((file) => embed.image?.url === `attachment://${file.name}`);
  const edited = message.edited && span("edited", " (edited)");
  return element(
    "article",
    { id: `message-${message.id}`, className: classes({ message: true, follows, private: message.private, pinged: message.pinged }) },
    message.command && div("used", element("b", {}, screen.names[screen.viewer]), " used ", span("mention", message.command)),
    !follows && byline(message, context),
    message.content && div("content text", ...markdown(message.content, context), edited),
    ...files.filter((file) => !embeds.some((embed) => pictureOf(embed) === file)).map(renderFile),
    ...embeds.map((embed) => renderEmbed(embed, pictureOf(embed), context)),
    !message.content && edited,
    ...rows.map((row) => div("row", ...row.components.map((component) => renderComponent(component, message.id, screen, act)))),
    message.private && div("only-you", "Only you can see this · ", button("link", () => act("dismiss", { message: message.id }), "Dismiss message")),
  );
}

/** @param {Message} message @param {Context} context */
function byline(message, { names, now }) {
  const name = names[message.author];
  const sent = new Date(message.sentAt);
  const avatar = message.bot
    ? element("img", { className: "avatar", src: "podium.svg", alt: "" })
    : element("span", { className: `avatar colour-${Number(message.author.slice(-4)) % avatarColours}`, ariaHidden: "true" }, [...name][0]);
  const when = timestamp(sent, sameDay(sent, now) ? "t" : "s", now);
  return div("byline", avatar, element("b", {}, name), message.bot && span("app", "APP"), span("sent", when, message.pinned && " · pinned"));
}

/** @param {Embed} embed @param {Attachment | undefined} picture @param {Context} context */
function renderEmbed(embed, picture, context) {
  const fields = embed.fields?.map(({ name, value, inline }) =>
    div(classes({ field: true, inline }), div("field-name", ...titleMarkdown(name, context)), div("text", ...markdown(value, context))));
  const card = div(
    "embed",
    embed.author && div("field-name", embed.author.name),
    embed.title && div("embed-title", ...titleMarkdown(embed.title, context)),
    embed.description && div("text", ...markdown(embed.description, context)),
    fields && div("fields", ...fields),
    picture && renderFile(picture),
    embed.footer && div("embed-footer", embed.footer.text),
  );
  if (embed.color) card.style.borderLeftColor = "#" + embed.color.toString(16).padStart(6, "0");
  return card;
}

/** @param {Attachment} file */
function renderFile({ name, url, size, opens, width, height }) {
  const open = { href: url, target: "_blank", rel: "noreferrer" };
  const save = { href: url, download: name };
  if (width) return element("a", { ...open, className: "picture" }, element("img", { src: url, alt: name, width, height }));
  const length = size < 1024 ? `${size} bytes` : `${(size / 1024).toFixed(2)} KB`;
  return div("file", element("a", opens ? open : save, name), element("small", {}, length, opens && " · ", opens && element("a", save, "Save")));
}

/** @param {Component} component @param {string} message @param {Screen} screen @param {Act} act */
function renderComponent(component, message, screen, act) {
  const { type, custom_id: text, label, style = 2, url, disabled = false } = component;
  if (type !== buttonType) return renderMenu(component, screen, (chosen) => act("choose", { message, text, chosen }));
  if (url) return element("a", { className: "button", href: url, target: "_blank", rel: "noreferrer" }, label, " ↗");
  return element("button", { className: `button ${buttonColours[style]}`, disabled, onclick: () => act("press", { message, text }) }, label);
}
