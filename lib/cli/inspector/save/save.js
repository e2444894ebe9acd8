/** @typedef {"alive" | "dead" | "unborn" | "pruned" | "absent"} Status */

/** One run. An entity is the number of its id, and 0 is the global one. */
class Save {
  /** In order of name. @type {Variable[]} */
  variables = [];
  /** @type {Map<string, Variable>} */
  byKey = new Map();
  /** Every entity of which anything is known, in order. */
  ids = [0];
  /** @type {string[]} */
  causes = [];
  /** In order. @type {number[]} */
  rests = [];
  /** Before this turn, something is pruned. */
  wholeFrom = 0;
  /** Before this one, most things are. */
  firstTurn = 0;
  /** Who lived once the first `end` spawns and deaths had happened. @type {{end: number, ids: number[]} | undefined} */
  #census;

  /** @param {PackedRun} run All of it. */
  constructor(run) {
    /** @type {SaveFacts} */
    this.facts = run;
    /** A tag on each living entity. */
    this.life = new Variable(this, run.variables[0], unpackTypes(run.types)[run.variables[0].type]);
    this.life.label = "spawns and deaths";
    this.replaceTurns(run);
    this.#findKnownTurns();
  }

  /** Costs the changes that it drops and adds, and the number of variables. @param {PackedRun} run */
  replaceTurns({ first, rests, ids, causes, types, variables: [lives, ...logs], ...facts }) {
    this.#forgetSpawnsFrom(first);
    this.facts = facts;
    this.rests.length = lowerBound(this.rests, first);
    for (const rest of rests) this.rests.push(rest);
    for (const id of unpack(ids)) if (id > this.ids[this.ids.length - 1]) this.ids.push(id);
    const firstCause = this.causes.length;
    for (const cause of causes) this.causes.push(cause);

    const unpacked = unpackTypes(types);
    const found = logs.map((log) => new Variable(this, log, unpacked[log.type]));
    this.variables = found.map((variable) => this.byKey.get(variable.key) ?? variable);
    this.byKey = new Map(this.variables.map((variable) => [variable.key, variable]));
    this.life.replaceFrom(first, lives, firstCause);
    for (const [i, variable] of this.variables.entries()) {
      variable.replaceFrom(first, logs[i], firstCause);
      const hasNamesake = [logs[i - 1], logs[i + 1]].some((other) => other?.name === variable.name);
      variable.label = hasNamesake ? variable.key : variable.name;
    }
  }

  /** Their ids will be given out again. @param {number} turn */
  #forgetSpawnsFrom(turn) {
    const { life } = this;
    const kept = life.through(turn - 1);
    if (this.#census && this.#census.end > kept) {
      if (turn > life.knownFrom) this.living(turn - 1);
      else this.#census = undefined;
    }
    const spawn = life.codes.subarray(kept).findIndex((code) => code !== 0);
    if (spawn >= 0) this.ids.length = lowerBound(this.ids, life.entities[kept + spawn]);
  }

  /** Spawns and deaths, and then the variables. */
  get logs() {
    return [this.life, ...this.variables];
  }

  /** @param {number} entity */
  has(entity) {
    return this.ids[lowerBound(this.ids, entity)] === entity;
  }

  /** @param {number} entity @param {number} turn @returns {Status} */
  status(entity, turn) {
    if (entity === 0) return "alive";
    const { life } = this;
    const record = life.recordAt(entity, turn);
    if (record >= life.baseCount) return life.codes[record] !== 0 ? "alive" : "dead";
    if (record >= 0) return turn >= life.knownFrom ? "alive" : "pruned";
    // Ids are never reused, so a spawn that is still on record shows that there was no life before it.
    if (life.codes[life.history(entity)[0]]) return "unborn";
    if (turn < life.knownFrom) return "pruned";
    return this.has(entity) ? "dead" : "absent";
  }

  /** @param {number} entity @param {number} turn */
  mayLive(entity, turn) {
    const status = this.status(entity, turn);
    return status === "alive" || status === "pruned";
  }

  /**
   * Those who live at `turn`, or may, in order. O(the living, and the spawns and deaths since the last call's turn).
   * @param {number} turn
   * @returns {readonly number[]}
   */
  living(turn) {
    /** @param {number} entity */
    const lives = (entity) => this.mayLive(entity, turn);
    if (turn < this.life.knownFrom) return this.ids.filter(lives);
    const [census, end] = [this.#census, this.life.through(turn)];
    if (census?.end === end) return census.ids;
    const between = census && this.life.entities.subarray(Math.min(census.end, end), Math.max(census.end, end));
    let ids;
    if (census && between && between.length < this.ids.length / 2) {
      const touched = new Set(between);
      ids = census.ids.filter((entity) => !touched.has(entity)).concat([...touched].filter(lives));
    } else {
      ids = this.ids.filter(lives);
    }
    this.#census = { end, ids: ids.sort((a, b) => a - b) };
    return ids;
  }

  /** Those that an entity ever had. @param {number} entity */
  variablesOf(entity) {
    return this.variables.filter((variable) => variable.history(entity).length > 0);
  }

  /** The variables of which some values at `turn` are no longer known. @param {number} turn */
  prunedAt(turn) {
    return this.variables.filter((variable) => turn < variable.knownFrom);
  }

  #findKnownTurns() {
    const { horizon, tip } = this.facts;
    const pruned = this.variables
      .filter(({ knownFrom }) => knownFrom > 0)
      .sort((a, b) => b.changeCount - a.changeCount);
    this.wholeFrom = Math.min(tip, Math.max(horizon, this.life.knownFrom, ...pruned.map(({ knownFrom }) => knownFrom)));
    // A few variables may be pruned for much longer than the rest, or known for much longer.
    const first = Math.max(horizon, pruned.length > this.variables.length / 2 ? pruned[0].knownFrom : 0);
    this.firstTurn = this.wholeFrom - first <= Math.max(tip - first, 0) / 10 ? this.wholeFrom : first;
  }
}
