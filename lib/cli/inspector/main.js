const save = new Save(JSON.parse($("save").textContent));
$("save").remove();

/** All that the reader has chosen. The page is drawn from this, the roles and the save. */
const view = { turn: save.cursor, entity: 0, variable: undefined, level: undefined, tab: "changes", playing: false };
let frame = 0;
let addressTimer = 0;

/** Changes the view, and draws it once in the next frame. */
function update(changes) {
  Object.assign(view, changes);
  frame ||= requestAnimationFrame(render);
}

function choose(entity, variable = likeliestVariable(entity)) {
  update({ entity, variable, level: entity !== view.entity && placeOf(entity, view.turn) ? undefined : view.level });
}

function render() {
  frame = 0;
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.setAttribute("aria-pressed", button.dataset.tab === view.tab);
    $(button.dataset.tab).hidden = button.dataset.tab !== view.tab;
  }
  for (const panel of [timeline, map, entityList, details, tabs[view.tab]]) panel.render();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 300);
}

/** The address names the view, so that a link or a reload comes back to it. */
function writeAddress() {
  const named = new URLSearchParams({ turn: view.turn, id: save.ids[view.entity], var: view.variable?.label ?? "" });
  history.replaceState(null, "", `#${named}`);
}

function readAddress() {
  const named = new URLSearchParams(location.hash.slice(1));
  if (/^\d+$/.test(named.get("turn"))) timeline.go(Number(named.get("turn")));
  const found = named.has("id") ? save.find(Number(named.get("id"))) : -1;
  const entity = found >= 0 ? found : firstEntity();
  choose(
    entity,
    variablesOf(entity).find((variable) => variable.label === named.get("var")),
  );
}

/** The player, if one can be told. */
function firstEntity() {
  const marked = save.variables.find(
    (variable) => /^(is_)?(player|hero)$/i.test(variable.name) && variable.type.kind === "tag",
  );
  const living = save.inOrder.filter((entity) => entity !== 0 && save.mayLive(entity, view.turn));
  const player = marked?.holders.findLast((entity) => save.status(entity, view.turn) !== "unborn");
  return player ?? living.find((entity) => lookOf(entity).glyph === "@") ?? living[0] ?? 0;
}

function onClick({ target, detail }) {
  // After a click of the mouse, Space plays; a button that was reached by keyboard keeps it.
  if (detail > 0) target.closest("button")?.blur();
  const { turn, entity, variable, tab } = target.closest("button")?.dataset ?? {};
  if (turn) timeline.go(Number(turn));
  if (entity || variable) choose(Number(entity ?? view.entity), save.variables[variable]);
  if (tab) update({ tab });
}

function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, #search, #turn")) return;
  if (key === " " && target.matches("button, #everyone")) return;
  const stride = event.shiftKey ? 10 : 1;
  const action = {
    ArrowLeft: () => timeline.go(view.turn - stride),
    ArrowRight: () => timeline.go(view.turn + stride),
    Home: () => timeline.go(timeline.first),
    End: () => timeline.go(save.tip),
    " ": () => timeline.toggle(),
    "[": () => details.skip(-1),
    "]": () => details.skip(1),
    "/": () => $("search").select(),
    "+": () => map.zoom(1.5),
    "=": () => map.zoom(1.5),
    "-": () => map.zoom(1 / 1.5),
    0: () => map.fit(),
  }[key];
  if (!action) return;
  event.preventDefault();
  action();
}

function switchTheme(dark) {
  setTheme(dark ? "dark" : "light");
  timeline.paint();
  update();
}

const timeline = new Timeline();
const map = new MapPanel();
const entityList = new EntityList();
const details = new Details();
const tabs = { changes: new Changes(), space: new Space() };

document.title = `${save.file} · yore`;
setText($("title"), save.file);
const facts = [
  save.game && `${save.game}, version ${save.version}`,
  counted(save.tip, "turn"),
  counted(save.ids.length - 1, "entity", "entities"),
  counted(
    save.variables.reduce((sum, variable) => sum + variable.changeCount, save.life.changeCount),
    "change",
  ),
  `seed ${save.seed}`,
  save.torn && "a crash cut off a later turn",
];
setText($("summary"), facts.filter(Boolean).join(" · "));

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => switchTheme(prefersDark.matches);
$("theme").onclick = () => switchTheme(theme.name !== "dark");
switchTheme(prefersDark.matches);
guessRoles();
readAddress();
addEventListener("hashchange", readAddress);
addEventListener("click", onClick);
addEventListener("keydown", onKey);
