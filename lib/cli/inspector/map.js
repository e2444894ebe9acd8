/** The map panel: its camera, pointer and legend. */
class MapPanel {
  constructor() {
    const canvas = $("map");
    this.surface = new Surface(canvas, () => update());
    this.fit();
    $("fit").onclick = () => this.fit();
    $("zoom-in").onclick = () => this.zoom(1.5);
    $("zoom-out").onclick = () => this.zoom(1 / 1.5);
    $("level").onchange = ({ target }) => update({ level: target.selectedIndex === 0 ? undefined : target.value });
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), [event.offsetX, event.offsetY]);
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.drag = { x: event.offsetX, y: event.offsetY, moved: false };
    };
    canvas.onpointermove = (event) => (this.drag ? this.pan(event) : this.point(event));
    canvas.onpointerleave = () => setText($("pointed"), "");
    canvas.onpointerup = (event) => this.drag?.moved === false && this.pick(event);
    canvas.onlostpointercapture = () => (this.drag = undefined);
  }

  /** From now on, keeps in sight all that has been. */
  fit() {
    this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
    this.fitted = true;
    update();
  }

  zoom(factor, around) {
    const { camera } = this;
    if (!camera) return;
    const middle = [camera.width / 2, camera.height / 2];
    const fixed = around ?? (this.scene.chosen ? centreOf(camera, this.scene.chosen.place) : middle);
    const size = clamp(camera.size * factor, 1e-9, 96);
    const [x, y] = around ?? middle;
    camera.left = x + ((camera.left - fixed[0]) * size) / camera.size;
    camera.top = y + ((camera.top - fixed[1]) * size) / camera.size;
    camera.size = size;
    this.fitted = false;
    update();
  }

  pan({ offsetX: x, offsetY: y }) {
    if (!this.drag.moved && Math.hypot(x - this.drag.x, y - this.drag.y) < 4) return;
    this.camera.left += x - this.drag.x;
    this.camera.top += y - this.drag.y;
    this.drag = { x, y, moved: true };
    this.fitted = false;
    update();
  }

  /** The cell under the pointer, and the entities near it, nearest first. */
  under({ offsetX, offsetY }) {
    const { size, left, top } = this.camera;
    const [x, y] = [(offsetX - left) / size - 0.5, (offsetY - top) / size - 0.5];
    const away = ({ place }) => Math.max(Math.abs(place[0] - x), Math.abs(place[1] - y));
    const near = this.scene.units
      .filter((unit) => away(unit) <= Math.max(0.5, 5 / size))
      .sort((a, b) => away(a) - away(b));
    return { x: Math.round(x), y: Math.round(y), entities: near.map((unit) => unit.entity) };
  }

  point(event) {
    const { x, y, entities } = this.under(event);
    const { tiles } = this.scene;
    const tile =
      tiles && x >= 0 && y >= 0 && x < tiles.width && y < tiles.height
        ? formatted(tiles.cellType, tiles.kinds[tiles.cells[y * tiles.width + x]])
        : "";
    const names = entities.slice(0, 5).map(titleOf);
    setText($("pointed"), [`(${x}, ${y})`, tile, ...names].filter(Boolean).join(" · "));
  }

  /** Another click on a shared cell picks the next entity there. */
  pick(event) {
    const { entities } = this.under(event);
    if (entities.length > 0) choose(entities[(entities.indexOf(view.entity) + 1) % entities.length]);
  }

  aim(scene) {
    const { width, height } = this.surface;
    if (scene.level !== this.scene?.level) this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
    const { bounds } = this;
    const corners = scene.tiles ? [{ place: [0, 0] }, { place: [scene.tiles.width - 1, scene.tiles.height - 1] }] : [];
    for (const { place } of scene.units.concat(corners)) {
      for (let axis = 0; axis < 2; axis++) {
        bounds[axis] = Math.min(bounds[axis], place[axis]);
        bounds[axis + 2] = Math.max(bounds[axis + 2], place[axis]);
      }
    }
    const centre = (size, [x, y]) => {
      this.camera = {
        size,
        left: Math.round(width / 2 - (x + 0.5) * size),
        top: Math.round(height / 2 - (y + 0.5) * size),
      };
    };
    if (this.fitted || !this.camera) {
      const [x0, y0, x1, y1] = bounds[0] <= bounds[2] ? bounds : [0, 0, 0, 0];
      const size = Math.min(Math.max(width - 16, 16) / (x1 - x0 + 1), Math.max(height - 16, 16) / (y1 - y0 + 1), 44);
      centre(size >= 8 ? Math.floor(size) : size, [(x0 + x1) / 2, (y0 + y1) / 2]);
    } else if (scene.chosen && String(scene.chosen.place) !== String(this.scene.chosen?.place)) {
      const [x, y] = centreOf(this.camera, scene.chosen.place);
      if (Math.abs(x / width - 0.5) > 0.4 || Math.abs(y / height - 0.5) > 0.4)
        centre(this.camera.size, scene.chosen.place);
    }
    Object.assign(this.camera, { width, height });
  }

  showLevels({ level, levels }) {
    const title = (key) =>
      key === "" ? "no level" : key.startsWith("#") ? `grid of ${key}` : `${roles.level?.label ?? "level"} ${key}`;
    const options = levels.slice(0, 500).map((key) => element("option", { value: key }, title(key)));
    fill($("level"), [
      element("option", null, view.level === undefined ? `Follow: ${title(level)}` : "Follow"),
      ...options,
    ]);
    $("level").selectedIndex = view.level === undefined ? 0 : levels.indexOf(level) + 1;
    $("level").hidden = levels.length < 2 && level === "";
  }

  showLegend({ tiles }, kinds) {
    const results = roles.moves ? Object.keys(moveHues) : roles.position ? ["moved"] : [];
    const arrows = results.map((result) =>
      span("", element(`b.${moveHues[result]}`, null, result === "blocked" ? "⊣ " : "→ "), result),
    );
    const shown = kinds.sort((a, b) => a.kind - b.kind).slice(0, 8);
    const swatches = shown.map(({ kind }) => span("", element("i"), formatted(tiles.cellType, tiles.kinds[kind], 30)));
    const key = [...arrows, ...swatches].map((one) => one.textContent).join() + theme.name;
    if (key === this.legend) return;
    this.legend = key;
    $("legend").replaceChildren(...arrows, ...swatches);
    swatches.forEach((swatch, i) => (swatch.firstChild.style.background = `rgb(${shown[i].colour})`));
  }

  render() {
    const mapless = !roles.position && !roles.tiles;
    document.body.classList.toggle("mapless", mapless);
    if (mapless || this.mapless) setText($("pointed"), mapless ? "No variable looks like a position or a grid." : "");
    this.mapless = mapless;
    const scene = sceneNow();
    this.aim(scene);
    this.scene = scene;
    this.showLevels(scene);
    this.showLegend(scene, paintScene(this.surface.clear(), this.camera, scene));
    const lost = save
      .prunedAt(view.turn)
      .filter((one) => roles.position?.variables.includes(one) || one === roles.tiles?.variable);
    const names = lost.map((variable) => variable.label).join(" and ");
    setText($("notice"), names && `Pruned here: ${names}. Only what is still known is drawn.`);
  }
}
