/** Where two runs part, or how far they agree. @returns {Child[]} */
function shownDivergence() {
  const { from = 0, to = 0 } = comparison ?? {};
  if (from > to) return ["No turn is known whole in both"];
  if (partAt === undefined) return [`The same from turn ${grouped(from)} to ${grouped(to)}`];
  const turn = link("span.link", { turn: partAt, tab: "differences" }, `turn ${grouped(partAt)}`);
  return ["They part at ", turn, partAt === from && from > 0 && " or earlier"];
}

function showHeader() {
  const { file, game, version, tip, seed, torn } = save.facts;
  const title = runs.map((run) => run.facts.file).join(" and ");
  if (document.title !== `${title} · yore`) document.title = `${title} · yore`;
  setText($("title"), runs.length > 1 ? "" : file);
  const buttons = runs.map(({ facts }, run) =>
    element("button", { "data-run": run, "aria-pressed": String(run === view.run) }, `${"AB"[run]}: ${facts.file}`),
  );
  fill($("runs"), runs.length > 1 ? [...buttons, span("", ...shownDivergence())] : []);
  const changes = save.logs.reduce((sum, variable) => sum + variable.changeCount, 0);
  const facts = [
    game && `${game}, version ${version}`,
    counted(tip, "turn"),
    counted(save.ids.length - 1, "entity", "entities"),
    counted(changes, "change"),
    `seed ${seed}`,
    torn && "a crash cut off a later turn",
  ];
  setText($("summary"), facts.filter(Boolean).join(" · "));
  setText($("remark"), view.remark);
}
