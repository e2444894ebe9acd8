/**
 * The changes in a stretch of turns that starts at `turn`. Each list has an item for each field, NaN for no number.
 * @typedef {{turn: number, start: number, lows: number[], highs: number[], lasts: number[]}} Bucket
 */

/** The numbers in one variable of one entity, in so few buckets that drawing them costs the same for any history. */
class Series {
  static mostBuckets = 1024;

  /** @type {Bucket[]} */
  #buckets = [];
  /** How many turns a bucket may cover. */
  #stride = 1;
  /** How many of the entity's records are in the buckets. */
  #read = 0;

  /** @param {Variable} variable @param {number} entity */
  static of(variable, entity) {
    return /** @type {Series} */ (cached(variable.derived, `series ${entity}`, () => new Series(variable, entity)));
  }

  /** @param {Variable} variable @param {number} entity */
  constructor(variable, entity) {
    this.variable = variable;
    this.entity = entity;
    const members = isMove(variable.type) ? [] : new Field(variable).withMembers();
    this.fields = members.filter((field) => isNumeric(field.type));
  }

  /** @param {number} turn */
  #slotOf(turn) {
    return Math.floor(turn / this.#stride);
  }

  /** @param {number} turn */
  dropFrom(turn) {
    for (
      let last = this.#buckets.at(-1);
      last && this.#slotOf(last.turn) >= this.#slotOf(turn);
      last = this.#buckets.at(-1)
    ) {
      this.#read = last.start;
      this.#buckets.pop();
    }
  }

  /** Amortised O(records that are new since the last call). */
  get buckets() {
    const { variable, fields } = this;
    const records = variable.history(this.entity);
    const turns = variable.turnOf(records[records.length - 1]) - variable.turnOf(records[0]);
    for (; turns / this.#stride > Series.mostBuckets; this.#stride *= 2) this.dropFrom(0);
    for (; this.#read < records.length; this.#read++) {
      const [turn, value] = [variable.turnOf(records[this.#read]), variable.value(records[this.#read])];
      const numbers = fields.map((field) => toNumber(field.of(value))).map((one) => (Number.isFinite(one) ? one : NaN));
      const last = this.#buckets.at(-1);
      if (!last || this.#slotOf(last.turn) !== this.#slotOf(turn)) {
        this.#buckets.push({ turn, start: this.#read, lows: [...numbers], highs: [...numbers], lasts: numbers });
        continue;
      }
      last.lasts = numbers;
      for (const [i, number] of numbers.entries()) {
        if (Number.isNaN(last.lows[i]) || number < last.lows[i]) last.lows[i] = number;
        if (Number.isNaN(last.highs[i]) || number > last.highs[i]) last.highs[i] = number;
      }
    }
    return this.#buckets;
  }

  /** The fields that change, or if none does those that have a number, each with its least and greatest. */
  get lines() {
    const { buckets } = this;
    const all = this.fields.map((field, index) => {
      const numbers = buckets.flatMap(({ lows, highs }) => [lows[index], highs[index]]).filter(Number.isFinite);
      return { field, index, low: Math.min(...numbers), high: Math.max(...numbers) };
    });
    const changing = all.filter(({ low, high }) => low < high);
    return changing.length > 0 ? changing : all.filter(({ low, high }) => low === high);
  }
}
