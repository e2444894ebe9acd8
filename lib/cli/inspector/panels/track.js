/** The picture behind the slider: how much each turn changed, and what is pruned or undone. */
class Track {
  surface = new Surface("activity", () => update());
  /** What was last drawn. @type {unknown[]} */
  drawn = [];

  /** Where the slider's thumb is at a turn. A turn's bar has that in its middle. @param {number} turn */
  x(turn) {
    const share = (turn - save.firstTurn) / Math.max(save.facts.tip - save.firstTurn, 1);
    return 2 + clamp(share, 0, 1) * (this.surface.width - 4);
  }

  /** O(bars × variables × log marks). @param {CanvasRenderingContext2D} context @param {number} floor */
  paintBars(context, floor) {
    const { firstTurn, variables, facts } = save;
    const turns = facts.tip - firstTurn + 1;
    const count = Math.min(turns, Math.floor(this.surface.width / 3));
    const edges = Array.from({ length: count + 1 }, (_, i) => firstTurn - 1 + Math.round((turns * i) / count));
    const sums = edges.map((turn) => variables.reduce((sum, variable) => sum + variable.through(turn), 0));
    const xs = edges.map((turn) => Math.round(this.x(turn + 0.5)));
    const bars = edges.slice(1).map((turn, i) => (sums[i + 1] - sums[i]) / (turn - edges[i]));
    // A few busy turns, such as the first, must not flatten the rest.
    const tall = 1.3 * bars.toSorted((a, b) => a - b)[Math.floor(count * 0.95)] || 1;
    for (const [i, changes] of bars.entries()) {
      const rise = changes > 0 ? clamp(changes / tall, 0.05, 1) * (floor - 4) : 0;
      context.fillStyle = edges[i] >= facts.cursor ? `${theme.purple}90` : `${theme.quiet}70`;
      context.fillRect(xs[i], floor - rise, xs[i + 1] - xs[i] - 1, rise);
      context.fillStyle = theme.green;
      const rest = save.rests[lowerBound(save.rests, edges[i] + 1)];
      if (rest <= edges[i + 1]) context.fillRect(this.x(rest) - 1, floor, 2, 4);
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {number} floor */
  paintLabels(context, floor) {
    const { firstTurn, wholeFrom } = save;
    const { cursor, tip, barrier } = save.facts;
    const { width, height } = this.surface;
    context.font = `10px ${theme.sans}`;
    /** @type {number[][]} */
    const taken = [];
    /** @param {number} turn */
    const label = (turn, text = grouped(turn), hue = "quiet", ruled = false) => {
      const size = context.measureText(text).width;
      const left = clamp(this.x(turn) - size / 2, 4, width - size - 6);
      context.fillStyle = theme[hue];
      if (ruled) context.fillRect(this.x(turn) - 0.5, 2, 1, floor);
      if (taken.some(([start, end]) => left < end + 8 && left + size > start - 8)) return;
      taken.push([left, left + size]);
      context.fillText(text, left, height - 1);
    };
    if (partAt !== undefined) label(partAt, `they part at ${grouped(partAt)}`, "pink", true);
    if (cursor < tip) label(cursor, `saved at ${grouped(cursor)}`, "purple", true);
    if (wholeFrom > 0) label(wholeFrom, `pruned before ${grouped(wholeFrom)}`, "quiet", true);
    if (barrier !== null && barrier >= firstTurn) label(barrier, "barrier", "orange", true);
    label(tip);
    label(firstTurn);
    const power = 10 ** Math.floor(Math.log10(Math.max((tip - firstTurn) / 10, 1)));
    const gap = power * ([1, 2, 5].find((times) => tip - firstTurn <= 10 * times * power) ?? 10);
    for (let turn = Math.ceil(firstTurn / gap) * gap; turn < tip; turn += gap) label(turn);
  }

  render() {
    const { width, height } = this.surface;
    const now = [save.facts, theme.name, width, height, devicePixelRatio];
    if (width < 3 || now.every((part, i) => part === this.drawn[i])) return;
    this.drawn = now;
    const context = this.surface.clear();
    const floor = height - 14;
    context.fillStyle = theme.line;
    context.fillRect(0, floor, width, 1);
    this.paintBars(context, floor);
    paintPruned(context, [2, 2, this.x(save.wholeFrom) - 2, floor - 2]);
    this.paintLabels(context, floor);
  }
}
