// Draws the board and lights its LEDs.

import { all, byId, setText, svgAddress, typed } from "./dom.js";
import { call, watch } from "./python.js";

const LAYERS = /** @type {const} */ (["halo", "lenses", "cores"]);
const canvases = LAYERS.map((name) => ({ name, canvas: typed(name, HTMLCanvasElement) }));

/** @param {number} fraction */
const percent = (fraction) => `${100 * fraction}%`;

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

watch("scene", ({ picture, aspect, leds, lens, core, buttons }) => {
  typed("board-picture", HTMLImageElement).src = svgAddress(picture);
  const properties = {
    "--aspect": aspect,
    "--columns": leds.columns,
    "--rows": leds.rows,
    "--pitch": `${100 * leds.pitch}cqw`,
    "--lens": `url("${svgAddress(lens)}")`,
    "--core": `url("${svgAddress(core)}")`,
  };
  for (const [name, value] of Object.entries(properties)) {
    byId("board").style.setProperty(name, String(value));
  }
  for (const grid of [byId("lights"), byId("leds")]) {
    grid.hidden = false;
    Object.assign(grid.style, {
      left: percent(leds.left),
      top: percent(leds.top),
      width: percent(leds.pitch * leds.columns),
      height: percent(leds.pitch * leds.rows * aspect),
    });
  }
  for (const { canvas } of canvases) {
    if (canvas.width !== leds.columns) canvas.width = leds.columns;
    if (canvas.height !== leds.rows) canvas.height = leds.rows;
  }
  for (const button of all("[data-buttons]")) {
    const names = button.dataset.buttons ?? "";
    button.hidden = ![...names].every((name) => name in buttons);
    const place = buttons[names];
    if (!place) continue;
    const size = `${100 * place.size}cqw`;
    const [left, top] = [percent(place.x), percent(place.y)];
    Object.assign(button.style, { left, top, width: size, height: size });
    button.style.setProperty("--size", size);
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
