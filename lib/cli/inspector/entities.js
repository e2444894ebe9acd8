const comparisons = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

/** A word of a search as a test of an entity: `#12`, `health<5`, `kind=orc`, or the start of a word. */
function searchTerm(word) {
  if (/^#\d+$/.test(word)) return (entity) => save.ids[entity] === Number(word.slice(1));
  const fields = save.variables.flatMap((variable) => new Field(variable).withMembers());
  const plain = (field, value) => (typeof value === "string" ? value : formatted(field.type, value)).toLowerCase();
  const anyOf = (tried, test) => {
    const tests = tried.map((field) => [field, remembered((value) => test(field, value))]);
    return (entity) =>
      tests.some(([field, passes]) => {
        const value = save.mayLive(entity, view.turn) ? field.at(entity, view.turn) : field.nearest(entity, view.turn);
        return value !== undefined && passes(value);
      });
  };

  const [, name, sign, wanted] = word.match(/^(.+?)(<=|>=|[<>=])(.+)$/) ?? [];
  const compared = fields.filter((field) => field.label.toLowerCase() === name);
  if (compared.length > 0) {
    if (sign !== "=") return anyOf(compared, (field, value) => comparisons[sign](toNumber(value), Number(wanted)));
    const bare = (text) => text.replace(/[\s()#]/g, "");
    return anyOf(
      compared,
      (field, value) => bare(field.type.kind === "id" ? String(value) : plain(field, value)) === bare(wanted),
    );
  }
  const start = new RegExp(`(^|[^a-z])${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`, "i");
  const isNamed = (field) => field.label === field.variable.label && start.test(field.label);
  const tried = fields.filter((field) => isNamed(field) || isText(field.type) || field.type.kind === "char");
  const matches = anyOf(tried, (field, value) => isNamed(field) || start.test(plain(field, value)));
  return (entity) => String(save.ids[entity]) === word || (entity === 0 && start.test("global")) || matches(entity);
}

/** The list of entities, with its search. */
class EntityList {
  constructor() {
    this.list = new LongList($("list"));
    this.terms = [];
    $("everyone").onchange = () => update();
    $("search").oninput = ({ target }) => {
      this.terms = target.value
        .toLowerCase()
        .replace(/\s*(<=|>=|[<>=,])\s*/g, "$1")
        .split(/\s+/)
        .filter(Boolean)
        .map(searchTerm);
      update();
    };
    $("search").onkeydown = ({ key, target }) => {
      if (key !== "Enter" || this.found.length === 0) return;
      choose(this.found[0]);
      target.blur();
    };
  }

  row(entity) {
    const status = save.status(entity, view.turn);
    const classes = `${entity === view.entity ? ".chosen" : ""}${status === "alive" ? "" : ".faded"}`;
    return element(
      `button.row${classes}`,
      { "data-entity": entity },
      shownGlyph(entity),
      span("", nameOf(entity) || "entity"),
      span("quiet.number", `${status === "alive" ? "" : `${status} `}#${save.ids[entity]}`),
    );
  }

  render() {
    const everyone = $("everyone").checked;
    const listed = save.inOrder.filter(
      (entity) => everyone || entity === view.entity || save.mayLive(entity, view.turn),
    );
    const found = (this.found = listed.filter((entity) => this.terms.every((passes) => passes(entity))));
    const count = (entities) => grouped(entities.length - (entities[0] === 0 ? 1 : 0));
    const total = count(listed) + (view.turn < save.life.knownFrom ? " known" : "");
    setText($("count"), this.terms.length > 0 ? `${count(found)} of ${total}` : total);
    this.list.show(
      found.length,
      (i) => this.row(found[i]),
      view.entity === this.revealed ? -1 : found.indexOf(view.entity),
    );
    this.revealed = view.entity;
  }
}
