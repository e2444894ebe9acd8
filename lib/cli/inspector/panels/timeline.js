/** The slider, the turn's box and the player. */
class Timeline {
  track = new Track();
  slider = byId("slider", HTMLInputElement);
  box = byId("turn", HTMLInputElement);
  /** The last turn that was typed or shown in the box. While that is the turn, the box keeps what was typed. */
  boxTurn = -1;
  frame = 0;

  constructor() {
    const { slider, box } = this;
    slider.oninput = () => goTo(slider.valueAsNumber);
    box.onfocus = () => {
      update({ playing: false, live: false });
      this.render();
      box.select();
    };
    box.oninput = () => {
      if (box.value === "") return;
      goTo(box.valueAsNumber);
      this.boxTurn = view.turn;
    };
    box.onblur = () => {
      this.boxTurn = -1;
      update();
    };
    box.onkeydown = ({ key }) => {
      if (key === "Enter") box.blur();
    };
    $("back").onclick = () => goTo(view.turn - 1);
    $("forward").onclick = () => goTo(view.turn + 1);
    $("play").onclick = () => this.toggle();
    $("live").onclick = () => (view.live ? update({ live: false }) : goTo(save.facts.cursor));
  }

  toggle() {
    cancelAnimationFrame(this.frame);
    if (view.playing || view.live) return update({ playing: false, live: false });
    update({ playing: true, record: undefined, turn: view.turn === save.facts.tip ? save.firstTurn : view.turn });
    let due = 0;
    let last = performance.now();
    const tick = () => {
      if (!view.playing) return;
      const now = performance.now();
      due += (Math.min(now - last, 250) / 1000) * Number(byId("speed", HTMLSelectElement).value);
      last = now;
      const turn = view.turn + Math.floor(due);
      if (turn >= save.facts.tip) goTo(turn);
      else if (due >= 1) update({ turn });
      due %= 1;
      this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  render() {
    const { turn } = view;
    const { tip, cursor, barrier } = save.facts;
    this.track.render();
    Object.assign(this.slider, { min: save.firstTurn, max: tip, value: turn });
    this.box.max = String(tip);
    if (turn !== this.boxTurn) this.box.value = String(turn);
    this.boxTurn = turn;
    $("back").ariaDisabled = String(turn === 0);
    $("forward").ariaDisabled = String(turn === tip);
    setText($("play"), view.playing || view.live ? "Pause" : "Play");
    $("live").hidden = !following;
    $("live").ariaPressed = String(view.live);
    const notes = [
      turn < save.wholeFrom && "pruned",
      turn > cursor && "undone",
      turn === cursor && !following && "saved here",
      turn === barrier && "barrier",
      save.rests[lowerBound(save.rests, turn)] === turn && "rest point",
    ];
    setText($("when"), [`of ${grouped(tip)}`, ...notes].filter(Boolean).join(" · "));
  }
}
