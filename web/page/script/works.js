// The visitor's works: each is a board, its settings and a drawing, as a link, and any code.
//
// A tab changes a stored work only if that is still as the tab last saw it. Otherwise its changes
// become a new work, as do changes to what came in a link.

/** @import { Content, Work } from "./memory.js" */
import * as memory from "./memory.js";
import { notify } from "./notice.js";
import { watch } from "./python.js";

/**
 * `base` is `now` as it was when opened or last stored, and `stored` what the browser then held.
 * @typedef {{ now: Content, base: Content, stored?: Work, isFromLink?: boolean }} Present
 */

const MOST_EARLIER = 12;
// The parts of a link that change while a work is only played, or somebody's link looked through.
const PLAYING = ["v2", "end", "soup", "generation", "earlier", "paused"];
const BROWSING = [...PLAYING, "pattern", "speed"];

/** @type {((code: string | undefined) => void)[]} */
const codeWatchers = [];
/** @type {(() => void)[]} */
const listWatchers = [];
const unmoved = memory.moveOldWork();
let isRefused = false;

const fragment = location.hash.slice(1);
const isSameAddress = memory.recall("address") === fragment;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (!isSameAddress || arrival?.type !== "reload") memory.remember("running", undefined);

/** @type {Present} */
let present = JSON.parse((isSameAddress && memory.recall("work")) || "null") ?? workAt(fragment);

/** @param {Work} work */
export function fromStored(work) {
  const { link, code, title, picture } = work;
  return { now: { link, code, title, picture }, base: { link, code }, stored: work };
}

/**
 * Return what an address means: with no fragment, the visitor's own last work.
 * @param {string} link
 * @returns {Present}
 */
export function workAt(link) {
  const own = [unmoved ?? [], memory.readWorks()].flat().filter((work) => !work.isEarlier);
  const found = link ? own.find((work) => work.link === link) : own[0];
  return found ? fromStored(found) : { now: { link }, base: { link }, isFromLink: link !== "" };
}

export const presentWork = () => present;

/**
 * Python has opened this work, and has described it afresh.
 * @param {Present} work
 * @param {Content} opened
 */
export function enter(work, opened) {
  const isOther = work !== present;
  present = work;
  present.now = { ...work.now, ...opened };
  present.base = { ...work.base, link: opened.link };
  save();
  if (isOther) for (const watcher of codeWatchers) watcher(present.now.code);
}

/** The present work's code, if it has any. */
export const workCode = () => present.now.code;

/** @param {string | undefined} code */
export function setWorkCode(code) {
  present.now = { ...present.now, code };
  save();
}

/**
 * Keep the work with its old code, and go on in a new one.
 * @param {string} code
 */
export function replaceWorkCode(code) {
  present.stored = undefined;
  setWorkCode(code);
}

/** @param {(code: string | undefined) => void} watcher called when another work is opened */
export const watchWorkCode = (watcher) => codeWatchers.push(watcher);

/** @param {() => void} watcher called when the stored works may have changed */
export function watchWorks(watcher) {
  listWatchers.push(watcher);
  addEventListener("storage", watcher);
}

/**
 * @param {Content} one
 * @param {Content} other
 * @param {string[]} ignored
 */
function isSame(one, other, ignored) {
  const [first, second] = [one, other].map(({ link }) => {
    const parts = new URLSearchParams(link);
    for (const name of ignored) parts.delete(name);
    parts.sort();
    return String(parts);
  });
  return first === second && one.code === other.code;
}

function save() {
  const { now, base, stored, isFromLink } = present;
  const isEdited = !isSame(now, base, isFromLink ? BROWSING : PLAYING);
  const latest = stored && memory.readWork(stored.id);
  const own = stored && latest && isSame(latest, stored, PLAYING) ? latest : undefined;
  const work = isEdited
    ? { ...now, id: own?.id ?? memory.newId(), time: Date.now() }
    : own && { ...own, ...now };
  if (work && store(work))
    present = Object.assign(present, fromStored(work), { isFromLink: false });
  memory.remember("work", JSON.stringify(present));
  for (const watcher of listWatchers) watcher();
}

/** @param {Work} work */
function store(work) {
  const wasRefused = isRefused;
  isRefused = !memory.writeWork(work);
  if (isRefused && !wasRefused) {
    const advice = "Copy its link and save your code as a file, or remove some recent works.";
    notify({ text: `This browser will not keep your work. ${advice}`, isBad: true });
  }
  return !isRefused;
}

watch("work", (content) => {
  present.now = { ...present.now, ...content };
  save();
});
watch("replaced", (content) => {
  const work = { ...content, code: present.now.code, id: memory.newId(), time: Date.now() };
  const earlier = memory.readWorks().filter((each) => each.isEarlier);
  if (earlier.some((each) => isSame(each, work, BROWSING))) return;
  for (const { id } of earlier.slice(MOST_EARLIER - 1)) memory.removeWork(id);
  store({ ...work, isEarlier: true });
});

memory.remember("work", JSON.stringify(present));
memory.remember("address", fragment);
