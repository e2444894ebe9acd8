/** @typedef {{variable: Variable, record: number, entity: number}} Change */
/** @typedef {{key: string, text: string, order: number, by: number | undefined, changes: Change[]}} Cause */

/** The causes of a turn in the order in which they happened. A death stands for its erasures. @param {number} turn */
function causesIn(turn) {
  /** @type {Map<string, Cause>} */
  const causes = new Map();
  for (const variable of save.logs) {
    for (let mark = lowerBound(variable.turns, turn); variable.turns[mark] === turn; mark++) {
      const cause = variable.causeOf(variable.startOf(mark));
      const key = `${cause.order} ${cause.by} ${cause.text}`;
      for (let record = variable.startOf(mark); record < variable.startOf(mark + 1); record++) {
        const entity = variable.entities[record];
        const erases = variable.codes[record] === 0 && variable !== save.life;
        if (erases && (variable.perTurn || save.status(entity, turn) === "dead")) continue;
        cached(causes, key, () => ({ key, ...cause, changes: [] })).changes.push({ variable, record, entity });
      }
    }
  }
  /** Under one cause, spawns count as first and deaths as last. @param {Change} change */
  const isDeath = ({ variable, record }) => Number(variable === save.life && variable.codes[record] === 0);
  for (const { changes } of causes.values()) changes.sort((a, b) => isDeath(a) - isDeath(b));
  return [...causes.values()].sort((a, b) => a.order - b.order || inNumericOrder(a.text, b.text));
}

/** The one that gave the open value, or else that spawned or destroyed the chosen entity, or -1. @param {Cause[]} causes */
function mostTellingCause(causes) {
  const open = openRecord();
  /** @param {(change: Change) => boolean} test */
  const find = (test) => causes.findIndex(({ changes }) => changes.some(test));
  const found = find(({ variable, record }) => variable === view.variable && record === open);
  return found >= 0 ? found : find(({ variable, entity }) => variable === save.life && entity === view.entity);
}

/** What changed in this turn, under the system or other cause that changed it. */
class Changes {
  static fewest = 6;

  list = new LongList($("changes"));
  /** The texts of the causes whose changes are all listed. @type {Set<string>} */
  opened = new Set();
  shownTurn = -1;

  /** @param {string} cause */
  toggle(cause) {
    if (!this.opened.delete(cause)) this.opened.add(cause);
    update();
  }

  /** @param {Change} change */
  row({ variable, record, entity }) {
    const who = [shownGlyph(entity), span("", nameOf(entity), span("quiet", ` #${entity}`))];
    const mine = entity === view.entity ? ".mine" : "";
    if (variable === save.life) {
      const event = variable.codes[record] !== 0 ? span("green", "spawned") : span("red", "destroyed");
      return link(`div.row${mine}`, { entity }, ...who, span(""), event);
    }
    const before = variable.type.holdsGrid || variable.perTurn ? undefined : variable.before(record);
    const was = before === PRUNED ? "pruned" : before !== undefined && formatted(variable.type, before);
    const isOpen = mine && variable === view.variable && record === openRecord();
    return link(
      `div.row${isOpen ? ".chosen" : mine}`,
      { entity, variable: variable.key, record },
      ...who,
      span("", variable.label),
      span("", was && was.length <= 24 && span("quiet.value", `${was} → `), shownChange(variable, record)),
    );
  }

  /** @param {Cause} cause @returns {(() => HTMLElement)[]} */
  rowsOf(cause) {
    const { text, by, changes } = cause;
    const title = () => span("", ...(text || by !== undefined ? shownCause(cause) : ["No cause given"]));
    const heading = () => element("h3.row.heading", null, title(), span("quiet", grouped(changes.length)));
    const isLong = changes.length > Changes.fewest + 1;
    const hidden = isLong && !this.opened.has(text) ? changes.slice(Changes.fewest) : [];
    const rows = changes.slice(0, changes.length - hidden.length).map((change) => () => this.row(change));
    const more = () => {
      const mine = hidden.filter((change) => change.entity === view.entity).length;
      const among = mine > 0 ? `, ${grouped(mine)} of them on ${titleOf(view.entity)}` : "";
      return link(
        "div.row.more",
        { cause: text },
        span("blue", hidden.length > 0 ? `${grouped(hidden.length)} more${among}` : "Fewer"),
      );
    };
    return isLong ? [heading, ...rows, more] : [heading, ...rows];
  }

  render() {
    const { turn } = view;
    const causes = causesIn(turn);
    const lost = save.logs.filter(({ knownFrom }) => turn <= knownFrom && knownFrom > 0).map(({ label }) => label);
    const notes = [
      lost.length > 0 && `Pruned in this turn, wholly or in part: ${lost.join(", ")}.`,
      lost.length === 0 && causes.length === 0 && "Nothing changed in this turn.",
      causes[1]?.order === 0 && "This turn was saved without the order of its causes, so they are listed by name.",
    ];
    const above = notes.flatMap((text) => (text ? [() => noteRow(text)] : []));
    const groups = causes.map((cause) => this.rowsOf(cause));
    const rows = [...above, ...groups.flat()];
    const isNewTurn = turn !== this.shownTurn;
    this.shownTurn = turn;
    this.list.show(rows.length, (i) => rows[i]());
    if (isNewTurn) {
      const telling = mostTellingCause(causes);
      this.list.scrollTo(
        telling < 0 ? 0 : (above.length + groups.slice(0, telling).flat().length) * LongList.rowHeight,
      );
      this.list.draw();
    }
    const total = causes.reduce((sum, cause) => sum + cause.changes.length, 0);
    setText($("tally"), `${counted(total, lost.length > 0 ? "known change" : "change")} in turn ${grouped(turn)}`);
  }
}
