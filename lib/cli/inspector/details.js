/** The turn before which this entity's changes of the variable are lost, or 0. */
function prunedBefore(variable, entity) {
  const turn = variable.turnOf(variable.history(entity)[0]);
  const last = Math.min(turn, variable.knownFrom) - 1;
  return last >= 0 && variable.at(entity, last) === PRUNED ? last + 1 : 0;
}

const variablesOf = (entity) => save.variables.filter((variable) => variable.history(entity).length > 0);

/** The variable to open first: the one that was open, health, or the number that changed most. */
function likeliestVariable(entity) {
  const held = variablesOf(entity);
  if (held.includes(view.variable)) return view.variable;
  const interest = (variable) =>
    variable.history(entity).length *
    (/^(health|hp)$/i.test(variable.name) ? 1e18 : isNumeric(variable.type) ? 1e9 : 1);
  return held.sort((a, b) => interest(b) - interest(a))[0];
}

/** How much a number rose or fell, unless rounding would make that wrong. */
function shownDifference(type, before, after) {
  if (!isNumeric(type) || !Number.isSafeInteger(before) || !Number.isSafeInteger(after)) return null;
  const rise = after - before;
  return (
    rise !== 0 && Number.isSafeInteger(rise) && span(rise > 0 ? "green" : "red", rise > 0 ? ` +${rise}` : ` −${-rise}`)
  );
}

const entityLink = (entity) => element("button.link", { "data-entity": entity }, titleOf(entity));

/** The chosen entity: its life, its variables, and the history of one of them. */
class Details {
  constructor() {
    this.history = new LongList($("history"));
    this.plot = new Plot();
  }

  showLife(entity) {
    const { life } = save;
    const events = Array.from(life.history(entity), (record) => {
      if (life.isBase(record)) return span("", `Its life before turn ${grouped(life.turnOf(record))} is pruned. `);
      const turn = life.turnOf(record);
      const cause = life.causeOf(record);
      const link = element("button.link", { "data-turn": turn }, `turn ${grouped(turn)}`);
      return span("", life.codes[record] !== 0 ? "Spawned in " : "Destroyed in ", link, cause ? `: ${cause}. ` : ". ");
    });
    fill($("life"), entity === 0 ? [span("", "Holds the variables of the world as a whole.")] : events);
  }

  showVariables(entity) {
    const { turn } = view;
    const held = variablesOf(entity);
    const rows = held.map((variable) => {
      const value = variable.at(entity, turn);
      const record = variable.recordBefore(entity, variable.through(turn));
      const fresh = record >= variable.through(turn - 1);
      const shown = value === undefined ? span("quiet", "—") : shownValue(variable.type, value);
      if (value?.edit && variable.type.kind === "grid") shown.textContent = "a grid";
      return element(
        `button.row${variable === view.variable ? ".chosen" : ""}${value === undefined ? ".faded" : ""}`,
        { "data-variable": variable.index, title: `${variable.name} (${variable.type.tag})` },
        span("", variable.label),
        shown,
        fresh && element("span.fresh", { title: "Changed in this turn" }),
      );
    });
    const unknown = save
      .prunedAt(turn)
      .filter((variable) => !held.includes(variable) && variable.at(entity, turn) === PRUNED);
    const names = unknown.map((variable) => variable.label).join(", ");
    fill($("variables"), [...rows, names && element("p.note", null, `Whether it had these is pruned: ${names}.`)]);
  }

  /** In full where a row has too little room, with links to the entities that it names. */
  showWhole(variable, entity) {
    const value = variable?.at(entity, view.turn);
    if (!isKnown(value)) return fill($("whole"), []);
    const named = [...new Set(idsIn(variable.type, value))].map((id) => save.find(id)).filter((found) => found >= 0);
    const links = named.slice(0, 50).map((other) => element("div", null, "→ ", entityLink(other)));
    const long = formatted(variable.type, value).length > 26;
    fill($("whole"), [long && element("div", null, formatted(variable.type, value, 50000, "\n")), ...links]);
  }

  showHistory(variable, entity) {
    const records = variable?.history(entity) ?? [];
    const cut = variable ? prunedBefore(variable, entity) : 0;
    const current = variable ? records.length - lowerBound(records, variable.through(view.turn)) : -1;
    const row = (i) => {
      if (i === records.length) return element("div.row", null, span("pruned", `pruned before turn ${grouped(cut)}`));
      const record = records[records.length - 1 - i];
      const [turn, value] = [variable.turnOf(record), variable.valueOf(record)];
      const cause = variable.isBase(record) ? "set in a pruned turn" : variable.causeOf(record);
      const shown = shownValue(variable.type, value);
      const title = `${shown.textContent}\n${cause}`.trim();
      shown.append(shownDifference(variable.type, variable.before(record), value) || "");
      return element(
        `button.row${i === current && turn <= view.turn ? ".chosen" : ""}${turn > view.turn ? ".faded" : ""}`,
        { "data-turn": turn, title },
        span("quiet.number", `${variable.isBase(record) ? "≤" : ""}${grouped(turn)}`),
        shown,
        span(variable.isBase(record) ? "quiet" : "", cause),
      );
    };
    const count = records.length + (cut > 0 ? 1 : 0);
    const place = `${variable?.index} ${entity} ${current}`;
    $("history").classList.toggle("short", /^([iu](8|16|32)|bool|tag|char|point)$/.test(variable?.type.kind));
    this.history.show(count, row, place === this.place ? -1 : Math.min(current, count - 1));
    this.place = place;
  }

  /** Goes to the next change of the open variable, or with -1 to the previous. */
  skip(direction) {
    const { variable, entity, turn } = view;
    if (!variable) return;
    const records = variable.history(entity);
    const record =
      direction > 0
        ? records[lowerBound(records, variable.through(turn))]
        : variable.recordBefore(entity, variable.through(turn - 1));
    if (record >= 0) timeline.go(variable.turnOf(record));
  }

  render() {
    const { entity, variable } = view;
    const status = save.status(entity, view.turn);
    const badge = status !== "alive" && span({ dead: "red", unborn: "quiet", pruned: "pruned" }[status], status);
    fill($("who"), [
      shownGlyph(entity),
      element("h2", null, nameOf(entity) || "entity"),
      span("quiet", `#${save.ids[entity]}`),
      badge,
    ]);
    this.showLife(entity);
    this.showVariables(entity);
    const opened = `${entity} ${variable?.index}`;
    const row = $("variables").querySelector(".chosen");
    if (opened !== this.opened) row?.scrollIntoView({ block: "nearest", container: "nearest" });
    this.opened = opened;
    const changes = variable?.history(entity).length - (variable?.isBase(variable.history(entity)[0]) ? 1 : 0);
    fill(
      $("which"),
      variable
        ? [
            element("h2", null, variable.name),
            span("quiet.value", variable.type.tag),
            span("quiet", counted(changes, "change")),
          ]
        : [element("h2.quiet", null, "No variables")],
    );
    this.showWhole(variable, entity);
    this.plot.render(variable, entity);
    this.showHistory(variable, entity);
  }
}
