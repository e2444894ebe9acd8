/** The cells of the open variable's grid, with those that changed in this turn picked out. */
class GridPreview {
  surface = new Surface("cells", () => update());
  menu = byId("cells-path", HTMLSelectElement);
  /** The path of the grid that was picked, in a value that has several. @type {string | undefined} */
  picked;
  /** @type {Pixel | undefined} */
  pointer;
  /** @type {Camera | undefined} */
  camera;

  constructor() {
    this.menu.onchange = () => {
      this.picked = this.menu.value;
      update();
    };
    this.surface.canvas.onpointermove = this.surface.canvas.onpointerleave = ({ type, offsetX, offsetY }) => {
      this.pointer = type === "pointerleave" ? undefined : [offsetX, offsetY];
      update();
    };
  }

  /** @param {Variable | undefined} variable @param {number} entity */
  render(variable, entity) {
    $("preview").hidden = !variable?.type.holdsGrid;
    if (!variable?.type.holdsGrid) return;
    const record = openRecord();
    const grids = variable.at(entity, view.turn) === PRUNED ? [] : gridsIn(variable.type, variable.value(record));
    const found =
      grids.find(({ path }) => path === this.picked) ?? grids.find(({ grid }) => grid.edit?.length > 0) ?? grids.at(0);
    fillMenu(
      this.menu,
      grids.map(({ path }) => [path, variable.label + path]),
      found?.path ?? "",
    );
    this.menu.hidden = grids.length < 2;
    const context = this.surface.clear();
    if (!found) return setText($("cells-note"), "");

    const history = GridHistory.of(variable, entity, found);
    const tiles = history.at(record);
    const camera = cameraFor(aimToFit([0, 0, tiles.width - 1, tiles.height - 1], this.surface), this.surface);
    this.camera = camera;
    paintTiles(context, camera, tiles);
    const changes = record >= variable.through(view.turn - 1) ? history.changesAt(record) : [];
    const side = Math.max(camera.size, 3);
    context.fillStyle = theme.accent;
    for (const { x, y } of changes ?? []) {
      const [left, top] = centreOf(camera, [x, y]).map((middle) => middle - side / 2);
      context.fillRect(left, top, side, side);
    }
    const [x, y] = this.pointer ? placeUnder(camera, this.pointer).map((along) => Math.round(Number(along))) : [-1, -1];
    const change = changes
      ? `${changes.length > 0 ? counted(changes.length, "cell") : "No cell"} changed in this turn`
      : "New in this turn";
    setText($("cells-note"), formattedCell(tiles, x, y) ? `(${x}, ${y}) · ${formattedCell(tiles, x, y)}` : change);
  }
}
