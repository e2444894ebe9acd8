// Draws a scene. A camera has the `size` of a cell, the pixel (`left`, `top`) of cell (0, 0), a `width` and a `height`.

const moveHues = { moved: "green", forced: "red", blocked: "yellow" };
const smallestGlyph = 7;

const centreOf = ({ size, left, top }, [x, y]) => [left + (x + 0.5) * size, top + (y + 0.5) * size];
const cellKey = ([x, y]) => x * 65537 + y;
const inSight = ({ size, width, height }, [x, y]) => x > -size && y > -size && x < width + size && y < height + size;

/** A picture of the cells in sight, with a pixel for each, or for each square of `stride` where they are tiny. */
class CellPicture {
  static canvas = document.createElement("canvas");

  /** Limited to a grid, if one is given. */
  constructor({ size, left, top, width, height }, grid) {
    const stride = Math.ceil((grid ? 1.5 : 1.9) / size);
    const range = (start, pixels, cells = Infinity) => {
      const first = Math.floor(Math.max(grid ? 0 : -Infinity, -start / size) / stride) * stride;
      return [first, Math.max(0, Math.ceil((Math.min(cells, (pixels - start) / size) - first) / stride))];
    };
    [this.x0, this.across] = range(left, width, grid?.width);
    [this.y0, this.down] = range(top, height, grid?.height);
    this.stride = stride;
    this.area = [left + this.x0 * size, top + this.y0 * size, this.across * stride * size, this.down * stride * size];
    this.pixels = new Uint32Array(this.across * this.down);
  }

  static pixelOf(colour) {
    return new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];
  }

  paint(context) {
    if (this.pixels.length === 0) return;
    const canvas = Object.assign(CellPicture.canvas, { width: this.across, height: this.down });
    canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(this.pixels.buffer), this.across), 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, ...this.area);
  }
}

/** Costs the lesser of the cells and the pixels in sight. Returns the kinds of tile that it drew. */
function paintTiles(context, camera, tiles) {
  const { size, left, top } = camera;
  const picture = new CellPicture(camera, tiles);
  const { x0, y0, across, down, stride, area, pixels } = picture;
  const { cells, width } = tiles;
  const looks = [];
  const used = [];
  const lettered = [];
  for (let row = 0, at = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      const kind = cells[(y0 + row * stride) * width + x0 + column * stride];
      let look = looks[kind];
      if (!look) {
        look = looks[kind] = lookOfTile(tiles.cellType, tiles.kinds[kind]);
        const colour = rgbOf(look.hue, look.strength);
        used.push({ kind, colour });
        look.pixel = CellPicture.pixelOf(colour);
      }
      pixels[at++] = look.pixel;
      if (look.glyph && size >= smallestGlyph) lettered.push([look, x0 + column, y0 + row]);
    }
  }
  picture.paint(context);
  context.strokeStyle = theme.line;
  context.strokeRect(left - 0.5, top - 0.5, tiles.width * size + 1, tiles.height * size + 1);
  if (size >= 14) {
    context.fillStyle = `${theme.quiet}18`;
    for (let column = 1; column < across; column++)
      context.fillRect(Math.round(area[0] + column * size), area[1], 1, area[3]);
    for (let row = 1; row < down; row++) context.fillRect(area[0], Math.round(area[1] + row * size), area[2], 1);
  }
  for (const [look, ...place] of lettered) {
    context.fillStyle = theme[look.hue];
    context.fillText(look.glyph, ...centreOf(camera, place));
  }
  return used;
}

function paintMove(context, camera, { from, to, result }) {
  const [start, end] = [centreOf(camera, from), centreOf(camera, to)];
  if (!inSight(camera, start) && !inSight(camera, end)) return;
  const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
  const [dx, dy] = [0, 1].map((axis) => (end[axis] - start[axis]) / length);
  const point = (along, aside = 0) => [start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside];
  const head = clamp(camera.size * 0.3, 2.5, 9);
  const blocked = result === "blocked";
  // Both ends keep clear of the glyph: a blocked unit is at the start, and any other at the end.
  const tail = camera.size * (blocked ? 0.36 : -0.2);
  const tip = blocked ? Math.max(length - camera.size * 0.36, tail + 2) : length - camera.size * 0.38;
  context.strokeStyle = theme[moveHues[result]];
  context.beginPath();
  context.moveTo(...point(tail));
  context.lineTo(...point(tip));
  context.moveTo(...point(blocked ? tip : tip - head, head * 0.75));
  context.lineTo(...point(tip));
  context.lineTo(...point(blocked ? tip : tip - head, -head * 0.75));
  context.stroke();
}

/** The one that shows where several share a cell: the chosen entity, or else the one that has moved most. */
function topmost(units) {
  const weight = ({ entity }) => (entity === view.entity ? Infinity : roles.position.variable.history(entity).length);
  const cells = new Map();
  for (const unit of units) {
    const key = cellKey(unit.place);
    if (!cells.has(key) || weight(unit) >= weight(cells.get(key))) cells.set(key, unit);
  }
  return cells.values();
}

/** A glyph that stands where an arrow starts gets a rim, so that both can be read. */
function paintGlyphs(context, camera, { units, moves }) {
  const crossed = new Set(moves.map(({ from }) => cellKey(from)));
  Object.assign(context, { strokeStyle: theme.floor, lineWidth: camera.size / 5 });
  for (const { entity, place } of topmost(units.filter((unit) => inSight(camera, centreOf(camera, unit.place))))) {
    const [x, y] = centreOf(camera, place);
    const { glyph, hue } = lookOf(entity);
    context.fillStyle = theme[hue];
    if (crossed.has(cellKey(place))) context.strokeText(glyph, x, y + camera.size * 0.04);
    context.fillText(glyph, x, y + camera.size * 0.04);
  }
}

/** For cells too small for glyphs, where there may be thousands. */
function paintDots(context, camera, units) {
  const picture = new CellPicture(camera);
  const { x0, y0, across, stride, pixels } = picture;
  const pixelOf = remembered((hue) => CellPicture.pixelOf(rgbOf(hue)));
  for (const { entity, place } of units) {
    const column = Math.floor((place[0] + 0.5 - x0) / stride);
    const at = Math.floor((place[1] + 0.5 - y0) / stride) * across + column;
    if (column >= 0 && column < across && at >= 0 && at < pixels.length) pixels[at] = pixelOf(lookOf(entity).hue);
  }
  picture.paint(context);
}

/** Returns the kinds of tile in sight. */
function paintScene(context, camera, scene) {
  const font = `bold ${camera.size * (camera.size < 16 ? 1 : 0.8)}px ${theme.mono}`;
  Object.assign(context, {
    font,
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 1,
    lineCap: "round",
    lineJoin: "round",
  });
  const kinds = scene.tiles ? paintTiles(context, camera, scene.tiles) : [];
  context.lineWidth = clamp(camera.size / 11, 1, 2.5);
  if (camera.size < smallestGlyph) paintDots(context, camera, scene.units);
  if (scene.chosen) {
    const [x, y] = centreOf(camera, scene.chosen.place);
    const side = Math.max(camera.size + 2, 12);
    Object.assign(context, { strokeStyle: theme.accent, fillStyle: `${theme.accent}20` });
    context.setLineDash(scene.chosen.gone ? [3, 4] : []);
    context.fillRect(x - side / 2, y - side / 2, side, side);
    context.strokeRect(x - side / 2, y - side / 2, side, side);
    context.setLineDash([]);
  }
  for (const move of scene.moves) paintMove(context, camera, move);
  if (camera.size >= smallestGlyph) paintGlyphs(context, camera, scene);
  return kinds;
}
