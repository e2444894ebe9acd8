// Which variables the map is drawn from: guessed from their types and names, and open to change.

/**
 * @typedef {object} Role
 * @property {string} title
 * @property {Field[]} options
 * @property {((field: Field) => boolean)[]} signs From the surest down. The first that any option has decides.
 */

/** The field in each role, if any. @type {Record<string, Field | undefined>} */
const roles = {};
/** The roles in which other options were as likely as the guess. @type {Map<string, string>} */
const doubtfulRoles = new Map();

/** @param {...RegExp} patterns @returns {Role["signs"]} */
const namedLike = (...patterns) =>
  patterns.map((pattern) => (field) => pattern.test(field.label.toLowerCase().replace(/.*\./, "")));

/** @returns {Record<string, Role>} */
function listRoles() {
  const own = allFields().filter((field) => !isMove(field.variable.type));
  const texts = own.filter((field) => isText(field.type));
  const wholes = save.variables.map((variable) => new Field(variable));
  /** @param {Field} field */
  const isRgb = ({ type }) => type.parts.length >= 3 && type.parts.every((part) => isNumeric(part.type));
  /** @param {Field} field @param {...string} names */
  const hasMembers = ({ type }, ...names) => names.every((name) => type.parts.some((part) => part.name === name));
  /** A "level" that most things on the map lack is a creature's experience. @param {Field} field */
  const isOnAll = ({ variable }) =>
    roles.position?.type.isLocation === false &&
    variable.histories.size * 1.1 >= roles.position.variable.histories.size;
  return {
    position: {
      title: "Position",
      options: placeFields(own).sort((a, b) => b.variable.codes.length - a.variable.codes.length),
      signs: [
        ...namedLike(/^(position|pos)$/, /^(at|place|location|loc|cell|coords?|x, y)$/, /pos/),
        (field) => field.type.isLocation,
        (field) => isRecord(field.type),
      ],
    },
    level: {
      title: "Level",
      options: own.filter(
        ({ type, variable }) =>
          (isNumeric(type) || isText(type) || type.kind === "id") && variable.type.kind !== "point",
      ),
      signs: namedLike(/^(depth|floor|dungeon_level|map|layer|z)$/, /^level$/).map(
        (isNamed) => (field) => isNamed(field) && !hasMembers(new Field(field.variable), "gaps") && isOnAll(field),
      ),
    },
    body: {
      title: "Body",
      options: own.filter((field) => hasMembers(field, "width", "height")),
      signs: [(field) => hasMembers(field, "depth", "gaps")],
    },
    glyph: {
      title: "Glyph",
      options: [...own.filter((field) => field.type.kind === "char"), ...texts],
      signs: [...namedLike(/^(glyph|symbol|icon|char|ch)$/), (field) => field.type.kind === "char"],
    },
    colour: {
      title: "Colour",
      options: [...texts, ...own.filter((field) => isNumeric(field.type) || isRgb(field))],
      signs: namedLike(/^(colou?r|fg|tint|hue)$/),
    },
    name: {
      title: "Name",
      options: texts,
      signs: namedLike(/^name$/, /^(title|label|kind|species|type|prefab|desc)$/, /name/),
    },
    tiles: {
      title: "Tiles",
      options: wholes.filter((field) => field.type.holdsGrid),
      signs: [...namedLike(/^(tiles|terrain|map)$/, /tile|terrain|map|board|cave|level/), () => true],
    },
    moves: { title: "Move outcomes", options: wholes.filter((field) => isMove(field.type)), signs: [() => true] },
  };
}

/** The options that are likeliest. What only the global entity has is no look of the others. @param {Role} role */
function likeliestOptions({ options, signs }) {
  const found = signs.map((sign) => options.filter(sign)).find((passed) => passed.length > 0) ?? [];
  if (found.length < 2) return found;
  const widespread = found.filter(({ variable }) => variable.entities.some((entity) => entity !== 0));
  return widespread.length > 0 && !found[0].type.holdsGrid ? widespread : found;
}

/** Gives each role what `view.roles` says, or else its guess, and lists the options in "Drawn from…". */
function assignRoles() {
  doubtfulRoles.clear();
  for (const [key, role] of Object.entries(listRoles())) {
    const [guess, ...rivals] = likeliestOptions(role);
    const picked = role.options.find((field) => field.label === view.roles[key]);
    const isPicked = picked !== undefined || view.roles[key] === "";
    roles[key] = isPicked ? picked : guess;
    if (!isPicked && rivals.length > 0) {
      const others = rivals.map((field) => field.label);
      doubtfulRoles.set(key, `${role.title} is guessed to be ${guess.label}, but could be ${listed(others, 3)}.`);
    }
    /** @type {[string, string][]} */
    const options = role.options.map((field) => [`=${field.label}`, field.label]);
    options.unshift(["guess", `Guess: ${guess?.label ?? "nothing"}`], ["=", "nothing"]);
    fillMenu(roleMenu(key, role.title), options, isPicked ? `=${view.roles[key]}` : "guess");
    roleMenu(key, role.title).classList.toggle("doubtful", doubtfulRoles.has(key));
  }
}

/** @param {string} key @param {string} title */
function roleMenu(key, title) {
  if (!document.getElementById(`role-${key}`)) {
    $("roles").append(element("label", null, span("", title), element("select", { id: `role-${key}` })));
    const menu = byId(`role-${key}`, HTMLSelectElement);
    menu.onchange = () => {
      if (menu.value === "guess") delete view.roles[key];
      else view.roles[key] = menu.value.slice(1);
      assignRoles();
      if (!["position", "level", "tiles"].includes(key)) return update();
      map.fit();
      update({ level: undefined, grid: undefined });
    };
  }
  return byId(`role-${key}`, HTMLSelectElement);
}

/** Empty if it has none. @param {number} entity */
function nameOf(entity) {
  if (entity === 0) return "global";
  const name = roles.name?.nearest(entity, view.turn);
  return name === undefined ? "" : shortened(toText(name), 200);
}

/** @param {number} entity */
const titleOf = (entity) => `${nameOf(entity)} #${entity}`.trim();
