/** Each change of the open variable, newest first. */
class HistoryList {
  list = new LongList($("history"));
  /** What was last drawn. */
  shown = { opened: "", record: -1, count: 0 };

  /** @param {Variable} variable @param {number} record */
  row(variable, record) {
    const [turn, isBase] = [variable.turnOf(record), variable.isBase(record)];
    return link(
      `div.row${record === openRecord() && turn <= view.turn ? ".chosen" : ""}${turn > view.turn ? ".faded" : ""}`,
      { turn, record },
      span("quiet.number", `${isBase ? "≤" : ""}${grouped(turn)}`),
      shownChange(variable, record),
      isBase ? span("quiet", "set in a pruned turn") : span("", ...shownCause(variable.causeOf(record))),
    );
  }

  /** Goes to the next change, or with -1 to the previous. @param {number} direction */
  skip(direction) {
    const { variable, entity, turn } = view;
    if (!variable) return;
    const [records, open] = [variable.history(entity), openRecord()];
    const isHere = open >= 0 && variable.turnOf(open) === turn;
    const record =
      records[direction > 0 ? lowerBound(records, open + 1) : lowerBound(records, open + 1) - (isHere ? 2 : 1)];
    if (record !== undefined) goTo(variable.turnOf(record), record);
  }

  /** @param {Variable | undefined} variable @param {number} entity */
  render(variable, entity) {
    if (!variable) return this.list.show(0, () => element("div"));
    const records = variable.history(entity);
    const cut = variable.prunedBefore(entity);
    const count = records.length + Number(cut > 0);
    const now = { opened: `${entity} ${variable.key}`, record: openRecord(), count };
    const isSame = now.opened === this.shown.opened && now.record === this.shown.record;
    if (isSame && count > this.shown.count) this.list.makeRoomAbove(count - this.shown.count);
    this.shown = now;
    $("history").classList.toggle("short", /^([iu](8|16|32)|bool|tag|char|point)$/.test(variable.type.kind));
    const end = () => element("div.row", null, span("pruned", `pruned before turn ${grouped(cut)}`));
    const current = Math.min(records.length - lowerBound(records, now.record + 1), count - 1);
    this.list.show(
      count,
      (i) => (i < records.length ? this.row(variable, records[records.length - 1 - i]) : end()),
      isSame ? -1 : current,
    );
  }
}
