/**
 * The grids inside a value. Each is whole, or an `edit` of the one at the same path in the value before.
 * @param {Type} type
 * @param {Json} value
 * @returns {{path: string, cellType: Type, grid: Json}[]}
 */
function gridsIn(type, value, path = "") {
  if (!type.holdsGrid || !isKnown(value)) return [];
  if (type.kind === "grid") return [{ path, cellType: type.parts[0].type, grid: value }];
  return partsOf(type, value).flatMap((part) =>
    gridsIn(part.type, part.value, part.name ? `${path}.${part.name}` : path),
  );
}

/** @typedef {{width: number, height: number, cells: Uint32Array}} Cells Row by row, as positions in `kinds`. */

/**
 * One grid of one entity through time. It keeps checkpoints, spaced so that they take no more room than the edits
 * between them, and so any version costs O(cells). A version is a position in the entity's history.
 */
class GridHistory {
  /** The distinct values of cells. @type {Json[]} */
  kinds = [];
  /** @type {Map<Json, number>} */
  #kindOf = new Map();
  /** @type {Map<number, Cells>} */
  #checkpoints = new Map();
  /** The last version, up to each, that was written whole. @type {number[]} */
  #origins = [];
  /** @type {Cells} */
  #now = { width: 0, height: 0, cells: new Uint32Array() };
  #version = -1;
  #cost = 0;

  /**
   * @param {Variable} variable
   * @param {number} entity
   * @param {{path: string, cellType: Type}} grid
   */
  static of(variable, entity, { path, cellType }) {
    const make = () => new GridHistory(variable, entity, path, cellType);
    return /** @type {GridHistory} */ (cached(variable.derived, `grid ${entity} ${path}`, make));
  }

  /** @param {Variable} variable @param {number} entity @param {string} path @param {Type} cellType */
  constructor(variable, entity, path, cellType) {
    this.variable = variable;
    this.entity = entity;
    this.path = path;
    this.cellType = cellType;
  }

  /** @param {number} turn */
  dropFrom(turn) {
    const kept = this.#versionOf(this.variable.through(turn - 1));
    for (const version of this.#checkpoints.keys()) if (version >= kept) this.#checkpoints.delete(version);
    this.#origins.splice(kept);
    if (this.#version >= kept) this.#version = -1;
  }

  /** @param {number} record */
  #versionOf(record) {
    return lowerBound(this.variable.history(this.entity), record);
  }

  /** @param {number} version @returns {Json} */
  #written(version) {
    const value = this.variable.value(this.variable.history(this.entity)[version] ?? -1);
    return gridsIn(this.variable.type, value).find(({ path }) => path === this.path)?.grid;
  }

  /** @param {Json} value */
  #kind(value) {
    const key = typeof value === "object" ? JSON.stringify(value) : value;
    return cached(this.#kindOf, key, () => this.kinds.push(value) - 1);
  }

  /** @param {number} record @returns {[width: number, height: number]} */
  sizeAt(record) {
    const version = this.#versionOf(record);
    const origins = this.#origins;
    while (origins.length <= version)
      origins.push(this.#written(origins.length)?.edit ? origins[origins.length - 1] : origins.length);
    const { width = 0, height = 0 } = this.#written(origins[version]);
    return [width, height];
  }

  /** The grid that a record holds, until the next call. @param {number} record @returns {Tiles} */
  at(record) {
    const wanted = this.#versionOf(record);
    let start = wanted;
    while (start !== this.#version && !this.#checkpoints.has(start) && this.#written(start).edit) start--;
    if (start !== this.#version) {
      const kept = this.#checkpoints.get(start);
      if (kept) this.#now = { ...kept, cells: kept.cells.slice() };
      else this.#begin(this.#written(start));
      this.#cost = 0;
    }
    for (this.#version = start; this.#version < wanted; ) {
      const { edit } = this.#written(++this.#version);
      this.#put(edit);
      this.#cost += edit.length + 16;
      if (this.#cost < Math.max(this.#now.cells.length, 4096)) continue;
      this.#checkpoints.set(this.#version, { ...this.#now, cells: this.#now.cells.slice() });
      this.#cost = 0;
    }
    return { ...this.#now, kinds: this.kinds, cellType: this.cellType };
  }

  /** The cells that a record changed, or nothing if it made a new grid. @param {number} record */
  changesAt(record) {
    /** @type {[number, number, Json][] | undefined} */
    const edit = this.#written(this.#versionOf(record))?.edit;
    return edit?.map(([x, y, after]) => ({ x, y, after }));
  }

  /** @param {Json} whole */
  #begin({ width = 0, height = 0, fill: blank = null, rows = [], cells = [] }) {
    this.#now = { width, height, cells: new Uint32Array(width * height) };
    if (this.#kind(blank) !== 0) this.#now.cells.fill(this.#kind(blank));
    for (const [y, row] of rows.entries()) {
      const kinds = Array.from(row, (cell) => this.#kind(cell));
      this.#now.cells.set(kinds, y * width);
    }
    this.#put(cells);
  }

  /** @param {[number, number, Json][]} edits */
  #put(edits) {
    for (const [x, y, value] of edits) this.#now.cells[y * this.#now.width + x] = this.#kind(value);
  }
}

/** @typedef {Cells & {kinds: Json[], cellType: Type}} Tiles */

/** Empty outside the grid. @param {Tiles} tiles @param {number} x @param {number} y */
function formattedCell({ width, height, cells, kinds, cellType }, x, y) {
  return x >= 0 && y >= 0 && x < width && y < height ? formatted(cellType, kinds[cells[y * width + x]]) : "";
}
