// What outlives a reload. A browser may refuse to store anything, and the page works on.

/** @typedef {"link" | "code" | "running" | "unwritten"} Key */

/** The link and the code are kept for the next visit. The rest belongs to one tab. */
const storeOf = (/** @type {Key} */ key) =>
  key === "link" || key === "code" ? localStorage : sessionStorage;

/** @param {Key} key */
export function recall(key) {
  try {
    return storeOf(key).getItem(`ledlife.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Key} key
 * @param {string | undefined} text
 */
export function remember(key, text) {
  try {
    if (text === undefined) storeOf(key).removeItem(`ledlife.${key}`);
    else storeOf(key).setItem(`ledlife.${key}`, text);
  } catch {}
}
