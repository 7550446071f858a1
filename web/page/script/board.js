// Draws the board and lights its LEDs.

import { byId, setText, svgAddress, typed } from "./dom.js";
import { call, watch } from "./python.js";

const LAYERS = /** @type {const} */ (["halo", "lenses", "cores"]);
const canvases = LAYERS.map((name) => ({ name, canvas: typed(name, HTMLCanvasElement) }));

/** @returns {[number, number]} */
export const room = () => [byId("desk").clientWidth, byId("desk").clientHeight];

/**
 * Show a board as it was drawn when the page was built, while Python is still on its way.
 * @param {{ name: string, title: string }} board
 */
export function showEarly({ name, title }) {
  setText("board-title", title);
  typed("board-picture", HTMLImageElement).src = `boards/${name}.svg`;
}

watch("scene", ({ picture, aspect, leds, lens, core }) => {
  typed("board-picture", HTMLImageElement).src = svgAddress(picture);
  const properties = {
    "--aspect": aspect,
    "--columns": leds.columns,
    "--rows": leds.rows,
    "--leds-left": leds.left,
    "--leds-top": leds.top,
    "--leds-pitch": leds.pitch,
    "--lens": `url("${svgAddress(lens)}")`,
    "--core": `url("${svgAddress(core)}")`,
  };
  for (const [name, value] of Object.entries(properties)) {
    byId("desk").style.setProperty(name, String(value));
  }
  for (const grid of ["lights", "leds"]) byId(grid).hidden = false;
  for (const { canvas } of canvases) {
    if (canvas.width !== leds.columns) canvas.width = leds.columns;
    if (canvas.height !== leds.rows) canvas.height = leds.rows;
  }
});

watch("frame", (frame) => {
  setText("leds", frame.text);
  for (const { name, canvas } of canvases) {
    const image = new ImageData(new Uint8ClampedArray(frame[name]), canvas.width);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
});

let resizeTimer = 0;
new ResizeObserver(() => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => call("resize", ...room()), 100);
}).observe(byId("desk"));
