// Values as people read them. Whatever is left out leaves a "…".

/**
 * @typedef {object} Style
 * @property {number} [room] About how many characters it may take.
 * @property {boolean} [inFull] Puts each of the outermost parts on a line of its own.
 * @property {(grid: Json) => string | undefined} [gridText]
 */

/** What follows the count of a duration, by the end of its tag. @param {Type} type */
function unitOf(type) {
  const period = type.tag.slice(0, -1).split(",").slice(1).join("/");
  const units = { "1/1000000000": "ns", "1/1000000": "us", "1/1000": "ms", "1/1": "s" };
  return { ...units, "60/1": "min", "3600/1": "h", "86400/1": "d" }[period] ?? `[${period}]s`;
}

/** A `yore::Move` in words. @param {Type} type @param {Json} move */
function formattedMove(type, move) {
  const parts = partsOf(type, move).map((part) => [part.name, formatted(part.type, part.value)]);
  const { from, to, at, result, reason, by } = Object.fromEntries(parts);
  const where = from === at ? ` at ${at}` : ` from ${from} to ${at}`;
  const aim = to === at || to === from ? "" : `, aiming for ${to}`;
  return `${result}${where}${by === "nobody" ? "" : ` by ${by}`}${reason === "none" ? "" : `: ${reason}`}${aim}`;
}

/** Nothing for a value with parts. @param {Type} type @param {Json} value @param {number} room */
function formattedLeaf(type, value, room) {
  if (value === null) return "none";
  if (type.kind === "tag") return "set";
  if (type.kind === "id") return value === "nobody" ? "nobody" : titleOf(value);
  if (type.kind === "str" && typeof value === "string") return JSON.stringify(shortened(value, room));
  if (type.kind === "char") return `'${toText(value) < " " ? JSON.stringify(value).slice(1, -1) : toText(value)}'`;
  if (type.kind === "duration") return value + unitOf(type);
  if (isText(type) || type.kind === "bitset") return shortened(toText(value), room);
  if (type.kind === "object") {
    const items = value.items.map((/** @type {Json[]} */ [, item]) => item);
    return shortened(JSON.stringify(items), room);
  }
  if (typeof value !== "object" && type.kind !== "optional") return Object.is(value, -0) ? "-0" : String(value);
  return undefined;
}

/** @param {Type} type @param {Json} value @param {Style} style @returns {string} */
function formatted(type, value, { room = 240, inFull = false, gridText } = {}) {
  const leaf = formattedLeaf(type, value, room);
  if (leaf !== undefined) return leaf;
  if (type.kind === "grid") return gridText?.(value) ?? "a grid";
  if (isMove(type) && !inFull) return formattedMove(type, value);
  if (type.isLocation && !inFull) return `(${value.cell.join(", ")}) on ${formatted(type.parts[0].type, value.level)}`;

  const parts = partsOf(type, value);
  if (type.kind === "optional") return formatted(parts[0].type, parts[0].value, { room, inFull, gridText });
  if (type.kind === "variant") {
    // It names its alternative: `Wait{}`, `i32(5)`.
    const [{ name, type: held, value: inside }] = parts;
    const text = formatted(held, inside, { room: room - name.length, gridText });
    return !["variant", "optional"].includes(held.kind) && /^[([{]/.test(text) ? name + text : `${name}(${text})`;
  }
  let text = "";
  for (const part of parts) {
    if (text !== "") text += inFull ? "\n" : ", ";
    if (text.length > room) {
      text += "…";
      break;
    }
    if (part.key) text += `${formatted(part.key.type, part.key.value)}: `;
    else if (type.kind === "record") text += `${part.name}: `;
    text += formatted(part.type, part.value, { room: room - text.length, gridText });
  }
  if (inFull && text !== "") return text;
  if (type.kind === "record" || isMap(type)) return `{${text}}`;
  return ["point", "pair", "tuple"].includes(type.kind) ? `(${text})` : `[${text}]`;
}

/**
 * A record's value, with the size of each grid in it.
 * @param {Variable} variable
 * @param {number} record
 * @param {Style & {asChange?: boolean}} style With `asChange`, how its grids were edited comes first, where no row cuts it off.
 */
function formattedRecord(variable, record, { asChange = false, ...style } = {}) {
  const value = variable.value(record);
  const texts = new Map();
  let edits = "";
  for (const found of gridsIn(variable.type, value)) {
    const history = GridHistory.of(variable, variable.entities[record], found);
    const changes = (asChange && history.changesAt(record)) || [];
    let change = changes.length > 0 ? `${counted(changes.length, "cell")} changed in ` : "";
    if (changes.length === 1) {
      const [{ x, y, after }] = changes;
      change = `(${x}, ${y}) became ${formatted(found.cellType, after)} in `;
    }
    if (change) edits += found.path ? `${change}${variable.name}${found.path}; ` : change;
    texts.set(found.grid, `a ${history.sizeAt(record).join(" × ")} grid`);
  }
  return edits + formatted(variable.type, value, { ...style, gridText: (grid) => texts.get(grid) });
}

/** What a record did, as an element. @param {Variable} variable @param {number} record */
function shownChange(variable, record) {
  const [before, after] = [variable.before(record), variable.value(record)];
  if (after === undefined) return span("quiet", "erased");
  // Rounding would make the difference of other numbers wrong.
  const rise = isNumeric(variable.type) && [before, after].every(Number.isSafeInteger) ? after - before : 0;
  const shownRise = span(rise > 0 ? "green" : "red", rise > 0 ? ` +${rise}` : ` −${-rise}`);
  const text = formattedRecord(variable, record, { asChange: true });
  return span("value", text, rise !== 0 && Number.isSafeInteger(rise) && shownRise);
}

/** Such as "bite, by orc #2". @param {{text: string, by: number | undefined}} cause @returns {Child[]} */
function shownCause({ text, by }) {
  return by === undefined ? [text] : [text ? `${text}, by ` : "by ", entityLink(by)];
}

/** @param {number} entity */
const entityLink = (entity) => link("span.link", { entity }, titleOf(entity));
