// The visitor's works: each is a board, its settings and a drawing, as a link, and any code.
//
// A tab changes a stored work only if that is still as the tab last saw it. Otherwise its changes
// become a new work, as do changes to what came in a link.

/** @import { Content, Work } from "./memory.js" */
/** @import { Opened } from "./messages.js" */
import * as memory from "./memory.js";
import { watch } from "./python.js";

/**
 * `base` is `now` as it was when opened or last stored, and `stored` what the browser then held.
 * A link is unread until Python has accepted it.
 * @typedef {{ isFromLink?: boolean, isUnread?: boolean }} Source
 * @typedef {{ now: Content, base: Content, stored?: Work } & Source} Present
 */

const MOST_PASSING = 12;
// The parts of a link that change while a work is only played, or somebody's link looked through.
const PLAYING = ["v2", "end", "soup", "generation", "earlier", "paused"];
const BROWSING = [...PLAYING, "pattern", "speed"];

/** @type {((code: string | undefined) => void)[]} */
const codeWatchers = [];
/** @type {(() => void)[]} */
const listWatchers = [];
const ownWorks = () => memory.readWorks().filter((work) => !work.isEarlier);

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
  const found = ownWorks().find((work) => !link || work.link === link);
  if (found) return fromStored(found);
  return { now: { link }, base: { link }, isFromLink: link !== "", isUnread: link !== "" };
}

export const presentWork = () => present;

/**
 * Python has opened this work, and has described it afresh.
 * @param {Present} work
 * @param {Opened} opened
 */
export function enter(work, { isPartial, ...opened }) {
  if (isPartial && !work.isUnread) work.stored = undefined; // which has more than Python could read
  work.isUnread = false;
  work.now = { ...work.now, ...opened };
  work.base = { ...work.base, link: opened.link };
  goOnIn(work);
  save();
}

/** Python has refused the link. Return the visitor's last work, which has any code typed since. */
export function giveUpLink() {
  goOnIn(present.stored ? Object.assign(present, fromStored(present.stored)) : workAt(""));
  present.isUnread = false;
  return present;
}

/** @param {Present} work */
function goOnIn(work) {
  if (work === present) return;
  present = work;
  for (const watcher of codeWatchers) watcher(present.now.code);
}

/** The present work's code, if it has any. */
export const workCode = () => present.now.code;

/** @param {string | undefined} code */
export function setWorkCode(code) {
  present.now = { ...present.now, code };
  save();
}

/**
 * Go on with other code: in the work that has it already, if that is otherwise the same.
 * @param {string} code
 * @param {boolean} keepsOld whether the present code is to stay, as a work of its own
 */
export function replaceWorkCode(code, keepsOld) {
  const left = intactWork();
  const twin = ownWorks().find((work) => isSame(work, { ...present.now, code }, PLAYING));
  if (twin || keepsOld) present.stored = twin;
  setWorkCode(code);
  if (twin && !keepsOld && left && left.id !== twin.id) memory.removeWork(left.id);
}

/** @param {(code: string | undefined) => void} watcher called when another work is opened */
export const watchWorkCode = (watcher) => codeWatchers.push(watcher);

/** @param {() => void} watcher called when the stored works may have changed */
export function watchWorks(watcher) {
  listWatchers.push(watcher);
  memory.watchStore(watcher);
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

/** Return the present work as it is stored, unless another tab has changed or removed it. */
function intactWork() {
  const { stored } = present;
  const latest = stored && memory.readWork(stored.id);
  return stored && latest && isSame(latest, stored, PLAYING) ? latest : undefined;
}

function save() {
  const { now, base, isFromLink, isUnread } = present;
  const isEdited = !isSame(now, base, isFromLink ? BROWSING : PLAYING);
  const own = intactWork();
  // An unread link may yet be refused, so until then its code goes with the last work's board.
  const content = isUnread ? { ...workAt("").now, code: now.code } : now;
  const work = isEdited
    ? { ...content, id: own?.id ?? memory.newId(), time: Date.now() }
    : own && { ...own, ...content };
  if (work) {
    memory.writeWork(work);
    Object.assign(present, { base: now, stored: work, isFromLink: false });
  }
  memory.remember("work", JSON.stringify(present));
  for (const watcher of listWatchers) watcher();
}

watch("work", (content) => {
  present.now = { ...present.now, ...content };
  save();
});
watch("replaced", (content) => {
  const state = { ...content, code: present.now.code, time: Date.now(), isEarlier: true };
  state.isPassing ||= present.isFromLink === true; // the link still has it
  const twin = memory.readWorks().find((each) => each.isEarlier && isSame(each, state, BROWSING));
  if (twin && !twin.isPassing) return;
  if (!memory.writeWork({ ...state, id: twin?.id ?? memory.newId() })) return;
  const passing = memory.readWorks().filter((each) => each.isPassing);
  for (const { id } of passing.slice(MOST_PASSING)) memory.removeWork(id);
});

memory.remember("work", JSON.stringify(present));
memory.remember("address", fragment);
