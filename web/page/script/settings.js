// The choice of board, and the form of settings.

/** @import { Field, Site } from "./messages.js" */
import { all, byId, make, revealBoard, setText, svgAddress, typed } from "./dom.js";
import { call, watch } from "./python.js";

const MOST_CHIPS = 8; // more suggestions than this go in a list
const LONGEST_PRESS_MS = 1500;

const picker = typed("boards", HTMLDialogElement);
/**
 * The rows on show. An unchanged one is kept, with whatever is being typed in it.
 * @type {Map<string, { shape: string, value: string, row: HTMLElement }>}
 */
const rows = new Map();
/**
 * Pressing anything ends the typing in a field. If the form moved before the release, the click
 * would miss, so it waits for this.
 * @type {Promise<unknown>}
 */
let released = Promise.resolve();

byId("settings").addEventListener("pointerdown", ({ target }) => {
  if (target instanceof HTMLSelectElement) return; // its list may never report the release
  released = new Promise((resolve) => {
    const afterClick = () => setTimeout(resolve);
    addEventListener("pointerup", afterClick, { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

/**
 * Show what is in force, in place of a value that was refused.
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function restore(input) {
  input.value = rows.get(input.name)?.value ?? "";
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {string} fault
 */
function showFault(input, fault) {
  const error = document.getElementById(`${input.id}-error`);
  if (!error) return;
  input.ariaInvalid = String(Boolean(fault));
  error.hidden = !fault;
  error.textContent = fault;
  if (fault) error.scrollIntoView({ block: "nearest" });
}

function clearFaults() {
  for (const input of all("#fields [aria-invalid=true]")) {
    if (!(input instanceof HTMLInputElement || input instanceof HTMLSelectElement)) continue;
    showFault(input, "");
    restore(input);
  }
}

/** @param {Site["boards"]} boards */
export function listBoards(boards) {
  const cards = boards.map(({ name, title, display }) => {
    const picture = make("img", { loading: "lazy", src: `boards/${name}.svg#lit`, alt: "" });
    const card = make("button", { value: name }, picture, title, make("small", {}, display));
    card.addEventListener("click", () => {
      picker.close();
      call("choose_board", name);
      revealBoard();
    });
    return make("li", {}, card);
  });
  byId("board-list").replaceChildren(...cards);
}

/** @param {Field} field */
function makeRow({ name, label, help, usual, options, isFree }) {
  const id = `set-${name}`;
  const choices = options.map(({ value, label }) => make("option", { value }, label));
  const input = isFree
    ? make("input", { id, name, placeholder: usual, autocomplete: "off", autocapitalize: "off" })
    : make("select", { id, name }, ...choices);
  const error = make("p", { id: `${id}-error`, className: "error", role: "alert", hidden: true });
  const note = make("p", { id: `${id}-help`, className: "small" }, help);
  const row = make("div", { className: "field" }, make("label", { htmlFor: id }, label), input);
  row.append(error, note);
  input.spellcheck = false;
  input.setAttribute("aria-describedby", `${error.id} ${note.id}`);
  if (isFree && options.length <= MOST_CHIPS) {
    const chips = options.map(({ value, label }) => {
      const chip = make("button", { type: "button" }, label);
      chip.addEventListener("click", () => {
        input.value = value;
        input.dispatchEvent(new Event("change"));
      });
      return chip;
    });
    if (chips.length) row.append(make("p", { className: "chips" }, ...chips));
  } else if (isFree) {
    row.append(make("datalist", { id: `${id}-choices` }, ...choices));
    input.setAttribute("list", `${id}-choices`);
  }
  input.addEventListener("change", async () => {
    const text = input.value;
    const fault = await call("change_setting", name, text);
    await released;
    showFault(input, fault);
    const isBeingCorrected = fault && isFree && document.activeElement === input;
    if (input.value === text && !isBeingCorrected) restore(input);
  });
  input.addEventListener("blur", () => {
    if (input.ariaInvalid === "true") restore(input);
  });
  return row;
}

/** @param {Field} field */
function rowFor(field) {
  const shape = JSON.stringify({ ...field, value: "" });
  const old = rows.get(field.name);
  const row = old?.shape === shape ? old.row : makeRow(field);
  const input = row.querySelector("input") ?? row.querySelector("select");
  if (input && (row !== old?.row || field.value !== old.value)) input.value = field.value;
  if (input instanceof HTMLInputElement) input.defaultValue = field.value;
  rows.set(field.name, { shape, value: field.value, row });
  return row;
}

/**
 * Give an element these children, moving as few as possible, since moving one loses the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [index, child] of children.entries()) {
    const there = parent.children[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

watch("form", async (fields) => {
  await released;
  clearFaults();
  const focused = document.activeElement?.id;
  const old = all("#fields details");
  const groups = [...Map.groupBy(fields, (field) => field.group)].map(([title, members], index) => {
    const group =
      old.find((each) => each.firstElementChild?.textContent === title) ??
      make("details", { open: index === 0 }, make("summary", {}, title));
    arrange(group, [...group.querySelectorAll("summary"), ...members.map(rowFor)]);
    return group;
  });
  arrange(byId("fields"), groups);
  if (focused?.startsWith("set-")) document.getElementById(focused)?.focus();
});

watch("board", ({ name, title }) => {
  setText("board-title", title);
  setText("chosen-title", title);
  for (const card of all("#board-list button")) {
    card.ariaCurrent = String(card.getAttribute("value") === name);
  }
});
watch("scene", ({ picture }) => {
  typed("chosen-picture", HTMLImageElement).src = svgAddress(picture);
});

byId("fields").addEventListener("submit", (event) => event.preventDefault());
byId("reset-settings").addEventListener("click", async () => {
  await call("reset_settings");
  await released;
  clearFaults();
});
for (const id of ["change-board", "open-boards"]) {
  byId(id).addEventListener("click", () => picker.showModal());
}
