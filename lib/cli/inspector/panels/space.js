/** @param {number} bytes */
function shownBytes(bytes) {
  const power = clamp(Math.floor(Math.log10(bytes) / 3), 0, 3);
  return power === 0 ? `${bytes} B` : `${Number((bytes / 1000 ** power).toPrecision(3))} ${" kMG"[power]}B`;
}

/** Which variables take the space. */
class Space {
  render() {
    const all = save.logs.sort((a, b) => b.bytes - a.bytes);
    const total = all.reduce((sum, variable) => sum + variable.bytes, 0);
    const heads = [span("", "Variable"), span("", "Type"), span("number", "Changes"), span("number", "Size")];
    const rows = all.map(({ label, type, changeCount, bytes }) =>
      element(
        "div.row",
        null,
        span("", label),
        span("quiet.value", type.tag),
        span("number", grouped(changeCount)),
        span("number", shownBytes(bytes)),
        element("progress", { value: bytes, max: all[0].bytes }),
        span("quiet.number", `${((100 * bytes) / (total || 1)).toFixed(1)}%`),
      ),
    );
    const note =
      `These are the values alone, before compression. The file, of ${shownBytes(save.facts.fileBytes)}, ` +
      "is compressed, and also holds the entity, turn and cause of each change.";
    fill($("space"), [element("p.note", null, note), element("div.row.quiet", null, ...heads), ...rows]);
    setText($("tally"), `${shownBytes(total)} of values`);
  }
}
