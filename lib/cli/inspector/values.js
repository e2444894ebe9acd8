// Values are JSON in the forms of `yore export`, which only their types make sense of.

const isNumeric = (type) => /^([iuf]\d|duration)/.test(type.kind);
const isMap = (type) => type.kind.endsWith("map");
const isRecord = (type) => type.kind === "record" || type.kind === "point";
const isMove = (type) => type.parts.map((part) => part.name).join() === "from,to,at,result,reason,by";
const isKnown = (value) => value !== undefined && value !== null && value !== PRUNED;

/** Whole numbers past 2^53, infinities and NaN come as text. */
const toNumber = (value) => (typeof value === "string" ? Number(value.replace("inf", "Infinity")) : value);

/** Text that is not UTF-8 comes as hex, and such a character as its number. */
function toText(value) {
  if (typeof value === "number") return `\\x${value.toString(16)}`;
  return typeof value === "string" ? value : value.hex.replace(/../g, "\\x$&");
}

/** The parts of a value, as [key, type, value]. A key names the same part in the variable's previous value. */
function partsOf(type, value) {
  const part = (i) => type.parts[Math.min(i, type.parts.length - 1)].type;
  if (type.kind === "record") return type.parts.map(({ name, type: held }) => [name, held, value[name]]);
  if (type.kind === "optional") return [["", part(0), part(0).kind === "optional" ? value[0] : value]];
  if (type.kind === "variant") {
    const [[key, held]] = Object.entries(value);
    return [[key, type.parts.find((one) => one.type.tag === key)?.type ?? part(Number(key.slice(1))), held]];
  }
  if (isMap(type)) {
    const pairs = Array.isArray(value) ? value : Object.entries(value);
    return pairs.map(([key, held]) => [formatted(part(0), key), part(1), held]);
  }
  return Array.isArray(value) ? value.map((held, i) => [String(i), part(i), held]) : [];
}

function formattedGrid(type, grid) {
  if (!grid.edit) return `a ${grid.width ?? 0} × ${grid.height ?? 0} grid`;
  if (grid.edit.length !== 1) return `${counted(grid.edit.length, "cell")} changed`;
  const [x, y, cell] = grid.edit[0];
  return `(${x}, ${y}) became ${formatted(type.parts[0].type, cell)}`;
}

/** What follows the count of a duration, by the end of its tag. */
function unitOf(type) {
  const period = type.tag.slice(0, -1).split(",").slice(1).join("/");
  const units = { "1/1000000000": "ns", "1/1000000": "us", "1/1000": "ms", "1/1": "s" };
  return { ...units, "60/1": "min", "3600/1": "h", "86400/1": "d" }[period] ?? `[${period}]s`;
}

/** A variant names its alternative: `Wait{}`, `i32(5)`. */
function formattedVariant([name, type, value], room) {
  const text = formatted(type, value, room - name.length);
  const bracketed = !["variant", "optional"].includes(type.kind) && /^[([{]/.test(text);
  return bracketed ? name + text : `${name}(${text})`;
}

/** A `yore::Move` in words. */
function formattedMove(type, move) {
  const { to, at, result, reason, by } = Object.fromEntries(
    partsOf(type, move).map(([key, ...part]) => [key, formatted(...part)]),
  );
  const where = { moved: ` to ${at}`, forced: ` to ${at}`, blocked: ` from ${to}` }[result] ?? "";
  return `${result}${where}${by === "nobody" ? "" : ` by ${by}`}${reason === "none" ? "" : `: ${reason}`}`;
}

/** A value for reading, cut after about `room` characters. `joint` goes between its outermost parts. */
function formatted(type, value, room = 240, joint = ", ") {
  const cut = (text) => (text.length > room ? `${text.slice(0, Math.max(room, 0))}…` : text);
  if (value === null) return "none";
  if (type.kind === "tag") return "set";
  if (type.kind === "id") return value === "nobody" ? value : `${nameOf(save.find(value))} #${value}`.trim();
  if (type.kind === "str") return typeof value === "string" ? JSON.stringify(cut(value)) : cut(toText(value));
  if (type.kind === "char") return `'${toText(value).replace(/[\0-\x1f]/, (c) => JSON.stringify(c).slice(1, -1))}'`;
  if (type.kind === "grid") return formattedGrid(type, value);
  if (type.kind === "duration") return value + unitOf(type);
  if (type.kind === "bitset") return cut(value);
  if (isMove(type)) return formattedMove(type, value);
  if (type.kind === "object") return cut(JSON.stringify(value.items.map(([, item]) => item)));
  if (typeof value !== "object" && type.kind !== "optional") return Object.is(value, -0) ? "-0" : String(value);

  const parts = partsOf(type, value);
  if (type.kind === "variant") return formattedVariant(parts[0], room);
  if (type.kind === "optional") return formatted(parts[0][1], parts[0][2], room, joint);
  const keyed = type.kind === "record" || isMap(type);
  let text = "";
  for (const [key, held, part] of parts) {
    if (text !== "") text += joint;
    if (text.length > room) return `${text}…`;
    text += (keyed ? `${key}: ` : "") + formatted(held, part, room - text.length);
  }
  if (joint !== ", ") return text;
  return keyed ? `{${text}}` : ["point", "pair", "tuple"].includes(type.kind) ? `(${text})` : `[${text}]`;
}

/** A value, its absence or its pruning, as an element. */
function shownValue(type, value) {
  if (value === PRUNED) return span("pruned", "pruned");
  return value === undefined ? span("quiet", "erased") : span("value", formatted(type, value));
}

/** A variable, or a member inside it, as something to draw from. */
class Field {
  constructor(variable, label = variable.label, type = variable.type, pick = (value) => value) {
    while (type.kind === "optional" && type.parts[0].type.kind !== "optional") type = type.parts[0].type;
    Object.assign(this, { variable, label, type, pick, variables: [variable] });
  }

  of(value) {
    return isKnown(value) ? (this.pick(value) ?? undefined) : undefined;
  }
  at(entity, turn) {
    return this.of(this.variable.at(entity, turn));
  }
  nearest(entity, turn) {
    return this.of(this.variable.nearest(entity, turn));
  }

  /** This field, and its members to that depth. */
  withMembers(depth = 2) {
    if (depth === 0 || !isRecord(this.type)) return [this];
    const members = this.type.parts.map(({ name, type }, i) => {
      const key = this.type.kind === "point" ? i : name;
      return new Field(this.variable, `${this.label}.${name}`, type, (value) => this.pick(value)?.[key]);
    });
    return [this, ...members.flatMap((member) => member.withMembers(depth - 1))];
  }
}

/** The ids inside a value. */
function idsIn(type, value) {
  if (!isKnown(value) || type.kind === "grid") return [];
  if (type.kind === "id") return value === "nobody" ? [] : [value];
  return type.parts.length === 0 ? [] : partsOf(type, value).flatMap(([, held, part]) => idsIn(held, part));
}
