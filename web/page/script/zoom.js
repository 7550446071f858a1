// Shows the LEDs close up: always on a phone, and wherever a finger has zoomed in on them.

import "./board.js"; // it must lay a new scene out before this measures it
import { all, byId } from "./dom.js";
import { watch } from "./python.js";

const ZOOMS_PX = [28, 44]; // from one LED to the next
const FINEST_FOR_FINGERS_PX = 20;

const phone = matchMedia("(width < 34rem), (height < 32rem)");
const touch = matchMedia("(any-pointer: coarse)");
const [desk, leds] = [byId("desk"), byId("leds")];
const caps = all(".cap");
let grid = { columns: 0, rows: 0 };
/** @type {number[]} the zooms that led here, with the present one last */
let zooms = [];

const pitch = () => leds.getBoundingClientRect().width / grid.columns;
const pinch = () => visualViewport?.scale ?? 1;
const nextZoom = () => ZOOMS_PX.find((zoom) => zoom > pitch() + 1);

export const isTooFineForFingers = () => pitch() * pinch() < FINEST_FOR_FINGERS_PX;
export const canPanSideways = () => desk.scrollWidth > desk.clientWidth + 1 || pinch() > 1.01;

function arrange() {
  if (!grid.columns) return;
  const isCloseUp = phone.matches || zooms.length > 0;
  desk.classList.toggle("close-up", isCloseUp);
  desk.classList.toggle("zoomed", zooms.length > 0);
  desk.style.setProperty("--zoom", `${zooms.at(-1) ?? 0}px`);
  desk.classList.toggle("pans", canPanSideways());
  // The board's own buttons are out of the picture, so they join A+B below it.
  const home = byId(isCloseUp ? "pad" : "board");
  if (caps.some((cap) => cap.parentElement !== home))
    home[isCloseUp ? "prepend" : "append"](...caps);
  const next = nextZoom();
  const isOffered = zooms.length > 0 || (Boolean(next) && (phone.matches || touch.matches));
  for (const id of ["zoom-in", "zoom-out"]) byId(id).hidden = !isOffered;
  byId("zoom-in").toggleAttribute("disabled", !next);
  byId("zoom-out").toggleAttribute("disabled", !zooms.length);
}

/**
 * Zoom, and bring the LED that was at a point into the middle of the desk.
 * @param {number[]} wanted
 * @param {{ clientX: number, clientY: number }} point
 */
function zoomTo(wanted, { clientX, clientY } = middle()) {
  const before = leds.getBoundingClientRect();
  zooms = wanted;
  arrange();
  const [after, target] = [leds.getBoundingClientRect(), middle()];
  const growth = after.width / before.width;
  desk.scrollBy(
    after.left + (clientX - before.left) * growth - target.clientX,
    after.top + (clientY - before.top) * growth - target.clientY,
  );
}

function middle() {
  const { left, top, width, height } = desk.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

/** @param {{ clientX: number, clientY: number }} point */
export function zoomInAt(point) {
  const next = nextZoom();
  if (next) zoomTo([...zooms, next], point);
}

byId("zoom-in").addEventListener("click", () => zoomInAt(middle()));
byId("zoom-out").addEventListener("click", () => zoomTo(zooms.slice(0, -1)));
addEventListener("resize", arrange);
visualViewport?.addEventListener("resize", arrange);

watch("scene", (scene) => {
  if (scene.leds.columns !== grid.columns || scene.leds.rows !== grid.rows) zooms = [];
  grid = scene.leds;
  arrange();
});
