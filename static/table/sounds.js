// The stage's sounds. This is fetched only once somebody asks for them.
import { hiss, isAwake, tone } from "../rooms/synth.js";

export { wake } from "../rooms/synth.js";

const NOTE_SECONDS = 0.16;

const rattle = () => [0, 0.06, 0.1].map((after) => hiss(after, 0.03, 2600, 2600, 0.7));
const whoosh = () => hiss(0.15, 0.3, 1800, 350);
const thud = (seconds) => [tone(0.2, seconds, 150, 40, 1.6), hiss(0.2, 0.1, 500)];
const growl = () => [70, 83].map((pitch) => tone(0, 0.8, pitch, pitch * 0.7, 1.2));
const tune = (...pitches) => pitches.map((pitch, nth) => tone(0.2 + nth * NOTE_SECONDS, 0.4, pitch, pitch, 0.6));

const SOUNDS = {
  swing: ({ success, holds }) => [whoosh(), success && holds === "bottle" && tune(2400)],
  shoot: ({ holds }) => [hiss(0.2, holds === "heavy" ? 0.8 : 0.2, 1500, 120, 3), tone(0.2, 0.15, 180, 50)],
  dodge: ({ success }) => (success ? tone(0.2, 0.3, 300, 900, 0.6) : thud(0.25)),
  watch: ({ success }) => success && tune(660, 880),
  boost: growl,
  test: ({ success }) => (success ? tune(523, 784) : tune(220, 196)),
  mended: () => tune(523, 659, 784),
  out: () => [tone(0, 0.4, 700, 150, 0.5), thud(0.7)],
  help: ({ success }) => success && tune(523, 659),
  distract: ({ success }) => (success ? tune(880, 660, 880) : tune(220)),
  talk_down: ({ success }) => (success ? tune(440, 392, 330) : growl()),
  flee: ({ success }) => (success ? whoosh() : thud(0.25)),
  stunt: ({ success }) => (success ? tune(523, 784) : tune(220, 196)),
  heckle: ({ success }) => tone(0.2, 0.3, 400, success ? 700 : 250, 0.6),
  gave_up: () => tune(330, 262),
  harmed: () => thud(0.4),
  got_up: () => tone(0.1, 0.4, 200, 600, 0.5),
  turned: () => tune(392, 370, 494),
  unmasked: () => tune(311, 294, 220),
  truce: () => tune(392, 440, 392),
  start: () => tune(294, 294, 440),
  ambush: growl,
  won: () => tune(392, 523, 659, 784, 659, 784),
  lost: () => tune(294, 277, 262, 247, 196),
};

export function play(cue) {
  if (!isAwake()) return;
  if (cue.face) rattle();
  SOUNDS[cue.beat]?.(cue);
}
