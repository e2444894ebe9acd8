"use strict";
// The only way by which text reaches the page. No markup is ever parsed, so a save's text stays text.

const $ = (id) => document.getElementById(id);

/** `kind` is a tag and classes, as in "span.quiet". Null attributes and falsy children are left out. */
function element(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".").filter(Boolean);
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  for (const name in attributes) if (attributes[name] != null) made.setAttribute(name, attributes[name]);
  made.append(...children.filter(Boolean));
  return made;
}

const span = (classes, ...children) => element(`span.${classes}`, null, ...children);

/** Makes `parent` hold the like of `children` by altering what it has, which keeps the focus and saves layout. */
function fill(parent, children) {
  let old = parent.firstChild;
  for (const wanted of children.filter(Boolean)) {
    const next = old?.nextSibling;
    if (!old) parent.append(wanted);
    else if (old.nodeName !== wanted.nodeName) old.replaceWith(wanted);
    else if (!old.isEqualNode(wanted)) alter(old, wanted);
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

function alter(old, wanted) {
  if (old.nodeType === Node.TEXT_NODE) return old.replaceData(0, old.length, wanted.data);
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  fill(old, [...wanted.childNodes]);
}

function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** A scrolling list that holds only the rows in sight. */
class LongList {
  static rowHeight = 24;

  constructor(frame) {
    this.frame = frame;
    this.rows = frame.appendChild(element("div"));
    this.count = this.top = this.height = 0;
    frame.addEventListener("scroll", () => this.measure());
    new ResizeObserver(() => this.measure()).observe(frame);
  }

  measure() {
    const { scrollTop: top, clientHeight: height } = this.frame;
    if (top !== this.top || height !== this.height) Object.assign(this, { top, height }).draw();
  }

  /** `reveal` is a row to scroll to, if it is out of sight. */
  show(count, makeRow, reveal = -1) {
    Object.assign(this, { count, makeRow });
    this.rows.style.height = `${count * LongList.rowHeight}px`;
    this.height ||= this.frame.clientHeight;
    const y = reveal * LongList.rowHeight;
    if (reveal >= 0 && (y < this.top || y + LongList.rowHeight > this.top + this.height)) {
      this.top = Math.max(0, Math.round(Math.min(y - this.height / 3, count * LongList.rowHeight - this.height)));
      // Scrolling lays out the page, so it waits until every panel has been drawn.
      queueMicrotask(() => (this.frame.scrollTop = this.top));
    }
    this.draw();
  }

  draw() {
    const fit = Math.ceil(this.height / LongList.rowHeight) + 2;
    const first = Math.max(0, Math.min(Math.floor(this.top / LongList.rowHeight) - 1, this.count - fit));
    this.rows.style.paddingTop = `${first * LongList.rowHeight}px`;
    fill(
      this.rows,
      Array.from({ length: Math.min(fit + 1, this.count - first) }, (_, i) => this.makeRow(first + i)),
    );
  }
}

/** A canvas that is drawn on in CSS pixels, and is sharp on any screen. */
class Surface {
  constructor(canvas, onResize) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.width = this.height = 0;
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      onResize();
    }).observe(canvas);
  }

  clear() {
    const [width, height] = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    return this.context;
  }
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const grouped = new Intl.NumberFormat("en").format;
const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;
