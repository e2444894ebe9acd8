// What entities hold, and what points at them. An entity holds those that its destruction would take with it.

/** @typedef {{entity: number, variable: Variable}} Pointer */

/** @param {Variable} variable */
const holdsIds = (variable) => holdsType(variable.type, (type) => type.kind === "id");

/** An entity, what holds it, and so on outward. @param {number} entity */
function withHolders(entity) {
  const found = new Set([entity]);
  const cascading = save.variables.filter((variable) => variable.link === "cascade");
  for (const one of found) {
    for (const variable of cascading)
      for (const holder of idsIn(variable.type, variable.at(one, view.turn))) found.add(holder);
  }
  return found;
}

/** For each entity, those whose values name it. O(the living × the variables that can hold an id). @param {number} turn */
function pointersAt(turn) {
  /** @type {Map<number, Pointer[]>} */
  const pointers = new Map();
  for (const variable of save.variables.filter(holdsIds)) {
    for (const entity of save.living(turn)) {
      for (const target of idsIn(variable.type, variable.at(entity, turn)))
        cached(pointers, target, () => []).push({ entity, variable });
    }
  }
  return pointers;
}

/** Each after what holds it. Nothing recurses, since a chain may be long. @param {Map<number, Pointer[]>} pointers @param {number} root */
function heldTree(pointers, root) {
  /** @type {(Pointer & {depth: number})[]} */
  const tree = [];
  const met = new Set([root]);
  /** @param {number} holder @param {number} depth */
  const heldBy = (holder, depth) =>
    (pointers.get(holder) ?? [])
      .filter(({ variable }) => variable.link === "cascade")
      .map((one) => ({ ...one, depth }));
  const waiting = heldBy(root, 0).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (met.has(next.entity)) continue;
    met.add(next.entity);
    tree.push(next);
    for (const held of heldBy(next.entity, next.depth + 1).reverse()) waiting.push(held);
  }
  return tree;
}

class Links {
  /** Deeper rows say their depth, and are indented no further. */
  static deepest = 6;

  list = new LongList($("links"));
  shownEntity = -1;

  /** @param {Pointer & {depth?: number}} pointer */
  row({ entity, variable, depth = 0 }) {
    const indent = "\u00a0\u00a0".repeat(Math.min(depth, Links.deepest)) + (depth > Links.deepest ? `${depth} ` : "");
    const name = span("", depth > 0 && span("quiet.value", `${indent}└ `), shownGlyph(entity), ` ${titleOf(entity)}`);
    return link("div.row", { entity, variable: variable.key }, name, span("quiet", variable.label));
  }

  render() {
    $("linked").hidden = !save.variables.some(holdsIds);
    if ($("linked").hidden) return;
    const pointers = pointersAt(view.turn);
    const others = (pointers.get(view.entity) ?? []).filter(({ variable }) => variable.link !== "cascade");
    const rows = Object.entries({ Holds: heldTree(pointers, view.entity), "Pointed at by": others }).flatMap(
      ([title, found]) => {
        const heading = () => element("h3.row.heading", null, span("", title), span("quiet", grouped(found.length)));
        return found.length > 0 ? [heading, ...found.map((pointer) => () => this.row(pointer))] : [];
      },
    );
    if (rows.length === 0) rows.push(() => noteRow("Nothing points at it."));
    setText($("linked-title"), `Links to ${titleOf(view.entity)}`);
    if (view.entity !== this.shownEntity) this.list.scrollTo(0);
    this.shownEntity = view.entity;
    this.list.show(rows.length, (i) => rows[i]());
  }
}
