// The menus, notices and legend around the map.

/** A menu of more than this takes seconds to open. */
const longestMenu = 500;

/** @param {string} id @param {[string, string][]} options @param {string | undefined} picked @param {string} unpicked */
function showMapMenu(id, options, picked, unpicked) {
  const kept = options.filter(([value], i) => i < longestMenu || value === picked);
  /** @type {[string, string][]} */
  const all = [["", unpicked], ...kept.map(([value, text]) => /** @type {[string, string]} */ ([`=${value}`, text]))];
  if (kept.length < options.length)
    all.push(["", `${grouped(options.length - kept.length)} more; choose an entity there`]);
  fillMenu(byId(id, HTMLSelectElement), all, kept.some(([value]) => value === picked) ? `=${picked}` : "");
}

/** @param {Scene} scene */
function showMapMenus({ level, levels, floors, floor, doubt }) {
  const following = view.level === undefined ? `Follow: ${levelTitle(level)}` : "Follow";
  showMapMenu(
    "level",
    levels.map((key) => [key, levelTitle(key)]),
    view.level,
    following,
  );
  $("level").hidden = levels.length < 2 && level === "";
  $("grid").hidden = doubt === undefined && view.grid === undefined;
  if ($("grid").hidden) return;
  const guess = view.grid === undefined && floor ? `Guess: ${floorTitle(floor)}` : "Guess the grid";
  showMapMenu(
    "grid",
    floors.map((one) => [one.key, floorTitle(one)]),
    view.grid,
    guess,
  );
}

/** @param {Scene} scene */
function showMapNotices({ doubt }) {
  const drawnFrom = [...(roles.position?.variables ?? []), roles.tiles?.variable];
  const lost = save.prunedAt(view.turn).filter((variable) => drawnFrom.includes(variable));
  const names = lost.map((variable) => variable.label).join(" and ");
  const notices = [
    names && `Pruned here: ${names}. Only what is still known is drawn.`,
    doubt && `${doubt} Pick one above.`,
    doubtfulRoles.size > 0 && `${[...doubtfulRoles.values()].join(" ")} Settle it in “Drawn from…”.`,
  ];
  fill(
    $("notice"),
    notices.map((text) => text && element("p", null, text)),
  );
}

/** @param {Scene} scene @param {ReturnType<typeof paintScene>} painted */
function showLegend({ tiles }, { kinds, drawn }) {
  const most = 8;
  const signs = Object.entries(marks).filter(([name]) => drawn.has(name));
  const shown = kinds.sort((a, b) => a.kind - b.kind).slice(0, most);
  const texts = shown.map(({ kind }) => (tiles ? formatted(tiles.cellType, tiles.kinds[kind], { room: 30 }) : ""));
  fill($("legend"), [
    ...signs.map(([name, { hue, sign }]) => span("", element(`b.${hue}`, null, `${sign} `), name)),
    ...texts.map((text) => span("", element("i"), text)),
    kinds.length > most && span("", `and ${grouped(kinds.length - most)} more`),
  ]);
  for (const [i, swatch] of [...$("legend").querySelectorAll("i")].entries())
    swatch.style.background = `rgb(${shown[i].colour})`;
}
