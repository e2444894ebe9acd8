// Draws a scene.

/** Each mark's hue, and its sign in the legend. @type {Record<string, {hue: string, sign: string}>} */
const marks = {
  moved: { hue: "green", sign: "→" },
  forced: { hue: "red", sign: "▣" },
  blocked: { hue: "yellow", sign: "⊣" },
  prone: { hue: "orange", sign: "▣" },
  dislodged: { hue: "cyan", sign: "▣" },
  shared: { hue: "purple", sign: "◥" },
  differs: { hue: "pink", sign: "▣" },
};

/**
 * Frames and tints the box around some cells, at a size that shows however far out the map is.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Place[]} cells
 * @param {string} hue
 * @param {number} reach How many pixels it stands out from the cells.
 */
function paintBox(context, camera, cells, hue, reach) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => centreOf(camera, cell)[axis]));
  const half = Math.max(camera.size / 2, 6) + reach;
  const [left, top] = [Math.min(...xs) - half, Math.min(...ys) - half].map(Math.round);
  const [right, bottom] = [Math.max(...xs) + half, Math.max(...ys) + half].map(Math.round);
  Object.assign(context, { strokeStyle: theme[hue], fillStyle: `${theme[hue]}30`, lineWidth: 2 });
  context.fillRect(left, top, right - left, bottom - top);
  context.strokeRect(left, top, right - left, bottom - top);
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Move} move */
function paintArrow(context, camera, { from, to, result }) {
  const [start, end] = [centreOf(camera, from), centreOf(camera, to)];
  const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
  if (length === 0 || (!inSight(camera, from) && !inSight(camera, to))) return;
  const [dx, dy] = [0, 1].map((axis) => (end[axis] - start[axis]) / length);
  /** @param {number} along @returns {Pixel} */
  const point = (along, aside = 0) => [start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside];
  const head = clamp(camera.size * 0.3, 2.5, 9);
  const blocked = result === "blocked";
  // Both ends keep clear of the glyph: a blocked unit is at the start, and any other at the end.
  const tail = camera.size * (blocked ? 0.36 : -0.2);
  const tip = blocked ? Math.max(length - camera.size * 0.36, tail + 2) : length - camera.size * 0.38;
  const lineWidth = clamp(camera.size / 11, result === "moved" ? 1 : 2, 2.5);
  Object.assign(context, { strokeStyle: theme[marks[result]?.hue ?? "green"], lineWidth });
  context.beginPath();
  context.moveTo(...point(tail));
  context.lineTo(...point(tip));
  context.moveTo(...point(blocked ? tip : tip - head, head * 0.75));
  context.lineTo(...point(tip));
  context.lineTo(...point(blocked ? tip : tip - head, -head * 0.75));
  context.stroke();
}

/**
 * The units on each cell in sight, with the one that shows first: the chosen entity, if it is there.
 * @param {Camera} camera
 * @param {Unit[]} units
 */
function stacksOf(camera, units) {
  /** @type {Map<string, {cell: Place, units: Unit[]}>} */
  const stacks = new Map();
  for (const unit of units) {
    for (const cell of cellsOf(unit).filter((one) => inSight(camera, one)))
      cached(stacks, `${cell[0]} ${cell[1]}`, () => ({ cell, units: [] })).units.push(unit);
  }
  /** @param {Unit} unit */
  const isChosen = (unit) => Number(unit.entity === view.entity);
  for (const stack of stacks.values()) stack.units.sort((a, b) => isChosen(b) - isChosen(a) || topmostFirst(a, b));
  return [...stacks.values()];
}

/**
 * A glyph that stands where an arrow starts gets a rim, so that both can be read. Says whether any cell is shared.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Scene} scene
 */
function paintGlyphs(context, camera, scene) {
  const { size } = camera;
  const crossed = new Set(scene.moves.map(({ from }) => `${from[0]} ${from[1]}`));
  const stacks = stacksOf(camera, scene.units);
  Object.assign(context, { strokeStyle: theme.floor, lineWidth: size / 5 });
  for (const { cell, units } of stacks) {
    const [x, y] = centreOf(camera, cell);
    const { glyph, hue } = lookOf(units[0].entity);
    context.fillStyle = `${theme[hue]}30`;
    if (cellsOf(units[0]).length > 1) context.fillRect(x - size / 2, y - size / 2, size, size);
    context.fillStyle = theme[hue];
    if (crossed.has(`${cell[0]} ${cell[1]}`)) context.strokeText(glyph, x, y + size * 0.04);
    context.fillText(glyph, x, y + size * 0.04);
    if (units.length === 1) continue;
    const [right, top, side] = [x + size / 2, y - size / 2, Math.max(size * 0.4, 6)];
    context.fillStyle = theme[marks.shared.hue];
    context.fill(new Path2D(`M${right} ${top}h${-side}l${side} ${side}z`));
  }
  return stacks.some((stack) => stack.units.length > 1);
}

/**
 * Returns the kinds of tile in sight, and the names of the marks.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Scene} scene
 */
function paintScene(context, camera, scene) {
  const kinds = scene.tiles ? paintTiles(context, camera, scene.tiles) : [];
  const drawn = new Set(scene.moves.map((move) => move.result));
  useGlyphFont(context, camera);
  if (camera.size < smallestGlyph) paintDots(context, camera, scene.units);
  if (scene.chosen) {
    context.setLineDash(scene.chosen.gone ? [3, 4] : []);
    paintBox(context, camera, cellsOf(scene.chosen), "accent", 2);
    context.setLineDash([]);
  }
  for (const unit of scene.units.filter(({ entity }) => scene.differing.has(entity))) {
    paintBox(context, camera, cellsOf(unit), marks.differs.hue, 0);
    drawn.add("differs");
  }
  for (const move of scene.moves) {
    const mark = marks[move.result];
    if (mark?.sign === "▣") paintBox(context, camera, cellsOf({ ...move, place: move.to, level: "" }), mark.hue, -1);
    paintArrow(context, camera, move);
  }
  if (camera.size >= smallestGlyph && paintGlyphs(context, camera, scene)) drawn.add("shared");
  return { kinds, drawn };
}
