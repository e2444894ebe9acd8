/** The list of entities, with its search. */
class EntityList {
  list = new LongList($("list"));
  box = byId("search", HTMLInputElement);
  everyone = byId("everyone", HTMLInputElement);
  /** @type {readonly number[]} */
  found = [];
  /** What the list was last drawn for. */
  shown = { search: "", entity: -1 };

  constructor() {
    this.everyone.onchange = () => update({ everyone: this.everyone.checked });
    this.box.oninput = () => update({ search: this.box.value });
    this.box.onkeydown = ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return;
      this.render();
      if (this.found.length === 0) return;
      navigate(() => choose(this.found[0]));
      this.box.blur();
    };
  }

  /** @param {number} entity */
  row(entity) {
    const status = save.status(entity, view.turn);
    return link(
      `div.row${entity === view.entity ? ".chosen" : ""}${status === "alive" ? "" : ".faded"}`,
      { entity },
      shownGlyph(entity),
      span("", nameOf(entity) || "entity"),
      span("quiet.number", `${status === "alive" ? "" : `${status} `}#${entity}`),
    );
  }

  /** Those whose names match come first. @param {readonly number[]} entities @returns {{found: number[], note: string}} */
  search(entities) {
    const { matches, nameScore } = parseSearch(view.search);
    let found = entities.filter(matches);
    let note = "";
    if (!view.everyone && !found.some(nameScore)) {
      const others = save.ids.filter((entity) => nameScore(entity) && matches(entity));
      if (others.length > 0) note = "None that lives has this name, so the dead and unborn are listed.";
      found = others.concat(found);
    }
    if (found.length === 0) note = `Nothing matches “${view.search.trim()}” in turn ${grouped(view.turn)}.`;
    const scoreOf = remembered(nameScore);
    return { found: found.sort((a, b) => scoreOf(b) - scoreOf(a)), note };
  }

  /** @returns {{found: readonly number[], note: string}} */
  find() {
    const entities = view.everyone ? save.ids : save.living(view.turn);
    if (view.search.trim() === "") {
      const place = lowerBound(entities, view.entity);
      const isMissing = entities[place] !== view.entity && save.has(view.entity);
      return { found: isMissing ? entities.toSpliced(place, 0, view.entity) : entities, note: "" };
    }
    try {
      return this.search(entities);
    } catch (error) {
      if (error instanceof BadSearch) return { found: [], note: error.message };
      throw error;
    }
  }

  render() {
    const { search, entity } = view;
    if (this.box.value !== search) this.box.value = search;
    this.everyone.checked = view.everyone;
    const { found, note } = this.find();
    this.found = found;
    setText($("unmatched"), note);
    const what = search.trim() === "" ? (view.turn < save.life.knownFrom ? " known" : "") : " found";
    setText($("count"), grouped(found.length) + what);
    if (search !== this.shown.search) this.list.scrollTo(0);
    const reveal = entity === this.shown.entity ? -1 : found.indexOf(entity);
    this.list.show(found.length, (i) => this.row(found[i]), reveal);
    this.shown = { search, entity };
  }
}
