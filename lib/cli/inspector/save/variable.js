/** What a read gives where the past was cut. Where there was no value it gives `undefined`. */
const PRUNED = Symbol("pruned");

/**
 * One variable's log. No state is replayed: any value at any turn is two binary searches away.
 * Record `r` gives the entity `entities[r]` the value `codes[r]`. The first `baseCount` records are values whose own
 * changes were pruned. Mark `m` gives its turn and cause to the records from `starts[m]` to the next mark's.
 */
class Variable {
  entities = new Uint32Array();
  codes = new Uint32Array();
  starts = new Uint32Array();
  turns = new Uint32Array();
  orders = new Uint32Array();
  causes = new Uint32Array();
  bys = new Uint32Array();
  values = new Dictionary();
  baseCount = 0;
  /** Of all its values in a save, before compression. */
  bytes = 0;
  /** What has been worked out from the log, and must hear when it is cut. @type {Map<string, {dropFrom(turn: number): void}>} */
  derived = new Map();
  /** Each entity's records, of the first `#indexed`. @type {Map<number, number[]>} */
  #index = new Map();
  #indexed = 0;
  #lastTurn = NaN;
  #lastEnd = 0;

  /** @param {Save} save @param {PackedLog} log @param {Type} type */
  constructor(save, { name, knownFrom, perTurn, link }, type) {
    this.save = save;
    this.name = name;
    /** The name, and the type too if another variable has that name. */
    this.label = name;
    /** The same in any save that has this variable. */
    this.key = `${name} (${type.tag})`;
    this.type = type;
    this.knownFrom = knownFrom;
    this.perTurn = perTurn;
    this.link = link;
  }

  /**
   * Puts the changes of `log` in the place of those from turn `first` on. O(changes dropped and added).
   * @param {number} first
   * @param {PackedLog} log
   * @param {number} firstCause Where the log's causes start among the save's.
   */
  replaceFrom(first, { entities, codes, marks, values }, firstCause) {
    const mark = lowerBound(this.turns, first);
    const kept = this.startOf(mark);
    const cut = kept < this.codes.length;
    for (let r = kept; r < this.codes.length; r++) this.bytes -= this.values.sizes[this.codes[r]];
    for (; this.#indexed > kept; this.#indexed--) this.#index.get(this.entities[this.#indexed - 1])?.pop();

    this.entities = spliced(this.entities, kept, unpack(entities));
    this.codes = spliced(this.codes, kept, unpack(codes));
    this.starts = spliced(this.starts, mark, unpack(marks.starts), kept);
    this.turns = spliced(this.turns, mark, unpack(marks.turns));
    this.orders = spliced(this.orders, mark, unpack(marks.orders));
    this.causes = spliced(this.causes, mark, unpack(marks.causes), firstCause);
    this.bys = spliced(this.bys, mark, unpack(marks.bys));
    const shift = this.values.add(values);
    for (let r = kept; r < this.codes.length; r++) {
      if (this.codes[r] !== 0) this.codes[r] += shift;
      this.bytes += this.values.sizes[this.codes[r]];
    }
    this.baseCount = this.startOf(0);
    this.#lastTurn = NaN;
    if (cut) for (const one of this.derived.values()) one.dropFrom(first);
  }

  get changeCount() {
    return this.codes.length - this.baseCount;
  }

  /** Each entity's records, oldest first. O(records that are new since the last call). */
  get histories() {
    for (const { entities } = this; this.#indexed < entities.length; this.#indexed++) {
      const records = this.#index.get(entities[this.#indexed]);
      if (records) records.push(this.#indexed);
      else this.#index.set(entities[this.#indexed], [this.#indexed]);
    }
    return this.#index;
  }

  /** @param {number} entity @returns {readonly number[]} */
  history(entity) {
    return this.histories.get(entity) ?? [];
  }

  /** @param {number} mark */
  startOf(mark) {
    return mark < this.starts.length ? this.starts[mark] : this.codes.length;
  }

  /** How many records there are up to the end of `turn`. @param {number} turn */
  through(turn) {
    if (turn !== this.#lastTurn) {
      this.#lastTurn = turn;
      this.#lastEnd = this.startOf(lowerBound(this.turns, turn + 1));
    }
    return this.#lastEnd;
  }

  /** @param {number} turn */
  recordsIn(turn) {
    const first = this.through(turn - 1);
    return Array.from({ length: this.through(turn) - first }, (_, i) => first + i);
  }

  /** The entity's last record before record `end`, or -1. @param {number} entity @param {number} end */
  recordBefore(entity, end) {
    const records = this.histories.get(entity);
    const found = records ? lowerBound(records, end) : 0;
    return records && found > 0 ? records[found - 1] : -1;
  }

  /** The one that gives the entity its value at the end of a turn, or -1. @param {number} entity @param {number} turn */
  recordAt(entity, turn) {
    return this.recordBefore(entity, this.through(turn));
  }

  /** @param {number} record */
  isBase(record) {
    return record < this.baseCount;
  }

  /** @param {number} record */
  turnOf(record) {
    if (this.isBase(record)) return Math.min(this.knownFrom, this.save.facts.tip);
    return this.turns[lowerBound(this.starts, record + 1) - 1];
  }

  /**
   * `order` places it among the causes of its turn, and is 0 in a save that is too old to say.
   * @param {number} record
   * @returns {{text: string, order: number, by: number | undefined}}
   */
  causeOf(record) {
    if (this.isBase(record)) return { text: "", order: 0, by: undefined };
    const mark = lowerBound(this.starts, record + 1) - 1;
    const by = this.bys[mark] === 0 ? undefined : this.bys[mark] - 1;
    return { text: this.save.causes[this.causes[mark]], order: this.orders[mark], by };
  }

  /** @param {number} record @returns {Json} */
  value(record) {
    return record < 0 ? undefined : this.values.get(this.codes[record]);
  }

  /** The value at the end of `turn`. @param {number} entity @param {number} turn @returns {Json} */
  at(entity, turn) {
    const record = this.recordAt(entity, turn);
    if (record >= this.baseCount || turn >= this.knownFrom) return this.value(record);
    return this === this.save.life || this.save.mayLive(entity, turn) ? PRUNED : undefined;
  }

  /** The value that a record replaced. @param {number} record @returns {Json} */
  before(record) {
    const entity = this.entities[record];
    const previous = this.recordBefore(entity, record);
    return previous >= 0 ? this.value(previous) : this.at(entity, this.turnOf(record) - 1);
  }

  /**
   * The value at `turn`, else the last one before, else the first one after: what to call the dead and unborn by.
   * @param {number} entity
   * @param {number} turn
   * @returns {Json}
   */
  nearest(entity, turn) {
    let record = this.recordAt(entity, turn);
    while (record >= 0 && this.codes[record] === 0) record = this.recordBefore(entity, record);
    return this.value(record >= 0 ? record : (this.history(entity)[0] ?? -1));
  }

  /** The turn before which the entity's changes are lost, or 0. @param {number} entity */
  prunedBefore(entity) {
    const last = Math.min(this.turnOf(this.history(entity)[0]), this.knownFrom) - 1;
    return last >= 0 && this.at(entity, last) === PRUNED ? last + 1 : 0;
  }
}
