/** The map panel: its camera and its pointer. */
class MapPanel {
  surface = new Surface("map", () => update());
  /** Of all that has been on this level, so that the map holds still. @type {number[]} */
  bounds = [];
  /** @type {Aim} */
  aim = aimToFit([], this.surface);
  camera = cameraFor(this.aim, this.surface);
  /** @type {Scene | undefined} */
  scene;
  /** @type {Pixel | undefined} */
  pointer;
  /** The entity that was chosen when the map was last drawn. @type {number | undefined} */
  shownEntity;

  constructor() {
    $("fit").onclick = () => this.fit();
    $("zoom-in").onclick = () => this.zoom(1.5);
    $("zoom-out").onclick = () => this.zoom(1 / 1.5);
    /** @param {string} id */
    const picked = (id) => byId(id, HTMLSelectElement).value.match(/^=(.*)/s)?.[1];
    $("level").onchange = () => update({ level: picked("level"), grid: undefined });
    $("grid").onchange = () => update({ grid: picked("grid") });
    watchGestures(this.surface.canvas, {
      move: (from, to, factor) => this.move(from, to, factor, false),
      tap: (pixel) => this.pick(pixel),
      hover: (pixel) => {
        this.pointer = pixel;
        this.showPointed();
      },
    });
  }

  fit() {
    this.bounds = [];
    update({ aim: undefined });
  }

  /** Toward the chosen entity, unless the map has been moved by hand. @param {number} factor */
  zoom(factor) {
    const { camera, aim, scene } = this;
    /** @type {Pixel} */
    const middle = [camera.width / 2, camera.height / 2];
    this.move(
      aim.follows && scene?.chosen ? centreOf(camera, scene.chosen.place) : middle,
      middle,
      factor,
      aim.follows,
    );
  }

  /** @param {Pixel} from @param {Pixel} to @param {number} factor @param {boolean} follows */
  move(from, to, factor, follows) {
    const { aim, surface } = this;
    const size = clamp(aim.size * factor, 1e-9, 96);
    /** @param {number} centre @param {number} axis @param {number} side */
    const moved = (centre, axis, side) => centre + (from[axis] - side / 2) / aim.size - (to[axis] - side / 2) / size;
    this.aim = { x: moved(aim.x, 0, surface.width), y: moved(aim.y, 1, surface.height), size, follows };
    this.camera = cameraFor(this.aim, surface);
    update({ aim: this.aim });
  }

  /** The entities at a pixel, or near it where cells are tiny. @param {Pixel} pixel */
  entitiesAt(pixel) {
    const place = placeUnder(this.camera, pixel);
    /** @param {Unit} unit */
    const away = (unit) => Math.min(...cellsOf(unit).map((cell) => stepsApart(cell, place)));
    const near = this.scene?.units.filter((unit) => away(unit) <= Math.max(0.5, 5 / this.camera.size)) ?? [];
    return near.sort((a, b) => away(a) - away(b) || topmostFirst(a, b)).map((unit) => unit.entity);
  }

  /** The first click picks the entity that shows, and each further one the next that is there. @param {Pixel} pixel */
  pick(pixel) {
    const entities = this.entitiesAt(pixel);
    if (entities.length > 0) navigate(() => choose(entities[(entities.indexOf(view.entity) + 1) % entities.length]));
  }

  showPointed() {
    const { pointer, scene } = this;
    if (!pointer || !scene) return setText($("pointed"), "");
    const [x, y] = placeUnder(this.camera, pointer).map((along) => Math.round(Number(along)));
    const names = this.entitiesAt(pointer).map((entity) => {
      const result = scene.moves.findLast((move) => move.entity === entity)?.result ?? "moved";
      return result === "moved" ? titleOf(entity) : `${titleOf(entity)} (${result})`;
    });
    const parts = [`(${x}, ${y})`, scene.tiles && formattedCell(scene.tiles, x, y), listed(names, 5)];
    setText($("pointed"), parts.filter(Boolean).join(" · "));
  }

  /** @param {Scene} scene */
  widenBounds({ level, floor, tiles, units }) {
    const isOther = level !== this.scene?.level || floor?.key !== this.scene.floor?.key;
    if (isOther || this.bounds.length === 0) this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
    const { bounds } = this;
    /** @param {Place} cell */
    const include = ([x, y]) =>
      bounds.splice(
        0,
        4,
        Math.min(bounds[0], x),
        Math.min(bounds[1], y),
        Math.max(bounds[2], x),
        Math.max(bounds[3], y),
      );
    for (const unit of units) for (const cell of cellsOf(unit)) include(cell);
    if (!tiles) return;
    include([0, 0]);
    include([tiles.width - 1, tiles.height - 1]);
  }

  /** Brings the chosen entity into sight if it has just been chosen, or is being followed. @param {Scene} scene */
  keepChosenInSight({ chosen }) {
    const { aim } = view;
    const isNew = this.shownEntity !== undefined && this.shownEntity !== view.entity;
    if (!aim || !chosen || !(isNew || aim.follows)) return;
    const camera = cameraFor(aim, this.surface);
    if (!inSight(camera, chosen.place, aim.follows ? -0.1 * Math.min(camera.width, camera.height) : 0))
      view.aim = { ...aim, x: chosen.place[0], y: chosen.place[1], follows: true };
  }

  render() {
    const mapless = !roles.position && !roles.tiles;
    document.body.classList.toggle("mapless", mapless);
    const scene = sceneNow(this.scene?.level);
    this.widenBounds(scene);
    if (this.surface.width > 0) this.keepChosenInSight(scene);
    Object.assign(this, { scene, shownEntity: view.entity, aim: view.aim ?? aimToFit(this.bounds, this.surface) });
    this.camera = cameraFor(this.aim, this.surface);
    showMapMenus(scene);
    showMapNotices(scene);
    showLegend(scene, paintScene(this.surface.clear(), this.camera, scene));
    this.showPointed();
  }
}
