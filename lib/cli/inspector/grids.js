/** The grids inside a value, as [path, the type of a cell, grid]. */
function gridsIn(type, value, path = "") {
  if (!type.holdsGrid || !isKnown(value)) return [];
  if (type.kind === "grid") return [[path, type.parts[0].type, value]];
  return partsOf(type, value).flatMap(([key, held, part]) => gridsIn(held, part, key ? `${path}.${key}` : path));
}

/**
 * One grid of one entity through time. A record holds a whole grid or an edit of the one before, so this keeps
 * checkpoints, spaced so that they take no more room than the edits, and any version costs O(cells).
 */
class GridHistory {
  static known = new Map();

  static of(variable, entity, path, cellType) {
    const key = `${variable.index} ${entity} ${path}`;
    if (!this.known.has(key)) this.known.set(key, new GridHistory(variable, entity, path, cellType));
    return this.known.get(key);
  }

  constructor(variable, entity, path, cellType) {
    Object.assign(this, { variable, entity, path, cellType, records: variable.history(entity), version: -1 });
    /** The distinct values of cells, which hold positions in this list. */
    this.kinds = [];
    this.kindOf = new Map();
    this.checkpoints = new Map();
  }

  kind(value) {
    const key = typeof value === "object" ? JSON.stringify(value) : value;
    if (!this.kindOf.has(key)) this.kindOf.set(key, this.kinds.push(value) - 1);
    return this.kindOf.get(key);
  }

  written(version) {
    const value = this.variable.valueOf(this.records[version]);
    return gridsIn(this.variable.type, value).find(([path]) => path === this.path)[2];
  }

  /** Brings `width`, `height` and `cells` to a turn at which the grid exists. */
  seek(turn) {
    const wanted = lowerBound(this.records, this.variable.through(turn)) - 1;
    let start = wanted;
    while (start !== this.version && !this.checkpoints.has(start) && this.written(start).edit) start--;
    if (start !== this.version) {
      const kept = this.checkpoints.get(start);
      if (kept) Object.assign(this, kept, { cells: kept.cells.slice() });
      else this.begin(this.written(start));
      this.cost = 0;
    }
    for (this.version = start; this.version < wanted;) {
      const { edit } = this.written(++this.version);
      this.put(edit);
      this.cost += edit.length + 16;
      if (this.cost < Math.max(this.cells.length, 4096)) continue;
      this.checkpoints.set(this.version, { width: this.width, height: this.height, cells: this.cells.slice() });
      this.cost = 0;
    }
    return this;
  }

  begin({ width = 0, height = 0, fill: blank = null, rows = [], cells = [] }) {
    Object.assign(this, { width, height, cells: new Uint32Array(width * height) });
    if (this.kind(blank) !== 0) this.cells.fill(this.kind(blank));
    rows.forEach((row, y) =>
      this.cells.set(
        Array.from(row, (cell) => this.kind(cell)),
        y * width,
      ),
    );
    this.put(cells);
  }

  put(edits) {
    for (const [x, y, value] of edits) this.cells[y * this.width + x] = this.kind(value);
  }
}
