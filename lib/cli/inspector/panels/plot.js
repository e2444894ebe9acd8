const plotHues = ["accent", "orange", "green", "pink", "cyan", "purple", "yellow", "red"];

/** With as few digits as tell them apart, and show the distance between them. @param {number} low @param {number} high */
function axisLabels(low, high) {
  const largest = Math.max(Math.abs(low), Math.abs(high));
  if (largest < 1e7 && Number.isInteger(low) && Number.isInteger(high)) return [low, high].map((end) => grouped(end));
  const digits = clamp(high > low ? Math.ceil(Math.log10(largest / (high - low))) + 2 : 6, 3, 17);
  const notation = largest >= 1e15 || largest < 1e-4 ? "scientific" : largest >= 1e7 ? "compact" : "standard";
  const { format } = new Intl.NumberFormat("en", { notation, maximumSignificantDigits: digits });
  return [low, high].map((end) => format(end));
}

/** The numbers in one variable of one entity, over time. */
class Plot {
  surface = new Surface("plot", () => update());
  /** The turns that it spans, and its pixels. */
  axis = { from: 0, to: 0, left: 0, across: 1 };

  constructor() {
    const { canvas } = this.surface;
    canvas.onpointerdown = canvas.onpointermove = ({ buttons, offsetX }) => {
      const { from, to, left, across } = this.axis;
      if (buttons === 1) goTo(from + clamp((offsetX - left) / across, 0, 1) * (to - from));
    };
  }

  /** @param {number} turn */
  x(turn) {
    const { from, to, left, across } = this.axis;
    return left + ((turn - from) / Math.max(to - from, 1)) * across;
  }

  /** @param {CanvasRenderingContext2D} context @param {Bucket[]} buckets @param {number} index @param {(number: number) => number} y */
  paintLine(context, buckets, index, y) {
    context.lineWidth = buckets.length > this.axis.across / 2 ? 1 : 1.5;
    context.beginPath();
    for (const [i, { turn, lows, highs, lasts }] of buckets.entries()) {
      const [x, last] = [this.x(turn), lasts[index]];
      if (Number.isNaN(lows[index])) continue;
      context[Number.isFinite(buckets[i - 1]?.lasts[index]) ? "lineTo" : "moveTo"](x, y(lows[index]));
      context.lineTo(x, y(highs[index]));
      if (buckets.length < 20 || Number.isNaN(last))
        context.fillRect(x - 1.5, y(Number.isNaN(last) ? highs[index] : last) - 1.5, 3, 3);
      if (Number.isNaN(last)) continue;
      context.lineTo(x, y(last));
      context.lineTo(this.x(buckets[i + 1]?.turn ?? this.axis.to), y(last));
    }
    context.stroke();
  }

  /** @param {Series} series @param {Series["lines"]} lines */
  paint({ variable, entity, buckets }, lines) {
    const context = this.surface.clear();
    const [low, high] = [Math.min(...lines.map((line) => line.low)), Math.max(...lines.map((line) => line.high))];
    const labels = axisLabels(low, high);
    const [first, newest] = [buckets[0].turn, variable.history(entity).at(-1) ?? 0];
    const cut = variable.prunedBefore(entity);
    const to = variable.codes[newest] === 0 ? variable.turnOf(newest) : save.facts.tip;
    const from = cut > 0 ? Math.max(0, first - Math.ceil((to - first + 1) / 8)) : first;
    Object.assign(context, { font: `10px ${theme.sans}`, textBaseline: "middle", textAlign: "right" });
    const left = Math.max(44, ...labels.map((label) => context.measureText(label).width + 14));
    const across = this.surface.width - left - 14;
    this.axis = { from, to, left, across };
    const [top, bottom] = [12, this.surface.height - 22];
    /** @param {number} number */
    const y = (number) => (high > low ? bottom - ((number - low) / (high - low)) * (bottom - top) : (top + bottom) / 2);

    for (const [i, number] of [...new Set([low, high])].entries()) {
      context.fillStyle = theme.line;
      context.fillRect(left, Math.round(y(number)), across, 1);
      context.fillStyle = theme.quiet;
      context.fillText(labels[i], left - 6, y(number));
    }
    context.fillText(grouped(to), left + across, bottom + 12);
    context.textAlign = "left";
    context.fillText(`turn ${grouped(from)}`, left, bottom + 12);
    if (cut > 0) paintPruned(context, [left, top, this.x(cut) - left, bottom - top]);
    for (const [i, { index }] of lines.entries()) {
      context.strokeStyle = context.fillStyle = theme[plotHues[i]];
      this.paintLine(context, buckets, index, y);
    }
    context.fillStyle = `${theme.ink}a0`;
    if (view.turn >= from && view.turn <= to) context.fillRect(Math.round(this.x(view.turn)), 6, 1, bottom - 2);
    this.surface.canvas.ariaLabel = `From ${labels[0]} to ${labels[1]}, over turns ${grouped(from)} to ${grouped(to)}`;
  }

  /** @param {Variable | undefined} variable @param {number} entity */
  render(variable, entity) {
    const series = variable && variable.history(entity).length > 1 ? Series.of(variable, entity) : undefined;
    const all = series?.fields.length ? series.lines : [];
    $("plotted").hidden = all.length === 0;
    if (!series || all.length === 0) return;
    const lines = all.slice(0, plotHues.length);
    /** @param {Field[]} fields */
    const namesOf = (fields) => fields.map(({ label }) => label.slice(series.variable.label.length + 1));
    const drawn = lines.map((line) => line.field);
    const crowdedOut = all.slice(lines.length).map((line) => line.field);
    const constant = series.fields.filter((field) => !all.some((line) => line.field === field));
    const key = span(
      "",
      ...namesOf(drawn).map((name, i) => span(plotHues[i], `${name} `)),
      crowdedOut.length > 0 && `· not drawn: ${namesOf(crowdedOut).join(", ")} `,
      constant.length > 0 && `· unchanging: ${namesOf(constant).join(", ")}`,
    );
    fill($("plot-key"), series.fields.length > 1 ? [key] : []);
    if (this.surface.width > 0) this.paint(series, lines);
  }
}
