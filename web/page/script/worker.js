// Runs Python, away from the page's thread. It gets one call at a time.

/** @import { FromWorker, ToWorker } from "./messages.js" */

const PYODIDE = "../vendor/pyodide/pyodide.mjs";
const SIGINT = 2;
const ALARM_MS = 100;
const ALARM_READS = 4000; // between alarms, so that a slow computer alone raises none
const MOST_SIGNS = 50; // `isAlive` messages in a call; Python stops a loop at half as many

let [reads, signs, deadline] = [0, 0, Number.POSITIVE_INFINITY];
/** @type {(reply: ToWorker) => void} */
let hearAnswer = () => {};

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** Python reads this as it runs, and then looks whether the visitor's code is stuck in a loop. */
const alarm = {
  get 0() {
    if (++reads % ALARM_READS || performance.now() < deadline) return 0;
    deadline = performance.now() + ALARM_MS;
    if (++signs <= MOST_SIGNS) post({ isAlive: true });
    return SIGINT;
  },
  set 0(_signal) {},
};

/**
 * Ask the page's thread to work a folder or a port, which only it may open.
 * @param {string} name
 * @param {unknown[]} values
 */
function ask(name, values) {
  post({ ask: name, values });
  return new Promise((resolve) => {
    hearAnswer = resolve;
  });
}

async function start() {
  const archive = fetch("../python.tar.gz").then((response) => response.arrayBuffer());
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(PYODIDE);
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await archive, "gztar", { extractDir: "/site" });
  pyodide.runPython("import sys; sys.path.insert(0, '/site')");
  const app = pyodide.pyimport("ledlife_tools.web.app.bridge").Bridge(ask);
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (alarm)));
  return app;
}

const started = start();

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (!("call" in data)) return hearAnswer(data);
  try {
    const app = await started;
    [signs, deadline] = [0, performance.now() + ALARM_MS];
    post(await app.callPromising(data.call, data.values));
  } catch (error) {
    post({ crash: String(error) });
  } finally {
    deadline = Number.POSITIVE_INFINITY;
  }
});
