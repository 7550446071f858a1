// The address and the link: which work the page opens, and keeping the address up to date.

import { room } from "./board.js";
import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { dismiss, notify } from "./notice.js";
import { call, watch } from "./python.js";

const ADDRESS_MS = 350; // browsers limit how often the address may change

/** The address lags a little behind the board, and a reload must not lose that. */
export function wantedLink() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const unwritten = arrival?.type === "reload" ? recall("unwritten") : undefined;
  return unwritten ?? (location.hash.slice(1) || (recall("link") ?? ""));
}

/** Give a Python that has just started the work to show. */
export async function openWanted() {
  await call("open", wantedLink(), ...room());
}

export function keepAddress() {
  let [latest, isResting] = ["", false];
  function write() {
    const written = latest;
    history.replaceState(null, "", `#${written}`);
    remember("unwritten", undefined);
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (latest === written) remember("unwritten", undefined);
      else write();
    }, ADDRESS_MS);
  }
  watch("link", (fragment) => {
    latest = fragment;
    remember("link", fragment);
    if (isResting) remember("unwritten", fragment);
    else write();
  });
  addEventListener("hashchange", ({ newURL }) => {
    dismiss();
    call("open", new URL(newURL).hash.slice(1), ...room());
  });
  byId("share").addEventListener("click", copyLink);
}

async function copyLink() {
  const address = new URL(`#${await call("link")}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    notify({ text: "Link copied. It has your board, settings and drawing.", isBad: false });
  } catch {
    prompt("Copy this link:", address);
  }
}
