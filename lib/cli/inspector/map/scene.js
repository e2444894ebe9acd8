// What the map shows at one turn, before it is drawn.

/** @typedef {{entity: number, from: Place, to: Place, result: string}} Move */
/** @typedef {ReturnType<typeof sceneNow>} Scene */

const inNumericOrder = new Intl.Collator("en", { numeric: true }).compare;

/** @param {Place} a @param {Place} b */
const stepsApart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** The moves that the game recorded. A blocked one ends where it was aimed. @param {number} turn @param {string} level */
function recordedMoves(turn, level) {
  const { moves: field } = roles;
  const read = field && placeReader(field.type.parts[0].type);
  if (!field || !read) return [];
  return field.variable.recordsIn(turn).flatMap((record) => {
    const [entity, move] = [field.variable.entities[record], field.of(field.variable.value(record))];
    if (!move) return [];
    const [from, to, at] = [move.from, move.to, move.at].map(read);
    if (from[2] !== at[2] || levelOf(entity, turn, at) !== level) return [];
    if (move.result !== "blocked" && move.result !== "held") return [{ entity, from, to: at, result: move.result }];
    return stepsApart(from, to) > 0 ? [{ entity, from, to, result: "blocked" }] : [];
  });
}

/** The moves of a turn: as the game recorded them, or else as positions changed. @param {number} turn @param {string} level */
function movesIn(turn, level) {
  /** @type {Move[]} */
  const moves = recordedMoves(turn, level);
  const known = new Set(moves.filter((move) => move.result !== "blocked").map((move) => move.entity));
  for (const variable of roles.position?.variables ?? []) {
    for (const entity of variable.entities.subarray(variable.through(turn - 1), variable.through(turn))) {
      if (known.has(entity)) continue;
      known.add(entity);
      const [from, to] = [unitAt(entity, turn - 1), unitAt(entity, turn)];
      if (from?.level === level && to?.level === level && stepsApart(from.place, to.place) > 0)
        moves.push({ entity, from: from.place, to: to.place, result: "moved" });
    }
  }
  return moves;
}

/** Where the chosen entity is or, in the turn of its death, was. */
function chosenUnit() {
  const { entity, turn } = view;
  const gone = save.status(entity, turn) === "dead";
  const unit = unitAt(entity, gone ? turn - 1 : turn);
  return unit && { ...unit, gone };
}

/** What has no place is with whatever holds it, and a level is at itself. @param {Set<string>} levels */
function levelOfChosen(levels) {
  for (const entity of withHolders(view.entity)) {
    if (levelsAreEntities() && levels.has(String(entity))) return String(entity);
    const unit = entity === view.entity ? chosenUnit() : unitAt(entity, view.turn);
    if (unit) return unit.level;
  }
  return undefined;
}

/** @param {string | undefined} lastLevel Stays while nothing calls for another. */
function sceneNow(lastLevel) {
  const { turn } = view;
  const everyone = roles.position ? save.living(turn).flatMap((entity) => unitAt(entity, turn) ?? []) : [];
  const floors = floorsAt(turn);
  const levels = new Set(everyone.map((unit) => unit.level));
  for (const floor of floors) if (floor.level !== "") levels.add(floor.level);
  /** @type {string} */
  const level =
    view.level ?? levelOfChosen(levels) ?? [lastLevel, ...levels].find((one) => levels.has(one ?? "\0")) ?? "";

  const { floor, doubt } = floorUnder(floors, level);
  const tiles = floor?.history.at(floor.history.variable.recordAt(floor.history.entity, turn));
  // What happened on the map before is not drawn on the one that took its place.
  const isNewMap = floor !== undefined && isReplacedIn(floor, turn);
  /** @param {Move} move */
  const endsHere = ({ entity, from, to }) =>
    stepsApart(from, to) <= 1 && stepsApart(unitAt(entity, turn)?.place ?? [NaN, NaN], to) === 0;
  const chosen = chosenUnit();
  return {
    level,
    levels: [...levels.add(level)].sort(inNumericOrder),
    units: everyone.filter((unit) => unit.level === level),
    floors,
    floor,
    doubt,
    tiles,
    moves: movesIn(turn, level).filter((move) => !isNewMap || endsHere(move)),
    chosen: chosen?.level === level && !(chosen.gone && isNewMap) ? chosen : undefined,
    differing: new Set(differencesNow().map((one) => one.entity)),
  };
}

/** Of those who share a cell, whoever has moved most shows on top. @param {Unit} a @param {Unit} b */
function topmostFirst(a, b) {
  /** @param {Unit} unit */
  const moves = ({ entity }) => roles.position?.variable.history(entity).length ?? 0;
  return moves(b) - moves(a) || b.entity - a.entity;
}
