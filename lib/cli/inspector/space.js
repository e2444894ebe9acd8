function shownBytes(bytes) {
  const power = clamp(Math.floor(Math.log10(bytes) / 3), 0, 3);
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toPrecision(3) * 1} ${" kMG"[power]}B`;
}

/** Which variables take the space. */
class Space {
  constructor() {
    const all = [save.life, ...save.variables].sort((a, b) => b.bytes - a.bytes);
    this.total = all.reduce((sum, variable) => sum + variable.bytes, 0);
    const heads = [span("", "Variable"), span("", "Type"), span("number", "Changes"), span("number", "Size")];
    const rows = all.map(({ label, type, changeCount, bytes }) => {
      const bar = element("div.share");
      bar.style.width = `${(100 * bytes) / all[0].bytes}%`;
      return element(
        "div.row",
        null,
        span("", label),
        span("quiet.value", type.tag),
        span("number", grouped(changeCount)),
        span("number", shownBytes(bytes)),
        span("", bar),
        span("quiet.number", `${((100 * bytes) / (this.total || 1)).toFixed(1)}%`),
      );
    });
    fill($("space"), [element("div.row.quiet", null, ...heads), ...rows]);
  }

  render() {
    setText($("tally"), `${shownBytes(this.total)} before compression; the file is ${shownBytes(save.fileBytes)}`);
  }
}
