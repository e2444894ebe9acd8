// The open value in full, where a row may have too little room. Its box keeps its size from turn to turn, so that no
// row moves under the pointer.

const longestValue = 50000;
const mostLinks = 50;
const mostChangedCells = 500;

/** A line for each cell that a record changed. @param {Variable} variable @param {number} record */
function changedCellLines(variable, record) {
  return gridsIn(variable.type, variable.value(record)).flatMap((found) => {
    const changes = GridHistory.of(variable, variable.entities[record], found).changesAt(record) ?? [];
    const lines = changes
      .slice(0, mostChangedCells)
      .map(({ x, y, after }) => `${found.path} (${x}, ${y}) became ${formatted(found.cellType, after)}`.trim());
    return changes.length > lines.length
      ? [...lines, `and ${counted(changes.length - lines.length, "more cell")}`]
      : lines;
  });
}

/** @param {Variable | undefined} variable @param {number} entity */
function showWholeValue(variable, entity) {
  const box = $("whole");
  box.hidden = !variable || isNumeric(variable.type) || /^(bool|tag|char|point)$/.test(variable.type.kind);
  if (!variable || box.hidden) return fill(box, []);
  const { type } = variable;
  const lines = { id: 1, enum: 1, record: type.parts.length + Number(holdsIds(variable)) }[type.kind] ?? 3;
  box.style.height = `${17 + 17 * Math.min(lines, 7)}px`;

  const record = openRecord();
  const value = variable.value(record);
  if (value === undefined || variable.at(entity, view.turn) === PRUNED) return fill(box, []);
  const isPlainText = type.kind === "str" && typeof value === "string";
  const text = isPlainText
    ? shortened(value, longestValue)
    : formattedRecord(variable, record, { room: longestValue, inFull: true });
  const named = idsIn(type, value);
  const cells = record >= variable.through(view.turn - 1) ? changedCellLines(variable, record) : [];
  fill(box, [
    text.length > longestValue &&
      element(
        "div.yellow",
        null,
        `Only the first ${grouped(longestValue)} characters are shown; “yore show” prints all.`,
      ),
    (type.kind !== "id" || named.length === 0) && element("div", null, [text, ...cells].join("\n")),
    ...named.slice(0, mostLinks).map((other) => element("div", null, "→ ", entityLink(other))),
    named.length > mostLinks && element("div.quiet", null, `and ${counted(named.length - mostLinks, "more link")}`),
  ]);
}
