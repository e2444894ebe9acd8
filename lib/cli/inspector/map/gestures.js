/**
 * @typedef {object} GestureHandlers
 * @property {(from: Pixel, to: Pixel, factor: number) => void} move Takes what was at one pixel to another, and zooms.
 * @property {(pixel: Pixel) => void} tap
 * @property {(pixel: Pixel | undefined) => void} hover
 */

/** Turns a mouse, a wheel and fingers into drags, pinches and taps. @param {HTMLElement} target @param {GestureHandlers} on */
function watchGestures(target, on) {
  /** @type {Map<number, Pixel>} */
  const held = new Map();
  let isTap = false;
  /** @param {MouseEvent} event @returns {Pixel} */
  const pixelOf = ({ offsetX, offsetY }) => [offsetX, offsetY];
  const grip = () => {
    const [a, b = a] = held.values();
    const middle = /** @type {Pixel} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    return { middle, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
  };

  target.onpointerdown = (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    isTap = held.set(event.pointerId, pixelOf(event)).size === 1;
  };
  target.onpointermove = (event) => {
    const last = held.get(event.pointerId);
    on.hover(pixelOf(event));
    if (!last || (isTap && Math.hypot(event.offsetX - last[0], event.offsetY - last[1]) < 4)) return;
    isTap = false;
    const before = grip();
    held.set(event.pointerId, pixelOf(event));
    on.move(before.middle, grip().middle, grip().spread / before.spread);
  };
  target.onpointerup = target.onpointercancel = (event) => {
    if (held.delete(event.pointerId) && isTap && event.type === "pointerup") on.tap(pixelOf(event));
  };
  target.onpointerleave = () => on.hover(undefined);
  target.onwheel = (event) => {
    // Where the page itself scrolls, the wheel is the page's. A pinch on a touchpad comes with Ctrl.
    const { scrollHeight, clientHeight } = document.documentElement;
    if (scrollHeight > clientHeight && !event.ctrlKey) return;
    event.preventDefault();
    on.move(pixelOf(event), pixelOf(event), Math.exp(-clamp(event.deltaY, -100, 100) / 400));
  };
}
