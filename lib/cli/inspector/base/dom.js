// The only way by which text reaches the page. No markup is ever parsed, so a save's text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/** @param {string} id */
const $ = (id) => byId(id, HTMLElement);

/** @param {Child} child @returns {child is Node | string} */
const isShown = (child) => Boolean(child);

/**
 * @param {string} kind A tag and classes, as in "span.quiet".
 * @param {Record<string, string | number | null | undefined> | null} [attributes] Those that are null are left out.
 * @param {...Child} children Those that are falsy are left out.
 */
function element(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".").filter(Boolean);
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value !== null && value !== undefined) made.setAttribute(name, String(value));
  }
  made.append(...children.filter(isShown));
  return made;
}

/** @param {string} classes @param {...Child} children */
const span = (classes, ...children) => element(`span.${classes}`, null, ...children);

/**
 * Something that leads to another view. It is no button, since the text of those cannot be selected.
 * @param {string} kind
 * @param {Record<string, string | number | undefined>} target Becomes its `dataset`.
 * @param {...Child} children
 */
function link(kind, target, ...children) {
  const data = Object.entries(target).map(([name, value]) => [`data-${name}`, value]);
  return element(kind, { role: "link", tabindex: 0, ...Object.fromEntries(data) }, ...children);
}

/**
 * Makes `parent` hold the like of `children` by altering what it has, which keeps the focus and the selection.
 * @param {Element} parent
 * @param {Child[]} children
 */
function fill(parent, children) {
  let old = parent.firstChild;
  for (const child of children.filter(isShown)) {
    const wanted = typeof child === "string" ? new Text(child) : child;
    const next = old?.nextSibling ?? null;
    if (!old) parent.append(wanted);
    else if (old.nodeName !== wanted.nodeName) old.replaceWith(wanted);
    else if (!old.isEqualNode(wanted)) alter(old, wanted);
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/** @param {Node} old @param {Node} wanted */
function alter(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  fill(old, [...wanted.childNodes]);
}

/** @param {Element} target @param {string} text */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {HTMLSelectElement} menu
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 */
function fillMenu(menu, options, chosen) {
  fill(
    menu,
    options.map(([value, text]) => element("option", { value }, text)),
  );
  if (menu.value !== chosen) menu.value = chosen;
}

/** Gives the whole of a text that has too little room as its tooltip. @param {Event} event */
function titleIfCut({ target }) {
  for (let at = target; at instanceof HTMLElement; at = at.parentElement) {
    if (getComputedStyle(at).textOverflow !== "ellipsis") continue;
    if (at.scrollWidth > at.clientWidth) at.title = at.textContent ?? "";
    else at.removeAttribute("title");
    return;
  }
}
