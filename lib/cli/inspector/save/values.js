// The parts of a value.

/** @param {Type} type */
const isNumeric = (type) => /^([iuf]\d|duration)/.test(type.kind);
/** @param {Type} type */
const isText = (type) => type.kind === "str" || type.kind === "enum";
/** @param {Type} type */
const isMap = (type) => type.kind.endsWith("map");
/** @param {Type} type */
const isRecord = (type) => type.kind === "record" || type.kind === "point";
/** @param {Type} type */
const isMove = (type) => type.parts.map((part) => part.name).join() === "from,to,at,result,reason,by";
/** @param {Json} value */
const isKnown = (value) => value !== undefined && value !== null && value !== PRUNED;

/** Whole numbers past 2^53, infinities and NaN come as text. @param {Json} value @returns {number} */
const toNumber = (value) => (typeof value === "string" ? Number(value.replace("inf", "Infinity")) : value);

/** Text that is not UTF-8 comes as hex, and such a character as its number. @param {Json} value @returns {string} */
function toText(value) {
  if (typeof value === "number") return `\\x${value.toString(16)}`;
  return typeof value === "string" ? value : value.hex.replace(/../g, "\\x$&");
}

/**
 * @typedef {object} Part
 * @property {string} name Names the same part in the variable's previous value.
 * @property {Type} type
 * @property {Json} value
 * @property {{type: Type, value: Json}} [key] In a map.
 */

/** @param {Type} type @param {Json} value @returns {Part[]} */
function partsOf(type, value) {
  if (type.parts.length === 0 || type.kind === "grid" || !isKnown(value)) return [];
  /** @param {number} i */
  const typeAt = (i) => type.parts[Math.min(i, type.parts.length - 1)].type;
  if (type.kind === "record") return type.parts.map((part) => ({ ...part, value: value[part.name] }));
  if (type.kind === "optional")
    return [{ name: "", type: typeAt(0), value: typeAt(0).kind === "optional" ? value[0] : value }];
  if (type.kind === "variant") {
    const [[name, held]] = Object.entries(value);
    const tagged = type.parts.find((part) => part.type.tag === name);
    return [{ name, type: tagged?.type ?? typeAt(Number(name.slice(1))), value: held }];
  }
  if (isMap(type)) {
    return (Array.isArray(value) ? value : Object.entries(value)).map(([key, held]) => ({
      name: JSON.stringify(key),
      type: typeAt(1),
      value: held,
      key: { type: typeAt(0), value: key },
    }));
  }
  return Array.isArray(value) ? value.map((held, i) => ({ name: String(i), type: typeAt(i), value: held })) : [];
}

/**
 * A value and all that is inside it, but for the cells of grids.
 * @param {Type} type
 * @param {Json} value
 * @param {(type: Type) => boolean} opens Whether to look inside.
 * @returns {Generator<{type: Type, value: Json}>}
 */
function* everyPart(type, value, opens = () => true) {
  if (!isKnown(value)) return;
  yield { type, value };
  for (const part of opens(type) ? partsOf(type, value) : []) {
    if (part.key) yield* everyPart(part.key.type, part.key.value, opens);
    yield* everyPart(part.type, part.value, opens);
  }
}

/**
 * Whether a type, or any inside it but for the cells of grids, passes a test.
 * @param {Type} type
 * @param {(type: Type) => boolean} test
 */
function holdsType(type, test) {
  const met = new Set([type]);
  for (const one of met) {
    if (test(one)) return true;
    if (one.kind !== "grid") for (const part of one.parts) met.add(part.type);
  }
  return false;
}

/** @type {WeakMap<object, number[]>} */
const knownIds = new WeakMap();

/** The entities that a value names. @param {Type} type @param {Json} value @returns {number[]} */
function idsIn(type, value) {
  if (!isKnown(value)) return [];
  const isObject = typeof value === "object";
  const known = isObject && knownIds.get(value);
  if (known) return known;
  const parts = [...everyPart(type, value)].filter((part) => part.type.kind === "id" && part.value !== "nobody");
  const ids = [...new Set(parts.map((part) => part.value))];
  if (isObject) knownIds.set(value, ids);
  return ids;
}

/** A variable, or a member inside it. */
class Field {
  /**
   * @param {Variable} variable
   * @param {string} label
   * @param {Type} type
   * @param {(value: Json) => Json} pick Gives the member from the variable's value.
   */
  constructor(variable, label = variable.label, type = variable.type, pick = (value) => value) {
    this.variable = variable;
    /** All that it reads. */
    this.variables = [variable];
    this.label = label;
    this.type = type.kind === "optional" && type.parts[0].type.kind !== "optional" ? type.parts[0].type : type;
    this.pick = pick;
  }

  /** @param {Json} value @returns {Json} */
  of(value) {
    return isKnown(value) ? (this.pick(value) ?? undefined) : undefined;
  }

  /** @param {number} entity @param {number} turn */
  at(entity, turn) {
    return this.of(this.variable.at(entity, turn));
  }

  /** @param {number} entity @param {number} turn */
  nearest(entity, turn) {
    return this.of(this.variable.nearest(entity, turn));
  }

  /** This field, and its members to that depth. @returns {Field[]} */
  withMembers(depth = 2) {
    if (depth === 0 || !isRecord(this.type)) return [this];
    const members = this.type.parts.map(({ name, type }, i) => {
      const key = this.type.kind === "point" ? i : name;
      return new Field(this.variable, `${this.label}.${name}`, type, (value) => this.pick(value)?.[key]);
    });
    return [this, ...members.flatMap((member) => member.withMembers(depth - 1))];
  }
}

const allFields = () => save.variables.flatMap((variable) => new Field(variable).withMembers());
