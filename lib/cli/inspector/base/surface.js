/** A canvas that is drawn on in CSS pixels, and is sharp on any screen. */
class Surface {
  width = 0;
  height = 0;

  /** @param {string} id @param {() => void} onResize */
  constructor(id, onResize) {
    this.canvas = byId(id, HTMLCanvasElement);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      onResize();
    }).observe(this.canvas);
  }

  clear() {
    const [width, height] = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    return this.context;
  }
}

/**
 * Hatches what was pruned.
 * @param {CanvasRenderingContext2D} context
 * @param {[left: number, top: number, width: number, height: number]} area
 */
function paintPruned(context, [left, top, width, height]) {
  if (width <= 0) return;
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  context.beginPath();
  for (let x = left - height; x < left + width; x += 7) {
    context.moveTo(x, top + height);
    context.lineTo(x + height, top);
  }
  Object.assign(context, { strokeStyle: `${theme.quiet}50`, lineWidth: 1 });
  context.stroke();
  context.restore();
}
