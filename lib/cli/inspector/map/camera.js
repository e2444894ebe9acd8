/**
 * How cells become pixels: a cell has that `size`, and the corner of (0, 0) is at (`left`, `top`).
 * @typedef {{size: number, left: number, top: number, width: number, height: number}} Camera
 */

/**
 * The cell in the middle of the map, and its size. Until the map is moved by hand, it `follows` the chosen entity.
 * @typedef {{x: number, y: number, size: number, follows: boolean}} Aim
 */

/** @typedef {[x: number, y: number]} Pixel */

/** @param {Camera} camera @param {Place} place @returns {Pixel} */
const centreOf = ({ size, left, top }, [x, y]) => [left + (x + 0.5) * size, top + (y + 0.5) * size];

/** In whole cells at their centres. @param {Camera} camera @param {Pixel} pixel @returns {Place} */
const placeUnder = ({ size, left, top }, [x, y]) => [(x - left) / size - 0.5, (y - top) / size - 0.5];

/** @param {Camera} camera @param {Place} place @param {number} margin In pixels. */
function inSight(camera, place, margin = camera.size) {
  const [x, y] = centreOf(camera, place);
  return x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;
}

/** @param {Aim} aim @param {{width: number, height: number}} surface @returns {Camera} */
function cameraFor({ x, y, size }, { width, height }) {
  const [left, top] = [width / 2 - (x + 0.5) * size, height / 2 - (y + 0.5) * size].map(Math.round);
  return { size, left, top, width, height };
}

/**
 * @param {number[]} bounds The least x and y, and then the greatest.
 * @param {{width: number, height: number}} surface
 * @returns {Aim}
 */
function aimToFit(bounds, { width, height }) {
  const [x0, y0, x1, y1] = bounds[0] <= bounds[2] ? bounds : [0, 0, 0, 0];
  const size = Math.min(Math.max(width - 16, 16) / (x1 - x0 + 1), Math.max(height - 16, 16) / (y1 - y0 + 1), 44);
  return { x: (x0 + x1) / 2, y: (y0 + y1) / 2, size: size >= 8 ? Math.floor(size) : size, follows: true };
}
