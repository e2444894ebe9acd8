"use strict";
// Numbers and words. The build joins all scripts into one, in the order of page.html, so they share one scope.

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const grouped = new Intl.NumberFormat("en").format;

/** @param {number} count @param {string} one @param {string} many */
const counted = (count, one, many = `${one}s`) => `${grouped(count)} ${count === 1 ? one : many}`;

/** Never splits a surrogate pair. @param {string} text @param {number} room */
function shortened(text, room) {
  return text.length <= room ? text : `${text.slice(0, Math.max(room, 0)).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The first few, and how many are left out. @param {string[]} texts @param {number} most */
function listed(texts, most) {
  return texts.slice(0, most).join(", ") + (texts.length > most ? ` and ${grouped(texts.length - most)} more` : "");
}

/** The first position that holds `value` or more. @param {ArrayLike<number>} sorted @param {number} value */
function lowerBound(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * What `known` has for a key, which is made the first time.
 * @template Key, Value
 * @param {Map<Key, Value>} known
 * @param {Key} key
 * @param {(key: Key) => Value} make
 */
function cached(known, key, make) {
  if (!known.has(key)) known.set(key, make(key));
  return /** @type {Value} */ (known.get(key));
}

/**
 * @template Key, Value
 * @param {(key: Key) => Value} work
 * @returns {(key: Key) => Value}
 */
function remembered(work) {
  const known = new Map();
  return (key) => cached(known, key, work);
}
