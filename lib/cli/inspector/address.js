// The address names the view, so that a link, a reload and Back all come back to it.

/** Safari allows a hundred changes of address in half a minute. */
const addressInterval = 320;
let addressWrittenAt = -Infinity;
let addressTimer = 0;

/** The open variable's changes in this turn. */
function recordsOfTurn() {
  const { variable, entity, turn } = view;
  return variable?.recordsIn(turn).filter((record) => variable.entities[record] === entity) ?? [];
}

function addressOfView() {
  const { aim, record } = view;
  const nth = record === undefined ? -1 : recordsOfTurn().slice(0, -1).indexOf(record);
  const named = {
    run: view.run === 0 ? undefined : "b",
    turn: view.live ? undefined : view.turn,
    id: following && !view.isPicked ? undefined : view.entity,
    var: view.variable?.label,
    change: nth >= 0 ? nth + 1 : undefined,
    level: view.level,
    grid: view.grid,
    zoom: aim && [aim.x.toFixed(2), aim.y.toFixed(2), aim.size.toPrecision(5), Number(aim.follows)].join("_"),
    ...Object.fromEntries(Object.entries(view.roles).map(([role, label]) => [`role.${role}`, label])),
    tab: view.tab === firstTab() ? undefined : view.tab,
    search: view.search || undefined,
    everyone: view.everyone ? 1 : undefined,
    theme: view.theme,
  };
  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (runs.length === 0 || location.hash === addressOfView()) return;
  history.replaceState(null, "", addressOfView());
  addressWrittenAt = performance.now();
}

function writeAddressSoon() {
  const wait = addressWrittenAt + addressInterval - performance.now();
  if (wait <= 0) writeAddress();
  else addressTimer ||= setTimeout(writeAddress, wait);
}

/** Makes a change of view that Back undoes. @param {() => void} change */
function navigate(change) {
  writeAddress();
  change();
  if (location.hash !== addressOfView()) history.pushState(null, "", addressOfView());
}

const firstTab = () => (runs.length > 1 ? "differences" : "changes");

/** @param {string | undefined} zoom @returns {Aim | undefined} */
function aimFrom(zoom = "") {
  const [x, y, size, follows] = zoom.split("_").map(Number);
  return Number.isFinite(x + y) && size >= 1e-9 && size <= 96 ? { x, y, size, follows: follows === 1 } : undefined;
}

function readAddress() {
  /** @type {Record<string, string | undefined>} */
  const named = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { level, grid, search = "", tab = "" } = named;
  const remarks = [];
  /** @param {string} name */
  const numberFor = (name) => {
    const text = named[name];
    if (text === undefined || /^\d{1,10}$/.test(text)) return text === undefined ? undefined : Number(text);
    remarks.push(`The address has ${name}=${shortened(text, 40)}, which is not a whole number.`);
    return undefined;
  };
  const picked = Object.entries(named).filter(([name]) => name.startsWith("role."));
  Object.assign(view, blankView(), { level, grid, search, aim: aimFrom(named.zoom), everyone: "everyone" in named });
  view.roles = Object.fromEntries(picked.map(([name, label = ""]) => [name.slice("role.".length), label]));
  view.theme = ["light", "dark"].find((name) => name === named.theme);
  view.tab = ["changes", "space"].includes(tab) ? tab : firstTab();
  showRun(named.run === "b" ? runs.length - 1 : 0);
  assignRoles();

  const turn = numberFor("turn");
  goTo(turn ?? openingTurn());
  if (turn !== undefined && turn !== view.turn) remarks.push(`There is no turn ${grouped(turn)}; the last is shown.`);
  const id = named.id === "global" ? 0 : numberFor("id");
  const [first] = id === undefined ? differencesNow() : [];
  const entity = id ?? first?.entity ?? likeliestEntity();
  const variable = save.variablesOf(entity).find(({ label }) => label === named.var);
  view.variable = first?.pair?.[view.run];
  choose(entity, variable);
  if (named.var && !variable && save.has(entity))
    remarks.push(`${titleOf(entity)} never had “${shortened(named.var, 40)}”.`);
  const record = recordsOfTurn()[(numberFor("change") ?? 0) - 1];
  update({
    level,
    record,
    live: following && turn === undefined,
    isPicked: id !== undefined,
    remark: remarks.join(" "),
  });
  map.shownEntity = undefined;
}
