// The Code tab: running the visitor's own code.py, and what it prints or gets wrong.

/** @import { Site } from "./messages.js" */
/** @import { Fault } from "./programs.js" */
import { byId, revealBoard, setText, typed } from "./dom.js";
import { markLine } from "./editing.js";
import { recall, remember } from "./memory.js";
import { call, watch } from "./python.js";
import { fallSilent } from "./senses.js";
import { prepareSource, source } from "./source.js";

const output = byId("output");
const answer = typed("answer", HTMLInputElement);
let isAwake = false;
let isRunning = false;
/**
 * Code that was run while the board was still waking.
 * @type {string | undefined}
 */
let waiting;
let fault = { text: "", line: 0, code: "" };
/** @type {Fault[]} */
let problems = [];

/** Whether the board has the visitor's code, as Python last said. */
export const isCodeRunning = () => isRunning;

/** Python has stopped, and the next one is to start with the game. */
export function forgetRunning() {
  isAwake = isRunning = false;
  fallSilent();
  remember("running", undefined);
}

/** Python has opened the work. Run what was asked for meanwhile, or ran before a reload. */
export async function resumeCode() {
  const program = waiting ?? recall("running");
  [isAwake, waiting] = [true, undefined];
  if (program !== undefined) await runCode(program);
}

/** @param {string | undefined} program none for the game */
async function runCode(program) {
  remember("running", undefined); // so that a reload is a way out of code that hangs
  await call("run_code", program?.toWellFormed());
  if (isRunning) remember("running", program);
}

/** @param {string | undefined} program */
async function run(program) {
  if (!isAwake) {
    waiting = program;
    return;
  }
  await runCode(program);
  if (fault.text) byId("fault").scrollIntoView({ block: "nearest" });
  else if (problems.length) byId("problems").scrollIntoView({ block: "nearest" });
  else if (byId("asking").hidden) revealBoard();
}

/**
 * A fault applies until its line has been edited.
 * @param {Fault} fault
 */
function applies({ text, line, code }) {
  const now = source().toWellFormed();
  const lineOf = (/** @type {string} */ program) => program.split("\n")[line - 1];
  return text !== "" && (line ? lineOf(now) === lineOf(code) : now === code);
}

function showFault() {
  const standing = problems.filter(applies).map(({ text }) => text);
  setText("fault", applies(fault) ? fault.text : "");
  setText("problems", standing.join("\n"));
}

function markFault() {
  showFault();
  markLine([fault, ...problems].find(applies)?.line ?? 0);
}

/** @param {Site} site */
export function prepareCode(site) {
  prepareSource(site, {
    onEdit: showFault,
    onReplace() {
      if (fault.text) runCode(undefined); // the board has stopped, for code that has now gone
    },
    onRun: () => run(source()),
  });
}

byId("run-code").addEventListener("click", () => run(source()));
byId("stop-code").addEventListener("click", () => run(undefined));
byId("asking").addEventListener("submit", (event) => {
  event.preventDefault();
  call("answer", answer.value.toWellFormed());
  answer.value = "";
});

watch("fault", (view) => {
  fault = view;
  markFault();
});
watch("problems", (view) => {
  problems = view;
  markFault();
});
watch("output", ({ text, isAsking }) => {
  const isAtEnd = output.scrollHeight - output.scrollTop - output.clientHeight < 20;
  setText("output", text);
  output.hidden = !text;
  if (isAtEnd) output.scrollTop = output.scrollHeight;
  const isNewQuestion = isAsking && byId("asking").hidden;
  byId("asking").hidden = !isAsking;
  // Taking the focus from the editor would send the visitor's typing to the wrong place.
  if (isNewQuestion && !byId("editor").contains(document.activeElement)) answer.focus();
});
watch("status", ({ isOwnCode }) => {
  if (isRunning && !isOwnCode) remember("running", undefined);
  isRunning = isOwnCode;
  byId("stop-code").hidden = !isOwnCode;
});
