// What Python gives the page. tools/ledlife_tools/web/app makes the views, and build.py the site.

import type { ProgramActions, ProgramViews } from "./programs.js";

/** What is known when the page is built. */
export interface Site {
  boards: { name: string; title: string; display: string }[];
  examples: { title: string; code: string; needs: (keyof Senses)[] }[];
  hasEditor: boolean;
  hasBase: boolean;
}

/** Lengths are fractions of the picture's width, but for `top` and `y`, which are of its height. */
export interface Scene {
  picture: string;
  aspect: number;
  leds: { left: number; top: number; pitch: number; columns: number; rows: number };
  lens: string;
  core: string;
  buttons: Record<string, { x: number; y: number; size: number }>;
  labels: Record<string, { x: number; y: number }>;
}

/** Each picture has four bytes an LED. */
export interface Frame {
  text: string;
  halo: Uint8Array<ArrayBuffer>;
  lenses: Uint8Array<ArrayBuffer>;
  cores: Uint8Array<ArrayBuffer>;
}

export interface Status {
  hint: string;
  isOwnCode: boolean;
  game?: {
    generation: number;
    population: number;
    running: boolean;
    speed: number;
    notch: number;
  };
}

/** `isJoined` is of the lead that leaves it, and `leds` is a picture. */
export interface RingBoard {
  role: string;
  isOn: boolean;
  isJoined: boolean;
  leds: string;
}

export interface Senses {
  canShake: boolean;
  canSound: boolean;
}

export interface Field {
  name: string;
  group: string;
  label: string;
  help: string;
  value: string;
  usual: string;
  options: { value: string; label: string }[];
  isFree: boolean;
}

export interface Card {
  name: string;
  title: string;
  remark: string;
  credit: string;
  picture: string;
  fits: boolean;
  isShown: boolean;
}

export interface Notice {
  text: string;
  isBad: boolean;
  offer?: string;
  action?: "undo" | "use_bigger_board" | "use_panel_as_world" | "use_usual_wiring";
}

/** A work, but for its code. It has no picture if it has no drawing, or a very large one. */
export interface WorkView {
  link: string;
  title: string;
  picture: string;
}

/** It is partial if some of the link could not be used. */
export type Opened = WorkView & { isPartial: boolean };

/** Those that have changed come with the answer to every call. */
export interface Views extends ProgramViews {
  scene: Scene;
  frame: Frame;
  status: Status;
  board: { name: string; title: string };
  /** It is empty for a lone board. */
  ring: RingBoard[];
  senses: Senses;
  /** The speaker's changes since the last call. 0 Hz is silence. */
  tones: { msAgo: number; hz: number }[];
  form: Field[];
  gallery: Card[];
  shortage: string;
  rules: { otherRule: string; edges: string; world: string; ending: string };
  gestures: { name: string; meaning: string; inEditor: string }[];
  history: { canUndo: boolean; canRedo: boolean };
  work: WorkView;
  /** A passing state is no more than a tap on a world that the game made. */
  replaced: WorkView & { isPassing: boolean };
  notice: Notice;
}

/** The public methods of `App`. */
export interface Actions extends ProgramActions {
  open(fragment: string, width: number, height: number): Opened | undefined;
  undo(): undefined;
  redo(): undefined;
  tick(): undefined;
  resize(width: number, height: number): undefined;
  hold(holder: string, buttons: string, heldMs?: number): undefined;
  shake(): undefined;
  work_ring(part: "lead" | "power" | "reset", board: number): undefined;
  begin_stroke(x: number, y: number): undefined;
  continue_stroke(x: number, y: number): undefined;
  end_stroke(): undefined;
  set_speed(notch: number): undefined;
  command(line: string): undefined;
  send(line: string): undefined;
  choose_board(name: string): undefined;
  change_setting(name: string, text: string): string;
  reset_settings(): undefined;
  show_pattern(name: string): undefined;
  load_pattern(name: string, content: Uint8Array): string | undefined;
  use_bigger_board(): undefined;
  use_panel_as_world(): undefined;
  use_usual_wiring(): undefined;
  link(): string;
  save_pattern(): string | undefined;
}

export type ToWorker =
  | { call: string; values: unknown[] }
  | { answer?: unknown; failure?: { name: string; message: string } };

export type FromWorker =
  | { result: unknown; views: Partial<Views> }
  | { isAlive: true }
  | { crash: string }
  | { ask: string; values: unknown[] };
