// Watches for code that has stalled Python.

import { forgetRunning, isCodeRunning } from "./code.js";
import { typed } from "./dom.js";
import { notify } from "./notice.js";
import { underWay } from "./python.js";

const LONGEST_SILENCE_MS = 10_000;
const STARTING_CODE = ["run_code", "guide"]; // the dialog tries the code out
const WITHOUT_CODE = ["take_file", "download", "install"]; // these are slow, and run none of it

/** @param {string} action */
const mayRunCode = (action) =>
  STARTING_CODE.includes(action) || (isCodeRunning() && !WITHOUT_CODE.includes(action));

/**
 * Some code never lets Python look up, such as one enormous sum. Only a restart ends it.
 * @param {() => void} restart starts a new Python, with the game
 */
export function watchForStall(restart) {
  setInterval(() => {
    if (!underWay || performance.now() - underWay.heard < LONGEST_SILENCE_MS) return;
    if (!mayRunCode(underWay.name)) return;
    forgetRunning();
    typed("flash", HTMLDialogElement).close();
    notify({ text: "Your code was stuck, so the board was restarted with the game.", isBad: true });
    restart();
  }, 1000);
}
