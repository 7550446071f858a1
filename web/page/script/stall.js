// Watches for code that has stalled Python.

import { forgetRunning, isCodeRunning } from "./code.js";
import { notify } from "./notice.js";
import { underWay } from "./python.js";

const LONGEST_SILENCE_MS = 10_000;
const WITHOUT_CODE = ["take_base", "download", "install"]; // these are slow, and run none of it

/**
 * Some code never lets Python look up, such as one enormous sum. Only a restart ends it.
 * @param {() => void} restart starts a new Python, with the game
 */
export function watchForStall(restart) {
  setInterval(() => {
    if (!underWay || performance.now() - underWay.heard < LONGEST_SILENCE_MS) return;
    if (!isCodeRunning() || WITHOUT_CODE.includes(underWay.name)) return;
    forgetRunning();
    notify({ text: "Your code was stuck, so the board was restarted with the game.", isBad: true });
    restart();
  }, 1000);
}
