/**
 * What export/page.cpp wrote. Two runs were compared over the turns `from` to `to`.
 * @type {{runs: PackedRun[], comparison: {from: number, to: number, partAt: number | null} | null}}
 */
const given = JSON.parse($("save").textContent ?? "");
$("save").remove();

/** One, or two to compare. A page that follows a game has none until the server has sent it. */
const runs = given.runs.splice(0).map((run) => new Save(run));
const following = runs.length === 0;
const { comparison } = given;
const partAt = comparison?.partAt ?? undefined;
/** The run that is shown. */
let save = runs[0];

const timeline = new Timeline();
const map = new MapPanel();
const entityList = new EntityList();
const links = new Links();
const details = new Details();
const tabs = { differences: new Differences(), changes: new Changes(), space: new Space() };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const showTheme = () => setTheme(view.theme ?? (prefersDark.matches ? "dark" : "light"));

function render() {
  showTheme();
  document.body.classList.remove("waiting");
  document.body.classList.toggle("comparing", runs.length > 1);
  document.body.classList.toggle("following", following);
  showHeader();
  for (const panel of [timeline, map, entityList, links]) panel.render();
  for (const [name, panel] of Object.entries(tabs)) {
    $(`${name}-tab`).ariaPressed = String(name === view.tab);
    $(name).hidden = name !== view.tab;
    if (name === view.tab) panel.render();
  }
  details.render();
  writeAddressSoon();
}

showTheme();
prefersDark.onchange = () => update();
$("theme").onclick = () => update({ theme: theme.name === "dark" ? "light" : "dark" });
addEventListener("popstate", () => runs.length > 0 && readAddress());
watchInput();
if (following) followGame();
else readAddress();
