// What the map shows at one turn, before it is drawn. A level is known by a text, which is empty if there is only one.

const inNumericOrder = new Intl.Collator("en", { numeric: true }).compare;

function placeOf(entity, turn) {
  const place = roles.position?.at(entity, turn);
  return place && Number.isFinite(place[0] + place[1]) ? place : undefined;
}

function levelOf(entity, turn, place) {
  const level = roles.level?.at(entity, turn) ?? place?.[2] ?? "";
  return typeof level === "object" ? toText(level) : String(level);
}

/** The grids at a turn, each with the level that it most likely belongs to. */
function gridsAt(turn) {
  const variable = roles.tiles?.variable;
  const found = (variable?.holders ?? []).flatMap((entity) =>
    gridsIn(variable.type, variable.at(entity, turn)).map(([path, cellType]) => ({ variable, entity, path, cellType })),
  );
  for (const grid of found) {
    const key = grid.path.match(/\.(-?\d+)(\.|$)/)?.[1] ?? grid.path.match(/\."(.*)"/)?.[1];
    const own =
      roles.level?.type.kind === "id"
        ? String(save.ids[grid.entity])
        : levelOf(grid.entity, turn, placeOf(grid.entity, turn));
    grid.level = key ?? own;
  }
  return found;
}

/** The moves that ended in `turn`: as the game recorded them, or else as positions changed. */
function movesIn(turn, level) {
  const changed = (variable) => variable.entities.subarray(variable.through(turn - 1), variable.through(turn));
  const moves = new Map();
  for (const entity of (roles.position?.variables ?? []).flatMap((variable) => [...changed(variable)])) {
    const [from, to] = [placeOf(entity, turn - 1), placeOf(entity, turn)];
    if (!from || !to || (from[0] === to[0] && from[1] === to[1])) continue;
    if (levelOf(entity, turn, to) === level && levelOf(entity, turn - 1, from) === level)
      moves.set(entity, { from, to, result: "moved" });
  }
  for (const entity of roles.moves ? changed(roles.moves.variable) : []) {
    const move = roles.moves.at(entity, turn);
    if (!Array.isArray(move?.from) || levelOf(entity, turn, move.at) !== level) continue;
    if (move.result === "moved") {
      if (!moves.has(entity)) moves.set(entity, { from: move.from, to: move.at, result: "moved" });
    } else if (move.result === "forced") moves.set(entity, { from: move.from, to: move.at, result: "forced" });
    else if (String(move.from) !== String(move.to))
      moves.set(entity, { from: move.from, to: move.to, result: "blocked" });
  }
  return [...moves.values()];
}

/** Where the chosen entity is or, if it has just gone, was. */
function chosenSpot() {
  const { entity } = view;
  let { turn } = view;
  if (!roles.position) return undefined;
  const gone = save.status(entity, turn) === "dead" && save.life.history(entity).length > 0;
  if (gone) turn = save.life.turnOf(save.life.history(entity).at(-1)) - 1;
  const place = placeOf(entity, turn);
  return place && { place, level: levelOf(entity, turn, place), gone };
}

function sceneNow() {
  const { turn } = view;
  const everyone = [];
  for (const entity of roles.position?.variable.holders ?? []) {
    const place = placeOf(entity, turn);
    if (place) everyone.push({ entity, place, level: levelOf(entity, turn, place) });
  }
  const grids = gridsAt(turn);
  const levels = new Set();
  for (const unit of everyone) levels.add(unit.level);
  for (const grid of grids) {
    // Grids that nothing ties to a level can still be picked, by their holder.
    if (grid.level === "" && grids.length > 1 && grid !== grids[0])
      grid.level = `#${save.ids[grid.entity]}${grid.path}`;
    if (grid.level !== "") levels.add(grid.level);
  }
  const chosen = chosenSpot();
  const level = view.level ?? chosen?.level ?? everyone[0]?.level ?? grids[0]?.level ?? "";
  const grid = grids.find((one) => one.level === level) ?? (grids[0]?.level === "" ? grids[0] : undefined);
  const tiles = grid && GridHistory.of(grid.variable, grid.entity, grid.path, grid.cellType).seek(turn);
  return {
    level,
    levels: [...levels.add(level)].sort(inNumericOrder),
    units: everyone.filter((unit) => unit.level === level),
    tiles,
    moves: movesIn(turn, level),
    chosen: chosen?.level === level ? chosen : undefined,
  };
}
