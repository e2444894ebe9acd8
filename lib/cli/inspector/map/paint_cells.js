// Draws what may have a cell for each pixel: tiles, and the dots of entities.

const smallestGlyph = 7;

/** A picture of the cells in sight, with a pixel for each, or for each square of `stride` where they are tiny. */
class CellPicture {
  static canvas = document.createElement("canvas");

  /** @param {Camera} camera @param {Tiles} [grid] Limits it. */
  constructor({ size, left, top, width, height }, grid) {
    const stride = Math.ceil((grid ? 1.5 : 1.9) / size);
    /** @param {number} start @param {number} pixels */
    const range = (start, pixels, cells = Infinity) => {
      const first = Math.floor(Math.max(grid ? 0 : -Infinity, -start / size) / stride) * stride;
      return [first, Math.max(0, Math.ceil((Math.min(cells, (pixels - start) / size) - first) / stride))];
    };
    const [[x0, across], [y0, down]] = [range(left, width, grid?.width), range(top, height, grid?.height)];
    this.cells = { x0, y0, across, down, stride };
    /** @type {[left: number, top: number, width: number, height: number]} */
    this.area = [left + x0 * size, top + y0 * size, across * stride * size, down * stride * size];
    this.pixels = new Uint32Array(across * down);
  }

  /** @param {number[]} colour */
  static pixelOf(colour) {
    return new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];
  }

  /** @param {CanvasRenderingContext2D} context */
  paint(context) {
    if (this.pixels.length === 0) return;
    const { across, down } = this.cells;
    const canvas = Object.assign(CellPicture.canvas, { width: across, height: down });
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(this.pixels.buffer), across), 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, ...this.area);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera */
function useGlyphFont(context, { size }) {
  const font = `bold ${size * (size < 16 ? 1 : 0.8)}px ${theme.mono}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
}

/**
 * Costs the lesser of the cells and the pixels in sight. Returns the kinds of tile that it drew.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Tiles} tiles
 */
function paintTiles(context, camera, tiles) {
  const { size, left, top } = camera;
  const picture = new CellPicture(camera, tiles);
  const { x0, y0, across, down, stride } = picture.cells;
  const { area, pixels } = picture;
  const { cells, width } = tiles;
  /** @type {{hue: string, glyph?: string, pixel: number}[]} */
  const looks = [];
  const used = [];
  const lettered = [];
  for (let row = 0, at = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      const kind = cells[(y0 + row * stride) * width + x0 + column * stride];
      if (!looks[kind]) {
        const { hue, strength, glyph } = lookOfTile(tiles.cellType, tiles.kinds[kind]);
        used.push({ kind, colour: rgbOf(hue, strength) });
        looks[kind] = { hue, glyph, pixel: CellPicture.pixelOf(rgbOf(hue, strength)) };
      }
      const { hue, glyph, pixel } = looks[kind];
      pixels[at++] = pixel;
      if (glyph && size >= smallestGlyph) lettered.push({ hue, glyph, x: x0 + column, y: y0 + row });
    }
  }
  picture.paint(context);
  Object.assign(context, { strokeStyle: theme.line, lineWidth: 1 });
  context.strokeRect(left - 0.5, top - 0.5, tiles.width * size + 1, tiles.height * size + 1);
  if (size >= 14) {
    context.fillStyle = `${theme.quiet}18`;
    for (let column = 1; column < across; column++)
      context.fillRect(Math.round(area[0] + column * size), area[1], 1, area[3]);
    for (let row = 1; row < down; row++) context.fillRect(area[0], Math.round(area[1] + row * size), area[2], 1);
  }
  useGlyphFont(context, camera);
  for (const { hue, glyph, x, y } of lettered) {
    context.fillStyle = theme[hue];
    context.fillText(glyph, ...centreOf(camera, [x, y]));
  }
  return used;
}

/**
 * For cells too small for glyphs, where there may be thousands.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Unit[]} units
 */
function paintDots(context, camera, units) {
  const picture = new CellPicture(camera);
  const { x0, y0, across, stride } = picture.cells;
  const { pixels } = picture;
  const pixelOf = remembered((/** @type {string} */ hue) => CellPicture.pixelOf(rgbOf(hue)));
  for (const unit of units) {
    for (const [x, y] of cellsOf(unit)) {
      const column = Math.floor((x + 0.5 - x0) / stride);
      const at = Math.floor((y + 0.5 - y0) / stride) * across + column;
      if (column >= 0 && column < across && at >= 0 && at < pixels.length)
        pixels[at] = pixelOf(lookOf(unit.entity).hue);
    }
  }
  picture.paint(context);
}
