// What differs between two runs at one turn.

/**
 * @typedef {object} Difference
 * @property {number} entity
 * @property {(Variable | undefined)[]} [pair] The variable in each run; nothing if the entity lives in only one.
 */

/** The first cell that differs and how many do, for the first grid in which any does. @param {Variable[]} pair @param {number} entity */
function differingCells(pair, entity) {
  for (const found of gridsIn(pair[0].type, pair[0].at(entity, view.turn))) {
    if (!gridsIn(pair[1].type, pair[1].at(entity, view.turn)).some(({ path }) => path === found.path)) continue;
    const [a, b] = pair.map((one) => GridHistory.of(one, entity, found).at(one.recordAt(entity, view.turn)));
    if (a.width !== b.width || a.height !== b.height) continue;
    const [ofA, ofB] = [a, b].map(({ kinds }) => kinds.map((kind) => JSON.stringify(kind)));
    /** @param {number} kind @param {number} at */
    const differs = (kind, at) => ofA[kind] !== ofB[b.cells[at]];
    const first = a.cells.findIndex(differs);
    if (first < 0) continue;
    const [x, y] = [first % a.width, Math.floor(first / a.width)];
    const more = a.cells.filter(differs).length - 1;
    const rest = more > 0 ? `, and ${counted(more, "more cell differs", "more cells differ")}` : "";
    return [a, b].map((tiles) => `${`${found.path} (${x}, ${y})`.trim()} is ${formattedCell(tiles, x, y)}${rest}`);
  }
  return undefined;
}

/** Of a struct, only the members that differ. @param {Variable[]} pair @param {number} entity */
function differingMembers(pair, entity) {
  const [a, b] = pair.map((variable) => partsOf(variable.type, variable.at(entity, view.turn)));
  if (pair[0].type.kind !== "record" || a.length === 0 || a.length !== b.length) return undefined;
  return [a, b].map((parts) =>
    parts
      .filter((_, i) => JSON.stringify(a[i].value) !== JSON.stringify(b[i].value))
      .map(({ name, type, value }) => `${name}: ${formatted(type, value)}`)
      .join(", "),
  );
}

/** What was pruned in either is not known to differ. @param {(Variable | undefined)[]} pair @param {number} entity */
function valuesDiffer(pair, entity) {
  const [a, b] = pair.map((variable) => variable?.at(entity, view.turn));
  if (a === PRUNED || b === PRUNED || Object.is(a, b)) return false;
  if (!pair[0] || !pair[1] || typeof a !== "object" || typeof b !== "object") return true;
  if (!pair[0].type.holdsGrid) return JSON.stringify(a) !== JSON.stringify(b);
  const both = [pair[0], pair[1]];
  const [textA, textB] = both.map((one) => formattedRecord(one, one.recordAt(entity, view.turn), { room: Infinity }));
  return textA !== textB || differingCells(both, entity) !== undefined;
}

/** The run that ended before this turn, or -1. */
const endedRun = () => runs.findIndex((run) => run.facts.tip < view.turn);

/** @type {{turn: number, found: Difference[]}} */
let lastDifferences = { turn: -1, found: [] };

/** In order of entity and then name. Empty unless the page has two runs. O(the living × variables). */
function differencesNow() {
  const { turn } = view;
  if (runs.length < 2 || endedRun() >= 0) return [];
  if (lastDifferences.turn === turn) return lastDifferences.found;
  const keys = [...new Set(runs.flatMap((run) => [...run.byKey.keys()]))].sort();
  const pairs = keys.map((key) => runs.map((run) => run.byKey.get(key)));
  const entities = [...new Set(runs.flatMap((run) => run.living(turn)))].sort((a, b) => a - b);
  /** @type {Difference[]} */
  const found = entities.flatMap((entity) => {
    const statuses = runs.map((run) => run.status(entity, turn));
    if (statuses.includes("pruned")) return [];
    if (statuses[0] !== statuses[1]) return [{ entity }];
    return pairs.filter((pair) => valuesDiffer(pair, entity)).map((pair) => ({ entity, pair }));
  });
  lastDifferences = { turn, found };
  return found;
}

class Differences {
  list = new LongList($("differences"));

  /** @param {Difference} difference */
  row({ entity, pair }) {
    const variable = pair?.[0] ?? pair?.[1];
    const narrow = variable?.type.holdsGrid ? differingCells : differingMembers;
    const parts = pair?.[0] && pair[1] && narrow([pair[0], pair[1]], entity);
    const sides = runs.map((run, i) => {
      const own = pair?.[i];
      if (!pair) return span("", run.status(entity, view.turn));
      if (own?.at(entity, view.turn) === undefined) return span("quiet", "—");
      return span("value", parts?.[i] ?? formattedRecord(own, own.recordAt(entity, view.turn)));
    });
    const isOpen = entity === view.entity && variable?.key === view.variable?.key;
    const who = [shownGlyph(entity), span("", nameOf(entity), span("quiet", ` #${entity}`))];
    return link(
      `div.row${isOpen ? ".chosen" : ""}`,
      { entity, variable: variable?.key },
      ...who,
      span("", variable?.label),
      ...sides,
    );
  }

  /** @param {number} count Of the differences. */
  notes(count) {
    const [a, b] = runs.map((run) => run.facts);
    const ended = endedRun();
    if (ended >= 0) return [`${"AB"[ended]} ends at turn ${grouped(runs[ended].facts.tip)}.`];
    const facts = /** @type {const} */ (["game", "version", "seed"]).filter((fact) => a[fact] !== b[fact]);
    const notes = facts.map((fact) => `The ${fact} is ${a[fact]} in A, and ${b[fact]} in B.`);
    if (runs.some((run) => view.turn < run.wholeFrom)) notes.push("What was pruned in either run is not compared.");
    if (count > 0) return notes;
    const onlyDice = view.turn === partAt && facts.length === 0;
    return [
      ...notes,
      onlyDice ? "No value differs yet, but the random streams or the next id do." : "No value differs in this turn.",
    ];
  }

  render() {
    const found = differencesNow();
    const heads = runs.map((run, i) => `${"AB"[i]}: ${run.facts.file}`);
    const above = this.notes(found.length).map((text) => () => noteRow(text));
    if (found.length > 0)
      above.push(() =>
        element("div.row.quiet", null, ...["", "Entity", "Variable", ...heads].map((text) => span("", text))),
      );
    this.list.show(above.length + found.length, (i) => above[i]?.() ?? this.row(found[i - above.length]));
    setText($("tally"), `${counted(found.length, "difference")} in turn ${grouped(view.turn)}`);
  }
}
