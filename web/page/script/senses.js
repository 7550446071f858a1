// Shaking the board, and the sound of its speaker.

import { byId, typed } from "./dom.js";
import { recall, remember } from "./memory.js";
import { call, watch } from "./python.js";

const LOUDNESS = 0.04; // a square wave is harsh at full strength
const LAG_MS = 60; // more than a tick, so that changes within one keep their rhythm
const EASING_SECONDS = 0.002; // a sudden start or stop would click

const mute = byId("mute");
/** @type {{ context: AudioContext, wave: OscillatorNode, level: GainNode } | undefined} */
let speaker;
let lastHz = 0;
let [hasSpeaker, isOwnCode] = [false, false];

/** Where a browser has no sound, the page plays on in silence. */
function openSpeaker() {
  try {
    const context = new AudioContext();
    const wave = new OscillatorNode(context, { type: "square" });
    const level = new GainNode(context, { gain: 0 });
    wave.connect(level).connect(context.destination);
    wave.start();
    return { context, wave, level };
  } catch {
    return undefined;
  }
}

/**
 * @param {number} hz 0 for silence
 * @param {number} delay in seconds
 */
function sound(hz, delay = 0) {
  const isHeard = hz > 0 && mute.ariaPressed !== "true" && !document.hidden;
  if (isHeard) speaker ??= openSpeaker();
  if (!speaker) return;
  const { context, wave, level } = speaker;
  const time = context.currentTime + delay;
  level.gain.cancelScheduledValues(time);
  level.gain.setTargetAtTime(isHeard ? LOUDNESS : 0, time, EASING_SECONDS);
  if (!isHeard) return;
  wave.frequency.setValueAtTime(hz, time);
  context.resume().catch(() => {}); // a browser may wait for a first click
}

/** Python has stopped, and will never end its tone. */
export function fallSilent() {
  lastHz = 0;
  sound(0);
}

/** @param {boolean} isMuted */
function setMuted(isMuted) {
  mute.ariaPressed = String(isMuted);
  typed("mute-icon", SVGUseElement).href.baseVal = `icons.svg#${isMuted ? "muted" : "sound"}`;
  remember("muted", isMuted ? "yes" : undefined);
  sound(lastHz);
}

export function shake() {
  if (!byId("shake").hidden) call("shake");
}

if (recall("muted")) setMuted(true);
mute.addEventListener("click", () => setMuted(mute.ariaPressed !== "true"));
byId("shake").addEventListener("click", shake);
document.addEventListener("visibilitychange", () => sound(lastHz)); // a hidden board is paused

watch("senses", ({ canShake, canSound }) => {
  byId("shake").hidden = !canShake;
  hasSpeaker = canSound;
  mute.hidden = !(hasSpeaker && isOwnCode);
});
watch("status", (status) => {
  isOwnCode = status.isOwnCode; // the game itself is silent
  mute.hidden = !(hasSpeaker && isOwnCode);
});
watch("tones", (tones) => {
  const longestAgo = Math.max(LAG_MS, ...tones.map(({ msAgo }) => msAgo));
  for (const { msAgo, hz } of tones) {
    lastHz = hz;
    sound(hz, (longestAgo - msAgo) / 1000);
  }
});
