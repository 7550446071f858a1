// Drawing on the LEDs, by pointer and by key.

import { byId, setText } from "./dom.js";
import { call, watch } from "./python.js";
import { canPanSideways, isTooFineForFingers, zoomInAt } from "./zoom.js";

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// How far a pointer may roll and still make a tap.
const [MOUSE_ROLL_PX, FINGER_ROLL_PX] = [5, 12];

const leds = byId("leds");
let grid = { columns: 1, rows: 1 };
let [x, y] = [0, 0];
/**
 * The pointer that is down. A finger draws nothing until it is known not to scroll or pinch.
 * @type {{ down: PointerEvent, isDrawing: boolean, hasMoved: boolean } | undefined}
 */
let press;

/**
 * Move the cursor.
 * @param {number} column
 * @param {number} row
 */
function moveTo(column, row) {
  [x, y] = [column, row];
  byId("cursor").style.setProperty("--x", String(x));
  byId("cursor").style.setProperty("--y", String(y));
}

/**
 * Move the cursor to a pointer, and return its place. Whole numbers are the middles of LEDs.
 * @param {PointerEvent} event
 * @returns {[number, number]}
 */
function follow({ clientX, clientY }) {
  const { left, top, width, height } = leds.getBoundingClientRect();
  const across = ((clientX - left) / width) * grid.columns - 0.5;
  const down = ((clientY - top) / height) * grid.rows - 0.5;
  moveTo(Math.round(across), Math.round(down));
  return [across, down];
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

function beginStroke() {
  if (!press) return;
  press.isDrawing = true;
  follow(press.down);
  call("begin_stroke", x, y);
}

function endPress() {
  if (press?.isDrawing) call("end_stroke");
  press = undefined;
  moveBy();
}

/**
 * Say whether a finger's drag draws: with the pen on, or sideways where nothing scrolls that way.
 * @param {number} across
 * @param {number} down
 */
function isStroke(across, down) {
  if (byId("pen").ariaPressed === "true") return true;
  return Math.abs(across) > 3 * Math.abs(down) && !canPanSideways() && !isTooFineForFingers();
}

leds.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  leds.classList.remove("keyed");
  leds.setPointerCapture(event.pointerId);
  press = { down: event, isDrawing: false, hasMoved: false };
  if (event.pointerType === "mouse") beginStroke();
});
leds.addEventListener("pointermove", (event) => {
  if (!press && event.pointerType === "mouse") follow(event);
  if (press?.down.pointerId !== event.pointerId) return;
  if (!press.hasMoved) {
    const [across, down] = [event.clientX - press.down.clientX, event.clientY - press.down.clientY];
    const roll = event.pointerType === "mouse" ? MOUSE_ROLL_PX : FINGER_ROLL_PX;
    if (Math.hypot(across, down) * (visualViewport?.scale ?? 1) <= roll) return;
    press.hasMoved = true;
    if (!press.isDrawing && isStroke(across, down)) beginStroke();
  }
  if (press.isDrawing) call("continue_stroke", ...follow(event));
});
leds.addEventListener("pointerup", (event) => {
  if (press?.down.pointerId !== event.pointerId || press.isDrawing || press.hasMoved) return;
  if (event.pointerType === "touch" && isTooFineForFingers()) zoomInAt(press.down);
  else beginStroke();
});
leds.addEventListener("lostpointercapture", endPress);
addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) endPress(); // a second finger, anywhere, makes a pinch
});
byId("pen").addEventListener("click", () => {
  byId("pen").ariaPressed = String(byId("pen").ariaPressed !== "true");
});

leds.addEventListener("keydown", async (event) => {
  const move = MOVES[event.key];
  const isFlip = event.key === " " || event.key === "Enter";
  if (!(move || isFlip) || event.altKey) return;
  event.preventDefault();
  leds.classList.add("keyed"); // after a click, Firefox does not count the focus as visible
  if (move) moveBy(...move);
  else if (!event.repeat) await Promise.all([call("begin_stroke", x, y), call("end_stroke")]);
  byId("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
  speak();
});

watch("scene", (scene) => {
  grid = scene.leds;
  byId("pen").hidden = false;
  moveBy();
});
