// Which grid lies under which level.

/**
 * @typedef {object} Floor
 * @property {string} key Names it in `view.grid`.
 * @property {GridHistory} history
 * @property {string} level Empty if nothing ties it to one.
 * @property {boolean} byIndex Whether that is only its position in a list.
 */

/** The grids of the Tiles role. @param {number} turn @returns {Floor[]} */
function floorsAt(turn) {
  const variable = roles.tiles?.variable;
  if (!variable) return [];
  const holders = [...variable.histories.keys()].sort((a, b) => a - b);
  return holders.flatMap((entity) =>
    gridsIn(variable.type, variable.at(entity, turn)).map((found) => {
      const index = found.path.match(/\.(-?\d+)(\.|$)/)?.[1] ?? found.path.match(/\."(.*)"/)?.[1];
      const isLevel = levelsAreEntities() && entity !== 0;
      const level = isLevel ? String(entity) : (index ?? levelOf(entity, turn, unitAt(entity, turn)?.place));
      const byIndex = !isLevel && index !== undefined && !holdsType(variable.type, isMap);
      return { key: entity + found.path, history: GridHistory.of(variable, entity, found), level, byIndex };
    }),
  );
}

/** @param {Floor} floor */
const floorTitle = ({ history }) => `${history.variable.label}${history.path} of ${titleOf(history.entity)}`;

/** Whether a list's first grid can be anybody's level. Only the first value of each entity is looked at. */
function levelsStartAtZero() {
  const { level } = roles;
  return !level || [...level.variable.histories.keys()].some((entity) => level.nearest(entity, 0) === 0);
}

/**
 * The grid to draw under a level, and why that may be wrong.
 * @param {Floor[]} floors
 * @param {string} level
 * @returns {{floor?: Floor, doubt?: string}}
 */
function floorUnder(floors, level) {
  const picked = floors.find((floor) => floor.key === view.grid);
  if (picked || floors.length === 0) return { floor: picked };
  const tied = floors.filter((floor) => floor.level === level);
  const likely = tied.length > 0 ? tied : floors.filter((floor) => floor.level === "");
  const [floor] = likely;
  if (!floor) return { doubt: `No grid is known to belong to ${levelTitle(level)}.` };
  if (likely.length > 1)
    return { floor, doubt: `Any of ${likely.length} grids could be this floor; ${floorTitle(floor)} is drawn.` };
  if (floor.byIndex && !levelsStartAtZero())
    return { floor, doubt: `${floorTitle(floor)} is drawn, which is the wrong one if levels count from 1.` };
  return { floor };
}

/** Whether the turn laid another map in the place of the old one. @param {Floor} floor @param {number} turn */
function isReplacedIn({ history }, turn) {
  const { variable, entity } = history;
  const records = variable.history(entity);
  const first = Math.max(1, lowerBound(records, variable.through(turn - 1)));
  const [width, height] = history.sizeAt(variable.recordAt(entity, turn));
  const edits = records.slice(first, lowerBound(records, variable.through(turn)));
  return edits.some((record) => (history.changesAt(record)?.length ?? Infinity) > Math.max(8, (width * height) / 10));
}
