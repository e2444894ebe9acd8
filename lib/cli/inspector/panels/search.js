// A search is words and comparisons, all of which an entity must match.

/** @typedef {(entity: number) => boolean} Test */

/** What is wrong with a search, in words for the reader. */
class BadSearch extends Error {}

/** @type {Record<string, (a: number, b: number) => boolean>} */
const inequalities = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

/** @param {string} text */
const escapedForRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
/** @param {string} text */
const unquoted = (text) => text.replace(/^"(.*?)"?$|^'(.*)'$/s, "$1$2");
/** @param {string} word */
const wordStart = (word) => new RegExp(`(^|[^a-z])${escapedForRegExp(word)}`, "i");

/** How many letters must change to make one text of the other. @param {string} a @param {string} b */
function editDistance(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

/** @param {string} name */
function fieldsNamed(name) {
  const fields = allFields();
  /** @param {Field} field */
  const namesOf = ({ label, variable }) => [label, variable.name + label.slice(variable.label.length)];
  const found = fields.filter((field) => namesOf(field).some((one) => one.toLowerCase() === name));
  if (found.length > 0) return found;
  const distances = fields.map(({ label }) => editDistance(label.toLowerCase(), name));
  const near = fields[distances.indexOf(distances.reduce((a, b) => Math.min(a, b), name.length > 4 ? 2 : 1))];
  throw new BadSearch(`No variable is named “${name}”${near ? `; did you mean “${near.label}”?` : "."}`);
}

/**
 * Whether a value that the entity has now passes.
 * @param {Field[]} fields
 * @param {(field: Field, value: Json) => boolean} passes
 * @returns {Test}
 */
function anyValue(fields, passes) {
  const tests = fields.map((field) => ({ field, test: remembered((value) => passes(field, value)) }));
  return (entity) =>
    tests.some(({ field, test }) => {
      const value = field.at(entity, view.turn);
      return value !== undefined && test(value);
    });
}

/**
 * A list, set or map matches if any of its elements does.
 * @param {string} name
 * @param {string} sign
 * @param {string} wanted
 * @param {boolean} mayGoOn Whether the words that follow may be the rest of a text.
 * @returns {Test}
 */
function comparisonTest(name, sign, wanted, mayGoOn) {
  const fields = fieldsNamed(name);
  /** @param {Field} field @param {Json} value */
  const elements = (field, value) => [...everyPart(field.type, value, (type) => !isRecord(type))];
  const number = wanted.trim() === "" ? NaN : toNumber(wanted);
  if (sign in inequalities) {
    if (!fields.some(({ type }) => !isRecord(type) && holdsType(type, isNumeric)))
      throw new BadSearch(`“${name}” is ${fields[0].type.tag}, and ${sign} needs a number.`);
    if (Number.isNaN(number)) throw new BadSearch(`“${wanted}” is not a number.`);
    return anyValue(fields, (field, value) =>
      elements(field, value).some((one) => isNumeric(one.type) && inequalities[sign](toNumber(one.value), number)),
    );
  }
  /** @param {string} text */
  const bare = (text) => text.toLowerCase().replace(/[\s()#]/g, "");
  /** @param {{type: Type, value: Json}} part */
  const isWanted = ({ type, value }) => {
    if (isText(type) || type.kind === "char") {
      const text = toText(value).toLowerCase();
      return text === wanted || (mayGoOn && text.startsWith(`${wanted} `));
    }
    if (type.kind === "id") return [String(value), nameOf(value)].some((text) => bare(text) === bare(wanted));
    if (type.isLocation && String(value.cell) === bare(wanted)) return true;
    return value === number || bare(formatted(type, value)) === bare(wanted);
  };
  return anyValue(fields, (field, value) => elements(field, value).some(isWanted) === (sign !== "!="));
}

/** An id, or the start of a word in a name, a text, or the name of a variable. @param {string} word @returns {Test} */
function wordTest(word) {
  if (/^#\d+$/.test(word)) return (entity) => entity === Number(word.slice(1));
  const start = wordStart(word);
  /** @param {Type} type */
  const isWords = (type) => isText(type) || type.kind === "char";
  const fields = save.variables.map((variable) => new Field(variable));
  const inValues = anyValue(
    fields.filter(({ label, type }) => start.test(label) || holdsType(type, isWords)),
    ({ label, type }, value) =>
      start.test(label) ||
      [...everyPart(type, value)].some((part) => isWords(part.type) && start.test(toText(part.value))),
  );
  return (entity) => String(entity) === word || start.test(nameOf(entity)) || inValues(entity);
}

/** Throws `BadSearch`. @param {string} typed */
function parseSearch(typed) {
  const spaced = allFields().filter(({ label }) => /[\s<>=!"]/.test(label));
  const names = [...spaced.map(({ label }) => escapedForRegExp(label.toLowerCase())), '"[^"]*"', "[^\\s<>=!]*"];
  const value = String.raw`"[^"]*"?|'[^']*'|\([^)]*\)|[^\s,]+(?:\s*,\s*[^\s,]*)*`;
  const term = new RegExp(String.raw`(?=\S)(${names.join("|")})\s*(<=|>=|==|!=|[<>=])\s*(${value})?|"[^"]*"?|\S+`, "g");
  const found = [...typed.toLowerCase().replace(/[“”]/g, '"').matchAll(term)];
  const words = found.filter(([, , sign]) => !sign).map(([word]) => unquoted(word));
  const tests = found.map(([whole, name, sign, wanted], i) => {
    if (!sign) return wordTest(unquoted(whole));
    if (!name || !wanted) throw new BadSearch(`A comparison has a name and a value, as in health${sign}5.`);
    return comparisonTest(unquoted(name), sign, unquoted(wanted), found[i + 1] !== undefined && !found[i + 1][2]);
  });
  const starts = words.map(wordStart);
  /** 2 if its name is the words, 1 if it has them all, and else 0. @param {number} entity */
  const nameScore = (entity) => {
    if (words.length === 0) return 0;
    const name = nameOf(entity).toLowerCase();
    if (name === words.join(" ") || words.includes(`#${entity}`)) return 2;
    return Number(starts.every((start) => start.test(name)));
  };
  return { matches: /** @type {Test} */ ((entity) => tests.every((passes) => passes(entity))), nameScore };
}
