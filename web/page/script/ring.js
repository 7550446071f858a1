// The boards of a ring, along their leads, each with its own buttons.

import { workButton } from "./buttons.js";
import { byId, make, svgAddress } from "./dom.js";
import { call, watch } from "./python.js";

/** @type {ReturnType<typeof makeBoard>[]} */
const boards = [];

/** @param {number} number counted along the leads */
function makeBoard(number) {
  /** @type {(text: string, className: string, label?: string) => HTMLButtonElement} */
  const button = (text, className, label = text) =>
    make("button", { type: "button", className, ariaLabel: `Board ${number}: ${label}` }, text);
  /** @type {(text: string, className: string) => HTMLButtonElement} */
  const own = (text, className) => {
    const made = button(text, className);
    made.dataset.buttons = `${number}:${text.replace("+", "")}`;
    workButton(made);
    return made;
  };
  const title = make("p", { className: "role" });
  const leds = make("img", { alt: "", draggable: false });
  const [reset, power] = [button("Reset", "plain"), button("On", "plain")];
  const lead = button("", "lead", "lead to the next board");
  lead.title = "Take this lead off, or put it back";
  reset.addEventListener("click", () => call("work_ring", "reset", number));
  power.addEventListener("click", () => call("work_ring", "power", number));
  lead.addEventListener("click", () => call("work_ring", "lead", number));
  const face = make("div", { className: "face" }, own("A", "round"), leds, own("B", "round"));
  const more = make("div", { className: "more" }, own("A+B", "plain"), reset, power);
  const item = make("li", {}, title, face, lead, more);
  return { item, title, leds, power, lead };
}

watch("ring", (views) => {
  byId("ring").hidden = !views.length;
  for (const { item } of boards.splice(views.length)) item.remove();
  for (const [index, { role, isOn, isJoined, leds }] of views.entries()) {
    const board = boards[index] ?? makeBoard(index + 1);
    if (!boards[index]) byId("ring").append(board.item);
    boards[index] = board;
    const [title, address] = [`Board ${index + 1}: ${role}`, svgAddress(leds)];
    if (board.title.textContent !== title) board.title.textContent = title;
    if (board.leds.src !== address) board.leds.src = address;
    board.power.ariaPressed = String(isOn);
    board.lead.ariaPressed = String(isJoined);
  }
});
