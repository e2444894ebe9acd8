// Which variables the map is drawn from: guessed from their types and names, and open to change.

const isText = (type) => type.kind === "str" || type.kind === "enum";

/** The keys of x, y and perhaps z in a value of this type, if it can be a place. */
function axesOf(type) {
  if (type.parts.length === 0 || !type.parts.every((part) => isNumeric(part.type))) return undefined;
  if (type.kind !== "record") return [2, 3].includes(type.length) ? [0, 1, 2].slice(0, type.length) : undefined;
  const named = (pattern) => type.parts.find((part) => pattern.test(part.name))?.name;
  const axes = [named(/^(x|col|column|q)$/i), named(/^(y|row|r)$/i), named(/^z$/i)];
  return axes[0] && axes[1] ? axes.filter(Boolean) : undefined;
}

/** Fields that read as [x, y] or [x, y, z]: one value, or two variables such as "x" and "y". */
function placeFields(fields) {
  const whole = fields.flatMap((field) => {
    const axes = axesOf(field.type);
    if (!axes) return [];
    if (field.type.kind === "point") return [field];
    const read = (held) => held && axes.map((axis) => toNumber(held[axis]));
    return [new Field(field.variable, field.label, field.type, (value) => read(field.of(value)))];
  });
  const numbers = fields.filter(
    (field) => isNumeric(field.type) && !whole.some((one) => one.variable === field.variable),
  );
  const paired = numbers.flatMap((x) => {
    const y = /(^|[._ ])x$/.test(x.label) && numbers.find((field) => field.label === x.label.replace(/x$/, "y"));
    if (!y) return [];
    const at = (entity, turn) => {
      const place = [x.at(entity, turn), y.at(entity, turn)];
      return place.every(isKnown) ? place.map(toNumber) : undefined;
    };
    return [{ label: `${x.label}, ${y.label}`, variable: x.variable, variables: [x.variable, y.variable], at }];
  });
  return [...whole, ...paired];
}

/** A role takes the option with the likeliest name, or else the first that is `plausible`. */
function listRoles() {
  const fields = save.variables.flatMap((variable) => new Field(variable).withMembers());
  const own = fields.filter((field) => !isMove(field.variable.type));
  const ofKind = (...kinds) => own.filter((field) => kinds.includes(field.type.kind));
  const texts = own.filter((field) => isText(field.type));
  const wholes = save.variables.map((variable) => new Field(variable));
  const isRgb = ({ type }) => type.parts.length >= 3 && type.parts.every((part) => isNumeric(part.type));
  const byUse = (a, b) => b.variable.codes.length - a.variable.codes.length;
  return {
    position: {
      title: "Position",
      options: placeFields(own).sort(byUse),
      names: [/^(position|pos)$/, /^(at|place|location|loc|cell|coords?|x, y)$/, /pos/],
      plausible: (field) => field.type?.kind === "point" || field.type?.kind === "record",
    },
    level: {
      title: "Level",
      options: own.filter(
        ({ type, variable }) =>
          (isNumeric(type) || isText(type) || type.kind === "id") && variable.type.kind !== "point",
      ),
      names: [/^(depth|floor|dungeon_level|map|layer|z)$/, /^level$/],
      // A "level" that most things on the map lack is a creature's experience.
      fits: (field) => field.variable.holders.length * 1.1 >= (roles.position?.variable.holders.length ?? Infinity),
    },
    glyph: {
      title: "Glyph",
      options: [...ofKind("char"), ...texts],
      names: [/^(glyph|symbol|icon|char|ch)$/],
      plausible: (field) => field.type.kind === "char",
    },
    colour: {
      title: "Colour",
      options: [...texts, ...own.filter((field) => isNumeric(field.type) || isRgb(field))],
      names: [/^(colou?r|fg|tint|hue)$/],
    },
    name: { title: "Name", options: texts, names: [/^name$/, /^(title|label|kind|species|type|prefab|desc)$/, /name/] },
    tiles: {
      title: "Tiles",
      options: wholes.filter((field) => field.type.holdsGrid),
      names: [/^(tiles|terrain|map)$/, /tile|terrain|map|board|cave|level/],
      plausible: () => true,
    },
    moves: {
      title: "Move outcomes",
      options: wholes.filter((field) => isMove(field.type)),
      names: [],
      plausible: () => true,
    },
  };
}

/** The field in each role, if any. */
const roles = {};

function guessRoles() {
  for (const [key, { title, options, names, plausible, fits = () => true }] of Object.entries(listRoles())) {
    const named = (pattern) =>
      options.find((field) => pattern.test(field.label.split(".").pop().toLowerCase()) && fits(field));
    roles[key] = names.map(named).find(Boolean) ?? options.find((field) => plausible?.(field));
    const choices = options.map((field, i) => element("option", { value: i }, field.label));
    const select = element("select", { name: key }, element("option", { value: -1 }, "nothing"), ...choices);
    select.value = options.indexOf(roles[key]);
    select.addEventListener("change", () => {
      roles[key] = options[select.value];
      map.fit();
      update({ level: undefined });
    });
    $("roles").append(element("label", null, span("", title), select));
  }
}

/** Empty if it has none. */
function nameOf(entity) {
  if (entity <= 0) return entity === 0 ? "global" : "";
  const name = roles.name?.nearest(entity, view.turn);
  return name === undefined ? "" : toText(name).slice(0, 200);
}

const titleOf = (entity) => `${nameOf(entity)} #${save.ids[entity]}`.trim();
