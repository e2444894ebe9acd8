/** What changed in this turn, under the system or other cause that changed it. */
class Changes {
  static fewest = 6;

  constructor() {
    this.list = new LongList($("changes"));
    /** The causes whose changes are all listed. */
    this.opened = new Set();
    $("changes").addEventListener("click", ({ target }) => {
      const { cause } = target.closest("[data-cause]")?.dataset ?? {};
      if (cause === undefined) return;
      if (!this.opened.delete(Number(cause))) this.opened.add(Number(cause));
      update();
    });
  }

  /** Each cause's [variable, record] pairs. A spawn or a death stands for the erasures that come with it. */
  gather(turn) {
    const groups = new Map();
    for (const variable of [save.life, ...save.variables]) {
      const { turns, starts, causes, codes, entities } = variable;
      for (let mark = lowerBound(turns, turn); turns[mark] === turn; mark++) {
        for (let record = starts[mark]; record < starts[mark + 1]; record++) {
          const routine =
            codes[record] === 0 &&
            variable !== save.life &&
            (variable.perTurn || save.status(entities[record], turn) === "dead");
          if (routine) continue;
          if (!groups.has(causes[mark])) groups.set(causes[mark], []);
          groups.get(causes[mark]).push([variable, record]);
        }
      }
    }
    return groups;
  }

  row(variable, record) {
    const entity = variable.entities[record];
    const { type } = variable;
    const [before, after] = [variable.before(record), variable.valueOf(record)];
    const isLife = variable === save.life;
    const was = before !== undefined && !type.holdsGrid && !variable.perTurn && shownValue(type, before);
    const brief = was && was.textContent.length <= 40;
    const change = isLife
      ? span(after ? "green" : "red", after ? "spawned" : "destroyed")
      : span(
          "",
          brief && span("quiet", was, " → "),
          shownValue(type, after),
          span("value", shownDifference(type, before, after)),
        );
    return element(
      `button.row${entity === view.entity && variable === view.variable ? ".chosen" : ""}`,
      { "data-entity": entity, "data-variable": isLife ? null : variable.index, title: change.textContent },
      shownGlyph(entity),
      span("", nameOf(entity), span("quiet", ` #${save.ids[entity]}`)),
      span("", isLife ? "" : variable.label),
      change,
    );
  }

  render() {
    const weight = ([variable, record]) =>
      variable.entities[record] !== view.entity ? 0 : variable === view.variable ? 2 : 1;
    const groups = [...this.gather(view.turn)].map(([cause, changes]) => ({
      cause,
      changes: changes.sort((a, b) => weight(b) - weight(a)),
    }));
    // What touched the chosen entity comes first, and the rest by name.
    groups.sort(
      (a, b) => weight(b.changes[0]) - weight(a.changes[0]) || (save.causes[a.cause] < save.causes[b.cause] ? -1 : 1),
    );

    const rows = [];
    const note = (text) => rows.push(() => element("p.row.heading.quiet", { title: text }, span("", text)));
    const lost = [save.life, ...save.variables].filter(
      (variable) => view.turn <= variable.knownFrom && variable.knownFrom > 0,
    );
    if (lost.length > 0)
      note(`Pruned in this turn, wholly or in part: ${lost.map((variable) => variable.label).join(", ")}.`);
    else if (groups.length === 0) note("Nothing changed in this turn.");
    for (const { cause, changes } of groups) {
      const title = save.causes[cause] || "No cause given";
      rows.push(() => element("h3.row.heading", { title }, span("", title), span("quiet", grouped(changes.length))));
      const all = this.opened.has(cause) || changes.length <= Changes.fewest + 1;
      for (const change of all ? changes : changes.slice(0, Changes.fewest)) rows.push(() => this.row(...change));
      if (changes.length <= Changes.fewest + 1) continue;
      const more = all ? "Fewer" : `${grouped(changes.length - Changes.fewest)} more`;
      rows.push(() => element("button.row", { "data-cause": cause }, span(""), span("blue", more)));
    }
    this.list.show(rows.length, (i) => rows[i]());
    const total = groups.reduce((sum, group) => sum + group.changes.length, 0);
    setText($("tally"), `${counted(total, lost.length > 0 ? "known change" : "change")} in turn ${grouped(view.turn)}`);
  }
}
