// Clicks and keys.

/** Where the pointer last went down, while that is the last thing that the reader did. @type {Pixel | undefined} */
let lastPress;

/** @param {MouseEvent} event */
function onClick({ target, detail, clientX, clientY }) {
  const control = target instanceof Element ? target.closest("button, [role=link]") : null;
  if (!(control instanceof HTMLElement)) return;
  // After a click of the mouse, Space plays; a button that was reached by keyboard keeps it.
  if (detail > 0 && control.matches("button")) control.blur();
  const dragged = detail > 0 && lastPress && Math.hypot(clientX - lastPress[0], clientY - lastPress[1]) > 4;
  const selects = control.matches("[role=link]") && (detail > 1 || dragged) && !getSelection()?.isCollapsed;
  if (!selects) follow(control.dataset);
}

/** Copies rows as lines with tabs, where Firefox would run their cells together. @param {ClipboardEvent} event */
function onCopy(event) {
  const selection = getSelection();
  const around = selection?.isCollapsed === false && selection.getRangeAt(0).commonAncestorContainer;
  const list = around instanceof Element && around.closest(".scroll");
  if (!selection || !list) return;
  const rows = [...list.querySelectorAll(".row")]
    .map((row) => [...row.children].filter((cell) => selection.containsNode(cell, true)))
    .filter((cells) => cells.length > 0);
  if (rows.flat().length < 2) return;
  const lines = rows.map((cells) => cells.map((cell) => cell.textContent).join("\t"));
  event.clipboardData?.setData("text/plain", lines.join("\n"));
  event.preventDefault();
}

/** Whether a key is the focused control's own. @param {KeyboardEvent} event @param {Element} control */
function isForControl({ key, repeat, shiftKey }, control) {
  const steps = key === "ArrowLeft" || key === "ArrowRight";
  if (control === entityList.box) {
    const { selectionStart, value } = entityList.box;
    return key !== "ArrowRight" || repeat || shiftKey || selectionStart !== value.length;
  }
  if (control.matches("select, #turn")) return !steps;
  return key === " " && control.matches("button, #everyone");
}

/** Many keyboards need AltGr, Ctrl with Alt, or Option for a bracket. @param {KeyboardEvent} event */
function isShortcut(event) {
  const typesSign = (event.altKey || event.getModifierState("AltGraph")) && /^\W$/.test(event.key) && event.key !== " ";
  return event.metaKey || ((event.ctrlKey || event.altKey) && !typesSign);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  lastPress = undefined;
  if (!(target instanceof HTMLElement) || runs.length === 0 || event.isComposing || isShortcut(event)) return;
  if (key === "Escape" && target.matches("input, select") && !target.closest("[popover]")) {
    event.preventDefault(); // Or a search would be cleared.
    return target.blur();
  }
  if (key === "Enter" && target.matches("[role=link]")) return follow(target.dataset);
  if (isForControl(event, target)) return;
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => goTo(view.turn - stride),
    ArrowRight: () => goTo(view.turn + stride),
    Home: () => goTo(save.firstTurn),
    End: () => goTo(save.facts.tip),
    " ": () => timeline.toggle(),
    "[": () => details.history.skip(-1),
    "]": () => details.history.skip(1),
    "/": () => entityList.box.select(),
    "+": () => map.zoom(1.5),
    "=": () => map.zoom(1.5),
    "-": () => map.zoom(1 / 1.5),
    0: () => map.fit(),
    a: () => follow({ run: "0" }),
    b: () => follow({ run: String(runs.length - 1) }),
    l: () => goTo(save.facts.cursor),
  };
  if (!actions[key]) return;
  event.preventDefault();
  if (target.matches("#search, #turn")) target.blur();
  actions[key]();
}

function watchInput() {
  addEventListener("pointerdown", ({ clientX, clientY }) => {
    lastPress = [clientX, clientY];
  });
  addEventListener("pointerup", () => requestAnimationFrame(writeAddress));
  addEventListener("pointerover", titleIfCut);
  addEventListener("click", onClick);
  document.addEventListener("copy", onCopy);
  addEventListener("keydown", onKey);
  addEventListener("change", ({ target }) => {
    if (lastPress && target instanceof HTMLElement && target.matches("select, #everyone")) target.blur();
  });
}
