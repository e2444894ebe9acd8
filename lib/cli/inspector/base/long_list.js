/** A scrolling list that holds only the rows near those in sight, and any that are focused or selected. */
class LongList {
  static rowHeight = 24;
  /** Rows beyond each edge, so that Tab always has one to go to. */
  static spare = 3;

  count = 0;
  top = 0;
  height = 0;
  /** The row that was last brought into sight, and stays there if the list is resized before it is scrolled. */
  anchor = -1;
  /** @type {(index: number) => HTMLElement} */
  makeRow = () => element("div");
  /** What holds each row that is there, by its index. @type {Map<number, HTMLElement>} */
  slots = new Map();

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.rows = frame.appendChild(element("div.rows"));
    this.end = frame.appendChild(element("div", { tabindex: -1 }));
    frame.tabIndex = -1;
    frame.addEventListener("scroll", () => this.measure());
    frame.addEventListener("focusin", ({ target }) => this.keepInSight(target));
    frame.addEventListener("keydown", (event) => this.onKey(event));
    new ResizeObserver(() => this.measure()).observe(frame);
  }

  measure() {
    const { scrollTop: top, clientHeight: height } = this.frame;
    if (top === this.top && height === this.height) return;
    const keepsAnchor = height !== this.height && top === this.top;
    Object.assign(this, { top, height });
    if (keepsAnchor) this.reveal(this.anchor);
    else this.anchor = -1;
    this.draw();
  }

  /**
   * @param {number} count
   * @param {(index: number) => HTMLElement} makeRow
   * @param {number} wanted A row to bring into sight.
   */
  show(count, makeRow, wanted = -1) {
    Object.assign(this, { count, makeRow });
    this.rows.style.height = `${count * LongList.rowHeight}px`;
    this.height ||= this.frame.clientHeight;
    if (this.top > 0 && this.top + this.height > count * LongList.rowHeight) this.scrollTo(this.top);
    this.reveal(wanted);
    this.draw();
  }

  /** A row that is partly in sight moves as little as it can, since the pointer may be on it. @param {number} index */
  reveal(index) {
    if (index < 0) return;
    this.anchor = index;
    const y = index * LongList.rowHeight;
    const nearest = clamp(this.top, y + LongList.rowHeight - this.height, y);
    if (nearest !== this.top)
      this.scrollTo(Math.abs(nearest - this.top) < LongList.rowHeight ? nearest : y - this.height / 3);
  }

  /** Scrolling lays out the page, so it waits until every panel has been drawn. @param {number} top */
  scrollTo(top) {
    this.top = Math.max(0, Math.round(Math.min(top, this.count * LongList.rowHeight - this.height)));
    queueMicrotask(() => this.frame.scrollTo(0, this.top));
  }

  /** Keeps the same rows in sight, though so many are about to come before them. @param {number} added */
  makeRoomAbove(added) {
    this.slots = new Map([...this.slots].map(([index, slot]) => [index + added, slot]));
    this.count += added;
    this.scrollTo(this.top + added * LongList.rowHeight);
  }

  draw() {
    const first = Math.max(0, Math.floor(this.top / LongList.rowHeight) - LongList.spare);
    const end = Math.min(this.count, Math.ceil((this.top + this.height) / LongList.rowHeight) + LongList.spare);
    const indices = Array.from({ length: end - first }, (_, i) => first + i);
    for (const [index, slot] of this.slots) {
      if (index >= first && index < end) continue;
      const inUse = slot.contains(document.activeElement) || getSelection()?.containsNode(slot, true);
      if (inUse && index >= 0 && index < this.count) {
        indices.push(index);
      } else {
        slot.remove();
        this.slots.delete(index);
      }
    }
    /** @type {HTMLElement | null} */
    let below = null;
    for (const index of indices.sort((a, b) => b - a)) {
      /** @type {HTMLElement} */
      const slot = cached(this.slots, index, () => this.rows.insertBefore(element("div"), below));
      slot.style.top = `${index * LongList.rowHeight}px`;
      fill(slot, [this.makeRow(index)]);
      below = slot;
    }
  }

  /** @param {EventTarget | null} focused */
  keepInSight(focused) {
    if (!(focused instanceof Element) || !focused.matches(".rows :focus-visible")) return;
    focused.scrollIntoView({ block: "nearest" });
    this.measure();
  }

  /** Up and down go from row to row. After Escape, Tab goes to what follows the list. @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key === "Escape") {
      event.stopPropagation();
      this.end.focus({ preventScroll: true });
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const stops = [...this.rows.querySelectorAll("[tabindex]")];
      const next = stops[stops.indexOf(/** @type {Element} */ (event.target)) + (event.key === "ArrowUp" ? -1 : 1)];
      if (!(next instanceof HTMLElement)) return;
      event.preventDefault();
      next.focus({ preventScroll: true });
      next.scrollIntoView({ block: "nearest" });
      this.measure();
    }
  }
}

/** A row of a list that only says something. @param {string} text */
const noteRow = (text) => element("p.row.remark.quiet", null, span("", text));
