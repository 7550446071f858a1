// Drawing on the LEDs, by pointer and by key.

import { byId, setText } from "./dom.js";
import { call, watch } from "./python.js";

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const leds = byId("leds");
let grid = { columns: 1, rows: 1 };
let [x, y] = [0, 0];

/**
 * Move the cursor, and say whether it moved.
 * @param {number} column
 * @param {number} row
 */
function moveTo(column, row) {
  const hasMoved = column !== x || row !== y;
  [x, y] = [column, row];
  byId("cursor").style.setProperty("--x", String(x));
  byId("cursor").style.setProperty("--y", String(y));
  return hasMoved;
}

/** @param {PointerEvent} event */
function follow({ clientX, clientY }) {
  const { left, top, width, height } = leds.getBoundingClientRect();
  return moveTo(
    Math.floor(((clientX - left) / width) * grid.columns),
    Math.floor(((clientY - top) / height) * grid.rows),
  );
}

/** Move by some cells, wrapping round at the edges. */
function moveBy(across = 0, down = 0) {
  const wrap = (/** @type {number} */ at, /** @type {number} */ size) =>
    ((at % size) + size) % size;
  moveTo(wrap(x + across, grid.columns), wrap(y + down, grid.rows));
}

function speak() {
  const isLit = leds.textContent?.split("\n")[y]?.[x] === "#";
  setText("spoken", `Column ${x + 1}, row ${y + 1}: ${isLit ? "lit" : "dark"}`);
}

leds.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  leds.setPointerCapture(event.pointerId);
  follow(event);
  call("begin_stroke", x, y);
});
leds.addEventListener("pointermove", (event) => {
  if (!event.isPrimary || !follow(event)) return;
  if (leds.hasPointerCapture(event.pointerId)) call("continue_stroke", x, y);
});
leds.addEventListener("lostpointercapture", () => {
  call("end_stroke");
  moveBy();
});

leds.addEventListener("keydown", async (event) => {
  const move = MOVES[event.key];
  const isFlip = event.key === " " || event.key === "Enter";
  if (!(move || isFlip) || event.altKey) return;
  event.preventDefault();
  if (move) moveBy(...move);
  else if (!event.repeat) await Promise.all([call("begin_stroke", x, y), call("end_stroke")]);
  speak();
});

watch("scene", (scene) => {
  grid = scene.leds;
  moveBy();
});
