// The glyphs and colours of entities and tiles. A hue is a name in theme.css, so that it suits light and dark.

const hues = ["orange", "cyan", "purple", "pink", "yellow", "blue", "green", "red"];
const hueWords = Object.entries({
  red: /red|blood|lava|fire/,
  orange: /orange|brown|tan|door|wood/,
  yellow: /yellow|gold|sand/,
  cyan: /cyan|teal|ice/,
  green: /green|lime|grass|tree|forest|moss/,
  blue: /blue|water|sea/,
  purple: /purple|violet/,
  pink: /pink|magenta/,
  quiet: /gr[ae]y/,
  ink: /white|black|plain|default/,
});

/** The colours and fonts of the present theme, by name. @type {Record<string, string>} */
const theme = {};

/** @param {string} name */
function setTheme(name) {
  if (name === theme.name) return;
  document.documentElement.dataset.theme = name;
  const style = getComputedStyle(document.documentElement);
  for (const key of [...hues, "ink", "quiet", "line", "accent", "panel", "void", "floor", "wall", "mono", "sans"])
    theme[key] = style.getPropertyValue(`--${key}`).trim();
  theme.name = name;
  setText($("theme"), name === "dark" ? "Light" : "Dark");
}

/** @param {string} text */
const anyHue = (text) =>
  hues[[...text].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0) % 6];

/** The hue nearest to red, green and blue parts. @param {number[]} parts */
function hueOfRgb([r, g, b]) {
  if (Math.max(r, g, b) - Math.min(r, g, b) <= Math.max(r, g, b) / 6) return "ink";
  const degrees = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
  const upTo = { red: 15, orange: 42, yellow: 72, green: 160, cyan: 200, blue: 255, purple: 290, pink: 340 };
  return Object.entries(upTo).find(([, end]) => degrees < end)?.[0] ?? "red";
}

/** @param {string} colour Such as "#d01010". */
const partsOfHex = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

const hueOf = remembered((/** @type {Json} */ value) => {
  if (typeof value === "object") return hueOfRgb(Object.values(value));
  if (/^#[\da-f]{6}$/i.test(value)) return hueOfRgb(partsOfHex(value));
  return hueWords.find(([, words]) => words.test(String(value).toLowerCase()))?.[0] ?? anyHue(String(value));
});

const firstLetter = remembered((/** @type {Json} */ text) =>
  typeof text === "string" ? ([...text.slice(0, 2)][0] ?? "•") : "?",
);

/** @param {number} entity */
function lookOf(entity) {
  if (entity === 0) return { glyph: "◇", hue: "quiet" };
  const glyph = firstLetter(roles.glyph?.nearest(entity, view.turn) ?? nameOf(entity));
  return { glyph, hue: glyph === "@" ? "ink" : hueOf(roles.colour?.nearest(entity, view.turn) ?? glyph) };
}

/** @param {number} entity */
function shownGlyph(entity) {
  const { glyph, hue } = lookOf(entity);
  return span(`glyph.${hue}`, glyph);
}

/**
 * A tile is a `hue` laid over the floor with some `strength`, and perhaps a glyph.
 * @param {Type} type
 * @param {Json} value
 * @returns {{hue: string, strength: number, glyph?: string}}
 */
function lookOfTile(type, value) {
  const word = isText(type) || type.kind === "char" ? toText(value).toLowerCase() : "";
  if (value === true || /^#$|wall|rock|stone|solid/.test(word)) return { hue: "wall", strength: 1 };
  if (!value || word === "\0" || /^([. ]|floor|ground|empty|open|none|air)$/.test(word))
    return { hue: "floor", strength: 1 };
  if (isNumeric(type)) {
    const number = toNumber(value) || 0;
    const strength = 0.75 - 0.65 / (1 + Math.log2(1 + Math.abs(number)) / 3);
    return { hue: number < 0 ? "orange" : "blue", strength, glyph: /^\d$/.test(value) ? String(value) : undefined };
  }
  const stairs = /stair|exit/.test(word) && (/up/.test(word) ? "<" : ">");
  const glyph = type.kind === "char" ? firstLetter(value) : stairs || undefined;
  return { hue: hueOf(glyph === "~" ? "water" : formatted(type, value)), strength: 0.28, glyph };
}

/** Red, green and blue of a hue that is laid over the floor. @param {string} hue */
function rgbOf(hue, strength = 1) {
  const floor = partsOfHex(theme.floor);
  return partsOfHex(theme[hue]).map((part, i) => Math.round(part * strength + floor[i] * (1 - strength)));
}
