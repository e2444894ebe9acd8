// Keeps up with a running game, through the events of server/feed.cpp.

/** Costs the changes in `run`. @param {PackedRun} run */
function takeTurns(run) {
  const last = runs.at(0);
  const known = last?.variables.length;
  if (last && run.first > 0) last.replaceTurns(run);
  else runs[0] = new Save(run);
  if (!last) return readAddress();

  const isTurnGone = run.tip < view.turn;
  showRun(0);
  if (save !== last && (isTurnGone || run.seed !== last.facts.seed)) {
    // Another run has begun.
    map.fit();
    update({ live: view.live || isTurnGone, isPicked: false, level: undefined, grid: undefined });
  }
  if (view.live) update({ turn: run.cursor });
  if (save !== last || save.variables.length !== known) assignRoles();
  if (view.isPicked || (save === last && view.entity !== 0 && save.has(view.entity))) return;
  choose(likeliestEntity());
  update({ isPicked: false });
}

function followGame() {
  const events = new EventSource("turns");
  /** @param {string} text */
  const say = (text) => setText($("status"), text);
  say("Reading the save…");
  events.addEventListener("turns", ({ data }) => {
    takeTurns(JSON.parse(data));
    say("");
  });
  events.addEventListener("problem", ({ data }) => say(`${JSON.parse(data)}. Waiting for the game to write it.`));
  events.addEventListener("failure", ({ data }) => {
    events.close();
    say(`No longer following: ${JSON.parse(data)}.`);
  });
  events.onerror = () => say("“yore view” does not answer, so no new turns will show.");
}
