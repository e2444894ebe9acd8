// Where entities are. A level is known by a text, which is empty if there is only one.

/** @typedef {[x: number, y: number, level?: number | string]} Place */
/** @typedef {{entity: number, place: Place, level: string}} Unit */

/**
 * Reads a value of this type as a place, if it can be one.
 * @param {Type} type
 * @returns {((value: Json) => Place) | undefined}
 */
function placeReader(type) {
  if (type.kind === "point") return (value) => value;
  if (type.isLocation) return ({ level, cell }) => [cell[0], cell[1], level];
  if (type.parts.length === 0 || !type.parts.every((part) => isNumeric(part.type))) return undefined;
  /** @param {RegExp} pattern */
  const named = (pattern) => type.parts.find((part) => pattern.test(part.name))?.name;
  const [x, y, z] =
    type.kind === "record"
      ? [/^(x|col|column|q)$/i, /^(y|row|r)$/i, /^z$/i].map(named)
      : [0, 1, 2].slice(0, type.length);
  if (x === undefined || y === undefined || (type.kind !== "record" && type.length > 3)) return undefined;
  return (value) => [toNumber(value[x]), toNumber(value[y]), z === undefined ? undefined : value[z]];
}

/** Two numbers, such as "x" and "y", that make a place. */
class PairedField extends Field {
  /** @param {Field} x @param {Field} y */
  constructor(x, y) {
    super(x.variable, `${x.label}, ${y.label}`, x.type);
    this.variables = [x.variable, y.variable];
    this.axes = [x, y];
  }

  /** @override @param {number} entity @param {number} turn */
  at(entity, turn) {
    const place = this.axes.map((axis) => axis.at(entity, turn));
    return place.every(isKnown) ? place.map(toNumber) : undefined;
  }
}

/** Fields that read as a `Place`. @param {Field[]} fields */
function placeFields(fields) {
  const whole = fields.flatMap((field) => {
    const read = field.variable.type.isLocation && !field.type.isLocation ? undefined : placeReader(field.type);
    /** @param {Json} value */
    const pick = (value) => (field.of(value) === undefined ? undefined : read?.(field.of(value)));
    return read
      ? [new Field(field.variable, field.label, field.type, field.type.kind === "point" ? field.pick : pick)]
      : [];
  });
  const numbers = fields.filter(
    (field) => isNumeric(field.type) && !whole.some((one) => one.variable === field.variable),
  );
  const paired = numbers.flatMap((x) => {
    const y = /(^|[._ ])x$/.test(x.label) && numbers.find((field) => field.label === x.label.replace(/x$/, "y"));
    return y ? [new PairedField(x, y)] : [];
  });
  return [...whole, ...paired];
}

const levelsAreEntities = () =>
  roles.level ? roles.level.type.kind === "id" : roles.position?.type.isLocation === true;

/** @param {number} entity @param {number} turn @param {Place} [place] */
function levelOf(entity, turn, place) {
  const level = roles.level?.nearest(entity, turn) ?? place?.[2] ?? "";
  return typeof level === "object" ? toText(level) : String(level);
}

/** @param {string} level */
function levelTitle(level) {
  if (level === "" || level === "nobody") return "no level";
  if (!levelsAreEntities()) return `${roles.level?.label ?? "level"} ${level}`;
  const entity = Number(level);
  if (nameOf(entity)) return titleOf(entity);
  const depth = save
    .variablesOf(entity)
    .find(({ name, type }) => /^(depth|floor|level)$/i.test(name) && isNumeric(type));
  return depth
    ? `${depth.name} ${depth.nearest(entity, view.turn)}, #${entity}`
    : `${roles.level?.label ?? "level"} #${entity}`;
}

/** Nothing if it is not on the map. @param {number} entity @param {number} turn @returns {Unit | undefined} */
function unitAt(entity, turn) {
  /** @type {Place | undefined} */
  const place = roles.position?.at(entity, turn);
  return place && Number.isFinite(place[0] + place[1])
    ? { entity, place, level: levelOf(entity, turn, place) }
    : undefined;
}

/** The cells that a unit covers, as a `yore::Body` has them. @param {Unit} unit @returns {Place[]} */
function cellsOf({ entity, place }) {
  const body = roles.body?.nearest(entity, view.turn);
  if (!body) return [place];
  const [width, height] = [body.width, body.height].map((side) => clamp(Math.floor(toNumber(side)) || 1, 1, 64));
  const bits = Array.from({ length: width * height }, (_, bit) => bit);
  const covered = bits.filter((bit) => bit >= 32 || ((body.gaps >>> bit) & 1) === 0);
  return covered.length > 0
    ? covered.map((bit) => [place[0] + (bit % width), place[1] + Math.floor(bit / width)])
    : [place];
}
