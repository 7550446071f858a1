// Runs Python, away from the page's thread. It gets one call at a time.

/** @import { FromWorker, ToWorker } from "./messages.js" */

const PYODIDE = "../vendor/pyodide/pyodide.mjs";
const SIGINT = 2;
const ALARM_MS = 100;
const MOST_SIGNS = 50; // `isAlive` messages in a call; Python stops a loop well before that

let [signs, deadline] = [0, Number.POSITIVE_INFINITY];
/** @type {(reply: ToWorker) => void} */
let hearAnswer = () => {};

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** Python reads this as it runs, and then looks whether the visitor's code is stuck in a loop. */
const alarm = {
  get 0() {
    if (performance.now() < deadline) return 0;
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

/** @param {unknown} error Emscripten throws objects that have a message but are no `Error` */
const describe = (error) => (error instanceof Object && "message" in error ? error.message : error);

/**
 * Pyodide only logs a download that fails, and then waits for ever or stops with no cause.
 * @returns {Promise<never>} rejects at the first such failure
 */
function watchDownloads() {
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  return new Promise((_resolve, reject) => {
    /** @param {string} name */
    const blame = (name) => (/** @type {unknown} */ error) => {
      reject(new Error(`${name} did not load (${describe(error)})`));
      return new Promise(() => {}); // Pyodide is left waiting, and raises nothing more
    };
    /** @type {typeof fetch} */
    const fetchWhole = async (address, options) => {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const [body, { headers }] = [await response.arrayBuffer(), response];
      // Firefox may take a connection that is cut for the end of the file.
      const promised = headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length"));
      if (body.byteLength < promised) throw new Error("the connection was cut");
      return new Response(body, response);
    };
    globalThis.fetch = (address, options) =>
      fetchWhole(address, options).catch(blame(String(address).replace(/.*\//, "")));
    WebAssembly.instantiateStreaming = (...values) =>
      instantiate(...values).catch(blame("pyodide.asm.wasm"));
  });
}

async function start() {
  const [pyodide, archive] = await Promise.all([
    import(PYODIDE).then((/** @type {typeof import("pyodide")} */ each) => each.loadPyodide()),
    fetch("../python.tar.gz").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "gztar", { extractDir: "/site" });
  pyodide.runPython("import sys; sys.path.insert(0, '/site')");
  const app = pyodide.pyimport("ledlife_tools.web.app.bridge").Bridge(ask);
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (alarm)));
  return app;
}

const started = Promise.race([watchDownloads(), start()]);
started.catch(() => {}); // the first call reports it

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (!("call" in data)) return hearAnswer(data);
  try {
    const app = await started;
    [signs, deadline] = [0, performance.now() + ALARM_MS];
    post(await app.callPromising(data.call, data.values));
  } catch (error) {
    post({ crash: String(describe(error)) });
  } finally {
    deadline = Number.POSITIVE_INFINITY;
  }
});
