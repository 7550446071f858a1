// The page's end of the worker: calls go in one at a time, and changed views come out.

/** @import { Actions, FromWorker, Views } from "./messages.js" */

/** @type {{ [Name in keyof Views]?: ((view: Views[Name]) => void)[] }} */
const watchers = {};
/** @type {((name: keyof Actions, values: unknown[]) => void)[]} */
const callWatchers = [];
/** @type {Record<string, (...values: any[]) => unknown>} */
const services = {};
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {(result: unknown) => void} */
let finish = () => {};
/**
 * The call that Python is working on, and when it last gave a sign of life.
 * @type {{ name: string, heard: number } | undefined}
 */
export let underWay;

/**
 * Start Python, in place of any that was running. Calls that were waiting are dropped.
 * @param {(cause: string) => void} onCrash
 */
export function start(onCrash) {
  worker?.terminate();
  [queue, underWay] = [Promise.resolve(), undefined];
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => onCrash(event.message || "worker.js did not load");
  worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (underWay) underWay.heard = performance.now();
    if ("isAlive" in data) return;
    if ("ask" in data) return answer(data.ask, data.values);
    underWay = undefined;
    if ("crash" in data) return onCrash(data.crash);
    for (const [name, view] of Object.entries(data.views)) {
      for (const watcher of watchers[/** @type {keyof Views} */ (name)] ?? []) {
        watcher(/** @type {never} */ (view));
      }
    }
    finish(data.result);
  };
}

/**
 * @template {keyof Actions} Name
 * @param {Name} name
 * @param {Parameters<Actions[Name]>} values
 * @returns {Promise<ReturnType<Actions[Name]>>}
 */
export function call(name, ...values) {
  for (const watcher of callWatchers) watcher(name, values);
  const send = () =>
    new Promise((resolve) => {
      finish = resolve;
      underWay = { name, heard: performance.now() };
      worker?.postMessage({ call: name, values });
    });
  const result = queue.then(send);
  queue = result;
  return result;
}

/**
 * @template {keyof Views} Name
 * @param {Name} name
 * @param {(view: Views[Name]) => void} watcher
 */
export function watch(name, watcher) {
  Object.assign(watchers, { [name]: [...(watchers[name] ?? []), watcher] });
}

/** @param {(typeof callWatchers)[number]} watcher told of each call, as it is made */
export const watchCalls = (watcher) => callWatchers.push(watcher);

/**
 * Let Python call these while it flashes.
 * @param {typeof services} functions
 */
export function offer(functions) {
  Object.assign(services, functions);
}

/**
 * @param {string} name
 * @param {unknown[]} values
 */
async function answer(name, values) {
  try {
    worker?.postMessage({ answer: await services[name]?.(...values) });
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    worker?.postMessage({ failure: { name, message } });
  }
}
