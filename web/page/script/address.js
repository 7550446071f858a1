// The address and the link: which work the page opens, and keeping the address up to date.

/** @import { Present } from "./works.js" */
import { room } from "./board.js";
import { isCodeRunning } from "./code.js";
import { byId } from "./dom.js";
import { remember } from "./memory.js";
import { dismiss, notify } from "./notice.js";
import { call, watch } from "./python.js";
import { enter, giveUpLink, presentWork, workAt, workCode } from "./works.js";

const ADDRESS_MS = 350; // browsers limit how often the address may change
const WITHOUT_CODE = "not your code. To share that, press Save code as a file, under Code.";

let isResting = false;

export const wantedLink = () => presentWork().now.link;

/**
 * Return whether it opened. A link that has been cut does not, and Python says so.
 * @param {Present} work
 */
async function open(work) {
  const opened = await call("open", work.now.link, ...room());
  if (opened) enter(work, opened);
  return Boolean(opened);
}

/** Give a Python that has just started the work to show. */
export async function openWanted() {
  (await open(presentWork())) ||
    (await open(giveUpLink())) ||
    (await open(workAt("board=microbit")));
  writeAddress();
}

/** @param {Present} work */
export async function switchTo(work) {
  dismiss();
  await open(work);
  writeAddress();
}

function writeAddress() {
  const link = wantedLink();
  if (isResting || location.hash === `#${link}`) return remember("address", location.hash.slice(1));
  history.replaceState(null, "", `#${link}`);
  remember("address", link);
  isResting = true;
  setTimeout(() => {
    isResting = false;
    writeAddress();
  }, ADDRESS_MS);
}

export function keepAddress() {
  watch("work", writeAddress);
  addEventListener("hashchange", ({ newURL }) => switchTo(workAt(new URL(newURL).hash.slice(1))));
  byId("share").addEventListener("click", copyLink);
}

async function copyLink() {
  const address = new URL(`#${await call("link")}`, location.href).href;
  const hasCode = isCodeRunning() || Boolean(workCode()?.trim());
  const contents = `It has your board, settings and drawing, but ${hasCode ? WITHOUT_CODE : "no code."}`;
  try {
    await navigator.clipboard.writeText(address);
    notify({ text: `Link copied. ${contents}`, isBad: false });
  } catch {
    prompt(`Copy this link. ${contents}`, address);
  }
}
