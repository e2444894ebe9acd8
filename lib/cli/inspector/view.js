// All that the reader has chosen, and the ways of changing it. The page is drawn from this, the roles and the save.

/**
 * @typedef {object} View
 * @property {number} run
 * @property {number} turn
 * @property {boolean} live Whether the turn moves with the game's.
 * @property {boolean} playing
 * @property {number} entity
 * @property {boolean} isPicked Whether the reader chose the entity, and not the page.
 * @property {Variable | undefined} variable
 * @property {number | undefined} record One of the variable's changes in this turn, if not its last.
 * @property {string | undefined} level
 * @property {string | undefined} grid
 * @property {Aim | undefined} aim Nothing while the map is fitted.
 * @property {Record<string, string>} roles The labels that were picked; empty for nothing.
 * @property {string | undefined} theme
 * @property {string} tab
 * @property {string} search
 * @property {boolean} everyone
 * @property {string} remark On what the address asked for and the save lacks.
 */

/** @returns {View} */
const blankView = () => ({
  run: 0,
  turn: 0,
  live: false,
  playing: false,
  entity: 0,
  isPicked: false,
  variable: undefined,
  record: undefined,
  level: undefined,
  grid: undefined,
  aim: undefined,
  roles: {},
  theme: undefined,
  tab: "changes",
  search: "",
  everyone: false,
  remark: "",
});

const view = blankView();
let pendingFrame = 0;

/** Changes the view, and draws it once in the next frame. @param {Partial<View>} [changes] */
function update(changes) {
  Object.assign(view, changes);
  pendingFrame ||= requestAnimationFrame(() => {
    pendingFrame = 0;
    if (runs.length > 0) render();
  });
}

/** Stops playing. At the game's own turn, the page goes along with the game. @param {number} turn @param {number} [record] */
function goTo(turn, record) {
  const reached = clamp(Math.round(turn), 0, save.facts.tip);
  const live = following && reached === save.facts.cursor && record === undefined;
  update({ turn: reached, record, live, playing: false, remark: "" });
}

/** @param {number} entity @param {Variable} [wanted] Is opened if the entity ever had it. */
function choose(entity, wanted) {
  const variable = wanted?.history(entity).length ? wanted : likeliestVariable(entity);
  const level = entity !== view.entity && unitAt(entity, view.turn) ? undefined : view.level;
  const record = entity === view.entity && variable === view.variable ? view.record : undefined;
  update({ entity, variable, record, level, isPicked: true, remark: "" });
}

/** The record whose value is open, or -1. */
function openRecord() {
  const { variable, entity, record, turn } = view;
  if (!variable) return -1;
  const isValid = record !== undefined && variable.entities[record] === entity && variable.turnOf(record) === turn;
  return isValid ? record : variable.recordAt(entity, turn);
}

/** The player, if one can be told. */
function likeliestEntity() {
  const { turn } = view;
  const signs = save.variables.filter(({ name }) => /^(is_)?(player|hero)$/i.test(name));
  const marked = signs.flatMap((sign) =>
    sign.type.kind === "tag" ? [...sign.histories.keys()] : idsIn(sign.type, sign.nearest(0, turn)),
  );
  const living = save.living(turn).slice(1);
  const player = marked.findLast((entity) => !/unborn|absent/.test(save.status(entity, turn)));
  return player ?? living.find((entity) => lookOf(entity).glyph === "@") ?? living[0] ?? 0;
}

/** Where the game stands, or where two runs part. */
const openingTurn = () => partAt ?? Math.min(...runs.map((run) => run.facts.cursor));

/** Shows that run, or the same run after it has changed, with as much of the view as it has. @param {number} run */
function showRun(run) {
  const isOther = save !== runs[run];
  save = runs[run];
  const variable = view.variable && save.byKey.get(view.variable.key);
  update({ run, turn: Math.min(view.turn, save.facts.tip), record: isOther ? undefined : view.record });
  view.variable = variable?.history(view.entity).length ? variable : undefined;
  view.variable ??= likeliestVariable(view.entity);
}

/** Follows a link or presses a button, by what its element names. @param {DOMStringMap} target */
function follow({ run, tab, cause, turn, entity, variable, record }) {
  if (cause !== undefined) return tabs.changes.toggle(cause);
  if (tab) update({ tab });
  if (run) {
    showRun(Number(run));
    assignRoles();
  }
  if (!(turn ?? entity ?? variable)) return;
  navigate(() => {
    if (entity ?? variable) choose(Number(entity ?? view.entity), save.byKey.get(variable ?? ""));
    if (turn ?? record) goTo(Number(turn ?? view.turn), record === undefined ? undefined : Number(record));
  });
}
