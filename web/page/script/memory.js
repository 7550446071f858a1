// What outlives a reload. A browser may refuse to store anything, and the page works on.

/**
 * `time` is that of the visitor's last change. `isEarlier` marks a state that a change replaced,
 * and `isPassing` such a state in which the visitor had made nothing.
 * @typedef {{ link: string, code?: string, title?: string, picture?: string }} Content
 * @typedef {Content & { id: string, time: number, isEarlier?: boolean, isPassing?: boolean }} Work
 * @typedef {"address" | "work" | "running" | "waiting" | "muted"} TabKey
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
 * Works that the browser has yet to take, by id, each with the stored text that it is to replace.
 * @type {Map<string, { work: Work, replaces?: string }>}
 */
const waiting = new Map(JSON.parse(recall("waiting") ?? "[]"));
/** @type {(() => void)[]} */
const watchers = [];

/** Whether any work would be lost with this tab. */
export const isRefused = () => waiting.size > 0;

/** @param {() => void} watcher called when the works may have changed */
export const watchStore = (watcher) => watchers.push(watcher);

/**
 * Each work has a key of its own, so that no tab ever rewrites what it did not mean to.
 * @param {string} id
 */
const storedText = (id) => attempt(() => localStorage.getItem(WORK + id)) ?? undefined;

/**
 * @param {string} id
 * @returns {Work | undefined}
 */
export function readWork(id) {
  const work = waiting.get(id)?.work ?? attempt(() => JSON.parse(storedText(id) ?? ""));
  return typeof work?.link === "string" ? work : undefined;
}

/** The latest comes first. */
export function readWorks() {
  const ids = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(WORK))
    .map((key) => key.slice(WORK.length));
  return [...new Set([...ids, ...waiting.keys()])]
    .flatMap((id) => readWork(id) ?? [])
    .sort((one, other) => other.time - one.time);
}

/**
 * Return whether the browser took it. If not, this tab holds it until there is room.
 * @param {Work} work
 */
export function writeWork(work) {
  const { replaces } = waiting.get(work.id) ?? { replaces: storedText(work.id) };
  waiting.set(work.id, { work, replaces });
  storeWaiting();
  return !waiting.has(work.id);
}

/** @param {string} id */
export function removeWork(id) {
  waiting.delete(id);
  attempt(() => localStorage.removeItem(WORK + id));
  storeWaiting();
}

function storeWaiting() {
  for (const [id, { work, replaces }] of waiting) {
    const isChangedElsewhere = ![undefined, replaces, JSON.stringify(work)].includes(
      storedText(id),
    );
    const kept = isChangedElsewhere ? { ...work, id: newId() } : work;
    attempt(() => {
      localStorage.setItem(WORK + kept.id, JSON.stringify(kept));
      waiting.delete(id);
    });
  }
  remember("waiting", isRefused() ? JSON.stringify([...waiting]) : undefined);
  for (const watcher of watchers) watcher();
}

/** The first page's single work stays under its old keys until the browser has taken the copy. */
function moveOldWork() {
  const [oldLink, code] = [OLD_LINK, OLD_CODE].map(
    (key) => attempt(() => localStorage.getItem(key)) ?? undefined,
  );
  if (oldLink === undefined && code === undefined) return;
  const link = oldLink ?? "";
  const copy = readWorks().find((work) => work.link === link && work.code === code);
  if (!writeWork(copy ?? { id: newId(), link, code, time: Date.now() })) return;
  localStorage.removeItem(OLD_LINK);
  localStorage.removeItem(OLD_CODE);
}

storeWaiting();
moveOldWork();
addEventListener("storage", storeWaiting);
