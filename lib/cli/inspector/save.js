// The save, as view_page.cpp writes it. No state is replayed: any value at any turn is two binary searches away.
// An "entity" is a position in `save.ids`; entity 0 is the global one.

/** What a read gives where the past was cut. Where there was no value it gives `undefined`. */
const PRUNED = Symbol("pruned");

/** A digit for the width of each number in bytes, then the numbers in base64. */
function unpack(packed) {
  const text = atob(packed.slice(1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[packed[0]](bytes.buffer);
}

/** The first position from `low` to `high` that holds `value` or more. */
function lowerBound(sorted, value, low = 0, high = sorted.length) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Distinct values, numbered from 1, each parsed when it is first read. */
class Dictionary {
  static decoder = new TextDecoder();

  constructor({ text, ends }) {
    this.text = unpack(text);
    this.ends = unpack(ends);
    this.parsed = new Array(this.ends.length).fill(undefined);
  }

  get(code) {
    if (code !== 0 && this.parsed[code] === undefined)
      this.parsed[code] = JSON.parse(
        Dictionary.decoder.decode(this.text.subarray(this.ends[code - 1], this.ends[code])),
      );
    return this.parsed[code];
  }
}

/**
 * One variable's log. Record `r` gives `entities[r]` the value `codes[r]`. The first `starts[0]` records are values
 * whose own changes were pruned. Mark `m` gives its turn and cause to the records from `starts[m]` to `starts[m + 1]`.
 */
class Variable {
  constructor(data, index, types) {
    const { name, bytes, knownFrom, perTurn } = data;
    Object.assign(this, { index, name, bytes, knownFrom, perTurn, type: types[data.type] });
    for (const part of ["entities", "codes", "starts", "turns", "causes"]) this[part] = unpack(data[part]);
    this.values = new Dictionary(data.values);
    this.changeCount = this.codes.length - this.starts[0];
  }

  /** Sorts the records by entity, on first use. O(records + entities). */
  sortByEntity() {
    const { entities } = this;
    const firsts = new Uint32Array(save.ids.length + 2);
    const sorted = new Uint32Array(entities.length);
    for (let r = 0; r < entities.length; r++) firsts[entities[r] + 2]++;
    for (let e = 2; e < firsts.length; e++) firsts[e] += firsts[e - 1];
    for (let r = 0; r < entities.length; r++) sorted[firsts[entities[r] + 1]++] = r;
    Object.assign(this, { firsts, sorted });
  }

  /** The entity's records, oldest first. */
  history(entity) {
    if (!this.sorted) this.sortByEntity();
    return this.sorted.subarray(this.firsts[entity], this.firsts[entity + 1]);
  }

  /** The entities that ever had this variable. */
  get holders() {
    if (!this.sorted) this.sortByEntity();
    return (this.everHeldBy ??= save.inOrder.filter((entity) => this.firsts[entity] < this.firsts[entity + 1]));
  }

  /** How many records there are up to the end of `turn`. */
  through(turn) {
    if (turn !== this.lastTurn) {
      this.lastTurn = turn;
      this.lastEnd = this.starts[lowerBound(this.turns, turn + 1)];
    }
    return this.lastEnd;
  }

  /** The entity's last record before record `end`, or -1. */
  recordBefore(entity, end) {
    if (!this.sorted) this.sortByEntity();
    const first = this.firsts[entity];
    const found = lowerBound(this.sorted, end, first, this.firsts[entity + 1]);
    return found > first ? this.sorted[found - 1] : -1;
  }

  isBase(record) {
    return record < this.starts[0];
  }
  markOf(record) {
    return lowerBound(this.starts, record + 1) - 1;
  }
  turnOf(record) {
    return this.isBase(record) ? Math.min(this.knownFrom, save.tip) : this.turns[this.markOf(record)];
  }
  causeOf(record) {
    return this.isBase(record) ? "" : save.causes[this.causes[this.markOf(record)]];
  }
  valueOf(record) {
    return record < 0 ? undefined : this.values.get(this.codes[record]);
  }

  /** The value at the end of `turn`. */
  at(entity, turn) {
    const record = this.recordBefore(entity, this.through(turn));
    if (record >= this.starts[0] || turn >= this.knownFrom) return this.valueOf(record);
    return this === save.life || save.mayLive(entity, turn) ? PRUNED : undefined;
  }

  /** The value that a record replaced. */
  before(record) {
    const entity = this.entities[record];
    const previous = this.recordBefore(entity, record);
    return previous >= 0 ? this.valueOf(previous) : this.at(entity, this.turnOf(record) - 1);
  }

  /** The value at `turn`, else the last one before, else the first one after: what to call the dead and unborn by. */
  nearest(entity, turn) {
    let record = this.recordBefore(entity, this.through(turn));
    while (record >= 0 && this.codes[record] === 0) record = this.recordBefore(entity, record);
    return this.valueOf(record >= 0 ? record : (this.history(entity)[0] ?? -1));
  }
}

class Save {
  constructor({ variables, ids, ...facts }) {
    Object.assign(this, facts);
    for (const type of this.types) for (const part of type.parts) part.type = this.types[part.type];
    /** `life` is a tag on each living entity. */
    [this.life, ...this.variables] = variables.map((data, i) => new Variable(data, i - 1, this.types));
    const namesakes = new Map();
    for (const { name } of this.variables) namesakes.set(name, namesakes.has(name));
    for (const one of this.variables) one.label = namesakes.get(one.name) ? `${one.name} (${one.type.tag})` : one.name;
    this.life.label = "spawns and deaths";
    this.ids = unpack(ids);
    this.inOrder = Array.from(this.ids.keys()).sort((a, b) => this.ids[a] - this.ids[b]);
  }

  /** The entity with that id, or -1. */
  find(id) {
    this.entityOf ??= new Map(Array.from(this.ids, (known, entity) => [known, entity]));
    return this.entityOf.get(id) ?? -1;
  }

  /** "alive", "dead", "unborn" or "pruned". */
  status(entity, turn) {
    if (entity === 0) return "alive";
    const { life } = this;
    const record = life.recordBefore(entity, life.through(turn));
    if (record >= life.starts[0]) return life.codes[record] !== 0 ? "alive" : "dead";
    if (record >= 0) return turn >= life.knownFrom ? "alive" : "pruned";
    // Ids are never reused, so a spawn that is still on record shows that there was no life before it.
    if (life.codes[life.history(entity)[0]]) return "unborn";
    return turn >= life.knownFrom ? "dead" : "pruned";
  }

  mayLive(entity, turn) {
    const status = this.status(entity, turn);
    return status === "alive" || status === "pruned";
  }

  /** The variables of which some values at `turn` are no longer known. */
  prunedAt(turn) {
    return this.variables.filter((variable) => turn < variable.knownFrom);
  }
}
