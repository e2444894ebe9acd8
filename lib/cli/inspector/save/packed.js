// What export/packed_run.cpp writes: a whole save, or the turns that take the place of its latest ones.

/** @typedef {any} Json A value in the forms of `yore export`, which only its type makes sense of. */

/**
 * @template [Part=Type]
 * @typedef {object} TypeWith
 * @property {string} kind
 * @property {string} tag
 * @property {number} length
 * @property {boolean} isLocation
 * @property {boolean} holdsGrid
 * @property {{name: string, type: Part}[]} parts
 */
/** @typedef {Omit<TypeWith<number>, "parts"> & {parts: {name: string, type: Type}[]}} Type */

/**
 * @typedef {object} PackedLog
 * @property {string} name
 * @property {number} type
 * @property {number} knownFrom
 * @property {boolean} perTurn
 * @property {"cascade" | "erase" | "refuse" | null} link
 * @property {string} entities
 * @property {string} codes
 * @property {Record<"starts" | "turns" | "orders" | "causes" | "bys", string>} marks
 * @property {Record<"text" | "ends" | "sizes", string>} values
 */

/**
 * @typedef {object} SaveFacts
 * @property {string} file
 * @property {number} fileBytes
 * @property {string} game
 * @property {number} version
 * @property {boolean} torn
 * @property {string} seed
 * @property {number} cursor
 * @property {number} tip
 * @property {number} horizon
 * @property {number | null} barrier
 */

/**
 * @typedef {object} PackedTurns
 * @property {number} first The turn from which it takes the place of what is known.
 * @property {number[]} rests
 * @property {string} ids
 * @property {string[]} causes
 * @property {TypeWith<number>[]} types
 * @property {PackedLog[]} variables The first is a tag on each living entity.
 */
/** @typedef {SaveFacts & PackedTurns} PackedRun */

/** @param {string} packed A digit for the width of each number in bytes, then the numbers in base64. */
function unpack(packed) {
  const text = atob(packed.slice(1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return packed[0] === "1" ? bytes : new (packed[0] === "2" ? Uint16Array : Uint32Array)(bytes.buffer);
}

/** Links the parts of types, which may hold themselves. @param {TypeWith<number>[]} packed */
function unpackTypes(packed) {
  /** @type {Type[]} */
  const types = packed.map((type) => ({ ...type, parts: [] }));
  for (const [i, { parts }] of packed.entries())
    types[i].parts = parts.map(({ name, type }) => ({ name, type: types[type] }));
  return types;
}

/**
 * The first `kept` numbers of a list and then `more`, in the same memory while there is room. Amortised O(more).
 * @template {Uint8Array | Uint32Array} List
 * @param {List} list
 * @param {number} kept
 * @param {ArrayLike<number>} more
 * @param {number} shift Is added to each of `more`.
 * @returns {List}
 */
function spliced(list, kept, more, shift = 0) {
  const length = kept + more.length;
  const [room, needed] = [list.buffer.byteLength, length * list.BYTES_PER_ELEMENT];
  const buffer = needed <= room ? list.buffer : new ArrayBuffer(Math.max(needed, 2 * room));
  const longer = Reflect.construct(list.constructor, [buffer, 0, length]);
  if (buffer !== list.buffer) longer.set(list.subarray(0, kept));
  longer.set(more, kept);
  if (shift !== 0) for (let i = kept; i < length; i++) longer[i] += shift;
  return longer;
}

/** Values, numbered from 1, each parsed when it is first read. */
class Dictionary {
  static decoder = new TextDecoder();

  text = new Uint8Array();
  ends = new Uint32Array(1);
  /** In a save, before compression. */
  sizes = new Uint32Array(1);
  /** @type {Json[]} */
  parsed = [undefined];

  /** Returns what to add to their numbers. @param {PackedLog["values"]} values */
  add({ text, ends, sizes }) {
    const count = this.ends.length;
    this.ends = spliced(this.ends, count, unpack(ends).subarray(1), this.text.length);
    this.sizes = spliced(this.sizes, count, unpack(sizes).subarray(1));
    this.text = spliced(this.text, this.text.length, unpack(text));
    while (this.parsed.length < this.ends.length) this.parsed.push(undefined);
    return count - 1;
  }

  /** @param {number} code @returns {Json} */
  get(code) {
    if (code !== 0 && this.parsed[code] === undefined) {
      const bytes = this.text.subarray(this.ends[code - 1], this.ends[code]);
      this.parsed[code] = JSON.parse(Dictionary.decoder.decode(bytes));
    }
    return this.parsed[code];
  }
}
