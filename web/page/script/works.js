// The visitor's works.

import { recall, remember } from "./memory.js";

/** @type {((code: string | undefined) => void)[]} */
const codeWatchers = [];

/** The present work's code, if it has any. */
export const workCode = () => recall("code");

/** @param {string | undefined} code */
export const setWorkCode = (code) => remember("code", code);

/** @param {(code: string | undefined) => void} watcher called when another work is opened */
export const watchWorkCode = (watcher) => codeWatchers.push(watcher);
