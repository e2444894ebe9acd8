function paintPruned(context, left, top, width, height) {
  if (width <= 0) return;
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  context.beginPath();
  for (let x = left - height; x < left + width; x += 7) {
    context.moveTo(x, top + height);
    context.lineTo(x + height, top);
  }
  Object.assign(context, { strokeStyle: `${theme.quiet}50`, lineWidth: 1 });
  context.stroke();
  context.restore();
}

/** The slider and the player. The track shows how much each turn changed, and what is pruned or undone. */
class Timeline {
  constructor() {
    const all = [save.life, ...save.variables];
    /** Before this turn, something is pruned. */
    this.wholeFrom = Math.min(save.tip, Math.max(save.horizon, ...all.map((variable) => variable.knownFrom)));
    // A long stretch of which nothing is left gets only a stub of the track.
    const oldest = Math.min(
      this.wholeFrom,
      ...all.map((variable) => Math.min(variable.turns[0] ?? Infinity, variable.knownFrom)),
    );
    this.first = Math.max(0, oldest - Math.ceil((save.tip - oldest + 1) / 8));

    this.surface = new Surface($("activity"), () => this.paint());
    Object.assign($("slider"), { min: this.first, max: save.tip });
    $("turn").max = save.tip;
    $("slider").oninput = ({ target }) => this.go(target.valueAsNumber);
    $("turn").oninput = ({ target }) => target.value !== "" && this.go(target.valueAsNumber);
    $("back").onclick = () => this.go(view.turn - 1);
    $("forward").onclick = () => this.go(view.turn + 1);
    $("play").onclick = () => this.toggle();
  }

  /** Stops playing. */
  go(turn) {
    update({ turn: clamp(Math.round(turn), 0, save.tip), playing: false });
  }

  toggle() {
    update({ playing: !view.playing, turn: !view.playing && view.turn === save.tip ? this.first : view.turn });
    cancelAnimationFrame(this.frame);
    let due = 0;
    let last = performance.now();
    const tick = () => {
      if (!view.playing) return;
      const now = performance.now();
      due += (Math.min(now - last, 250) / 1000) * $("speed").value;
      last = now;
      const turn = Math.min(view.turn + Math.floor(due), save.tip);
      if (due >= 1) update({ turn, playing: turn < save.tip });
      due %= 1;
      this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  /** The mean changes a turn in each of `count` equal stretches. O(count × variables × log marks). */
  activity(count) {
    const edge = (i) => this.first + Math.round(((save.tip - this.first) * i) / count);
    const through = (turn) => save.variables.reduce((sum, variable) => sum + variable.through(turn), 0);
    return Array.from({ length: count }, (_, i) => (through(edge(i + 1)) - through(edge(i))) / (edge(i + 1) - edge(i)));
  }

  paint() {
    const context = this.surface.clear();
    const { width, height } = this.surface;
    const turns = save.tip - this.first;
    const x = (turn) => 2 + ((turn - this.first) / Math.max(turns, 1)) * (width - 4);
    const floor = height - 14;
    const bars = this.activity(Math.min(turns, Math.floor(width / 3)));
    // A few busy turns, such as the first, must not flatten the rest.
    const tall = 1.3 * [...bars].sort((a, b) => a - b)[Math.floor(bars.length * 0.95)] || 1;
    const step = (width - 4) / bars.length;
    bars.forEach((changes, i) => {
      const rise = changes > 0 ? clamp(changes / tall, 0.05, 1) * (floor - 4) : 0;
      context.fillStyle = 2 + (i + 0.5) * step > x(save.cursor) ? `${theme.purple}90` : `${theme.quiet}70`;
      context.fillRect(2 + i * step, floor - rise, step - 1, rise);
    });
    paintPruned(context, 2, 2, x(this.wholeFrom) - 2, floor - 2);
    context.fillStyle = theme.line;
    context.fillRect(0, floor, width, 1);
    context.fillStyle = theme.green;
    for (const rest of save.rests) context.fillRect(x(rest) - 1, floor, 2, 3);

    context.font = `10px ${theme.sans}`;
    const taken = [];
    const label = (turn, text, hue, ruled) => {
      const size = context.measureText(text).width;
      const left = clamp(x(turn) - size / 2, 4, width - size - 6);
      context.fillStyle = theme[hue];
      if (ruled) context.fillRect(x(turn) - 0.5, 2, 1, floor);
      if (taken.some(([start, end]) => left < end + 8 && left + size > start - 8)) return;
      taken.push([left, left + size]);
      context.fillText(text, left, height - 1);
    };
    if (save.cursor < save.tip) label(save.cursor, `saved at ${grouped(save.cursor)}`, "purple", true);
    if (this.wholeFrom > 0) label(this.wholeFrom, `pruned before ${grouped(this.wholeFrom)}`, "quiet", true);
    if (save.barrier !== null) label(save.barrier, "barrier", "orange", true);
    label(save.tip, grouped(save.tip), "quiet");
    label(this.first, grouped(this.first), "quiet");
    const power = 10 ** Math.floor(Math.log10(Math.max(turns / 10, 1)));
    const gap = power * [1, 2, 5, 10].find((times) => turns <= 10 * times * power);
    for (let turn = Math.ceil(this.first / gap) * gap; turn < save.tip; turn += gap)
      label(turn, grouped(turn), "quiet");
  }

  render() {
    const { turn } = view;
    $("slider").value = turn;
    if ($("turn").valueAsNumber !== turn) $("turn").value = turn;
    $("back").disabled = turn === 0;
    $("forward").disabled = turn === save.tip;
    setText($("play"), view.playing ? "Pause" : "Play");
    const notes = [
      turn < this.wholeFrom && "pruned",
      turn > save.cursor && "undone",
      turn === save.cursor && "saved here",
      turn === save.barrier && "barrier",
      save.rests.includes(turn) && "rest point",
    ];
    setText($("when"), [`of ${grouped(save.tip)}`, ...notes].filter(Boolean).join(" · "));
  }
}
