// Reading a half-typed slash command against the commands that the bot registered.

/** @import { Choice, Option } from "./types.js" */
/** @typedef {{path: string, description: string, options: Option[]}} Command */
/** @typedef {{option: Option, text: string}} Argument */
/** @typedef {{command: Command, loose: string, given: Argument[], left: Option[]}} Line Loose is what precedes any option. */
/** @typedef {Map<string, Choice>} Picks The suggestion taken for each option. Its name is shown and its value is sent. */

const subcommandGroup = 2;
export const attachmentOption = 11;

/** Lists every command that can be run, such as "/league create". @param {Option[]} commands @returns {Command[]} */
export function runnable(commands, prefix = "/") {
  return commands.flatMap(({ name, description, options = [] }) =>
    options.some((option) => option.type <= subcommandGroup) ? runnable(options, `${prefix}${name} `) : [{ path: prefix + name, description, options }]);
}

/** Lists the commands that fit, those that begin so first. @param {string} typed @param {Command[]} commands */
export function matching(typed, commands) {
  const wanted = typed.slice(1).toLowerCase().replace(/\s+/g, " ");
  const position = (/** @type {Command} */ { path }) => (path === `/${wanted}` ? 0 : path.indexOf(wanted, 1));
  return commands.filter((command) => position(command) >= 0).sort((a, b) => Math.min(position(a), 2) - Math.min(position(b), 2));
}

/** Reads nothing until a whole command and a space are typed. @param {string} typed @param {Command[]} commands @param {Picks} picks @returns {Line | undefined} */
export function read(typed, commands, picks) {
  const command = commands.find(({ path }) => typed.toLowerCase().startsWith(path + " "));
  if (!command) return undefined;
  const rest = typed.slice(command.path.length);
  /** @type {Line} */
  const line = { command, loose: rest, given: [], left: command.options };
  let from = 0;
  let shielded = 0; // a suggestion's name may itself hold something like an option
  for (const { 0: label, 1: name, index } of rest.matchAll(/\s([\w-]+):/g)) {
    const option = line.left.find((option) => option.name === name.toLowerCase());
    if (!option || index < shielded) continue;
    const previous = line.given.at(-1);
    if (previous) previous.text = rest.slice(from, index);
    else line.loose = rest.slice(0, index);
    from = index + label.length;
    const picked = picks.get(option.name)?.name ?? "";
    shielded = rest.startsWith(picked, from) ? from + picked.length : from;
    line.given.push({ option, text: rest.slice(from) });
    line.left = line.left.filter((other) => other !== option);
  }
  return line;
}

/** Writes arguments as the server reads them. @param {Command} command @param {Argument[]} given @param {Picks} picks */
export function write(command, given, picks) {
  const parts = given.map(({ option, text }) => {
    const picked = picks.get(option.name);
    return `${option.name}:"${picked?.name.trim() === text.trim() ? picked.value : text.trim()}"`;
  });
  return [command.path, ...parts].join(" ");
}
