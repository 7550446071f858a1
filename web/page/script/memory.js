// What outlives a reload. A browser may refuse to store anything, and the page works on.

/**
 * `time` is that of the visitor's last change. `isEarlier` marks a state that a change replaced.
 * @typedef {{ link: string, code?: string, title?: string, picture?: string }} Content
 * @typedef {Content & { id: string, time: number, isEarlier?: boolean }} Work
 * @typedef {"address" | "work" | "running"} TabKey
 */

const WORK = "ledlife.work.";
// The first page kept a single work, under these.
const [OLD_LINK, OLD_CODE] = ["ledlife.link", "ledlife.code"];

/**
 * @template T
 * @param {() => T} job
 */
function attempt(job) {
  try {
    return job();
  } catch {
    return undefined;
  }
}

/** @param {TabKey} key something that belongs to this tab alone */
export const recall = (key) => attempt(() => sessionStorage.getItem(`ledlife.${key}`)) ?? undefined;

/**
 * @param {TabKey} key
 * @param {string | undefined} text
 */
export function remember(key, text) {
  attempt(() => {
    sessionStorage.removeItem(`ledlife.${key}`); // so that a failure leaves nothing outdated
    if (text !== undefined) sessionStorage.setItem(`ledlife.${key}`, text);
  });
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Each work has a key of its own, so that no tab ever rewrites what it did not mean to.
 * @param {string} id
 * @returns {Work | undefined}
 */
export function readWork(id) {
  const work = attempt(() => JSON.parse(localStorage.getItem(WORK + id) ?? ""));
  return typeof work?.link === "string" ? work : undefined;
}

/** The latest comes first. */
export const readWorks = () =>
  (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(WORK))
    .flatMap((key) => readWork(key.slice(WORK.length)) ?? [])
    .sort((one, other) => other.time - one.time);

/**
 * Return whether the browser took it.
 * @param {Work} work
 */
export const writeWork = (work) =>
  attempt(() => {
    localStorage.setItem(WORK + work.id, JSON.stringify(work));
    return true;
  }) ?? false;

/** @param {string} id */
export const removeWork = (id) => attempt(() => localStorage.removeItem(WORK + id));

/** Return the single work that the first page kept, if it is still there and cannot be moved. */
export function moveOldWork() {
  const [link, code] = [OLD_LINK, OLD_CODE].map(
    (key) => attempt(() => localStorage.getItem(key)) ?? undefined,
  );
  if (link === undefined && code === undefined) return undefined;
  /** @type {Work} */
  const work = { id: newId(), link: link ?? "", code, time: Date.now() };
  if (!writeWork(work)) return work;
  localStorage.removeItem(OLD_LINK);
  localStorage.removeItem(OLD_CODE);
  return undefined;
}
