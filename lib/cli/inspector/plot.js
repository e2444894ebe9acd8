const plotHues = ["accent", "orange", "green", "pink"];
const axisNumber = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const axisLabel = (number) => (Math.abs(number) >= 1e15 ? number.toExponential(1) : axisNumber(number));

/** The numbers in one variable of one entity, over time. The lines are drawn once, and only the cursor each turn. */
class Plot {
  static left = 44;

  constructor() {
    const canvas = $("plot");
    this.surface = new Surface(canvas, () => update());
    this.lines = document.createElement("canvas");
    canvas.onpointerdown = canvas.onpointermove = ({ buttons, offsetX }) => {
      if (buttons === 1)
        timeline.go(this.from + clamp((offsetX - Plot.left) / this.across, 0, 1) * (this.to - this.from));
    };
  }

  x(turn) {
    return Plot.left + ((turn - this.from) / Math.max(this.to - this.from, 1)) * this.across;
  }

  paintLines(context, variable, entity, fields) {
    const records = variable.history(entity);
    const turns = Array.from(records, (record) => variable.turnOf(record));
    const series = fields.map((field) => Array.from(records, (record) => toNumber(field.of(variable.valueOf(record)))));
    const numbers = series.flat().filter(Number.isFinite);
    const low = numbers.reduce((a, b) => Math.min(a, b), numbers[0] ?? 0);
    const high = numbers.reduce((a, b) => Math.max(a, b), low);
    const cut = prunedBefore(variable, entity);
    this.to = variable.codes[records.at(-1)] === 0 ? turns.at(-1) : save.tip;
    this.from = cut > 0 ? Math.max(0, turns[0] - Math.ceil((this.to - turns[0] + 1) / 8)) : turns[0];
    this.across = this.surface.width - Plot.left - 14;
    const [top, bottom] = [fields.length > 1 ? 22 : 12, this.surface.height - 22];
    const y = (number) => (high > low ? bottom - ((number - low) / (high - low)) * (bottom - top) : (top + bottom) / 2);

    Object.assign(context, { font: `10px ${theme.sans}`, textBaseline: "middle", textAlign: "right" });
    for (const number of new Set([low, high])) {
      context.fillStyle = theme.line;
      context.fillRect(Plot.left, Math.round(y(number)), this.across, 1);
      context.fillStyle = theme.quiet;
      context.fillText(axisLabel(number), Plot.left - 6, y(number), Plot.left - 8);
    }
    context.fillText(grouped(this.to), Plot.left + this.across, bottom + 12);
    context.textAlign = "left";
    context.fillText(`turn ${grouped(this.from)}`, Plot.left, bottom + 12);
    if (cut > 0) paintPruned(context, Plot.left, top, this.x(cut) - Plot.left, bottom - top);

    let key = Plot.left;
    series.forEach((values, line) => {
      context.strokeStyle = context.fillStyle = theme[plotHues[line]];
      context.lineWidth = values.length > this.across ? 1 : 1.5;
      context.beginPath();
      values.forEach((number, i) => {
        if (!Number.isFinite(number)) return;
        context[Number.isFinite(values[i - 1]) ? "lineTo" : "moveTo"](this.x(turns[i]), y(number));
        context.lineTo(this.x(turns[i + 1] ?? this.to), y(number));
        if (values.length < 20) context.fillRect(this.x(turns[i]) - 2, y(number) - 2, 4, 4);
      });
      context.stroke();
      if (series.length === 1) return;
      const name = fields[line].label.slice(variable.label.length + 1);
      context.fillText(name, key, 11);
      key += context.measureText(name).width + 12;
    });
  }

  render(variable, entity) {
    const members = variable && !isMove(variable.type) ? new Field(variable).withMembers() : [];
    const fields = members.filter((field) => isNumeric(field.type)).slice(0, plotHues.length);
    const { canvas, width, height } = this.surface;
    canvas.hidden = fields.length === 0 || variable.history(entity).length < 2;
    if (canvas.hidden || width * height === 0) return;
    const context = this.surface.clear();
    const key = [variable.index, entity, canvas.width, canvas.height, theme.name].join();
    if (key !== this.drawn) {
      const lines = Object.assign(this.lines, { width: canvas.width, height: canvas.height }).getContext("2d");
      lines.scale(devicePixelRatio, devicePixelRatio);
      this.paintLines(lines, variable, entity, fields);
      this.drawn = key;
    }
    context.drawImage(this.lines, 0, 0, width, height);
    context.fillStyle = `${theme.ink}a0`;
    if (view.turn >= this.from && view.turn <= this.to)
      context.fillRect(Math.round(this.x(view.turn)), 6, 1, height - 24);
  }
}
