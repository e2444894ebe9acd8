/** The variable to open first: the one that was open, health, or the number that changed most. @param {number} entity */
function likeliestVariable(entity) {
  const held = save.variablesOf(entity);
  if (view.variable && held.includes(view.variable)) return view.variable;
  /** @param {Variable} variable */
  const interest = (variable) =>
    variable.history(entity).length *
    (/^(health|hp)$/i.test(variable.name) ? 1e18 : isNumeric(variable.type) ? 1e9 : 1);
  return held.sort((a, b) => interest(b) - interest(a)).at(0);
}

/** The chosen entity: its life, its variables, and the one that is open. */
class Details {
  history = new HistoryList();
  plot = new Plot();
  preview = new GridPreview();
  /** The entity and the variable that were last drawn. */
  opened = "";

  /** @param {number} entity */
  showLife(entity) {
    const { life } = save;
    const events = life.history(entity).map((record) => {
      const [turn, cause] = [life.turnOf(record), life.causeOf(record)];
      if (life.isBase(record)) return span("", `Its life before turn ${grouped(turn)} is pruned. `);
      const event = life.codes[record] !== 0 ? "Spawned in " : "Destroyed in ";
      const why = cause.text || cause.by !== undefined ? [": ", ...shownCause(cause)] : [];
      return span("", event, link("span.link", { turn }, `turn ${grouped(turn)}`), ...why, ". ");
    });
    const unknown = `This save has no entity #${entity}${save.facts.horizon > 0 ? " in the turns that are kept" : ""}.`;
    fill(
      $("life"),
      entity === 0 ? ["Holds the variables of the world as a whole."] : save.has(entity) ? events : [unknown],
    );
  }

  /** @param {Variable} variable @param {number} entity */
  variableRow(variable, entity) {
    const { turn } = view;
    const record = variable === view.variable ? openRecord() : variable.recordAt(entity, turn);
    const value = record >= variable.baseCount ? variable.value(record) : variable.at(entity, turn);
    const fresh = record >= variable.through(turn - 1);
    let shown = value === PRUNED ? span("pruned", "pruned") : span("quiet", "—");
    if (value !== PRUNED && value !== undefined)
      shown = span("value", formattedRecord(variable, record, { asChange: fresh }));
    return link(
      `div.row${variable === view.variable ? ".chosen" : ""}${value === undefined ? ".faded" : ""}`,
      { variable: variable.key },
      span("", variable.label),
      shown,
      fresh && element("span.fresh", { title: "Changed in this turn" }),
    );
  }

  /** @param {number} entity */
  showVariables(entity) {
    const held = save.variablesOf(entity);
    const unknown = save
      .prunedAt(view.turn)
      .filter((one) => !held.includes(one) && one.at(entity, view.turn) === PRUNED);
    const names = unknown.map((variable) => variable.label).join(", ");
    fill(
      $("variables"),
      held.map((variable) => this.variableRow(variable, entity)),
    );
    setText($("unknown"), names && `Whether it had these is pruned: ${names}.`);
    const opened = `${entity} ${view.variable?.key}`;
    const row = $("variables").querySelector(".chosen");
    if (opened !== this.opened && row instanceof HTMLElement) {
      const frame = $("variables");
      frame.scrollTop = clamp(frame.scrollTop, row.offsetTop + LongList.rowHeight - frame.clientHeight, row.offsetTop);
    }
    this.opened = opened;
  }

  /** @param {Variable | undefined} variable @param {number} entity */
  showTitle(variable, entity) {
    if (!variable) return fill($("which"), [element("h2.quiet", null, "No variables")]);
    const changes = variable.history(entity).length - Number(variable.isBase(variable.history(entity)[0]));
    const parts = [element("h2", null, variable.name), span("quiet.value", variable.type.tag)];
    fill($("which"), [...parts, span("quiet", counted(changes, "change"))]);
  }

  render() {
    const { entity, variable } = view;
    const status = save.status(entity, view.turn);
    const badge =
      status !== "alive" && span({ dead: "red", unborn: "quiet", absent: "red", pruned: "pruned" }[status], status);
    fill($("who"), [
      shownGlyph(entity),
      element("h2", null, nameOf(entity) || "entity"),
      span("quiet", `#${entity}`),
      badge,
    ]);
    this.showLife(entity);
    this.showTitle(variable, entity);
    showWholeValue(variable, entity);
    this.plot.render(variable, entity);
    this.preview.render(variable, entity);
    this.history.render(variable, entity);
    this.showVariables(entity);
  }
}
